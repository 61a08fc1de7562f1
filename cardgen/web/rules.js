// Each rule's cards needed against cards held.

import { label, players } from "./controls.js";
import { $, fill, make } from "./dom.js";
import { newFace, showFace } from "./pictures.js";
import { part } from "./store.js";
import { msg, msgc, msgn } from "./words.js";

function subject({ cards, card }) {
  if (!card) return cards.replace(/^tag (.*)/, (_, tag) => msg("Tagged “{tag}”", { tag: label(tag) }));
  const face = newFace();
  showFace(face, card, false, 96, "");
  return make("span.subject", {}, face, card.name || label(card.id));
}

const neededBy = (count) => msgn("{n} player needs", "{n} players need", Number(count));
const shortBy = (n) => msg("{n} short", { n });

function table(needs) {
  const all = Object.keys(needs[0].needed);
  // With many player counts, the two ends tell the story.
  const counts = all.length > 6 ? [all[0], all.at(-1)] : all;
  const head = [msgc("view", "Cards"), ...counts.map(neededBy), msg("Held"), msgc("column", "Check")];
  const rows = needs.map((need) =>
    make(
      need.ok ? "tr" : "tr.short",
      {},
      make("th", { scope: "row" }, subject(need)),
      counts.map((count) => make(need.needed[count] > need.held ? "td.over" : "td", {}, `${need.needed[count]}`)),
      make("td.held", {}, `${need.held}`),
      make("td.verdict", {}, need.ok ? msg("Enough") : shortBy(Math.max(...Object.values(need.needed)) - need.held)),
    ),
  );
  const header = make("tr", {}, head.map((words) => make("th", { scope: "col" }, words)));
  return make("table", {}, make("thead", {}, header), make("tbody", {}, rows));
}

const shown = part("counts", { content: "" });

function lead(gallery, compared) {
  if (!gallery) return msg("Drawing…");
  if (compared && gallery.stale) return msg("Out of date: these are the counts from before the error below.");
  if (compared) return msg("The cards that each rule needs, against the cards that its packs hold.");
  if (gallery.stale) return msg("The cards cannot be counted until the error below is mended.");
  return msg("There is nothing to compare: no rule lists the cards that it uses.");
}

function showRules({ game, gallery }) {
  const content = JSON.stringify([game.rules, gallery?.needs, gallery?.stale]);
  if (content === shown.content) return;
  shown.content = content;
  const panels = game.rules.map((rule) => {
    const needs = gallery?.needs.filter((need) => need.rule === rule.id) ?? [];
    const about = make("p", {}, `${players(...rule.players)} · ${msgn("{n} pack", "{n} packs", rule.packs)}`);
    return needs.length && make("article", {}, make("h2", {}, rule.name), about, table(needs));
  });
  const words = make(gallery?.stale ? "p.lead.caution" : "p.lead", {}, lead(gallery, panels.some(Boolean)));
  fill($("#needs"), words, make("div.panels", {}, panels));
}

export const rulesView = { name: "rules", words: msg("Card counts"), withGallery: true, show: showRules };
