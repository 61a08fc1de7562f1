// @ts-check
// Starts the page on a transport.

import { call, connect } from "./engine.js";
import { language, learn } from "./words.js";

/** @param {import("./types.js").Transport} transport */
export async function launch(transport) {
  connect(transport, language);
  document.documentElement.lang = language;
  learn((await call("words")).words);
  // The views make their controls as they load, so they must come after the words.
  await import("./main.js");
}
