// @ts-check
// What the engine tells the editor. cardgen/editor/inspecting.py and the modules of edits beside it write it.

/** @import { Card, Fault, Place } from "../types.js" */

/**
 * @typedef {object} Slot One text to edit.
 * @property {string} field
 * @property {string} part A language, or a position in a box.
 * @property {string} text
 * @property {"text" | "list" | "nested" | "parts"} kind
 * @typedef {object} Control A key's declaration.
 * @property {string} name
 * @property {string} label
 * @property {string} about
 * @property {string} control Its sort, such as `number` or `colour`.
 * @property {boolean} [required]
 * @property {any} [default]
 * @property {(string | boolean)[]} [choices]
 * @property {number | null} [most]
 * @typedef {object} Type A type of element.
 * @property {string} label
 * @property {string} content The key that says what it shows.
 * @property {boolean} words
 * @property {boolean} picture
 * @property {boolean} face
 * @property {boolean} holds
 * @property {boolean} stacks
 * @property {Control[]} keys
 * @property {Control[] | null} member_keys Those that it has in a row or a column.
 * @typedef {{template: Control[], types: Record<string, Type>, additions: {kind: string, label: string, ready: boolean}[]}} Declarations
 */

/**
 * @typedef {object} Layer One of a template's elements as it is typed, or with no `type` the template itself.
 * @property {string} key It stays with the element when others move.
 * @property {string} mark It finds the element once the engine has started again, if its file is the same.
 * @property {string} parent
 * @property {string} type
 * @property {string} file
 * @property {number} line
 * @property {number} last_line
 * @property {boolean} stacked Whether a row or a column places it.
 * @property {boolean[]} free Whether x, y, the width and the height can each be dragged.
 * @property {number[] | null} box
 * @property {Slot[]} slots
 * @property {Record<string, string>} bound The field that each key takes its value from, where it says no more.
 * @property {{field: string, test: string, value: string} | null} when
 * @typedef {object} Handle One place where an element is drawn.
 * @property {string} element Its layer's key.
 * @property {number[]} box
 * @property {number[]} matrix From the box to the face, in mm.
 * @property {number[]} outer From whatever holds the element to the face.
 * @property {string} field The card's field that filled it.
 * @property {string} src
 * @property {string} colour
 * @property {boolean} [unseen] It draws nothing on this card.
 * @typedef {object} Fields A card's.
 * @property {string} token It stays with the card when its id changes.
 * @property {Slot[]} fields
 * @property {Fault[]} locked Why they cannot be edited.
 * @property {Place} place
 * @typedef {object} FaceDetails
 * @property {Card} card Its `front` is the side that was asked for.
 * @property {boolean} found Whether it is the card that was asked for.
 * @property {string} side
 * @property {boolean} two_sides
 * @property {boolean} shared Whether other cards have this side's template.
 * @property {Handle[]} handles
 * @property {Layer[]} layers
 * @property {string} art The picture that is likeliest to be the card's own.
 * @property {Card[]} spare Those whose count is 0.
 * @property {string[]} languages
 * @property {Record<string, any>} choices What each sort of control offers.
 * @typedef {Fields & FaceDetails} Face
 * @typedef {{undo: string, redo: string, fixed: boolean}} Past What would be undone or redone, and whether an edit makes a copy.
 */

/**
 * @typedef {object} Table
 * @property {{field: string, part: string, own: boolean}[]} columns
 * @property {(Fields & {id: string})[]} rows
 * @property {number} page
 * @property {number} per_page
 * @property {number} total
 * @property {string[]} pages The first card of each.
 * @property {string} deck
 * @property {[string, string][]} decks Each with its first card.
 * @typedef {{id: string, node: string, mark: string, table: string, slots: Slot[], file: string, line: number}} Setting
 * @typedef {object} Settings
 * @property {Record<string, Control[]>} controls By table.
 * @property {Setting} game
 * @property {string[]} languages
 * @property {(Setting & {card: string, has_back: boolean})[]} decks
 * @property {Setting[]} themes
 * @property {(Setting & {uses: Setting[]})[]} rules
 * @property {{id: string, file: string}[]} documents
 * @property {string[]} fonts
 * @property {Record<string, any>} choices
 */

export {};
