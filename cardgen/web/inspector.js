// @ts-check
// Beside the face: the card's fields, and the chosen element's keys.

import { artPanel, showArt } from "./art.js";
import { address, bench, choose, chosen, edit, subject } from "./bench.js";
import { $, make, offer, setText } from "./dom.js";
import { call } from "./engine.js";
import { named, notify, refusalWords } from "./notice.js";
import { place } from "./place.js";
import { showSlots } from "./slots.js";
import { openSource } from "./source.js";
import { msg, msgc, msgn } from "./words.js";

/** @import { Element, Face, Handle, Slot } from "./edit-types.js" */

/** @type {Record<string, string>} */
const KINDS = {
  text: msgc("element", "Text"), image: msgc("element", "Picture"), rect: msgc("element", "Rectangle"),
  ellipse: msgc("element", "Ellipse"), line: msgc("element", "Line"), card: msgc("element", "Card"), group: msgc("element", "Group"),
  part: msgc("element", "Group"), row: msgc("element", "Row"), column: msgc("element", "Column"),
  template: msgc("element", "Background"),
};
// What is changed most comes first. The other keys follow as they are typed.
const FIRST = ["background", "box", "at", "text", "src", "font", "bold", "size", "min_size", "color", "fill", "stroke", "align", "valign"];
const LONGEST_NAME = 28;

/** @param {string} id */
const section = (id) => make("section", { id }, make("div.title", {}, make("h2"), make("button.link.file")), make("p.note"), make("div.slots"));
const chooser = make("select", { id: "element-choice", "aria-label": msg("Element"), onchange: () => choose(chooser.value) });
const fields = section("card-fields");
const keys = section("element-keys");
export const inspector = make("aside", { id: "inspector" }, chooser, fields, artPanel, keys);
let reachAsked = "";

/** @param {Slot[] | undefined} slots @param {Slot} slot */
const sameIn = (slots, { field, part }) => slots?.find((each) => each.field === field && each.part === part);

/** @param {HTMLElement} parent @param {string} title @param {{file: string, line: number}} where */
function showTitle(parent, title, where) {
  setText($("h2", parent), title);
  setText($(".file", parent), `${where.file}:${where.line}`);
  $(".file", parent).onclick = () => openSource(where);
}

/** @param {Face} face @param {string} key @returns {[string, string]} */
function choiceOf(face, key) {
  const { kind, slots } = face.elements[key];
  const handle = face.handles.find(({ element }) => element === key);
  const typed = slots.find(({ field }) => field === "text" || field === "template")?.text;
  const name = (handle?.src || handle?.field || typed || "").slice(0, LONGEST_NAME);
  return [key, "\u2003".repeat(handle?.depth ?? 0) + [KINDS[kind] ?? msgc("element", "Shape"), name].filter(Boolean).join(" · ")];
}

/** @param {Face} face @param {Slot[]} slots */
function showFields(face, slots) {
  fields.hidden = !slots.length;
  showTitle(fields, msg("This card"), face.place);
  setText($(".note", fields), refusalWords({ faults: face.locked, fields: {} }));
  showSlots($(".slots", fields), slots, {
    owner: `${subject().game} ${face.card.id}`,
    live: true,
    locked: face.locked.length > 0,
    fresh: (slot) => sameIn(bench.face?.fields, slot),
    openSource: () => openSource(face.place),
    async save(slot, text, run, settle) {
      const more = () => ({ field: slot().field, part: slot().part, was: slot().text, text, run });
      const { others } = await edit("set-field", more, { settle });
      if (!others?.count) return;
      notify(msgn("{n} card is built on this one, and changed too: {names}", "{n} cards are built on this one, and changed too: {names}", others.count, { names: named(others) }));
    },
  });
}

/** @param {Element} element @param {Handle} handle */
function showKeys(element, handle) {
  const rank = (/** @type {Slot} */ { field }) => (FIRST.includes(field) ? FIRST.indexOf(field) : FIRST.length);
  showTitle(keys, msg("Its template"), element);
  showSlots($(".slots", keys), element.slots.toSorted((one, other) => rank(one) - rank(other)), {
    owner: `${subject().game} ${handle.element}`,
    live: false,
    colour: handle.colour,
    fresh: (slot) => sameIn(bench.face?.elements[handle.element]?.slots, slot),
    openSource: () => openSource(element),
    save: (slot, text, run, settle) => edit("set-key", () => ({ ...address(element), field: slot().field, part: slot().part, text, run }), { settle }),
  });
}

/** Says which other cards a change to the element reaches, and marks them in the strip. @param {Element | undefined} element */
async function showReach(element) {
  const proof = bench.state?.proof;
  const asking = JSON.stringify([subject(), element?.file, element?.line, element?.column, Boolean(proof?.pending), proof?.kinds, proof?.page]);
  if (asking === reachAsked) return;
  reachAsked = asking;
  const among = proof?.cards.map(({ id }) => id) ?? [];
  const others = element && (await call("reach", { ...subject(), file: element.file, line: element.line, column: element.column, ground: !element.route.length, among }));
  if (asking !== reachAsked) return;
  for (const tile of document.querySelectorAll("#strip li")) {
    tile.classList.toggle("reached", Boolean(others?.among?.includes(/** @type {HTMLElement} */ (tile).dataset.key)));
  }
  if (!others || others.refused) return;
  let words = msg("A change here is to this card alone.");
  if (!others.whole) words = msg("Looking for the other cards that have it…");
  else if (others.count) words = msgn("A change here also changes {n} other card: {names}", "A change here also changes {n} other cards: {names}", others.count, { names: named(others) });
  setText($(".note", keys), words);
}

/** @param {Face} face */
export function showInspector(face) {
  const choice = chosen();
  offer(chooser, [["", msg("The whole card")], ...Object.keys(face.elements).map((key) => choiceOf(face, key))], place.element ?? "");
  const filling = choice?.handles.map(({ field }) => field);
  showFields(face, face.fields.filter(({ field }) => !filling || filling.includes(field)));
  showArt(choice ? choice.handles[0].src : face.art);
  keys.hidden = !choice;
  if (choice) showKeys(choice.element, choice.handles[0]);
  showReach(choice?.element).catch(() => (reachAsked = ""));
}

/** @param {string} name A card's field, or else a key of the chosen element. */
export function focusSlot(name, ofElement = false) {
  const controls = [...(ofElement ? keys : fields).querySelectorAll("[name]")];
  const wanted = [`${name}.${subject().lang}`, name].flatMap((each) => controls.filter((control) => control.name === each));
  (wanted[0] ?? controls.find((control) => control.name.startsWith(`${name}.`)) ?? chooser).focus();
}
