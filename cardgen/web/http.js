// @ts-check
// The transport of `cardgen preview`. No other script knows an address.

import { pause } from "./turns.js";
import { msg } from "./words.js";

/** @import { Options, Transport } from "./types.js" */

const NEWLINE = 10;

/** It comes in the address, and is taken out of it at once, so that no bookmark or copied link has it. */
function takeSecret() {
  const address = new URLSearchParams(location.hash.slice(1));
  const given = address.get("secret");
  if (given) {
    address.delete("secret");
    history.replaceState(null, "", `#${address}`);
  }
  try {
    if (given) sessionStorage.setItem("secret", given);
    return sessionStorage.getItem("secret") ?? "";
  } catch {
    return given ?? "";
  }
}

const secret = takeSecret();
addEventListener("hashchange", () => takeSecret() !== secret && location.reload());

/** A line of JSON, and then any bytes. Requests and replies have the same form. @param {Response} response */
async function unpack(response) {
  if (response.status === 403) {
    const words = msg("To edit, open the second address that cardgen preview printed when it last started.");
    return { answer: { refused: { faults: [], fields: { secret: words } } } };
  }
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  const bytes = new Uint8Array(await response.arrayBuffer());
  const end = bytes.indexOf(NEWLINE);
  const { answer, has_file } = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return { answer, file: has_file ? new Blob([bytes.subarray(end + 1)], { type: answer.type }) : undefined };
}

/** @param {string} job @param {NonNullable<Options["progress"]>} tell @param {AbortSignal} ended */
async function followProgress(job, tell, ended) {
  for (await pause(200); !ended.aborted; await pause(200)) {
    const progress = await (await fetch(`jobs/${job}`, { signal: ended })).json();
    if (progress.doing) tell(progress);
  }
}

/** @type {Transport["send"]} */
async function send(name, args, { files = {}, signal, progress }) {
  const job = crypto.randomUUID();
  const sizes = Object.entries(files).map(([file, blob]) => [file, blob.size]);
  const head = `${JSON.stringify({ job, arguments: args, files: sizes })}\n`;
  const body = sizes.length ? new Blob([head, ...Object.values(files)]) : head;
  const ended = new AbortController();
  const cancel = () => fetch(`jobs/${job}`, { method: "DELETE" }).catch(() => {});
  signal?.addEventListener("abort", cancel, { signal: ended.signal });
  if (progress) followProgress(job, progress, ended.signal).catch(() => {});
  try {
    const headers = { "Content-Type": "application/x-cardgen", "X-Cardgen-Secret": secret };
    return await unpack(await fetch(`api/${name}`, { method: "POST", headers, body, signal }));
  } finally {
    ended.abort();
  }
}

/** @type {Transport["changes"]} */
async function changes(changed, lost) {
  let seen = "";
  for (;;) {
    // A browser allows few connections to one server, so a hidden tab holds none.
    const turned = new AbortController();
    document.addEventListener("visibilitychange", () => turned.abort(), { signal: turned.signal });
    try {
      if (document.hidden && seen) await new Promise((done) => (turned.signal.onabort = done));
      const { mark } = await (await fetch(`changes?seen=${seen}`, { signal: turned.signal })).json();
      if (mark !== seen) changed();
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

/** @returns {Transport} */
export const httpTransport = () => ({ send, changes, watches: true, edits: Boolean(secret) });
