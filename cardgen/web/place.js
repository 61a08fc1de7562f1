// Where the reader is. It is kept in the address, so a reload, a bookmark or Back comes back to it.

const read = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

export let place = read();

/** A `small` step, such as one more letter typed, is not a stop for Back. */
export function go(changes, small = false) {
  const before = `${new URLSearchParams(place)}`;
  place = Object.fromEntries(Object.entries({ ...place, ...changes }).filter(([, value]) => value));
  const after = `${new URLSearchParams(place)}`;
  history[small || before === after ? "replaceState" : "pushState"](null, "", `#${after}`);
  dispatchEvent(new Event("moved"));
}

export function openGame(game, view) {
  go({ game, view, deck: "", tag: "", find: "", from: 0, turned: "", file: "", spread: 0, zoom: "", card: "", side: "", element: "" });
}

/** A position in a list of `length` things, whatever the address says. */
export const position = (name, length) => Math.max(0, Math.min(parseInt(place[name]) || 0, length - 1));

addEventListener("hashchange", () => {
  place = read();
  dispatchEvent(new Event("moved"));
});
