// @ts-check
// The game's own settings: its title and languages, its decks, its themes' colours, its fonts and its rules.

import { field } from "../controls.js";
import { $, keep, make, setText } from "../dom.js";
import { go } from "../place.js";
import { msg, msgc } from "../words.js";
import { askName } from "./dialogs.js";
import { keyEntries, showEntries } from "./entries.js";
import { openFile } from "./files.js";
import { FONTS, addFont } from "./picture.js";
import { edit, editor } from "./session.js";
import { fileButton, link, tool } from "./widgets.js";

/** @import { Control, Setting, Settings } from "./types.js" */

const COLOUR = /^#[0-9a-f]{3,8}$/i;
const inDialog = { settle: () => true };

/** @param {string} id @param {string} title @param {...HTMLElement} buttons */
const panel = (id, title, ...buttons) => make("section", { id }, make("h2", {}, title), make("div.records"), make("p.buttons", {}, buttons));
/** @param {string} what */
const add = (what, more = {}, options = {}) => edit(`add-${what}`, more, options);

export async function addBack(more = {}) {
  const { edited, card } = await add("back", more);
  if (edited) go({ pane: "", card, side: "back", element: "" });
}

async function addDeck() {
  const size = make("input", { name: "size", value: "poker", autocomplete: "off" });
  const { card } = await askName(msg("Add a deck"), (name) => add("deck", { name, size: size.value }, inDialog), { more: field(msg("Card size"), size) });
  if (card) go({ pane: "", card, side: "", element: "" });
}

export async function addTheme() {
  const { theme } = await askName(msg("Add a theme"), (name) => add("theme", { name }, inDialog));
  if (theme) go({ theme });
}

async function addRulebook() {
  const { file } = await add("rulebook");
  if (file) openFile({ file });
}

function addColour() {
  const node = editor.settings?.themes[0].node;
  askName(msg("Add a colour"), (name) => edit("set-key", { node, table: "theme", field: name.trim().replace(/[\s-]+/g, "_"), text: "#808080" }, inDialog));
}

const panels = {
  game: panel("game-settings", msg("Game")),
  decks: panel("deck-settings", msg("Decks"), tool(msg("Add a deck"), addDeck)),
  themes: panel("theme-settings", msg("Colours"), tool(msg("Add a colour"), addColour), tool(msg("Add a theme"), addTheme)),
  fonts: panel("font-settings", msg("Fonts"), fileButton(msg("Add a font…"), { accept: FONTS, multiple: true }, (files) => files.forEach((file) => addFont(file, [])))),
  rules: panel("rule-settings", msg("Rules, and the cards that each needs"), tool(msg("Add a rule"), () => add("rule"))),
  documents: panel("document-settings", msg("Rulebooks"), tool(msg("Add a rulebook"), addRulebook)),
};
export const settingsPane = make("div", { id: "settings" }, make("div", {}, panels.game, panels.decks, panels.themes), make("div", {}, panels.fonts, panels.rules, panels.documents));

/**
 * @template {Setting} T
 * @param {HTMLElement} parent @param {Settings} settings @param {T[]} records
 * @param {{controls?: (record: T) => Control[], buttons?: (record: T) => HTMLElement[], more?: (record: T, element: HTMLElement) => void}} [how]
 */
function showRecords(parent, settings, records, { controls = (record) => settings.controls[record.table], buttons = () => [], more } = {}) {
  const create = (/** @type {T} */ record) => make("div.record", {}, make("h3"), make("div.slots"), make("div.records"), make("p.links", {}, buttons(record)));
  keep(parent, records, (/** @type {T} */ record) => `${editor.game} ${record.node}`, create, (/** @type {HTMLElement} */ element, /** @type {T} */ record) => {
    const about = { game: editor.game, node: record.node, mark: record.mark, table: record.table };
    const offered = controls(record).filter(({ control }) => settings.choices[control]?.length !== 0);
    setText($("h3", element), records.length > 1 || record.table === "rule" ? (record.id ?? "") : "");
    showEntries($(".slots", element), keyEntries(offered, record.slots, settings.languages), { token: element.dataset.key ?? "", request: "set-key", about, place: record, choices: settings.choices });
    more?.(record, element);
  });
}

/** Every theme offers the colours that any has, and takes the first's where it has none. @param {Settings} settings @returns {Control[]} */
function colourControls({ themes }) {
  const slots = themes.flatMap((theme) => theme.slots).filter(({ text, part }) => !part && COLOUR.test(text));
  return [...new Set(slots.map(({ field }) => field))].map((name) => ({ name, label: name, about: "", control: "colour", default: slots.find(({ field }) => field === name)?.text }));
}

/** @param {string} words @param {Setting} record */
const remover = (words, { node }) => link(words, () => edit("remove-setting", { node }));

export function showSettings() {
  const { settings } = editor;
  if (!settings) return;
  const within = (/** @type {keyof panels} */ name) => $(".records", panels[name]);
  showRecords(within("game"), settings, [settings.game], {
    controls: () => settings.controls.game.map((each) => (each.control === "languages" ? { ...each, default: settings.languages.join(", ") } : each)),
  });
  showRecords(within("decks"), settings, settings.decks, {
    buttons: () => [link(msg("Add a back"), () => {})],
    more: ({ card, has_back }, element) => Object.assign($(":scope > .links button", element), { hidden: has_back, onclick: () => addBack({ card }) }),
  });
  showRecords(within("themes"), settings, settings.themes, { controls: () => colourControls(settings) });
  showRecords(within("rules"), settings, settings.rules, {
    buttons: (rule) => [link(msg("Add a line of cards"), () => add("use", { node: rule.node })), remover(msg("Remove the rule"), rule)],
    more: ({ uses }, element) => showRecords($(".records", element), settings, uses, { buttons: (use) => [remover(msgc("action", "Remove this line"), use)] }),
  });
  setText(within("fonts"), settings.fonts.join(", ") || msg("Drop a TTF or OTF file anywhere, or on the text that is to have it."));
  keep(within("documents"), settings.documents, (/** @type {any} */ each) => each.file, (/** @type {any} */ { file }) => link(file, () => openFile({ file })), () => {});
}
