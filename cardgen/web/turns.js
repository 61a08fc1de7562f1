// @ts-check
// Waiting, and taking turns.

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/**
 * Runs one `work` at a time. Calls that come meanwhile are folded into one more run.
 * @param {() => Promise<unknown>} work
 */
export function inTurn(work) {
  let wanted = false;
  let running = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    try {
      while (wanted) {
        wanted = false;
        await work();
      }
    } finally {
      running = false;
    }
  };
}
