// A hand is its cards from high to low, or "-" for a void. A short suit has the top ranks.

export const RANKS = "AKQJT98765432";
export const VOID = "-";
export const FULL_SUIT = RANKS.length;
export const FULL_HAND = 13;
export const CARD_NAMES = "ace king queen jack ten nine eight seven six five four three two".split(
  " ",
);

/** A question that cannot be read, or a state that no deal can reach. */
export class InputError extends Error {
  name = "InputError";
}

/** @param {string} hand */
export const cardsOf = (hand) => [...hand].filter((card) => card !== VOID);

/** @param {string[]} cards In any order. */
export const handOf = (cards) => [...RANKS].filter((card) => cards.includes(card)).join("") || VOID;

/**
 * The defenders' cards, from high to low.
 * @param {import("./index.js").Holding} holding
 * @param {number} cards
 */
export const missingFrom = ({ north, south }, cards) =>
  [...RANKS.slice(0, cards)].filter((card) => !(north + south).includes(card));
