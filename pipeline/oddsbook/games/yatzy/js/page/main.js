// The page: a score card that takes dice and gives advice.

import { onAddress } from "../../../../site/js/address.js";
import { dataFolder, hasServer } from "../../../../site/js/api.js";
import { byId, element, fill, number } from "../../../../site/js/dom.js";
import { without } from "../dice.js";
import { openYatzy } from "../index.js";
import { review } from "../review.js";
import { Adviser } from "./adviser.js";
import { ending, finalScore } from "./ending.js";
import { Game } from "./game.js";
import { bestMove, otherMoves, ownKeep } from "./moves.js";
import { rulesInWords, sheet } from "./sheet.js";
import { lastRules } from "./shelf.js";
import { diceSoFar, keys, prompt, rolledDice } from "./tray.js";

/** @typedef {import("../index.js").Card} Card */
/** @typedef {import("./adviser.js").Move} Move */

const rulesField = byId("rules", HTMLSelectElement);
const targetField = byId("target", HTMLInputElement);
const keypad = fill(byId("keypad"), keys(enter, erase));
const served = hasServer();

/** @type {Game} */
let game;
/** @type {Adviser} */
let adviser;
/** @type {number[]} The dice thrown in this roll, as far as they are entered. */
let entered = [];
/** Whether they were typed, so that Enter should make the best move. */
let isTyping = false;
/** It is aborted when the page moves on, so that a late answer is dropped. */
let showing = new AbortController();

/** @param {URLSearchParams} address */
async function start(address) {
  const names = [...rulesField.options].map((option) => option.value);
  const wanted = address.get("rules") ?? (address.has("game") ? names[0] : lastRules());
  const name = names.find((each) => each === wanted) ?? names[0];
  const isUnknown = address.has("rules") && name !== wanted;
  rulesField.value = name;
  byId("game").hidden = true;
  const signal = moveOn();
  try {
    const yatzy = await openYatzy(dataFolder("yatzy"), name);
    if (signal.aborted) return;
    game = new Game(yatzy, isUnknown ? new URLSearchParams() : address);
    adviser = new Adviser(yatzy);
  } catch (error) {
    if (!signal.aborted) fill(byId("error"), messageOf(error));
    return;
  }
  targetField.value = game.target;
  byId("aim").hidden = game.yatzy.rules.saved_rolls;
  fill(byId("in-words"), rulesInWords(game.yatzy.rules));
  byId("game").hidden = false;
  show();
  fill(byId("error"), isUnknown ? "The rules in that address are not on this site." : game.trouble);
}

function moveOn() {
  showing.abort();
  return (showing = new AbortController()).signal;
}

const isReady = () => !byId("game").hidden;

/** @param {unknown} error */
const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {string} text */
const note = (text) => element("p", { class: "note" }, text);

/** @param {number} face */
function enter(face) {
  const { card } = game;
  if (card.dice.length || card.is_finished) return;
  const thrown = [...entered, face];
  const dice = [...card.kept, ...thrown];
  if (dice.length < card.rules.dice) return showDice(thrown);
  game.goTo(card.roll(dice));
  show(thrown);
}

function erase() {
  if (!game.card.dice.length) return showDice(entered.slice(0, -1));
  game.undo();
  show(entered.slice(0, -1));
}

/** @param {string} move */
function play(move) {
  game.goTo(game.card.play(move));
  show();
  byId("turn").focus(); // The button is gone; and on a phone this brings the dice back into view.
}

/** @param {number[]} [thrown] In the order that they were entered, if that is known. */
function show(thrown) {
  const { card } = game;
  const signal = moveOn();
  for (const id of ["error", "notice", "best", "others", "own-keep", "review"]) fill(byId(id));
  byId("visiting").hidden = !game.isVisiting;
  byId("new-game").hidden = game.isVisiting;
  byId("table").hidden = card.is_finished;
  fill(byId("turn"), turnInWords(card));
  fill(byId("card"), sheet(card, [], play));
  showDice(thrown ?? without(card.dice, card.previous?.kept ?? []) ?? []);
  if (card.is_finished) showReview(card, signal);
  else if (card.dice.length) showAdvice(card, signal);
  else {
    // Should this fail, the advice tries again and says what is wrong.
    game.yatzy.prepare(card).catch(() => {});
    showProspect(card, signal);
  }
}

/** @param {Card} card */
function turnInWords({ rules, open, dice, rolls_used, saved }) {
  if (!open.length) return "Game over";
  const roll = rolls_used + (dice.length ? 0 : 1);
  const turn = `Turn ${rules.boxes.length - open.length + 1} of ${rules.boxes.length}`;
  return `${turn}, roll ${roll}${rules.saved_rolls ? ` (${saved}\u00a0saved)` : ` of ${rules.rolls}`}`;
}

/** @param {number[]} thrown */
function showDice(thrown) {
  const { card } = game;
  const isRolled = card.dice.length > 0;
  entered = thrown;
  if (!isRolled) fill(byId("tray"), diceSoFar(card, entered));
  [...keypad.children].forEach((key) => {
    const isIdle = key === keypad.lastChild ? !entered.length : isRolled;
    key.setAttribute("aria-disabled", String(isIdle)); // A disabled key would lose the focus.
  });
  fill(byId("prompt"), prompt(card, entered));
  byId("throw").hidden = isRolled;
  byId("undo", HTMLButtonElement).disabled = !(game.canUndo || entered.length);
}

/**
 * @param {Card} card
 * @param {AbortSignal} signal
 */
async function showAdvice(card, signal) {
  /** @type {Move[]} */
  let moves = [];
  /** @type {number[]} */
  let held = [];
  const mayKeep = card.rerolls + card.saved > 0;
  function showOwn(keep = held) {
    held = keep;
    // Once dice are held, their button comes up beside them, where a phone shows it.
    byId(held.length ? "table" : "others").after(byId("own-keep"));
    fill(byId("own-keep"), mayKeep && ownKeep(card, held, moves, play));
  }
  fill(
    byId("tray"),
    rolledDice([...(card.previous?.kept ?? []), ...entered], mayKeep ? showOwn : null),
  );
  showOwn();
  const wait = game.target ? " Early in a game, a target can take a minute." : "";
  fill(byId("best"), element("p", { class: "note waiting" }, `Working it out…${wait}`));

  const advice = await adviceFor(card, signal);
  if (signal.aborted) return;
  moves = advice.moves;
  const best = moves.length > 0 && bestMove(moves[0], game, play);
  fill(byId("best"), advice.remark && note(advice.remark), best);
  fill(byId("others"), best && otherMoves(moves, play));
  fill(byId("card"), sheet(card, moves, play));
  showOwn();
  showProspect(card, signal);
  if (best && isTyping) best.focus();
}

/**
 * For the target if there is one and the server can; else for the mean.
 * @param {Card} card
 * @param {AbortSignal} signal
 * @returns {Promise<{moves: Move[], remark?: string}>}
 */
async function adviceFor(card, signal) {
  let remark = "";
  const need = Number(game.target) - card.total;
  if (Number.isInteger(need) && need > 0 && !card.rules.saved_rolls && (await served)) {
    try {
      return { moves: await adviser.movesFor(card, need, signal) };
    } catch (error) {
      remark = `This advice is for the mean, not for your target. ${messageOf(error)}`;
    }
  }
  return adviser.moves(card).then(
    (moves) => ({ moves, remark }),
    (error) => ({ moves: [], remark: messageOf(error) }),
  );
}

/**
 * @param {Card} card
 * @param {AbortSignal} signal
 */
async function showProspect(card, signal) {
  const prospect = await adviser.prospect(card);
  if (!signal.aborted)
    fill(byId("prospect"), prospect !== null && `On course for ${number(prospect, 1)}`);
}

/**
 * @param {Card} card
 * @param {AbortSignal} signal
 */
async function showReview(card, signal) {
  fill(byId("prospect"));
  fill(byId("best"), finalScore(card.total));
  fill(byId("review"), element("p", { class: "note waiting" }, "Reviewing the game…"));
  const parts = await review(adviser, card).then(ending, (error) =>
    note(`A review needs advice for every turn. ${messageOf(error)}`),
  );
  if (!signal.aborted) fill(byId("review"), parts);
}

async function share() {
  const url = location.href;
  try {
    if (navigator.share) return await navigator.share({ url });
    await navigator.clipboard.writeText(url);
    fill(byId("notice"), "The game's address is copied.");
  } catch {
    fill(byId("notice"), "To share the game, copy this page's address.");
  }
}

/** @type {Record<string, () => unknown>} */
const BUTTONS = {
  share,
  undo() {
    if (!game.card.dice.length && entered.length) showDice([]);
    else {
      game.undo();
      show();
    }
    if (byId("undo").matches(":disabled")) byId("turn").focus(); // Or the focus would be lost.
  },
  throw() {
    game.goTo(game.card.roll(Math.random));
    isTyping = true; // This button hides, so the focus must go on.
    show();
  },
  "new-game"() {
    const wasBegun = game.card.previous;
    game.replaceMine(game.yatzy.card());
    show();
    if (wasBegun) fill(byId("notice"), "A new game. Undo brings back the last one.");
  },
  adopt() {
    game.replaceMine(game.card);
    show();
    byId("turn").focus();
  },
  async "go-back"() {
    await start(new URLSearchParams({ rules: game.yatzy.name }));
    byId("turn").focus();
  },
};

for (const [id, act] of Object.entries(BUTTONS)) {
  byId(id).addEventListener("click", () => isReady() && act());
}
rulesField.addEventListener("change", () =>
  start(new URLSearchParams({ rules: rulesField.value })),
);
targetField.addEventListener("change", () => {
  if (!targetField.reportValidity()) return;
  game.target = targetField.value;
  game.save();
  isTyping = false;
  show(entered);
});
addEventListener("pointerdown", () => (isTyping = false));
addEventListener("keydown", (event) => {
  const isOurs =
    /^([1-6]|Backspace)$/.test(event.key) && !(event.target instanceof HTMLInputElement);
  if (!isOurs || event.ctrlKey || event.metaKey || event.altKey || !isReady()) return;
  event.preventDefault();
  isTyping = true;
  if (event.key === "Backspace") erase();
  else enter(Number(event.key));
});
onAddress(start);
