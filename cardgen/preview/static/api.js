// Talks to the program.

export const address = (path, query = {}) => `/api/${path}?${new URLSearchParams(query)}`;

/** The answer, or null when a later save has overtaken it. A wrong entry is an answer too. */
export async function ask(path, query, signal) {
  const response = await fetch(address(path, query), { signal, priority: "high" });
  if (response.status === 409) return null;
  if (!response.ok && response.status !== 422) throw new Error(`${path}: ${response.status}`);
  return response.json();
}

/** Runs one `work` at a time. Calls that come meanwhile are folded into one more run. */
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

export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/** Calls `saved` now and after each save, and `lost` while the program does not answer. */
export async function follow(saved, lost) {
  let seen = "";
  for (;;) {
    // A browser allows few connections to one server, so a hidden tab holds none.
    const turned = new AbortController();
    document.addEventListener("visibilitychange", () => turned.abort(), { signal: turned.signal });
    try {
      if (document.hidden && seen) await new Promise((done) => (turned.signal.onabort = done));
      const { mark } = await ask("saves", { seen }, turned.signal);
      if (mark !== seen) saved();
      seen = mark;
    } catch {
      if (!turned.signal.aborted) {
        seen = "";
        lost();
        await pause(1000);
      }
    }
    turned.abort();
  }
}
