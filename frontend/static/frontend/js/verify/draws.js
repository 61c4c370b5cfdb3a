/** The arithmetic of docs/authors/records.md, on the browser's own cryptography. */

import { hex } from "../session/seeds.js";

/** @typedef {import("/static/games/engine/board/contract.js").Draw} Draw */

const HMAC = { name: "HMAC", hash: "SHA-256" };

/** @param {string} digits */
const bytesOf = (digits) =>
  Uint8Array.from(digits.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));

/** @param {BufferSource} secret */
async function signer(secret) {
  const key = await crypto.subtle.importKey("raw", secret, HMAC, false, ["sign"]);
  return (/** @type {string} */ text) =>
    crypto.subtle.sign(HMAC, key, new TextEncoder().encode(text));
}

/** @param {string} serverSeed In hex. */
export async function commitmentOf(serverSeed) {
  return hex(new Uint8Array(await crypto.subtle.digest("SHA-256", bytesOf(serverSeed))));
}

/**
 * @param {string} serverSeed In hex.
 * @param {string[]} seeds
 * @param {Draw[]} draws
 * @returns {Promise<{number: number, why: "order" | "result"} | null>} The first wrong draw.
 */
export async function firstWrongDraw(serverSeed, seeds, draws) {
  const sign = await signer(await (await signer(bytesOf(serverSeed)))(seeds.join(",")));
  let k = 0;
  const next = async (/** @type {number} */ n) =>
    Number(BigInt(`0x${hex(new Uint8Array(await sign(String(k++))))}`) % BigInt(n));
  for (const [index, draw] of draws.entries()) {
    if (draw.k !== k) return { number: index + 1, why: "order" };
    const result = await recompute(draw, next);
    if (result === undefined || !same(result, draw.result)) {
      return { number: index + 1, why: "result" };
    }
  }
  return null;
}

/**
 * @param {Draw} draw
 * @param {(n: number) => Promise<number>} next
 * @returns {Promise<unknown>} Undefined if the draw makes no sense.
 */
async function recompute({ kind, inputs, result }, next) {
  if (kind === "roll") {
    const { count, sides } = inputs ?? {};
    if (!Array.isArray(result) || count !== result.length) return undefined;
    if (!Number.isSafeInteger(sides) || sides < 1) return undefined;
    const faces = [];
    while (faces.length < count) faces.push((await next(sides)) + 1);
    return faces;
  }
  if (!Array.isArray(inputs)) return undefined;
  if (kind === "pick" && inputs.length) return inputs[await next(inputs.length)];
  if (kind !== "shuffle") return undefined;
  const order = [...inputs];
  for (let i = order.length - 1; i > 0; i--) {
    const j = await next(i + 1);
    [order[i], order[j]] = [order[j], order[i]];
  }
  return order;
}

/**
 * Whether two JSON values are equal, whatever the order of their keys.
 * @param {any} one
 * @param {any} other
 * @returns {boolean}
 */
export function same(one, other) {
  if (!one || !other || typeof one !== "object" || typeof other !== "object") return one === other;
  if (Array.isArray(one) !== Array.isArray(other)) return false;
  const keys = Object.keys(one);
  return (
    keys.length === Object.keys(other).length && keys.every((key) => same(one[key], other[key]))
  );
}
