// @ts-check
// What the engine tells the editor. cardgen/editor/inspecting.py writes it.

/** @import { Card, Fault, Place } from "./types.js" */

/**
 * @typedef {object} Slot One text to edit.
 * @property {string} field
 * @property {string} part A language, or a position in a box.
 * @property {string} text
 * @property {"text" | "list" | "nested"} kind
 * @property {string[]} [choices]
 * @property {string} [about]
 * @typedef {object} Element One of a template's elements, as it is typed.
 * @property {string} file
 * @property {(string | number)[]} route
 * @property {string} mark It changes whenever the file does.
 * @property {number} line
 * @property {number} column
 * @property {number} last_line
 * @property {string} kind
 * @property {boolean} holds Whether other elements are typed inside it.
 * @property {boolean[]} free Whether x, y, the width and the height can each be dragged.
 * @property {Slot[]} slots
 * @typedef {object} Handle One place where an element is drawn.
 * @property {string} element Its key.
 * @property {number[]} box
 * @property {number[]} matrix From the box to the face, in mm.
 * @property {number[]} outer From whatever holds the element to the face.
 * @property {number} depth
 * @property {string} field The card's field that filled it.
 * @property {string} src
 * @property {string} colour
 * @typedef {object} Past
 * @property {string} undo What would be undone.
 * @property {string} redo
 * @property {boolean} fixed Whether an edit makes a copy.
 * @property {string} folder
 * @typedef {object} Face
 * @property {Card} card Its `front` is the side that was asked for.
 * @property {string} side
 * @property {boolean} two_sides
 * @property {Handle[]} handles
 * @property {Record<string, Element>} elements
 * @property {string} art The picture that is likeliest to be the card's own.
 * @property {Card[]} spare Those whose count is 0.
 * @property {Slot[]} fields
 * @property {Fault[]} locked Why the fields cannot be edited.
 * @property {Place} place
 */

export {};
