// @ts-check
// Picture work for cardgen/hosts/browser.py. Only opening is asynchronous, so it is done between two tries.

import { Resvg, encodeJpeg, initLcms, initWasm } from "./vendor.js";

/** @typedef {Uint8Array | Uint8ClampedArray | {toJs: () => Uint8Array}} Bytes Python's come as a proxy. */

// Enough for most cards, so that a deck of photographs need not be held at full size.
const USUAL_SIDE = 1200;
const MOST_HELD_PIXELS = 150_000_000;

/** A width of 0 is a file that cannot be read. @type {Map<string, {width: number, height: number}>} */
const sizes = new Map();
/** @type {Map<string, ImageBitmap>} */
const held = new Map();
let resvgStarted = false;
/** Little CMS, once it is started. @type {any} */
let lcms = null;
/** By a profile's key and the way that they convert. @type {Map<string, number>} */
const transforms = new Map();
// Little CMS's own numbers.
const FORMATS = { 1: 0x30009, 3: 0x40019, 4: 0x60021 };
const [RELATIVE_COLORIMETRIC, BLACK_POINT_COMPENSATION] = [1, 0x2000];
const PIXELS_AT_ONCE = 1_000_000;

/** @param {Bytes} bytes */
const plain = (bytes) => ("toJs" in bytes ? bytes.toJs() : bytes);
/** @param {{width: number, height: number}} size */
const longer = ({ width, height }) => Math.max(width, height);
const isFull = () => [...held.values()].reduce((sum, { width, height }) => sum + width * height, 0) > MOST_HELD_PIXELS;

/** @param {string} key */
export const sizeOf = (key) => sizes.get(key);

/** @param {string} key @param {number} side */
function serves(key, side) {
  const [bitmap, size] = [held.get(key), sizes.get(key)];
  return bitmap && size && longer(bitmap) >= Math.min(side, longer(size));
}

/**
 * The first is needed now. The others are opened as far as there is room.
 * @param {[string, Uint8Array<ArrayBuffer>][]} bitmaps @param {number} side
 * @param {(done: number) => boolean | Promise<unknown>} goesOn @param {(bytes: Uint8Array) => Promise<ImageBitmap | null>} decoded
 */
export async function open(bitmaps, side, goesOn, decoded) {
  for (const [index, [key, bytes]] of bitmaps.entries()) {
    if (!(await goesOn(index)) || (index && isFull())) return;
    if (serves(key, side) || sizes.get(key)?.width === 0) continue;
    const whole = await decoded(bytes);
    sizes.set(key, { width: whole?.width ?? 0, height: whole?.height ?? 0 });
    if (!whole) continue;
    const scale = Math.min(1, Math.max(side, USUAL_SIDE) / longer(whole));
    held.get(key)?.close();
    held.set(key, scaled(whole, Math.ceil(whole.width * scale), Math.ceil(whole.height * scale)).canvas.transferToImageBitmap());
    whole.close();
  }
}

/** Between requests, since a request that lost its bitmaps might never end. */
export function release() {
  if (!isFull()) return;
  for (const bitmap of held.values()) bitmap.close();
  held.clear();
}

/** @param {CanvasImageSource & {width: number, height: number}} source @param {number} width @param {number} height @returns {OffscreenCanvasRenderingContext2D} */
function scaled(source, width, height) {
  // Some browsers skip pixels when they shrink by more than half at once.
  if (source.width > 2 * width && source.height > 2 * height) source = scaled(source, 2 * width, 2 * height).canvas;
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!context) throw new RangeError("out of memory");
  context.imageSmoothingQuality = "high";
  context.drawImage(source, 0, 0, width, height);
  return context;
}

/** RGBA, or null if it must be opened again. @param {string} key @param {number} width @param {number} height */
export function decode(key, width, height) {
  const bitmap = held.get(key);
  if (!bitmap || !serves(key, Math.max(width, height))) return null;
  return scaled(bitmap, width, height).getImageData(0, 0, width, height).data;
}

/**
 * As RGBA. @param {Bytes} bytes @param {number} bands Of L, LA, RGB or RGBA.
 * @param {number} width @param {number} height @param {number} newWidth @param {number} newHeight
 */
export function resized(bytes, bands, width, height, newWidth, newHeight) {
  const source = plain(bytes);
  const image = new ImageData(width, height);
  const step = bands < 3 ? 0 : 1;
  for (let from = 0, to = 0; from < source.length; from += bands) {
    for (let band = 0; band < 3; band++) image.data[to++] = source[from + band * step];
    image.data[to++] = bands % 2 ? 255 : source[from + bands - 1];
  }
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return scaled(canvas, newWidth, newHeight).getImageData(0, 0, newWidth, newHeight).data;
}

export const hasResvg = () => resvgStarted;

/** @param {ArrayBuffer} wasm */
export async function startResvg(wasm) {
  await initWasm(wasm);
  resvgStarted = true;
}

/** @param {string} markup @param {...Bytes} fonts */
export function drawSvg(markup, ...fonts) {
  let renderer, image;
  try {
    renderer = new Resvg(markup, { dpi: 96, font: { fontBuffers: fonts.map(plain) } });
    image = renderer.render();
  } catch (error) {
    return { why: `${error}` };
  }
  const { width, height, pixels } = image;
  image.free();
  renderer.free();
  // resvg's colours are multiplied by their alpha.
  const rgba = new Uint8ClampedArray(pixels.buffer);
  for (let at = 0; at < rgba.length; at += 4) {
    const alpha = rgba[at + 3];
    if (alpha === 0 || alpha === 255) continue;
    for (let band = at; band < at + 3; band++) rgba[band] = (rgba[band] * 255) / alpha;
  }
  return { why: "", width, height, rgba };
}

export const hasLcms = () => lcms !== null;

/** @param {ArrayBuffer} wasmBinary */
export async function startLcms(wasmBinary) {
  // It knows a worker by this function, which sealed.js has taken away for Pyodide's sake.
  Object.assign(self, { importScripts() {} });
  lcms = await initLcms({ wasmBinary, locateFile: () => "lcms.wasm" });
}

/**
 * From sRGB to a press's inks, or else from the profile's grey, RGB or inks to sRGB. Null for a bad profile.
 * @param {Bytes} bytes @param {Bytes} profile @param {string} key @param {1 | 3 | 4} from Bands. @param {boolean} toInks
 */
export function converted(bytes, profile, key, from, toInks) {
  const [source, to] = [plain(bytes), /** @type {3 | 4} */ (toInks ? 4 : 3)];
  if (!transforms.has(key + toInks)) {
    const data = plain(profile);
    const [screen, own] = [lcms.cmsCreate_sRGBProfile(), lcms.cmsOpenProfileFromMem(data, data.length)];
    const ends = [toInks ? screen : own, FORMATS[from], toInks ? own : screen, FORMATS[to]];
    transforms.set(key + toInks, own && lcms.cmsCreateTransform(...ends, RELATIVE_COLORIMETRIC, BLACK_POINT_COMPENSATION));
  }
  const transform = transforms.get(key + toInks);
  if (!transform) return null;
  const levels = new Uint8Array((source.length / from) * to);
  for (let start = 0; start * from < source.length; start += PIXELS_AT_ONCE) {
    const some = source.subarray(start * from, (start + PIXELS_AT_ONCE) * from);
    levels.set(lcms.cmsDoTransform(transform, some, some.length / from), start * to);
  }
  return levels;
}

/** A band as it was before its alpha blended it with a level. @param {Bytes} band @param {Bytes} alpha @param {number} matte */
export function unblended(band, alpha, matte) {
  const cover = plain(alpha);
  return Uint8ClampedArray.from(plain(band), (level, at) => (cover[at] ? matte + ((level - matte) * 255) / cover[at] : matte));
}

/** As RGB. @param {Bytes} bytes @param {number} bands Of L, LA, RGB or RGBA. */
export function onWhite(bytes, bands) {
  const source = plain(bytes);
  const rgb = new Uint8ClampedArray((source.length / bands) * 3);
  const step = bands < 3 ? 0 : 1;
  for (let from = 0, to = 0; from < source.length; from += bands) {
    const cover = bands % 2 ? 1 : source[from + bands - 1] / 255;
    for (let band = 0; band < 3; band++) rgb[to++] = 255 - (255 - source[from + band * step]) * cover;
  }
  return rgb;
}

/** Each level less the one above it, modulo 256. @param {Bytes} bytes @param {number} stride */
export function lessRowAbove(bytes, stride) {
  const levels = plain(bytes);
  const less = new Uint8Array(levels);
  for (let at = stride; at < less.length; at++) less[at] -= levels[at - stride];
  return less;
}

/** From RGB. @param {Bytes} bytes @param {number} width @param {number} height @param {number} near @param {number} far */
export function contrast(bytes, width, height, near, far) {
  const rgb = plain(bytes);
  const [close, around] = [near, far].map((radius) => blurred(rgb, width, height, radius));
  const band = new Uint8ClampedArray(width * height);
  for (let index = 0, at = 0; index < band.length; index++, at += 3) {
    band[index] = Math.max(around[at] - close[at], around[at + 1] - close[at + 1], around[at + 2] - close[at + 2]);
  }
  return band;
}

/** A canvas's own blur fades at the edges. @param {ArrayLike<number>} rgb @param {number} width @param {number} height @param {number} radius */
function blurred(rgb, width, height, radius) {
  const reach = Math.ceil(3 * radius);
  const bell = Float32Array.from({ length: 2 * reach + 1 }, (_, index) => Math.exp(-((index - reach) ** 2) / (2 * radius ** 2)));
  const total = bell.reduce((sum, weight) => sum + weight);
  const weights = bell.map((weight) => weight / total);
  return blurredAndTurned(blurredAndTurned(rgb, width, height, weights), height, width, weights);
}

/** Blurs each row, and writes it as a column. @param {ArrayLike<number>} rgb @param {number} width @param {number} height @param {Float32Array} weights */
function blurredAndTurned(rgb, width, height, weights) {
  const turned = new Uint8ClampedArray(rgb.length);
  const reach = weights.length >> 1;
  const line = new Float32Array(width + 2 * reach);
  for (let y = 0; y < height; y++) {
    for (let band = 0; band < 3; band++) {
      for (let x = 0; x < line.length; x++) line[x] = rgb[3 * (y * width + Math.min(Math.max(x - reach, 0), width - 1)) + band];
      for (let x = 0; x < width; x++) {
        let sum = 0;
        for (let index = 0; index < weights.length; index++) sum += line[x + index] * weights[index];
        turned[3 * (x * height + y) + band] = sum;
      }
    }
  }
  return turned;
}

/** From RGB. @param {Bytes} bytes @param {number} width @param {number} height */
export function asJpeg(bytes, width, height) {
  const rgb = plain(bytes);
  const data = new Uint8Array(4 * width * height);
  for (let index = 0; index < rgb.length; index++) data[index + Math.floor(index / 3)] = rgb[index];
  return encodeJpeg({ data, width, height }, 92).data;
}
