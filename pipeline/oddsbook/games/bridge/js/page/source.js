// Where answers come from: the site's files if they have them, and else the server.

import { ask, dataFolder, hasServer } from "../../../../site/js/api.js";
import { FULL_SUIT, InputError, RANKS } from "../cards.js";
import { openBridge, readHolding, readWholeHands } from "../index.js";
import { readVacant } from "../notation.js";
import { firstPosition } from "../play.js";
import { CONDITIONS } from "./state.js";

/**
 * @typedef {import("../index.js").Line} Line
 * @typedef {import("../index.js").Goal} Goal
 * @typedef {import("./state.js").State} State
 * @typedef {Awaited<ReturnType<typeof openSource>>} Source
 * @typedef {Awaited<ReturnType<typeof answered>>} Answered
 */

const ANSWERS_KEPT = 50;

export async function openSource() {
  const [served, bridge] = await Promise.all([hasServer(), openBridge(dataFolder("bridge"))]);
  // The server answers for the full suit, so the files of a shorter one are then of no use.
  const cards = served ? FULL_SUIT : (bridge.built[0]?.cards ?? FULL_SUIT);
  return { served, bridge, cards };
}

/**
 * The holding in the address, and the four suits if that has whole hands.
 * @param {State} state
 * @param {number} cards
 */
export function typedHolding({ holding = "", suit, honours }, cards) {
  if (holding.includes(".")) {
    const suits = readWholeHands(holding, { honours, cards });
    const held = suits.filter(({ north, south }) => north + south !== "--");
    return { suits: held, holding: held.find((each) => each.suit === suit) ?? held[0] ?? suits[0] };
  }
  // The page itself says "opposite", so it is understood too.
  holding = holding.replace(/\s+opposite\s+/i, "/");
  const words = holding.trim().split(/\s+/);
  const [north, south] = words.length === 2 && !holding.includes("/") ? words : [holding];
  return { suits: [], holding: readHolding(north, south, { honours, cards }) };
}

/**
 * @param {Source} source
 * @param {import("../index.js").Holding} holding
 * @param {State} state
 */
export async function answered({ served, bridge, cards }, { north, south }, state) {
  const vacant = readVacant(state.vacant);
  const conditions = Object.fromEntries(CONDITIONS.map((key) => [key, state[key]]));
  const hasConditions = Object.values(conditions).some(Boolean);
  const isBuilt = bridge.built.some((at) => at.cards === cards && `${at.vacant}` === `${vacant}`);
  if (!served && (hasConditions || !isBuilt)) {
    const what = hasConditions ? "entries, a lead or known cards" : "other vacant places";
    throw new InputError(`This address has ${what}, which need the solver. Reset the options.`);
  }
  const known = { vacant, cards, west_has: named(state.west_has), east_has: named(state.east_has) };
  const start = firstPosition({ north, south }, known);

  /** @param {import("../../../../site/js/address.js").State} flags */
  const solved = (flags) =>
    askOnce({ north, south, vacant: String(vacant), ...conditions, ...flags });
  const stored = isBuilt && !hasConditions ? await bridge.suit(north, south, { vacant }) : null;
  /** @type {Pick<import("../index.js").Suit, "odds" | "mean">} */
  const { odds, mean } = stored ?? (await solved({}));
  /** @param {Goal} goal */
  const tricks = (goal) => (goal === "mean" ? null : goal);
  return {
    north,
    south,
    known,
    start,
    odds,
    mean,
    gains: stored?.mixed ?? [],
    /** @type {(goal: Goal) => Promise<Line | null>} */
    line: async (goal) =>
      (await stored?.line(goal)) ??
      (served ? (await solved({ tricks: tricks(goal), line: true })).line : null),
    /** @type {() => Promise<import("./lines.js").Matchpoints>} */
    matchpoints: async () => (await solved({ matchpoints: true })).matchpoints,
    /** @type {(goal: number) => Promise<import("./lines.js").Mixed>} */
    mixed: async (goal) => (await solved({ tricks: goal, mixed: true })).mixed,
    /**
     * Before the first trick the play is a space, since an empty flag is not sent.
     * @type {(goal: Goal, played: string) => Promise<import("./playing.js").Card[]>}
     */
    cards: async (goal, played) =>
      (await solved({ tricks: tricks(goal), played: played || " " })).cards,
  };
}

/** Known cards as the page writes them, or as the server would read them. */
export function named(cards = "") {
  const letters = cards.toUpperCase().replace("10", "T");
  return [...RANKS].filter((card) => letters.includes(card)).join("");
}

/** @type {Map<string, unknown>} */
const answers = new Map();

/**
 * Each tap draws the whole page, and most of it has been asked before.
 * @param {import("../../../../site/js/address.js").State} flags
 * @returns {Promise<any>}
 */
async function askOnce(flags) {
  const key = JSON.stringify(flags);
  const answer = answers.get(key) ?? (await ask("bridge", flags));
  if (answers.size === ANSWERS_KEPT) answers.clear();
  answers.set(key, answer);
  return answer;
}
