// Randomness that players can check: see "The arithmetic" in docs/fair-dice.md.

import { createHash, createHmac, randomBytes } from "node:crypto";

export class Draws {
  serverSeed = randomBytes(32);
  commitment = createHash("sha256").update(this.serverSeed).digest("hex");
  /** @type {{kind: string, k: number, inputs: number[], result: number[]}[]} */
  made = [];
  #k = 0;

  /** @param {string[]} seeds By seat. @param {number[]} inputs */
  shuffle(seeds, inputs) {
    const key = createHmac("sha256", this.serverSeed).update(seeds.join(",")).digest();
    const k = this.#k;
    const result = [...inputs];
    for (let i = result.length - 1; i > 0; i--) {
      const digest = createHmac("sha256", key)
        .update(String(this.#k++))
        .digest("hex");
      const j = Number(BigInt(`0x${digest}`) % BigInt(i + 1));
      [result[i], result[j]] = [result[j], result[i]];
    }
    this.made.push({ kind: "shuffle", k, inputs, result });
    return [...result];
  }
}
