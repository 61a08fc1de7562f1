// Each rule's cards needed against cards held.

import { $, fill, make } from "./dom.js";
import { newFace, showFace } from "./pictures.js";
import { say } from "./words.js";

function subject({ cards }, byId) {
  const card = byId.get(cards);
  if (!card) return cards.replace(/^tag (.*)/, (_, tag) => say.tagged(tag));
  const face = newFace();
  showFace(face, card, false, 96, "");
  return make("span.subject", {}, face, card.name || card.id);
}

function table(needs, byId) {
  const all = Object.keys(needs[0].needed);
  // With many player counts, the two ends tell the story.
  const counts = all.length > 6 ? [all[0], all.at(-1)] : all;
  const head = [say.cards, ...counts.map(say.neededBy), say.held, say.verdict];
  const rows = needs.map((need) =>
    make(
      need.ok ? "tr" : "tr.short",
      {},
      make("th", { scope: "row" }, subject(need, byId)),
      counts.map((players) => make(need.needed[players] > need.held ? "td.over" : "td", {}, `${need.needed[players]}`)),
      make("td.held", {}, `${need.held}`),
      make("td.verdict", {}, need.ok ? say.enough : say.shortBy(Math.max(...Object.values(need.needed)) - need.held)),
    ),
  );
  const header = make("tr", {}, head.map((words) => make("th", { scope: "col" }, words)));
  return make("table", {}, make("thead", {}, header), make("tbody", {}, rows));
}

let shown = "";

export function showRules(game, proof) {
  const content = JSON.stringify([game.rules, proof?.needs, proof?.cards]);
  if (content === shown) return;
  shown = content;
  const byId = new Map(proof?.cards.map((card) => [card.id, card]));
  const panels = game.rules.map((rule) => {
    const needs = proof?.needs.filter((need) => need.rule === rule.id) ?? [];
    const about = make("p", {}, say.aboutRule(...rule.players, rule.packs));
    return needs.length && make("article", {}, make("h2", {}, rule.name), about, table(needs, byId));
  });
  const lead = !proof ? say.drawing : panels.some(Boolean) ? say.needsLead : say.noNeeds;
  fill($("#needs"), make("p.lead", {}, lead), make("div.panels", {}, panels));
}
