// Advice for the page: from the files where they have the values, and else from the server.

import { ask, hasServer } from "../../../../site/js/api.js";
import { MissingTableError } from "../errors.js";

/** @typedef {import("../index.js").Card} Card */
/** @typedef {import("../index.js").Move & {chance?: number}} Move */

export class Adviser {
  /** @type {WeakMap<Card, Move[]>} So that an undo or a review asks nothing twice. */
  #known = new WeakMap();
  #yatzy;

  /** @param {import("../index.js").Yatzy} yatzy */
  constructor(yatzy) {
    this.#yatzy = yatzy;
  }

  /**
   * Of a card between turns.
   * @param {Card} card
   * @returns {Promise<number>}
   */
  value(card) {
    return this.#yatzy
      .value(card)
      .catch(async (error) => (await this.#instead(error, card)).expected);
  }

  /**
   * @param {Card} card
   * @returns {Promise<Move[]>}
   */
  async moves(card) {
    const moves =
      this.#known.get(card) ??
      (await this.#yatzy
        .moves(card)
        .catch(async (error) => (await this.#instead(error, card)).moves));
    this.#known.set(card, moves);
    return moves;
  }

  /**
   * Ranked by the chance of so many more points.
   * @param {Card} card
   * @param {number} need
   * @param {AbortSignal} signal
   * @returns {Promise<Move[]>}
   */
  async movesFor(card, need, signal) {
    /** @type {{moves: Required<Move>[]}} */
    const { moves } = await ask("yatzy", { ...this.#flags(card), need }, { signal });
    // Over several turns, the chance of missing can be too small for a float to show.
    return moves.map((move) =>
      card.open.length === 1 || (move.points ?? 0) >= need
        ? move
        : { ...move, chance: Math.min(move.chance, 1 - Number.EPSILON) },
    );
  }

  /**
   * The mean final score; null if that would take a question of its own to the server.
   * @param {Card} card
   */
  async prospect(card) {
    const rolled = card.dice.length ? card : card.previous;
    const made =
      rolled && this.#known.get(rolled)?.find(({ move }) => !card.move || move === card.move);
    if (made) return rolled.total + made.value;
    return this.#yatzy.value(card).then(
      (value) => card.total + value,
      () => null,
    );
  }

  /**
   * @param {unknown} error Why the files gave no answer.
   * @param {Card} card
   */
  async #instead(error, card) {
    if (!(error instanceof MissingTableError)) throw error;
    if (await hasServer()) return ask("yatzy", this.#flags(card));
    throw new MissingTableError(
      `${error.message} The card still keeps score. For more advice, run oddsbook serve.`,
    );
  }

  /** @param {Card} card */
  #flags(card) {
    const roll = card.dice.length ? { dice: card.dice.join(""), rerolls: card.rerolls } : {};
    return { rules: this.#yatzy.name, ...card.position, open: card.open.join(), ...roll };
  }
}
