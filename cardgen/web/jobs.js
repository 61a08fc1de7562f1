// @ts-check
// A download's progress bar with its Cancel button, and the thin one that any slow request gets.

import { $, fill, make, setText } from "./dom.js";
import { cancelled, engine } from "./engine.js";
import { part, state, watch } from "./store.js";
import { msg } from "./words.js";

// A shorter wait needs no bar, and a shorter rest between two requests does not end one.
const [SLOW, REST] = [1000, 300];

const doing = make("span", { role: "status" });
const bar = make("progress", { "aria-label": msg("Progress") });
const cancel = make("button", {}, msg("Cancel"));
const panel = fill($("#job"), doing, bar, cancel);
const jobs = part("jobs", { running: /** @type {AbortController | null} */ (null), slow: 0, rest: 0 });

/**
 * Gives what `work` gives, or null if it was cancelled. There is one job at a time: a new one cancels the last.
 * @template T
 * @param {string} words
 * @param {(options: import("./types.js").Options) => Promise<T>} work
 */
export async function job(words, work) {
  jobs.running?.abort();
  const own = new AbortController();
  const opener = document.activeElement;
  jobs.running = own;
  setText(doing, words);
  bar.removeAttribute("value");
  panel.hidden = false;
  /** @param {import("./types.js").Progress} told */
  const progress = (told) => {
    // Between two steps that can be counted, nobody knows how far it is.
    const counting = told.total > 1 && told.done < told.total;
    setText(doing, told.done < told.total ? told.doing : words);
    if (counting) bar.value = told.done / told.total;
    else bar.removeAttribute("value");
  };
  try {
    return await work({ signal: own.signal, long: true, progress });
  } catch (error) {
    if (cancelled(error)) return null;
    throw error;
  } finally {
    if (jobs.running === own) {
      if (document.activeElement === cancel && opener instanceof HTMLElement) opener.focus();
      jobs.running = null;
      panel.hidden = true;
    }
  }
}

function showBusy() {
  const busy = $("#busy");
  const { done = 0, total = 0 } = engine.progress ?? state.gallery?.pending ?? {};
  if (total > 1 && done < total) busy.value = done / total;
  else busy.removeAttribute("value");
  clearTimeout(jobs.rest);
  if (engine.waiting) {
    jobs.slow ||= setTimeout(() => (busy.hidden = false), SLOW);
  } else {
    jobs.rest = setTimeout(() => {
      clearTimeout(jobs.slow);
      jobs.slow = 0;
      busy.hidden = true;
    }, REST);
  }
}

$("#busy").ariaLabel = msg("Progress");
watch(engine, ["waiting", "progress"], showBusy);
cancel.onclick = () => jobs.running?.abort();
addEventListener("keydown", (event) => event.key === "Escape" && jobs.running?.abort());
