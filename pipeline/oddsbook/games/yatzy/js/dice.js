// The lattice of dice, numbered as in the solver: keeps from the fewest dice to the most, and each
// size in ascending order. A roll is a keep of all the dice.

/** @typedef {readonly number[]} Dice Faces from low to high. */

export const FACES = [1, 2, 3, 4, 5, 6];

/** @param {Dice} dice */
export const digits = (dice) => dice.join("");

/** @param {Dice} dice */
export const sorted = (dice) => [...dice].sort((a, b) => a - b);

/** @param {Dice} keep */
export const keepName = (keep) => `keep ${keep.join(" ") || "none"}`;

/** @param {Dice} roll */
export const allAlike = (roll) => roll.every((die) => die === roll[0]);

/**
 * What is left of the dice without those taken; null if they lack one.
 * @param {Dice} dice
 * @param {Dice} taken
 */
export function without(dice, taken) {
  const left = [...dice];
  for (const die of taken) {
    if (!left.includes(die)) return null;
    left.splice(left.indexOf(die), 1);
  }
  return left;
}

export class Lattice {
  /** @param {number} dice */
  constructor(dice) {
    /** @type {Dice[]} */
    this.keeps = [[]];
    for (const keep of this.keeps) {
      const next = keep.length < dice ? FACES.slice((keep.at(-1) ?? 1) - 1) : [];
      this.keeps.push(...next.map((face) => [...keep, face]));
    }
    this.numbers = new Map(this.keeps.map((keep, number) => [digits(keep), number]));
    this.firstRoll = this.keeps.findIndex((keep) => keep.length === dice);
    this.rolls = this.keeps.slice(this.firstRoll);
    /** For each keep that is not a roll, the six with one die more. */
    this.children = this.keeps
      .slice(0, this.firstRoll)
      .map((keep) => FACES.map((face) => this.number(sorted([...keep, face]))));
  }

  /** @param {Dice} keep */
  number(keep) {
    return /** @type {number} */ (this.numbers.get(digits(keep)));
  }

  /**
   * What may be kept of a roll, in the order that ties are broken: the most dice, then the highest.
   * @param {Dice} roll
   */
  keepsOf(roll) {
    return this.keeps
      .slice(0, this.firstRoll)
      .filter((keep) => without(roll, keep))
      .reverse();
  }
}
