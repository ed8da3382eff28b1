// Holdings as players type them: `A K 10 x x`, `♠akt32`, `EKTxx/xxx`, `void`.
// It reads what the solvers' notation.py reads, and refuses the rest in the same words.

import { FULL_HAND, FULL_SUIT, InputError, RANKS, VOID, handOf } from "./cards.js";

/** The ace, king, queen and jack. A language is never guessed: V is a Dutch queen and a French jack. */
const HONOURS = new Map([
  ["en", "A K Q J"],
  ["sv", "E K D Kn"],
  ["da", "E K D B|Kn"],
  ["no", "E K D B|Kn"],
  ["de", "A K D B"],
  ["nl", "A H V B"],
  ["fr", "A R D V"],
]);
const LANGUAGES = [...HONOURS.keys()].join(", ");
const SUITS = ["spades", "hearts", "diamonds", "clubs"];
const SMALL = "x";
const LONGEST_TEXT = 100;
const BETWEEN_HANDS = /\/|(?<=[^\s/])\s*-\s*(?=[^\s/])/u; // a slash, or a dash between cards
const SUIT_SYMBOLS = /^(?:[♠♥♦♣♤♡♢♧]|\uFE0E|\uFE0F)+/u;
const IS_VOID = /^(?:void|[\u2212\u2010-\u2015]|-{0,2})$/u;
const PBN_HAND = /^(?:([NESW]):)?([^.]*(?:\.[^.]*){3})$/i;

/** @type {typeof import("./index.js").readHolding} */
export function readHolding(north, south, { honours = "en", cards = FULL_SUIT } = {}) {
  const letters = lettersOf(honours).slice(0, cards);
  if (typeof north !== "string" || typeof (south ?? "") !== "string") {
    throw new InputError("Give each hand as text, like AKTxx.");
  }
  const typed = typeof south === "string" ? [north, south] : north.split(BETWEEN_HANDS);
  if (typed.length !== 2) {
    throw new InputError(`'${start(north)}' is not two hands; write them like AKTxx/xxx.`);
  }
  const [norths, souths] = typed.map((hand) => readHand(hand, letters));
  const all = [...norths, ...souths];
  const twice = [...RANKS].find((card) => norths.includes(card) && souths.includes(card));
  if (twice) throw givenTwice(twice, letters);
  if (all.length > cards) {
    throw new InputError(`That is ${all.length} cards, and a suit has ${cards}.`);
  }
  // Each x is one of the lowest cards that nobody names. South's get the lowest of them.
  const free = [...RANKS.slice(0, cards)].filter((card) => !all.includes(card));
  const [southHand, northHand] = [souths, norths].map((hand) =>
    handOf(hand.map((card) => (card === SMALL ? (free.pop() ?? "") : card))),
  );
  return { north: northHand, south: southHand };
}

/** @type {typeof import("./index.js").readWholeHands} */
export function readWholeHands(pbn, options = {}) {
  let words = pbn
    .replace(/:\s+/g, ":")
    .split(/[\s/]+/)
    .filter(Boolean);
  const others = words.filter((_, place) => place % 2);
  // A whole deal, with the defenders' hands left out.
  if (others.join(" ") === "- -") words = words.filter((_, place) => place % 2 === 0);
  const hands = words.flatMap((word) => {
    const [, seat = "", suits] = PBN_HAND.exec(word) ?? [];
    return suits ? [{ seat: seat.toUpperCase(), suits: suits.split(".") }] : [];
  });
  if (words.length !== 2 || hands.length !== 2) {
    throw new InputError(
      "Give two hands, each with three dots between its suits: AK5.Q2.J9.876432",
    );
  }
  const [first, second] = hands.map((hand) => hand.seat);
  if (first && second && !["NS", "SN", "EW", "WE"].includes(first + second)) {
    throw new InputError(`${first}: and ${second}: are not partners. Give declarer's two hands.`);
  }
  if (first === "S" || second === "N") hands.reverse();
  lettersOf(options.honours ?? "en"); // A wrong language is no suit's fault.
  const suits = SUITS.map((suit, place) => {
    try {
      return { suit, ...readHolding(hands[0].suits[place], hands[1].suits[place], options) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(`${capital(suit)}: ${error.message}`);
    }
  });
  for (const seat of /** @type {const} */ (["north", "south"])) {
    const count = suits.map((suit) => suit[seat].replace(VOID, "")).join("").length;
    if (count > FULL_HAND) {
      throw new InputError(`${capital(seat)} has ${count} cards, and a hand has ${FULL_HAND}.`);
    }
  }
  return suits;
}

/**
 * West's and East's vacant places, from `7,13`, `7/13` or a pair.
 * @param {import("./index.js").Vacant | string} [given]
 * @returns {[number, number]}
 */
export function readVacant(given = [FULL_HAND, FULL_HAND]) {
  const pair = /^\s*([0-9]{1,2})[\s,;/_-]+([0-9]{1,2})\s*$/.exec(String(given));
  if (!pair || Math.max(+pair[1], +pair[2]) > FULL_HAND) {
    throw new InputError(
      `Write West's and East's vacant places, each from 0 to ${FULL_HAND}, like 7/13.`,
    );
  }
  return [+pair[1], +pair[2]];
}

/**
 * @param {number} missing
 * @param {import("./index.js").Vacant} vacant
 */
export function checkFit(missing, [west, east]) {
  if (missing > west + east) {
    throw new InputError(`${missing} missing cards do not fit in ${west + east} vacant places.`);
  }
}

/**
 * The ways to write each card, from the ace down.
 * @param {string} honours
 */
export function lettersOf(honours) {
  const letters = HONOURS.get(String(honours).toLowerCase());
  if (!letters) {
    throw new InputError(`Unknown honours '${start(String(honours))}'; use one of ${LANGUAGES}.`);
  }
  return [...letters.split(" "), "10|T", ...RANKS.slice(5)].map((each) => each.split("|"));
}

/**
 * A hand's cards as they were typed, with `x` for each small one.
 * @param {string} hand
 * @param {string[][]} letters
 */
function readHand(hand, letters) {
  const { length } = [...hand];
  if (length > LONGEST_TEXT) {
    const count = length.toLocaleString("en");
    throw new InputError(`A hand of ${count} characters is past the limit of ${LONGEST_TEXT}.`);
  }
  const text = hand.normalize("NFKC").trim().replace(SUIT_SYMBOLS, "").trim().toLowerCase();
  if (IS_VOID.test(text)) return [];
  const known = new Map([SMALL, "×"].map((word) => [word, SMALL]));
  letters.forEach((all, rank) => all.forEach((word) => known.set(word.toLowerCase(), RANKS[rank])));
  const words = text.match(known.has("kn") ? /10|kn|[^\s,]/gu : /10|[^\s,]/gu);
  if (!words) throw new InputError(`A hand is empty; write ${VOID} for a void.`);
  /** @type {string[]} */
  const cards = [];
  for (const word of words) {
    const card = known.get(word);
    if (!card) {
      const spelled = letters.map((all) => all.join("/")).join(" ");
      throw new InputError(
        `'${word.toUpperCase()}' in '${hand}' is not a card; use ${spelled} or x, ` +
          `or choose other honours (${LANGUAGES}).`,
      );
    }
    if (card !== SMALL && cards.includes(card)) throw givenTwice(card, letters);
    cards.push(card);
  }
  return cards;
}

/** @type {(card: string, letters: string[][]) => InputError} */
const givenTwice = (card, letters) =>
  new InputError(`The ${letters[RANKS.indexOf(card)][0]} is given twice.`);

/** @param {string} text */
const start = (text) => [...text].slice(0, 40).join("");

/** @param {string} word */
export const capital = (word) => word[0].toUpperCase() + word.slice(1);
