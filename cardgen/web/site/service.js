// @ts-check
// The static site's service worker. The builder adds the call to `serve`.

/** `version` only makes this script differ whenever the page does. @param {string} version @param {string[]} paths */
// eslint-disable-next-line no-unused-vars
function serve(version, paths) {
  /** @type {any} */
  const worker = self;
  const { scope } = worker.registration;
  const opened = () => caches.open(`cardgen ${scope}`);
  const files = new Set(paths.map((path) => scope + path));
  const page = `${scope}index.html`;

  /** A file's address changes with its contents, so a kept one is never stale. @param {string} address */
  async function file(address) {
    const cache = await opened();
    const kept = await cache.match(address);
    if (kept) return kept;
    const response = await fetch(address);
    if (response.ok) cache.put(address, response.clone()).catch(() => {});
    return response;
  }

  async function keepPage() {
    // Some hosts redirect index.html, and a navigation may not be answered with a redirected response.
    const response = await fetch(page, { cache: "no-cache" });
    if (!response.ok) throw new Error(`${page}: ${response.status}`);
    await (await opened()).put(page, new Response(await response.blob()));
    await worker.skipWaiting();
  }

  async function dropOldFiles() {
    const cache = await opened();
    for (const { url } of await cache.keys()) if (url !== page && !files.has(url)) await cache.delete(url);
    await worker.clients.claim();
  }

  worker.oninstall = (/** @type {any} */ event) => event.waitUntil(keepPage());
  worker.onactivate = (/** @type {any} */ event) => event.waitUntil(dropOldFiles());
  worker.onfetch = (/** @type {any} */ event) => {
    const [address] = event.request.url.split(/[?#]/);
    if (files.has(address)) {
      event.respondWith(file(address));
    } else if (address === scope || address === page) {
      event.respondWith(fetch(event.request).catch(async () => (await opened()).match(page)));
    }
  };
}
