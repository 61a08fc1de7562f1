// @ts-check
// Where a handle lies on its face, and where a drag settles. Lengths are mm. A shift is added to x, y, width and height.

/** @import { Handle } from "./types.js" */
/** @import { Deck } from "../types.js" */

export const STILL = [0, 0, 0, 0];
const LEAST_SIDE = 1;

/** @param {number[]} one @param {number[]} other */
export const sum = (one, other) => one.map((value, axis) => Math.round((value + other[axis]) * 1000) / 1000);

/** @param {number[]} matrix @param {number[]} vector */
export const along = ([a, b, c, d], [x, y]) => [a * x + c * y, b * x + d * y];

/** The opposite of `along`. @param {number[]} matrix @param {number[]} vector */
function against([a, b, c, d], [x, y]) {
  const scale = a * d - b * c || 1;
  return [(d * x - c * y) / scale, (a * y - b * x) / scale];
}

/** A point of the box, by its share of the width and the height. @param {Handle} handle @param {number[]} shift @param {number[]} shares */
export function pointOf({ box: [x, y, width, height], matrix, outer }, shift, [across, down]) {
  const inside = along(matrix, [x + across * (width + shift[2]), y + down * (height + shift[3])]);
  return sum(sum(inside, matrix.slice(4)), along(outer, shift));
}

/** @param {Handle} handle @param {number[]} shift */
export const cornersOf = (handle, shift = STILL) => [[0, 0], [1, 0], [1, 1], [0, 1]].map((shares) => pointOf(handle, shift, shares));

/** @param {Handle} handle */
export const areaOf = ({ box, matrix: [a, b, c, d] }) => box[2] * box[3] * Math.abs(a * d - b * c);

/** @param {Handle} handle @param {number[]} point @param {number} reach A thin line can be taken from this far. */
export function holds({ box: [x, y, width, height], matrix }, point, reach) {
  const [across, down] = against(matrix, [point[0] - matrix[4], point[1] - matrix[5]]);
  const within = (/** @type {number} */ offset, /** @type {number} */ side) => Math.abs(offset - side / 2) <= Math.max(side / 2, reach);
  return within(across - x, width) && within(down - y, height);
}

/** Where some points start, have their middle and end, across or down. @param {number[][]} points @param {number} axis */
export function spread(points, axis) {
  const lengths = points.map((point) => point[axis]);
  const [low, high] = [Math.min(...lengths), Math.max(...lengths)];
  return [low, (low + high) / 2, high];
}

/** One that is turned on its own account is resized by its numbers. @param {Handle} handle */
export const isUpright = ({ matrix, outer }) => [0, 1, 2, 3].every((n) => Math.abs(matrix[n] - outer[n]) < 1e-6);

/**
 * The pointer's travel, drawn to the cut, the safe line, the centre or another's edge where one is within `reach`, and else to a step.
 * @param {number[][]} points Those that move. @param {number[][][]} others The corners of each that stays.
 * @param {number[]} travel @param {Deck} deck @param {number} reach @param {number} step
 */
export function snapped(points, others, travel, { size, safe }, reach, step) {
  /** @type {(number | null)[]} */
  const lines = [null, null];
  const settled = travel.map((by, axis) => {
    const [[low, middle, high], whole] = [spread(points, axis), size[axis]];
    const pairs = [[middle, whole / 2], [low, safe], [high, whole - safe], [low, 0], [high, whole]];
    pairs.push(...others.flatMap((corners) => spread(corners, axis).map((line, n) => [[low, middle, high][n], line])));
    const miss = (/** @type {number[]} */ [edge, line]) => Math.abs(edge + by - line);
    const [nearest] = pairs.sort((one, other) => miss(one) - miss(other));
    if (miss(nearest) >= reach) return Math.round(by / step) * step;
    lines[axis] = nearest[1];
    return nearest[1] - nearest[0];
  });
  return { travel: settled, lines };
}

/**
 * What a travel over the face does to the element's numbers. A `grip` is a point of its box, as in `pointOf`.
 * @param {Handle} handle @param {number[]} before The shift so far. @param {boolean[]} free @param {number[]} travel @param {number[] | null} grip
 */
export function shiftFor(handle, before, free, travel, grip) {
  const shift = [...STILL];
  against(handle.outer, travel).forEach((by, axis) => {
    const room = Math.max(0, handle.box[axis + 2] + before[axis + 2] - LEAST_SIDE);
    if (!grip) {
      shift[axis] = free[axis] ? by : 0;
    } else if (grip[axis] === 1) {
      shift[axis + 2] = Math.max(by, -room);
    } else if (grip[axis] === 0) {
      shift[axis] = Math.min(by, room);
      shift[axis + 2] = -shift[axis];
    }
  });
  return sum(shift, STILL);
}
