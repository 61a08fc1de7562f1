// @ts-check
// The worker's surroundings, set before Pyodide looks at them. It fetches only what the page has handed over.

/** By file name. @type {Map<string, Response>} */
export const handed = new Map();

// Pyodide refuses a worker that has this, but a page on file:// can start no other kind.
Object.assign(self, { importScripts: undefined });

self.fetch = async (address) => handed.get(`${address}`.split("/").pop() ?? "") ?? Response.error();
