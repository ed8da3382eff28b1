// With W and E vacant places, a given w of the m missing cards are West's, and the rest East's, in
// C(W + E - m, W - w) of the C(W + E, W) deals.

import { FULL_SUIT, InputError } from "./cards.js";
import { checkFit, readVacant } from "./notation.js";

/** @type {(n: number, k: number) => number} */
export const choose = (n, k) => (k < 0 || k > n ? 0 : k ? (choose(n - 1, k - 1) * n) / k : 1);

/** @type {typeof import("./index.js").splits} */
export function splits(missing, vacant) {
  const [west, east] = readVacant(vacant);
  if (!Number.isInteger(missing) || missing < 0 || missing > FULL_SUIT) {
    throw new InputError(`The missing cards must be a whole number from 0 to ${FULL_SUIT}.`);
  }
  checkFit(missing, [west, east]);
  const total = choose(west + east, west);
  /** @param {number} held */
  const layoutWays = (held) => choose(west + east - missing, west - held);
  return Array.from({ length: missing + 1 }, (_, held) => {
    const layouts = choose(missing, held);
    const ways = layouts * layoutWays(held);
    const reversed = 2 * held === missing ? 0 : layouts * layoutWays(missing - held);
    return {
      west_cards: held,
      ways,
      total,
      probability: ways / total,
      either_way: (ways + reversed) / total,
      layouts,
      layout_probability: layoutWays(held) / total,
    };
  });
}
