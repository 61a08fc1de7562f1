// @ts-check
// What has been chosen for printing. The printer and the class hold for every game and list, and the rest for one game.

import { recall, remember, whenStored } from "../memory.js";
import { part, state, update } from "../store.js";
import { msg } from "../words.js";
import { singles } from "./options.js";

/** @import { Choice, Entries, Option } from "../types.js" */

const MEMORY = "print";
const OF_THE_CLASS = ["students", "duplicator", "save_paper"];
const BY_HAND = "hand";
const SCALES = [100, 90, 80, 70, 60];

/** @returns {{shared: Entries, games: Record<string, Entries>}} */
function recalled() {
  const { games = {}, ...shared } = recall(MEMORY) ?? {};
  return { shared, games };
}

export const chosen = part("print", recalled());
whenStored(MEMORY, () => update(chosen, recalled()));

/** @param {string} name */
export function isShared(name) {
  const { edition, printer } = state.forms.jobs;
  return OF_THE_CLASS.includes(name) || [...edition, ...printer].flatMap(singles).some((option) => option.name === name);
}

/** An undefined entry goes back to its default. @param {Entries} changes @param {string} [game] Without it, only shared ones count. */
export function choose(changes, game) {
  const { shared, games } = chosen;
  for (const [name, value] of Object.entries(changes)) {
    if (isShared(name)) shared[name] = value;
    else if (game) games[game] = { ...games[game], [name]: value };
  }
  remember(MEMORY, { ...shared, games });
  update(chosen, { shared, games });
}

/** The first release kept one set of entries for all games. They go to the first game that they fit. @param {import("../types.js").Game} game */
export function adoptEntries({ key, rules }) {
  const own = Object.entries(chosen.shared).filter(([name]) => !isShared(name));
  const rule = `${chosen.shared.rule ?? "!"}`;
  if (!own.length || !(rule.startsWith("!") || rules.some(({ id }) => id === rule))) return;
  for (const [name] of own) delete chosen.shared[name];
  choose(Object.fromEntries(own), key);
}

/** What holds for every game and list, over the printer's saved settings. @returns {Entries} */
export function sharedEntries() {
  const { split, back_offset: [right, down], ...saved } = state.forms.saved;
  const sides = split && saved.sides.endsWith("-edge") ? BY_HAND : saved.sides;
  const shared = Object.entries(chosen.shared).filter(([name]) => isShared(name));
  return { students: "30", ...saved, sides, right, down, ...Object.fromEntries(shared) };
}

/**
 * A job's options with the edition's and the printer's, less those that would do nothing.
 * @param {string} job @param {Entries} typed @param {Record<string, Choice[]>} menus Choices that only the page knows. None hides the option.
 */
export function optionsOf(job, typed, menus, { hasBacks = true } = {}) {
  const { jobs, saved } = state.forms;
  const declared = [...jobs.printer, ...jobs.edition, ...jobs[job]].flatMap(singles);
  const named = (/** @type {string} */ name) => /** @type {Option} */ (declared.find((option) => option.name === name));
  const scales = [...new Set([...SCALES, Number(typed.scale) || 100])].sort((one, other) => other - one);
  const twoSided = job !== "worksheets" && hasBacks;
  const duplex = twoSided && !["fronts", "fold"].includes(`${typed.sides}`);
  /** @type {Record<string, Choice[]>} */
  const choices = {
    paper: [...new Map([[saved.paper, saved.paper.toUpperCase()], ...named("paper").choices])],
    sides: twoSided ? named("sides").choices.toSpliced(2, 0, [BY_HAND, named("split").label]) : [],
    scale: scales.map((percent) => [`${percent}`, percent === 100 ? msg("Full size") : `${percent}%`]),
    split: [],
    ...(!duplex && { right: [], down: [] }),
    ...(job === "worksheets" && { gaps: [] }),
    ...menus,
  };
  const options = declared.filter(({ name, type }) => type !== "names" && choices[name]?.length !== 0);
  // What the job asks of the class comes first, and the ink stands beside the paper.
  const rank = (/** @type {Option} */ option) => (option.name === "paper" ? 0 : option.name === "ink" ? 1 : jobs[job].includes(option) ? 2 : 3);
  const oneInk = job === "class" && Boolean(typed.duplicator);
  return options
    .sort((one, other) => rank(one) - rank(other))
    .map((option) => ({ ...option, choices: choices[option.name] ?? option.choices, fixed: oneInk && option.name === "ink" }));
}

/** A duplicator has one ink. @param {string} job @param {Entries} typed @returns {Entries} */
export const withInk = (job, typed) => (job === "class" && typed.duplicator ? { ...typed, ink: "mono" } : typed);
