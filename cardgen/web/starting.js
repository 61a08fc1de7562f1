// @ts-check
// The first screen's form for a new game.

import { edit } from "./bench.js";
import { field } from "./controls.js";
import { $, make, offer, setText } from "./dom.js";
import { notify, refusalWords } from "./notice.js";
import { openGame } from "./place.js";
import { msg } from "./words.js";

const name = make("input", { name: "name", maxLength: 60, required: true, placeholder: msg("my-game") });
const kit = make("select", { name: "kit" });
const startForm = make(
  "form",
  { id: "start-game" },
  make("div", {}, make("h3", {}, msg("Make your own game")), make("p", {}, msg("Begin with cards that already print, and change them one by one."))),
  field(msg("Its name"), name),
  field(msg("Start from"), kit),
  make("button.primary", {}, msg("Start")),
);

/** @param {import("./types.js").Shelf} shelf */
export function showStartForm({ kits }) {
  offer(kit, [["", msg("A small game with rules")], ...kits.map(({ id, name }) => [id, name])]);
  if (!startForm.isConnected) $("#home .scroll").append(startForm);
}

/** @param {SubmitEvent} event */
startForm.onsubmit = async (event) => {
  event.preventDefault();
  const answer = await edit("new", () => ({ name: name.value, kit: kit.value }), { settle: () => true });
  setText($(".wrong", startForm), answer.refused ? refusalWords(answer.refused) : "");
  if (!answer.edited) return;
  name.value = "";
  openGame(answer.edited, "edit");
  if (answer.folder) notify(msg("Its files are in {folder}", { folder: answer.folder }));
};
