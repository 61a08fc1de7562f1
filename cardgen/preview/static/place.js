// Where the reader is. It is kept in the address, so a reload or a bookmark comes back to it.

const read = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

export let place = read();

export function go(changes) {
  place = Object.fromEntries(Object.entries({ ...place, ...changes }).filter(([, value]) => value));
  history.replaceState(null, "", `#${new URLSearchParams(place)}`);
  dispatchEvent(new Event("moved"));
}

/** A position in a list of `length` things, whatever the address says. */
export const position = (name, length) => Math.max(0, Math.min(parseInt(place[name]) || 0, length - 1));

addEventListener("hashchange", () => {
  place = read();
  dispatchEvent(new Event("moved"));
});
