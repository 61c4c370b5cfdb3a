/** Fetches a record, checks it here, and says what that shows. */

import { h } from "/static/games/engine/board/dom.js";
import { gettext } from "/static/games/engine/board/i18n.js";
import { witnessOf } from "/static/games/engine/board/layout/witness.js";
import { api } from "../api.js";
import { enableCopying } from "../copying.js";
import { icon } from "../drawings.js";
import { offerIn, settleSeat, usedOfferIn } from "../session/seeds.js";
import { recomputed, remembered, revealsSeeds, unseeded } from "./findings.js";
import { notesOn } from "./observations.js";

/** @typedef {import("./findings.js").Finding} Finding */

const ICONS = { holds: "check", fails: "close", unknown: "help" };

const find = (/** @type {string} */ selector) =>
  /** @type {HTMLElement} */ (document.querySelector(selector));

const { verify: session = "", board: boardUrl = "", seat, slow } = find("[data-verify]").dataset;
const command = /** @type {HTMLTextAreaElement} */ (find("[data-command]"));
// Browsers give their cryptography only to pages on HTTPS or localhost.
const canCompute = Boolean(crypto.subtle);

/** @returns {Promise<import("./findings.js").Witness | undefined>} */
async function loadWitness() {
  const layout = JSON.parse(find("#layout").textContent ?? "null");
  return layout ? witnessOf(layout) : (await import(boardUrl)).witness;
}

async function check() {
  const [record, witness] = await Promise.all([api(`sessions/${session}/record/`), loadWitness()]);
  if (seat) settleSeat(session, Number(seat));
  const usedOffer = usedOfferIn(session, record.seeds);
  // After a logout, nothing says which seat a slow game's offer was for.
  const offer = usedOffer ?? (slow === undefined || seat ? offerIn(session) : undefined);
  if (usedOffer) addToCommand(usedOffer);
  /** @type {Finding[]} */
  const findings = canCompute ? await recomputed(record) : [];
  const ownSeeds = seat ? record.seeds.slice(Number(seat), Number(seat) + 1) : record.seeds;
  const isUnseeded = slow !== undefined && !ownSeeds.some(Boolean);
  if (isUnseeded) findings.push(...unseeded(record, Boolean(seat), witness));
  else findings.push(...remembered(record, offer, notesOn(session), witness));
  find(".verify-findings").replaceChildren(...findings.map(line));
  const states = new Set(findings.map(({ state }) => state));
  conclude(states, record, {
    isUnseeded,
    hasPlayed: Boolean(offer),
    isSeedUsed: Boolean(usedOffer),
  });
}

/** @param {import("../session/seeds.js").Offer} offer */
function addToCommand(offer) {
  // The commitment comes from a game server, and this line will be pasted into a shell, so check it
  // first.
  const commitment = /^[0-9a-f]{64}$/i.test(offer.commitment) ? offer.commitment : "0";
  command.value = `${command.defaultValue} --commitment ${commitment} --seed ${offer.seed}`;
}

/** @param {Finding} finding */
function line({ state, text }) {
  const label = {
    holds: gettext("Passed:"),
    fails: gettext("Failed:"),
    unknown: gettext("Not checked:"),
  }[state];
  const spoken = h("span", { class: "visually-hidden" }, label, " ");
  return h("li", { class: state }, icon(ICONS[state]), h("span", {}, spoken, text));
}

/**
 * @param {Set<Finding["state"]>} states
 * @param {import("./findings.js").GameRecord} record
 * @param {object} seed
 * @param {boolean} seed.isUnseeded Whether a slow game began without one of the viewer's.
 * @param {boolean} seed.hasPlayed Whether this browser offered one.
 * @param {boolean} seed.isSeedUsed
 */
function conclude(states, record, { isUnseeded, hasPlayed, isSeedUsed }) {
  if (states.has("fails")) {
    const text = gettext("Download the record, and tell whoever runs this site.");
    announce("fails", gettext("This game does not check out"), text);
  } else if (!revealsSeeds(record)) {
    const text = gettext("The game’s server left out what it takes to work them out again.");
    announce("unknown", gettext("The draws cannot be checked"), text);
  } else if (!canCompute) {
    const text = gettext(
      "Over plain HTTP a browser withholds the cryptography that recomputes the draws. The command below does that part.",
    );
    announce("unknown", gettext("Finish the check on your computer"), text);
  } else if (isUnseeded && record.draws.length) {
    const text = gettext(
      "Without a seed of your own, you cannot tell that nobody chose the draws.",
    );
    announce("unknown", gettext("The record agrees with itself"), text);
  } else if (!hasPlayed) {
    const text = gettext(
      "Only a browser that played can also show that the seeds were fixed before play.",
    );
    announce("unknown", gettext("The record agrees with itself"), text);
  } else if (states.has("unknown") && !isSeedUsed) {
    const text = gettext(
      "Only the browser whose seed was used can also show that nobody chose the draws.",
    );
    announce("unknown", gettext("The record agrees with itself"), text);
  } else if (states.has("unknown")) {
    const text = gettext("They were fixed before play, but one comparison could not be made.");
    announce("unknown", gettext("The recorded draws check out"), text);
  } else {
    const text = gettext("Every draw was fixed before play, and nobody could choose it.");
    announce("holds", gettext("This game checks out"), text);
  }
}

/**
 * @param {Finding["state"]} state
 * @param {string} heading
 * @param {string} text
 */
function announce(state, heading, text) {
  const verdict = find(".verify-verdict");
  verdict.classList.add(state);
  verdict.replaceChildren(h("h2", {}, heading), h("p", {}, text));
  if (state === "fails" || !canCompute) find("[data-offline-check]").setAttribute("open", "");
}

enableCopying(document);
check().catch((error) => {
  console.error(error);
  const text = gettext("The record could not be fetched or read. Reload the page to try again.");
  announce("unknown", gettext("Nothing was checked"), text);
});
