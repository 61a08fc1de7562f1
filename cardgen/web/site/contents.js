// @ts-check
// The site's own files, which are beside the page or inside it. No other script makes a request.

import { $ } from "../dom.js";

/** @type {Record<string, {size: number, path?: string}>} */
export const contents = JSON.parse($("#site-contents").textContent);
export const isOneFile = !Object.values(contents)[0].path;

const parsed = new Promise((done) => addEventListener("DOMContentLoaded", done));
// Characters of base64 that decode without a pause that anyone would notice.
const SLICE = 1 << 20;

export class Unreachable extends Error {}

/** @param {string} name @returns {AsyncGenerator<Uint8Array<ArrayBuffer>>} */
async function* embedded(name) {
  const find = () => document.getElementById(`file:${name}`);
  if (!find()?.nextSibling) await parsed;
  const text = find()?.textContent ?? "";
  for (let start = 0; start < text.length; start += SLICE) {
    const letters = atob(text.slice(start, start + SLICE));
    const bytes = new Uint8Array(letters.length);
    for (let index = 0; index < bytes.length; index++) bytes[index] = letters.charCodeAt(index);
    yield bytes;
    if (start + SLICE < text.length) await new Promise((done) => setTimeout(done));
  }
}

/** @param {string} path @returns {AsyncGenerator<Uint8Array<ArrayBuffer>>} */
async function* fetched(path) {
  const response = await fetch(path);
  const reader = response.ok && response.body?.getReader();
  if (!reader) return;
  for (let part = await reader.read(); !part.done; part = await reader.read()) yield part.value;
}

/** Unpacked, if its name ends in .gz. @param {string} name @param {(bytes: number) => void} [came] */
export async function load(name, came) {
  const { path, size } = contents[name];
  const bytes = new Uint8Array(size);
  let filled = 0;
  try {
    for await (const part of path ? fetched(path) : embedded(name)) {
      bytes.set(part, filled);
      filled += part.length;
      came?.(part.length);
    }
  } catch (cause) {
    throw new Unreachable(name, { cause });
  }
  if (filled !== size) throw new Unreachable(name);
  if (!name.endsWith(".gz")) return bytes.buffer;
  return new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** @param {string} name @param {string} type */
export const loadBlob = async (name, type) => new Blob([await load(name)], { type });

/** @param {string} name */
export const loadText = async (name) => new TextDecoder().decode(await load(name));
