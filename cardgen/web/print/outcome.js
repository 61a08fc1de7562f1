// @ts-check
// What the print form comes to: groups, paper, ways to save, and the steps at the printer.

import { make } from "../dom.js";
import { faultList, stepList } from "../form.js";
import { language, msg, msgc, msgn } from "../words.js";

/**
 * @typedef {{pupils: number, groups: number, how: "full" | "ruling" | "teacher"}} GroupSize
 * @typedef {{name: string, groups: number[], sizes: GroupSize[], adults: number, ruling: string, equipment: string, members: string[][]}} Plan
 * @typedef {{words: string, change: import("../types.js").Entries, sheets: number, cuts: number}} Cost
 * @typedef {object} Estimate
 * @property {{id: string, words: string, amount: number, unit: string}[]} figures
 * @property {Plan[]} rules
 * @property {Cost[]} costs
 * @property {{name: string, words: string, how: string, pages: number}[]} files
 * @property {string[]} [notes]
 * @property {string[]} steps
 * @property {import("../types.js").Fault[]} faults
 * @property {import("../types.js").Page[]} first
 */

const MOST_DRAWN = 24;

/** Each group as a table of little figures. @param {Plan} plan */
function tables(plan) {
  if (plan.groups.length > MOST_DRAWN || plan.groups[0] > 8) return null;
  const joined = plan.sizes.filter(({ how }) => how === "teacher").map(({ pupils }) => pupils);
  /** @param {number} pupils */
  const table = (pupils) => make("li", {}, Array.from({ length: pupils }, () => make("i")), joined.includes(pupils) && make("i.adult"));
  return make("ul.tables", { "aria-hidden": true }, plan.groups.map(table));
}

/** @param {Plan} plan @param {GroupSize} size */
function shortGroup({ adults, ruling }, { pupils, how }) {
  if (how === "ruling") return msg("In a group of {pupils}: {ruling}", { pupils, ruling });
  if (adults > 1) return msg("An adult joins each group of {pupils}, so {adults} are needed.", { pupils, adults });
  return msg("The teacher joins the group of {pupils}.", { pupils });
}

/** @param {Plan} plan */
function members(plan) {
  const groups = plan.members.map((names) => make("li", {}, names.join(msgc("between names", ", "))));
  return groups.length ? make("ol.members", {}, groups) : null;
}

/** @param {Plan[]} plans */
function groups([plan, ...others]) {
  if (!plan) return null;
  const title = others.length ? msg("Groups for {rule}, which needs most packs", { rule: plan.name }) : msg("How the class splits");
  const sizes = plan.sizes.map(({ pupils, groups: n }) => msgn("{n} group of {pupils}", "{n} groups of {pupils}", n, { pupils }));
  const notes = plan.sizes.filter(({ how }) => how !== "full").map((size) => make("p.note", {}, shortGroup(plan, size)));
  const needed = !others.length && plan.equipment && make("p.note", {}, msg("Also needed: {equipment}", { equipment: plan.equipment }));
  return make("div", {}, make("h2", {}, title), make("p.sizes", {}, sizes.join(" · ")), tables(plan), notes, members(plan), needed);
}

/** @param {Cost[]} costs @param {(entries: Cost["change"]) => void} choose */
function costTable(costs, choose) {
  if (!costs.length) return null;
  const heads = [msg("Choice"), msgc("cost", "Sheets"), msgc("cost", "Cuts")].map((words) => make("th", { scope: "col" }, words));
  const rows = costs.map(({ words, change, sheets, cuts }, index) => {
    const chosen = index === 0;
    const button = chosen ? words : make("button.link", { onclick: () => choose(change) }, words);
    const amounts = [sheets, cuts].map((amount) => make("td", {}, amount.toLocaleString()));
    return make(chosen ? "tr.chosen" : "tr", {}, make("th", { scope: "row" }, button), amounts);
  });
  const table = make("table", { id: "costs", tabIndex: -1 }, make("thead", {}, make("tr", {}, heads)), make("tbody", {}, rows));
  return make("div", {}, make("h2", {}, msg("Paper and cutting")), table);
}

/** @param {Estimate} estimate @param {(entries: Cost["change"]) => void} choose */
export function outcome(estimate, choose) {
  const figures = estimate.figures.map(({ id, words, amount, unit }) =>
    make("div", { id }, make("dt", {}, words), make("dd", {}, make("b", {}, amount.toLocaleString()), language === "ja" && unit)),
  );
  const files = estimate.files.map(({ name, words, how, pages }) =>
    make("li", {}, make("span", {}, words, make("code", {}, name), how && make("small", {}, how)), pages > 0 && msgn("{n} page", "{n} pages", pages)),
  );
  return [
    make("dl", { role: "status" }, figures),
    faultList(estimate.faults),
    ...(estimate.notes ?? []).map((words) => make("p.note.caution", {}, words)),
    costTable(estimate.costs, choose),
    groups(estimate.rules),
    make("div", {}, make("h2", {}, msg("In the download")), make("ul.contents", {}, files)),
    stepList(msg("How to print it"), estimate.steps),
  ];
}
