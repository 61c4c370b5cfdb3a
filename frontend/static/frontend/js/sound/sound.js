/** Short synthesised sounds, and one mute switch for every table. */

import { recall, remember } from "../storage.js";

/** @typedef {[hertz: number, start: number, seconds: number, wave?: OscillatorType]} Note */

/** @satisfies {Record<string, Note[]>} */
const SOUNDS = {
  roll: [310, 520, 260, 440, 350, 230].map(
    (hertz, index) => /** @type {Note} */ ([hertz, index * 0.055, 0.04, "triangle"]),
  ),
  place: [[240, 0, 0.08, "triangle"]],
  score: [
    [660, 0, 0.12],
    [880, 0.09, 0.25],
  ],
  hit: [[110, 0, 0.15, "square"]],
  fail: [
    [260, 0, 0.2, "triangle"],
    [185, 0.17, 0.4, "triangle"],
  ],
  turn: [
    [784, 0, 0.3],
    [1047, 0.13, 0.5],
  ],
  hurry: [
    [988, 0, 0.08],
    [988, 0.16, 0.08],
  ],
  win: [
    [523, 0, 0.2],
    [659, 0.13, 0.2],
    [784, 0.26, 0.2],
    [1047, 0.39, 0.7],
  ],
  end: [
    [523, 0, 0.3],
    [392, 0.2, 0.6],
  ],
};

/** @type {AudioContext | undefined} */
let context;
let muted = recall("muted", /** @type {boolean} */ (false));

// Browsers let a page make sound only once it has been touched.
for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, () => {
    if (!("AudioContext" in globalThis)) return;
    context ??= new AudioContext();
    void context.resume();
  });
}

export const isMuted = () => muted;

export function toggleMute() {
  muted = !muted;
  remember("muted", muted);
}

/** @param {keyof typeof SOUNDS} name */
export function playSound(name) {
  if (muted || context?.state !== "running") return;
  for (const [hertz, start, seconds, type] of /** @type {Note[]} */ (SOUNDS[name] ?? [])) {
    const at = context.currentTime + start;
    const oscillator = new OscillatorNode(context, { frequency: hertz, type: type ?? "sine" });
    const volume = new GainNode(context, { gain: 0 });
    volume.gain.setValueAtTime(0, at);
    volume.gain.linearRampToValueAtTime(0.14, at + 0.005);
    volume.gain.exponentialRampToValueAtTime(0.001, at + seconds);
    oscillator.connect(volume).connect(context.destination);
    oscillator.start(at);
    oscillator.stop(at + seconds);
  }
}
