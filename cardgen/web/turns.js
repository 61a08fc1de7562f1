// @ts-check
// Waiting, and taking turns.

import { cancelled } from "./engine.js";
import { part, state, update } from "./store.js";

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/**
 * Runs one `work` at a time. Calls that come meanwhile are folded into one more run, which they all wait for.
 * @param {() => Promise<unknown>} work
 */
export function inTurn(work) {
  let wanted = false;
  /** @type {Promise<void> | null} */
  let running = null;
  async function run() {
    try {
      while (wanted) {
        wanted = false;
        await work();
      }
    } finally {
      running = null;
    }
  }
  return () => {
    wanted = true;
    return (running ??= Promise.resolve().then(run));
  };
}

/**
 * Keeps an answer in step with what is asked. What it gives is called after any change, and cancels work that is out of date.
 * @param {string} name Of its part of the store.
 * @param {() => string} stamp
 * @param {(signal: AbortSignal) => Promise<unknown>} work
 * @param {HTMLElement} panel It is busy until the answer is in step.
 */
export function follower(name, stamp, work, panel) {
  const own = part(name, { answered: "", asked: "", turn: new AbortController() });
  const showBusy = () => (panel.ariaBusy = `${own.answered !== stamp()}`);
  const catchUp = inTurn(async () => {
    if (own.answered === stamp()) return;
    update(own, { answered: "", asked: stamp(), turn: new AbortController() });
    try {
      await work(own.turn.signal);
      own.answered = own.asked;
    } catch (error) {
      if (!cancelled(error)) update(state, { failure: error });
    }
    showBusy();
  });
  return () => {
    if (stamp() !== own.asked) own.turn.abort();
    showBusy();
    return catchUp();
  };
}
