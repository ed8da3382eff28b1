// The mean of the points to come from each state. site_values.py writes and describes the files.

import { MissingTableError, OddsbookError } from "./errors.js";

/**
 * @typedef {object} Layout
 * @property {string} folder
 * @property {number} least_open The files have the cards with at least so many open boxes.
 * @property {number} steps_per_point
 * @property {number} cards
 * @property {number} cards_per_part
 * @property {number[]} strides A card's number is the sum of these over its open boxes.
 * @property {number[][]} slots By the open upper boxes, and then by the upper total.
 */
/** @typedef {{starts: Int32Array, steps: Int32Array}} Part */
/** @typedef {(state: import("./rules.js").State, saved: number) => number} Expected */

const PARTS_HELD = 64; // Several turns' worth, and some megabytes.

export class Values {
  /** @type {Map<number, Promise<Part>>} The most recently used last. */
  #parts = new Map();
  #scoring;
  #read;

  /**
   * @param {import("./rules.js").Scoring} scoring
   * @param {(path: string) => Promise<Uint8Array>} read
   */
  constructor(scoring, read) {
    this.#scoring = scoring;
    this.#read = read;
  }

  /**
   * Fetch what is needed to look up the states of these cards.
   * @param {number[]} cards
   * @returns {Promise<Expected>}
   */
  async of(cards) {
    const unfinished = cards.filter(Boolean);
    const lookups = await Promise.all(unfinished.map((card) => this.#ofCard(card)));
    const byCard = new Map(unfinished.map((card, i) => [card, lookups[i]]));
    return (state, saved) =>
      state.open ? /** @type {Expected} */ (byCard.get(state.open))(state, saved) : 0;
  }

  /**
   * @param {number} card
   * @returns {Promise<Expected>}
   */
  async #ofCard(card) {
    const { rules, upperCount } = this.#scoring;
    const layout = rules.values;
    const boxes = this.#scoring.boxesIn(card);
    if (!layout) {
      throw new MissingTableError("These rules were built without their table of states.");
    }
    if (boxes.length < layout.least_open) {
      throw new MissingTableError("The tables of these rules have advice only for the first turn.");
    }
    const number = boxes.reduce((sum, box) => sum + layout.strides[box], 0);
    const { starts, steps } = await this.#part(layout, Math.floor(number / layout.cards_per_part));
    const start = starts[number % layout.cards_per_part];
    const slots = layout.slots[card % 2 ** upperCount];
    const slotCount = Math.max(...slots) + 1;
    const savedCount = this.#scoring.mostSaved(card) + 1;
    return ({ upper, holds50 }, saved) => {
      const run = Number(holds50) * savedCount + saved;
      return steps[start + run * slotCount + slots[upper]] / layout.steps_per_point;
    };
  }

  /**
   * @param {Layout} layout
   * @param {number} number
   */
  #part(layout, number) {
    const part = this.#parts.get(number) ?? this.#fetch(layout, number);
    this.#parts.delete(number);
    this.#parts.set(number, part);
    const [oldest] = this.#parts.keys();
    if (this.#parts.size > PARTS_HELD) this.#parts.delete(oldest);
    return part;
  }

  /**
   * @param {Layout} layout
   * @param {number} number
   */
  async #fetch({ folder, cards, cards_per_part: run }, number) {
    const path = `${folder}/${number}.bin.gz`;
    try {
      const numbers = unpacked(await this.#read(path));
      const count = Math.min(run, cards - number * run);
      const starts = new Int32Array(count + 1);
      for (let card = 0; card < count; card++) starts[card + 1] = starts[card] + numbers[card];
      if (count + starts[count] !== numbers.length) {
        throw new OddsbookError(`The file ${path} is damaged. Build or copy the site again.`);
      }
      return { starts, steps: numbers.subarray(count) };
    } catch (error) {
      this.#parts.delete(number); // So that the next question tries again.
      throw error;
    }
  }
}

/**
 * The inverse of `_packed` in site_values.py, once it is gunzipped.
 * @param {Uint8Array} bytes
 */
function unpacked(bytes) {
  const count = bytes.length >> 2;
  const numbers = new Int32Array(count);
  for (let i = 0, number = 0; i < count; i++) {
    const low = bytes[i] | (bytes[count + i] << 8);
    const code = low | (bytes[2 * count + i] << 16) | (bytes[3 * count + i] << 24);
    number += code & 1 ? -((code + 1) >>> 1) : code >>> 1;
    numbers[i] = number;
  }
  return numbers;
}
