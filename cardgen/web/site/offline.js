// @ts-check
// Fills the service worker's cache, a file at a time and only while nothing else is being waited for.

import { pause } from "../turns.js";
import { contents } from "./contents.js";
import { isBusy } from "./link.js";

const QUIET_SECONDS = 5;

/** @param {number} seconds */
async function quietFor(seconds) {
  for (let quiet = 0; quiet < seconds; quiet = isBusy() ? 0 : quiet + 0.25) await pause(250);
}

/** Resolves when the whole site is kept, and rejects where it cannot be. @param {(share: number) => void} tell */
export async function keepOffline(tell) {
  await navigator.serviceWorker.register("service.js");
  const { scope } = await navigator.serviceWorker.ready;
  const cache = await caches.open(`cardgen ${scope}`);
  const files = Object.values(contents);
  const total = files.reduce((sum, { size }) => sum + size, 0);
  let done = 0;
  let begun = false;
  for (const { path = "", size } of files) {
    if (!(await cache.match(path))) {
      if (!begun || isBusy()) await quietFor(QUIET_SECONDS);
      begun = true;
      await cache.add(path);
    }
    tell((done += size) / total);
  }
}
