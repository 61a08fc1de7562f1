// @ts-check
// What the engine and the page say to each other. cardgen/editor/ writes the answers.

/**
 * @typedef {{doing: string, done: number, total: number}} Progress
 * @typedef {object} Options
 * @property {Record<string, Blob>} [files] Bytes that go with the request, by name.
 * @property {AbortSignal} [signal] Cancels the request, which then rejects.
 * @property {boolean} [long] Worth stopping at any cost, once it is cancelled.
 * @property {(progress: Progress) => void} [progress]
 * @typedef {{answer: any, file?: Blob}} Reply
 * @typedef {object} Transport
 * @property {(name: string, args: object, options: Options) => Promise<Reply>} send
 * @property {(changed: () => void, lost: () => void) => void} changes Tells when a game's files have changed.
 * @property {boolean} watches Whether the files can be saved from outside the page.
 * @property {boolean} [edits] False where this page may not change the games.
 */

/**
 * @typedef {{file: string, line: number, column: string}} Place
 * @typedef {object} FaultDetails
 * @property {"error" | "warning"} severity
 * @property {string} code
 * @property {string} message
 * @property {string} hint
 * @property {string} field The card's own field that filled the element at fault.
 * @property {string} language The edition that has the fault, if that is not the one on show.
 * @property {Record<string, Place | null>} cards The first cards that it marks, and those on show, each with its own place.
 * @property {number} marked How many cards it marks in all.
 * @typedef {Place & FaultDetails} Fault
 * @typedef {{faults: Fault[], fields: Record<string, string>}} Refusal
 */

/**
 * @typedef {[value: string, words: string]} Choice
 * @typedef {{id: string, name: string, players: [number, number], packs: number, group_sizes: number[], subsets: Choice[]}} Rule
 * @typedef {object} Game
 * @property {string} key
 * @property {string} title
 * @property {Choice[]} themes
 * @property {string[]} languages
 * @property {Rule[]} rules
 * @property {Record<string, string>} labels
 * @property {boolean} worksheets
 * @typedef {{paper: string, sides: string, ink: string, margin: number, back_offset: number[], gaps: boolean, split: boolean}} Saved
 * @typedef {{id: string, name: string, about: string}} Target
 * @typedef {object} Option One that a job declares.
 * @property {string} name
 * @property {"flag" | "whole" | "number" | "text" | "names" | "pair" | "file"} type
 * @property {any} default
 * @property {string} label
 * @property {string} section
 * @property {number | null} least
 * @property {Choice[]} choices
 * @property {[name: string, value: string] | null} only_with
 * @property {boolean} [fixed] Whether another choice has settled it.
 * @typedef {{jobs: Record<string, Option[]>, saved: Saved, targets: Target[]}} Forms
 * @typedef {{games: Game[], alone?: boolean}} Opened `alone` is for a preview of one game, which is the first.
 * @typedef {Record<string, string | number | boolean | undefined>} Entries
 * @typedef {{ink: string, theme: string, lang: string, grade: string}} Edition
 */

/**
 * Lengths are mm. `cut` and `inner` are the corners of the cut and safe lines, where a piece is no rectangle.
 * @typedef {{id: string, shape: string, size: number[], bleed: number, safe: number, cut?: number[][], inner?: number[][]}} Deck
 * @typedef {object} Card
 * @property {string} id
 * @property {string} name
 * @property {number} count
 * @property {Deck} deck
 * @property {string | null} front A thumbnail, or null until the card is first drawn.
 * @property {string | null} back
 * @property {boolean} stale Whether its pictures are from before a fault.
 * @typedef {object} Gallery
 * @property {Card[]} cards One page of those that were asked for.
 * @property {Card[]} panels Those of the game’s boxes, after the last page.
 * @property {number} page
 * @property {number} per_page
 * @property {number} kinds
 * @property {number} copies
 * @property {Deck[]} decks
 * @property {string[]} tags
 * @property {string | null} before The card at the end of the previous page.
 * @property {string | null} after
 * @property {Fault[]} faults
 * @property {{errors: number, warnings: number}} found
 * @property {boolean} stale Whether the card list is from before a fault.
 * @property {any[]} needs
 * @property {Progress | null} pending
 * @property {boolean} urgent Whether a card in sight is among what is pending.
 * @typedef {{thumbnail: string, size: number[]}} Page
 * @typedef {{name: string, stale: boolean, pages: Page[]}} File
 * @typedef {{key: string, title: string, about: string, cards: Card[]}} Cover
 * @typedef {object} Kit
 * @property {string} id
 * @property {string} name
 * @property {string} about
 * @property {string} sample
 * @property {Choice[]} sizes
 * @property {Card[]} cards
 * @property {{id: string, name: string, text: string}[]} [ready] Lists that are computed, such as the times tables.
 * @property {boolean} [hole] Whether it can leave room for a ring hole.
 * @property {boolean} [sheets] Whether it makes a sheet for each pupil.
 * @typedef {{games: Cover[], kits: Kit[]}} Shelf
 */

/**
 * @typedef {object} State
 * @property {Record<string, string>} place The address's entries. Change them with `go`.
 * @property {string} view The one on show. It is set after each showing, so a watcher of it hears of every change.
 * @property {Forms} forms
 * @property {Opened} opened
 * @property {Game} game
 * @property {Edition} edition
 * @property {Gallery | null} gallery
 * @property {boolean} current Whether `gallery` answers what the address asks for.
 * @property {number} saves How often a game's files have changed.
 * @property {number} forgotten How often the engine has lost what it drew.
 * @property {unknown} failure Why the engine last gave no answer.
 * @property {boolean} unkept Whether the browser's storage has refused something.
 * @property {Record<string, object>} parts
 * @typedef {object} View
 * @property {string} name Its value of `view` in the address, and the id of its section.
 * @property {string} [words] Its tab. With none, it stands apart from the games, and needs no engine to start.
 * @property {boolean} [withGallery] Whether it shows the game's gallery, with the side panel and the faults.
 * @property {(state: State) => void} show Called after every change, so it must be quick.
 * @property {() => Promise<void>} [first] What it wants drawn before the game's gallery, since the engine does one thing at a time.
 * @property {() => any[]} [zoomable] What the zoom can step through.
 */

export {};
