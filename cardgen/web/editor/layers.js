// @ts-check
// The template as a tree, with what adds, removes, reorders, groups and aligns its elements.

import { tick } from "../controls.js";
import { $, keep, make, setText } from "../dom.js";
import { part } from "../store.js";
import { msg, msgc } from "../words.js";
import { choose, chooseToo, chosen, edit, editor, handlesOf, holdersOf, layerOf, typeOf, typedIn } from "./session.js";
import { align, canAlign } from "./stage.js";
import { ARROWS, drawn, stepAlong, tool } from "./widgets.js";

/** @import { Layer } from "./types.js" */

const ALIGNS = [
  [msg("Align left"), msg("Centre across"), msg("Align right")],
  [msg("Align top"), msg("Centre down"), msg("Align bottom")],
];
const listed = part("layers", { dragged: "", inView: "" });

/** A button with a drawing in place of its words. @param {string} words @param {string} d @param {() => unknown} act */
function sign(words, d, act, once = true) {
  const button = tool("", act, { title: words, ariaLabel: words }, once);
  button.append(drawn("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, drawn("path", { d })));
  return button;
}

/** @param {string} request */
const arrange = (request, more = {}) => edit(request, { elements: chosen().map(({ key }) => key), ...more });

/** The row or column that is chosen, or that places what is. */
const chosenStack = () => chosen().slice(0, 1).flatMap((layer) => [layer, layerOf(layer.parent)]).find((layer) => typeOf(layer)?.stacks);

/** @param {string} kind */
const add = (kind) => edit("add-element", { kind, into: $("input", inside).checked ? chosenStack()?.key : "" });

/** Two bars and the line that they are aligned on. @param {number} axis @param {number} edge */
function alignSign(axis, edge) {
  const along = (/** @type {number[]} */ [at, from, length]) => (axis ? `M${at} ${from}v${length}` : `M${from} ${at}h${length}`);
  const bars = [[5.5, 10], [10.5, 6]].map(([at, length]) => along([at, 3 + (edge * (10 - length)) / 2, length]));
  const line = 2 + 6 * edge;
  return sign(ALIGNS[axis][edge], bars.join("") + (axis ? `M2 ${line}h12` : `M${line} 2v12`), () => align(axis, edge));
}

const tools = {
  up: sign(msg("Bring forward"), "M8 13V3M4 7l4-4 4 4", () => arrange("reorder-element", { by: 1 }), false),
  down: sign(msg("Send backward"), "M8 3v10M4 9l4 4 4-4", () => arrange("reorder-element", { by: -1 }), false),
  copy: sign(msg("Duplicate"), "M6 6h8v8H6zM10 3.5V2H2v8h1.5", () => arrange("copy-elements")),
  group: sign(msgc("action", "Group"), "M2 5V2h3M11 2h3v3M14 11v3h-3M5 14H2v-3M6 6h4v4H6z", () => arrange("group-elements")),
  ungroup: sign(msg("Ungroup"), "M2 2h5v5H2zM9 9h5v5H9z", () => arrange("ungroup-element")),
  remove: sign(msg("Remove from the layout"), "M2.5 4h11M6 4V2h4v2M4 4l.7 10h6.6L12 4", () => arrange("remove-elements")),
};
const aligns = [0, 1].flatMap((axis) => [0, 1, 2].map((edge) => alignSign(axis, edge)));
const ready = make("div.adding");
const shapes = make("div.adding");
const inside = tick("inside", msg("Into the chosen row or column"));
const list = make("ul", { id: "layer-list" });
export const layersPanel = make(
  "aside",
  { id: "layers" },
  make("h2", {}, msg("Add")),
  ready,
  make("details", {}, make("summary", {}, msg("Shapes")), shapes),
  inside,
  make("h2", {}, msg("Layers")),
  list,
  make("div.signs", {}, Object.values(tools), aligns),
);

/** What a person would call it. @param {Layer} layer */
export function nameOf(layer) {
  const type = typeOf(layer);
  if (!layer.type) return [msgc("element", "Background"), ""];
  const content = type?.content ?? "";
  const shows = layer.bound[content] === "id" ? "" : layer.bound[content] || handlesOf(layer)[0]?.field || typedIn(layer, content).replace(/\{\{ *| *\}\}/g, "");
  const label = type?.label ?? layer.type;
  const name = typedIn(layer, "name") || (shows === "id" ? "" : shows);
  return name && name !== label ? [name, label] : [label, ""];
}

/** The uppermost first, each above what it holds. @param {string} parent @returns {Layer[]} */
const fromTop = (parent) => (editor.face?.layers ?? []).filter((layer) => layer.parent === parent).reverse().flatMap((layer) => [layer, ...fromTop(layer.key)]);
/** @param {Layer} layer */
const beside = ({ parent, file }) => editor.face?.layers.filter((layer) => layer.parent === parent && layer.file === file) ?? [];

/** @param {Layer} first */
function newRow({ key }) {
  const pick = (/** @type {MouseEvent} */ event) => (event.shiftKey || event.ctrlKey || event.metaKey ? chooseToo(key) : choose(key));
  const box = make("input", { type: "checkbox", tabIndex: -1, onchange: () => chooseToo(key) });
  const row = make("li", { draggable: true }, box, make("button.bare", { onclick: pick }, make("b"), make("span"), make("em", {}, msg("hidden"))));
  const steps = () => {
    const [from, to] = [layerOf(listed.dragged), layerOf(key)];
    const others = from ? beside(from) : [];
    return from && to && others.includes(to) ? others.indexOf(to) - others.indexOf(from) : 0;
  };
  row.ondragstart = (/** @type {DragEvent} */ event) => event.dataTransfer?.setData("text/plain", (listed.dragged = key));
  row.ondragend = () => (listed.dragged = "");
  row.ondragover = (/** @type {DragEvent} */ event) => void (steps() && event.preventDefault());
  row.ondrop = () => steps() && edit("reorder-element", { elements: [listed.dragged], by: steps() });
  return row;
}

export function showLayers() {
  const [root] = editor.face?.layers ?? [];
  const [layers, picked] = [root ? [...fromTop(root.key), root] : [], chosen()];
  const stop = picked[0] ?? layers[0];
  keep(list, layers, (/** @type {Layer} */ layer) => layer.key, newRow, (/** @type {HTMLElement} */ row, /** @type {Layer} */ layer) => {
    const [name, type] = nameOf(layer);
    setText($("b", row), name);
    setText($("span", row), type);
    $("em", row).hidden = handlesOf(layer).some(({ unseen }) => !unseen);
    Object.assign($("input", row), { checked: picked.includes(layer), disabled: !layer.type, ariaLabel: name });
    $("button", row).tabIndex = layer === stop ? 0 : -1;
    $("button", row).setAttribute("aria-current", picked.includes(layer));
    row.style.setProperty("--depth", `${Math.max(holdersOf(layer).length - 1, 0)}`);
  });
  if (picked[0] && listed.inView !== picked[0].key && list.scrollHeight > list.clientHeight) $('[aria-current="true"]', list).scrollIntoView({ block: "nearest" });
  listed.inView = picked[0]?.key ?? "";
  for (const [parent, isReady] of [[ready, true], [shapes, false]]) {
    const offered = editor.declarations.additions.filter((each) => each.ready === isReady);
    keep(parent, offered, (/** @type {any} */ each) => each.kind, (/** @type {any} */ { kind, label }) => tool(label, () => add(kind)), () => {});
  }
  const stack = chosenStack();
  inside.hidden = !stack;
  // An empty one is there to be filled.
  if (inside.dataset.stack !== (stack?.key ?? "")) $("input", inside).checked = Boolean(stack) && !fromTop(stack?.key ?? "").length;
  inside.dataset.stack = stack?.key ?? "";
  const elements = picked.filter(({ type }) => type);
  const only = elements.length === 1 ? elements[0] : undefined;
  const type = typeOf(only);
  const can = {
    up: only && only !== beside(only).at(-1), down: only && only !== beside(only)[0], copy: elements.length, remove: elements.length,
    group: elements.length && !elements[0].stacked, ungroup: type?.holds && !type.stacks && !type.content,
  };
  for (const [name, button] of Object.entries(tools)) button.setAttribute("aria-disabled", !can[/** @type {keyof can} */ (name)]);
  for (const button of aligns) button.setAttribute("aria-disabled", !canAlign());
}

/** On the card and in the list. @param {KeyboardEvent} event */
export function arrangeByKey(event) {
  const withCommand = event.ctrlKey || event.metaKey;
  /** @type {Record<string, HTMLElement>} */
  const buttons = withCommand
    ? { d: tools.copy, g: event.shiftKey ? tools.ungroup : tools.group, arrowup: tools.up, arrowdown: tools.down }
    : { delete: tools.remove, backspace: tools.remove };
  const button = buttons[event.key.toLowerCase()];
  if (!button) return;
  event.preventDefault();
  if (!event.repeat) button.click();
}

/** @param {KeyboardEvent} event */
list.onkeydown = (event) => {
  const key = stepAlong(list, event, event.ctrlKey || event.metaKey ? 0 : ARROWS[event.key]?.[1]);
  if (!key) arrangeByKey(event);
  else if (event.shiftKey) chooseToo(key);
  else choose(key);
};
