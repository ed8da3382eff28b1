// The game on the page, and whether it is the one that this browser keeps.

import { writeAddress } from "../../../../site/js/address.js";
import { recordOf, replay } from "./record.js";
import { keepGame, keptGame } from "./shelf.js";

/** @typedef {import("../index.js").Card} Card */

export class Game {
  /** The kept game as this page last saw it. Another tab may have played on since. */
  #seen = "";
  /** A game from a link lives only in the address, for as long as another is kept. */
  isVisiting = false;
  target = "";
  /** What could not be opened, in words. */
  trouble = "";

  /**
   * @param {import("../index.js").Yatzy} yatzy
   * @param {URLSearchParams} address
   */
  constructor(yatzy, address) {
    this.yatzy = yatzy;
    const kept = keptGame(yatzy.name);
    const mine = replay(yatzy, kept.game);
    const record = address.get("game");
    const linked = record ? replay(yatzy, record) : null;
    if (!mine) this.trouble = "The rules have changed, and your saved game no longer fits them.";
    if (record && !linked) this.trouble = "The game in that address does not fit these rules.";
    this.#seen = kept.game;
    this.isVisiting = Boolean(linked && mine?.previous && recordOf(linked) !== kept.game);
    this.target = address.get("target") ?? (linked ? "" : kept.target);
    this.card = linked ?? mine ?? yatzy.card();
    this.save();
  }

  get canUndo() {
    return Boolean(this.card.previous || this.#gameBefore());
  }

  /** @param {Card} card */
  goTo(card) {
    this.card = card;
    this.save();
  }

  undo() {
    this.goTo(this.card.previous ?? this.#gameBefore() ?? this.card);
  }

  /**
   * Keep this card's game in place of the one that was kept.
   * @param {Card} card
   */
  replaceMine(card) {
    const { game, before } = keptGame(this.yatzy.name);
    keepGame(this.yatzy.name, { before: game || before });
    this.#seen = game;
    this.isVisiting = false;
    this.goTo(card);
  }

  save() {
    const { name } = this.yatzy;
    const state = { game: recordOf(this.card), target: this.target };
    const { game: kept } = keptGame(name);
    if (kept && kept !== this.#seen && kept !== state.game) this.isVisiting = true;
    if (!this.isVisiting) {
      keepGame(name, state);
      this.#seen = state.game;
    }
    writeAddress({ rules: name, ...state });
  }

  #gameBefore() {
    const { before } = keptGame(this.yatzy.name);
    return before && !this.isVisiting ? replay(this.yatzy, before) : null;
  }
}
