// @ts-check
// Starts the page on a transport.

import { call, engine } from "./engine.js";
import { cleanEarlier, moveEarlier } from "./lists/sets.js";
import { state, update } from "./store.js";
import { language, learn } from "./words.js";

/** @param {import("./types.js").Transport} transport */
export async function launch(transport) {
  update(engine, { transport });
  document.documentElement.lang = language;
  const [{ words }, forms] = await Promise.all([call("words"), call("forms"), moveEarlier()]);
  learn(words);
  update(state, { forms });
  // The views make their controls as they load, so they must come after the words.
  await import("./main.js");
  cleanEarlier().catch((failure) => update(state, { failure }));
}
