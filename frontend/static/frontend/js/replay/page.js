/** Mounts a replay on its page, and keeps the step and the side in the page's address. */

import { gettext } from "/static/games/engine/board/i18n.js";
import { enableCopying } from "../copying.js";
import { checked } from "../session/messages.js";
import { muteButton } from "../sound/mute.js";
import { loadBoard } from "../table/load-board.js";
import { describeCause } from "../table/log.js";
import { explainEnd, resultPanel, stoppedPanel } from "../table/result.js";
import { Controls } from "./controls.js";
import { Replay } from "./replay.js";

/**
 * The address is updated after this delay, because browsers limit how often it may be rewritten.
 */
const ADDRESS_DELAY_MS = 350;

const find = (/** @type {string} */ selector) =>
  /** @type {HTMLElement} */ (document.querySelector(selector));

const root = find("[data-replay]");
const { replay: source = "", board: folder = "" } = root.dataset;
const mySeat = root.dataset.mySeat ? Number(root.dataset.mySeat) : null;
const side = /** @type {HTMLSelectElement | null} */ (document.querySelector("[data-side]"));
const link = /** @type {HTMLInputElement} */ (find("#link"));
const result = find("[data-result]");
const controls = new Controls(/** @type {HTMLFieldSetElement} */ (find(".replay-controls")));
/** The lobby's word on the end. A record that came after the session expired may tell of another. */
const outcome = JSON.parse(find("#outcome").textContent ?? "null");
const layout = JSON.parse(find("#layout").textContent ?? "null");
const asked = new URLSearchParams(location.search);

/** @type {Replay | undefined} */
let replay;
let addressTimer = 0;
let loads = 0;

/** Fetches the chosen side's frames, and shows them from the step that was showing. */
async function load() {
  const mine = ++loads;
  const query = side && side.value !== "none" ? `?seat=${side.value}` : "";
  const [board, response] = await Promise.all([loadBoard(folder, layout), fetch(source + query)]);
  if (!response.ok) throw new Error(`The replay was refused with ${response.status}.`);
  /** @type {import("./replay.js").Recording} */
  const recording = await response.json();
  if (mine !== loads) return;
  // An external server may have made the record, so it is trusted no more than live frames.
  recording.frames = recording.frames.map((frame) => {
    const sound = checked({ ...frame, type: "frame" }, recording.seats.length);
    if (!sound) throw new Error(`Step ${frame.seq} is malformed.`);
    return { ...sound, seat: frame.seat, stand_in: frame.stand_in };
  });

  const step = replay?.step ?? (Number.parseInt(asked.get("step") ?? "", 10) || 0);
  replay?.close();
  replay = new Replay(board, recording, refresh);
  root.classList.toggle("other-side", recording.seat !== mySeat);
  find("[data-stage]").replaceChildren(replay.stage.element);
  find("[data-log]").replaceChildren(replay.stage.log.element);
  result.replaceChildren(ending(recording, replay.stage));
  controls.attach(replay);
  replay.jump(step);
}

async function open() {
  const failure = find("[data-failure]");
  failure.hidden = true;
  try {
    await load();
  } catch (error) {
    failure.hidden = false;
    console.error(error);
  }
}

/**
 * @param {import("./replay.js").Recording} recording
 * @param {import("../table/stage.js").Stage} stage
 */
function ending({ frames, seats: players, teams, end_reason }, stage) {
  const frame = { ...frames[frames.length - 1], prompt: null, outcome };
  if (!outcome) return stoppedPanel(gettext("No result"), explainEnd(end_reason));
  const cause = describeCause(frame.events, players);
  return resultPanel({
    outcome,
    players,
    teams,
    seat: mySeat,
    cause,
    summary: stage.summary(frame),
  });
}

function refresh() {
  if (!replay) return;
  controls.show(replay);
  result.hidden = replay.stage.frame?.seq !== replay.last;
  const address = new URL(location.pathname, location.href);
  address.searchParams.set("step", String(replay.step));
  if (side) address.searchParams.set("seat", side.value);
  if (link.value === address.href) return;
  link.value = address.href;
  find("[data-copied]").textContent = "";
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", address), ADDRESS_DELAY_MS);
}

for (const option of side?.options ?? []) {
  if (option.value === asked.get("seat")) option.selected = true;
}
side?.addEventListener("change", open);
find(".replay-bar").append(muteButton());
addEventListener("keydown", (event) => controls.key(event));
enableCopying(root);
void open();
