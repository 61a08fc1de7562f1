// @ts-check
// Beside the face: the card's fields, or what the chosen element shows and a control for each of its keys.

import { $, make, offer, setText } from "../dom.js";
import { call } from "../engine.js";
import { named, refusalWords } from "../notice.js";
import { part, state } from "../store.js";
import { msg, msgc, msgn } from "../words.js";
import { askName } from "./dialogs.js";
import { changed, discard, drafts, send, sendLeft } from "./drafts.js";
import { cardOwner, fieldEntry, keyEntries, showEntries } from "./entries.js";
import { openFile } from "./files.js";
import { nameOf } from "./layers.js";
import { picturePanel, showPicture } from "./picture.js";
import { chosen, edit, editor, handlesOf, subject, treeOf, typeOf, typedIn } from "./session.js";
import { link } from "./widgets.js";

/** @import { Control, Face, Layer } from "./types.js" */

// These keys are in sight, in this order, where an element has them. The others are too once they are typed.
const USUAL = ["background", "box", "at", "font", "size", "min_size", "bold", "color", "align", "valign", "fit", "fill", "stroke", "stroke_width", "radius", "gap", "width", "height"];
// Choices that are no field.
const [FIXED, OTHER, NEW] = [" fixed", " other", " new"];
const TESTS = [
  ["filled", msg("is filled in")], ["empty", msg("is empty")], ["is", msgc("test", "is")], ["not", msgc("test", "is not")],
  ["more", msg("is more than")], ["less", msg("is less than")],
];
const asked = part("inspector", { reach: "" });

/** @param {string} words @param {HTMLElement} control */
const labelled = (words, control) => make("div.slot", {}, make("label", {}, make("span", {}, words), control));
/** @param {string} id @param {...HTMLElement} more */
const section = (id, ...more) => make("section", { id }, make("div.title", {}, make("h2"), make("button.link.file")), more);
const shows = make("select", { name: "shows" });
const repeats = make("select", { name: "repeats" });
const when = { field: make("select", { name: "when" }), test: make("select", { name: "test" }), text: make("input", { name: "value", autocomplete: "off" }) };
const whenRow = make("div.when", {}, labelled(msg("Show only when"), when.field), when.test, when.text);
const content = make("div.slots.content");
const head = section("element", make("p.note"), labelled(msg("Shows"), shows), content);
const addField = link(msg("Add a field"), askField);
const ownTemplate = link(msg("Give this card a layout of its own"), () => edit("own-template"));
const fields = section("card-fields", make("p.note"), make("div.slots"), make("p.links", {}, addField, ownTemplate));
const more = make("details", {}, make("summary", {}, msg("More settings")), make("div.slots"));
const logic = make("div.logic", {}, whenRow, labelled(msg("Repeat by"), repeats));
const keys = make("section", { id: "element-keys" }, make("div.slots"), logic, more);
export const inspector = make("aside", { id: "inspector" }, head, fields, picturePanel, keys);

export async function askField() {
  const { field } = await askName(msg("Add a field"), (name) => edit("add-field", { name }, { settle: () => true }));
  if (field) focusSlot(field);
}

/** @param {HTMLElement} parent @param {string} title @param {{file: string, line: number}} where */
function showTitle(parent, title, where) {
  setText($("h2", parent), title);
  setText($(".file", parent), `${where.file}:${where.line}`);
  $(".file", parent).onclick = () => openFile(where);
}

/** @param {Face} face @param {Layer} layer @returns {import("./entries.js").Owner} */
function ownerOf(face, layer) {
  const about = { game: editor.game, node: layer.key, mark: layer.mark };
  return { token: layer.type ? layer.key : `${editor.game} ${layer.key}`, request: "set-key", about, place: layer, choices: face.choices, colour: handlesOf(layer)[0]?.colour };
}

/** @param {Layer} layer @returns {Control[]} */
function controlsOf(layer) {
  const type = typeOf(layer);
  const controls = layer.type ? (layer.stacked ? type?.member_keys : type?.keys) : editor.declarations.template;
  return (controls ?? []).filter(({ control }) => control !== "elements");
}

/** The one text or picture that it is or holds, such as a badge's number. @param {Layer} layer */
function contentOf(layer) {
  const found = treeOf(layer).filter((each) => typeOf(each)?.words || typeOf(each)?.picture);
  return layer.type && found.length === 1 ? found[0] : undefined;
}

/**
 * A list that ties a key to a field. `fixed` names the choice of none, and gives what the key then says.
 * @param {HTMLSelectElement} select @param {Layer} layer @param {string} key @param {[string, string]} fixed @param {string[][]} [first]
 */
function showBinding(select, layer, key, [words, text], first = []) {
  const [typed, field] = [typedIn(layer, key), layer.bound[key]];
  const isOther = !field && (key === "repeat" ? !/^\d*$/.test(typed) : typed.includes("{"));
  const names = new Set([...(editor.face?.choices.fields ?? []), ...(field && !first.length ? [field] : [])]);
  const options = [[FIXED, words], ...first, ...[...names].map((name) => [name, msg("The field “{name}”", { name })]), [NEW, msg("A new field…")]];
  offer(select, isOther ? [[OTHER, msg("(worked out)")], ...options] : options, isOther ? OTHER : field || FIXED);
  select.onchange = async () => {
    const bind = (/** @type {string} */ field, isNew = false) => edit("bind", { elements: [layer.key], key, field, new: isNew }, { settle: () => isNew });
    if (select.value === FIXED) edit("set-key", { node: layer.key, field: key, was: typed, text });
    else if (select.value !== NEW) bind(select.value);
    else focusSlot((await askName(msg("Add a field"), (name) => bind(name, true))).field ?? "");
    showInspector();
  };
}

/** What is chosen or typed is a draft, like a field's. @param {Layer} layer */
function showWhen(layer) {
  const key = (whenRow.draftKey = JSON.stringify([layer.key, "when"]));
  const draft = drafts.all[key];
  const isOther = !draft && !layer.when && typedIn(layer, "if");
  const { field = "", test = "filled" } = draft?.about ?? layer.when ?? {};
  const names = [...new Set([...(editor.face?.choices.fields ?? []), "tags", "id", field].filter(Boolean))];
  // A test that needs a value is not saved until it has one.
  if (whenRow.dataset.awaited !== layer.key) {
    const value = draft?.text ?? layer.when?.value ?? "";
    whenRow.dataset.awaited = "";
    offer(when.field, [...(isOther ? [[OTHER, msg("(worked out)")]] : []), ["", msg("Always")], ...names.map((name) => [name, name])], isOther ? OTHER : field);
    offer(when.test, TESTS, test);
    if (when.text.value !== value) when.text.value = value;
  }
  const needsValue = () => when.field.value && when.field.value !== OTHER && !["filled", "empty"].includes(when.test.value);
  when.test.hidden = !when.field.value || when.field.value === OTHER;
  when.text.hidden = !needsValue();

  /** @param {boolean} left */
  function type(left) {
    const isLacking = needsValue() && !when.text.value.trim();
    whenRow.dataset.awaited = isLacking ? layer.key : "";
    if (isLacking) {
      discard(key);
      when.text.hidden = false;
      return when.text.focus();
    }
    const about = { game: editor.game, node: layer.key, mark: layer.mark, field: when.field.value, test: when.test.value };
    drafts.all[key] ??= { request: "show-when", about, words: msg("Show only when"), was: typedIn(layer, "if"), text: "", run: "" };
    Object.assign(drafts.all[key], { about, text: when.text.value, sent: undefined, left });
    changed();
    if (left) send(key);
  }
  when.field.onchange = when.test.onchange = () => type(true);
  when.text.oninput = () => type(false);
  when.text.onkeydown = (/** @type {KeyboardEvent} */ event) => void (event.key === "Enter" && !event.isComposing && drafts.all[key] && type(true));
}

when.text.onblur = sendLeft;

/** @param {Face} face @param {Layer} layer */
function showElement(face, layer) {
  const inner = contentOf(layer);
  const key = typeOf(inner)?.content ?? "";
  const isPicture = typeOf(inner)?.picture;
  showTitle(head, nameOf(layer).filter(Boolean).join(" · "), layer);
  shows.closest(".slot").hidden = !inner;
  if (inner && isPicture) showBinding(shows, inner, key, [msg("The same picture on every card"), "art/picture"], [["id", msg("Each card’s own picture")]]);
  else if (inner) showBinding(shows, inner, key, [msg("The same words on every card"), msgc("element", "Text")]);
  const own = inner && !inner.bound[key] ? controlsOf(inner).filter(({ name }) => name === key) : [];
  showEntries(content, keyEntries(own, inner?.slots ?? [], face.languages), ownerOf(face, inner ?? layer));

  const repeated = inner?.stacked ? inner : layer;
  const times = typedIn(repeated, "repeat");
  logic.hidden = !layer.type;
  showBinding(repeats, repeated, "repeat", [/^\d+$/.test(times) ? `× ${times}` : msg("Once"), ""]);
  showWhen(layer);
  const isAbove = (/** @type {string} */ name) => (inner === layer && name === key) || layer.bound[name] || (name === "if" && layer.when);
  const rank = (/** @type {Control} */ { name }) => (USUAL.includes(name) ? USUAL.indexOf(name) : USUAL.length);
  const controls = controlsOf(layer).filter(({ name }) => !(inner === layer && own.length && name === key)).sort((one, other) => rank(one) - rank(other));
  // A control must not jump as its key is typed, so they are sorted only when the element is chosen.
  if (keys.dataset.layer !== layer.key) keys.inSight = controls.filter(({ name }) => (USUAL.includes(name) && (layer.type || name === USUAL[0])) || (typedIn(layer, name) && !isAbove(name) && name !== "markup")).map(({ name }) => name);
  keys.dataset.layer = layer.key;
  for (const [parent, isInSight] of [[$(".slots", keys), true], [$(".slots", more), false]]) {
    showEntries(parent, keyEntries(controls.filter(({ name }) => keys.inSight.includes(name) === isInSight), layer.slots, face.languages), ownerOf(face, layer));
  }
}

/** Says which other cards a change to the element reaches, and marks them in the strip. @param {Layer | undefined} layer */
async function showReach(layer) {
  const { gallery } = state;
  const asking = JSON.stringify([subject(), layer?.key, Boolean(gallery?.pending), gallery?.kinds, gallery?.page]);
  if (asking === asked.reach) return;
  asked.reach = asking;
  const others = layer && (await call("reach", { ...subject(), element: layer.key, among: gallery?.cards.map(({ id }) => id) }));
  if (asking !== asked.reach) return;
  for (const tile of document.querySelectorAll("#strip li")) {
    tile.classList.toggle("reached", Boolean(others?.among?.includes(/** @type {HTMLElement} */ (tile).dataset.key)));
  }
  if (!others || others.refused) return;
  let words = msg("No other card shows it.");
  if (!others.whole) words = msg("Looking for the other cards that have it…");
  else if (others.count) words = msgn("A change here also changes {n} other card: {names}", "A change here also changes {n} other cards: {names}", others.count, { names: named(others) });
  setText($(".note", head), words);
}

export function showInspector() {
  const { face } = editor;
  if (!face) return;
  const layer = chosen().length === 1 ? chosen()[0] : undefined;
  const tree = layer?.type ? treeOf(layer) : [];
  const read = tree.flatMap((each) => [...Object.values(each.bound), each.when?.field, ...handlesOf(each).map(({ field }) => field)]);
  const slots = face.fields.filter(({ field, kind }) => kind !== "parts" && (!layer || (read.includes(field) && field !== "id")));
  head.hidden = keys.hidden = !layer;
  if (layer) showElement(face, layer);
  fields.hidden = !slots.length;
  showTitle(fields, layer ? msg("On this card") : face.card.name || face.card.id, face.place);
  setText($(".note", fields), refusalWords({ faults: face.locked, fields: {} }));
  showEntries($(".slots", fields), slots.map(fieldEntry), cardOwner(face, face.card.id));
  $(".links", fields).hidden = Boolean(layer) || face.locked.length > 0;
  ownTemplate.hidden = !face.shared;
  const pictured = layer && [contentOf(layer)].find((each) => typeOf(each)?.picture);
  showPicture(layer ? (pictured && handlesOf(pictured)[0]?.src) || "" : face.art, pictured?.bound[typeOf(pictured)?.content ?? ""]);
  showReach(layer).catch(() => (asked.reach = ""));
}

/** @param {string} name A card's field, or else a key of the chosen element. */
export function focusSlot(name, ofElement = false) {
  const within = ofElement ? ":is(#element, #element-keys)" : `:is(#card-fields, #card-table tr[aria-current="true"])`;
  const controls = /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll(`${within} [name]`)]).filter((control) => control.checkVisibility());
  const wanted = [`${name}.${subject().lang}`, name].flatMap((each) => controls.filter((control) => control.name === each));
  const control = wanted[0] ?? controls.find((each) => each.name.startsWith(`${name}.`));
  control?.focus();
  return control;
}
