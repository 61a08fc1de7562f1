// @ts-check
// The first screen's form for a new game.

import { edit } from "./bench.js";
import { field } from "./controls.js";
import { $, make, setText } from "./dom.js";
import { notify, refusalWords } from "./notice.js";
import { go, openGame } from "./place.js";
import { msg } from "./words.js";

const name = make("input", { name: "name", maxLength: 60, required: true, placeholder: msg("my-game") });
export const startForm = make(
  "form",
  { id: "start-game" },
  make("div", {}, make("h3", {}, msg("Make your own game")), make("p", {}, msg("Start from a small, whole game, and change it card by card."))),
  field(msg("Its name"), name),
  make("button.primary", {}, msg("Start")),
);

/** @param {SubmitEvent} event */
startForm.onsubmit = async (event) => {
  event.preventDefault();
  const answer = await edit("new", () => ({ name: name.value }), { settle: () => true });
  setText($(".wrong", startForm), answer.refused ? refusalWords(answer.refused) : "");
  if (!answer.edited) return;
  name.value = "";
  openGame(answer.edited, "edit");
  go({ card: "", side: "", element: "" }, true);
  if (answer.folder) notify(msg("Its files are in {folder}", { folder: answer.folder }));
};
