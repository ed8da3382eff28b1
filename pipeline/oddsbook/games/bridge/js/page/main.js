// The bridge page. It is drawn anew from the address after every change.

import { onAddress } from "../../../../site/js/address.js";
import { byId, element, fill } from "../../../../site/js/dom.js";
import { FULL_HAND, InputError, VOID, missingFrom } from "../cards.js";
import { readVacant } from "../notation.js";
import { listen, showHands, showOptions } from "./asking.js";
import { behindLine, firstTrick, lineInWords, matchpoints, mixedLine } from "./lines.js";
import { aimOf, goals, headline } from "./odds.js";
import { playing } from "./playing.js";
import { answered, openSource, typedHolding } from "./source.js";
import { listenToSplit, showSplit } from "./split.js";
import { go, stateNow } from "./state.js";

/**
 * @typedef {import("./state.js").State} State
 * @typedef {Record<string, import("../../../../site/js/dom.js").Children>} Parts By their ids.
 */

const NO_HOLDING = { north: VOID, south: VOID };
const USUAL_SPLIT = `5,${FULL_HAND},${FULL_HAND}`;
const NO_ANSWER = { answer: null, goals: null };
const NO_LINE = { line: null, more: null };
const NO_PLAY = { turn: null, cards: null, tricks: null };
const SLOW_MS = 1000;

const opening = openSource();
let drawing = 0;

/**
 * The parts of the answer, each as soon as it is known.
 * @param {State} state
 * @returns {AsyncGenerator<Parts>}
 */
async function* parts(state) {
  const source = await opening;
  const { served, cards } = source;
  /** @type {ReturnType<typeof typedHolding>} */
  let typed = { holding: NO_HOLDING, suits: [] };
  let split = USUAL_SPLIT;
  try {
    showOptions(state);
    if (state.holding) {
      typed = typedHolding(state, cards);
      split = `${missingFrom(typed.holding, cards).length},${readVacant(state.vacant)}`;
    }
  } finally {
    showHands(typed.holding, typed.suits, state, cards);
    showSplit(state.split ?? split);
  }
  if (!state.holding) {
    const hint = "Type a holding or tap its cards. The defenders have the rest.";
    yield {
      ...NO_ANSWER,
      ...NO_LINE,
      ...NO_PLAY,
      answer: element("p", { class: "screen-only" }, hint),
    };
    return;
  }
  if (typed.holding.north + typed.holding.south === VOID + VOID) {
    throw new InputError("Declarer has no cards.");
  }
  yield {};

  const suit = await answered(source, typed.holding, state);
  const [aim, { total }] = [aimOf(suit, state, served), suit.mean];
  yield { answer: headline(suit, aim, state), goals: goals(suit, aim, served) };

  const goal = aim === "matchpoints" ? "mean" : aim;
  const rivals = aim === "matchpoints" ? await suit.matchpoints() : null;
  const line = rivals ? rivals.best : await suit.line(goal);
  const mixed = served && state.mixed && goal !== "mean" ? await suit.mixed(goal) : null;
  const row = goal === "mean" ? suit.mean : suit.odds[goal - 1];
  const words = rivals
    ? matchpoints(rivals, total)
    : line
      ? lineInWords(line)
      : firstTrick(row, suit);
  yield {
    line: [...words, ...(mixed ? mixedLine(mixed) : [])],
    more: line && behindLine(line, goal, total),
  };

  const isOwn = served && Boolean(state.own);
  byId("own", HTMLInputElement).checked = isOwn;
  const plan = line?.plan.tricks.length && !isOwn ? line.plan : null;
  yield plan || isOwn ? await playing(suit, goal, plan, state.play ?? "") : NO_PLAY;
}

/**
 * Buttons are made anew, so the focus goes to the one with the same id, or to the next card to play.
 * @param {Parts} shown
 * @param {string | undefined} focused
 */
function draw(shown, focused) {
  for (const [id, children] of Object.entries(shown)) {
    const drawn = fill(element("div"), children);
    // What is the same stays, so that a screen reader does not read it again.
    if (id !== "answer" || drawn.textContent !== byId(id).textContent) {
      fill(byId(id), [...drawn.childNodes]);
    }
  }
  byId("playing").hidden = !byId("turn").hasChildNodes();
  if (!focused || document.activeElement !== document.body) return;
  const same = document.getElementById(focused);
  const target = same?.matches(":enabled") ? same : document.querySelector("#cards button, #undo");
  if (target instanceof HTMLElement) target.focus({ preventScroll: true });
}

async function show() {
  const [mine, state] = [++drawing, stateNow()];
  const focused = document.activeElement?.closest("button")?.id;
  byId("result").ariaBusy = "true";
  const slow = setTimeout(() => mine === drawing && sayWorking(), SLOW_MS);
  let error = "";
  try {
    for await (const shown of parts(state)) {
      if (mine !== drawing) return;
      draw(shown, focused);
    }
  } catch (fault) {
    if (mine !== drawing) return;
    error = fault instanceof Error ? fault.message : String(fault);
    draw({ ...NO_ANSWER, ...NO_LINE, ...NO_PLAY }, focused);
    if (!byId("forget").hidden) unfold("knowing");
  }
  clearTimeout(slow);
  fill(byId("working"));
  fill(byId("error"), error || null);
  byId("result").ariaBusy = "false";
}

function sayWorking() {
  const compiling = "The solver's first answer can take a minute.";
  fill(byId("working"), "Working it out… ", element("span", { class: "with-server" }, compiling));
}

/** @param {string} id */
const unfold = (id) => document.getElementById(id)?.setAttribute("open", "");

const first = stateNow();
if (!first.holding && !first.split) unfold("examples");
if (first.split) unfold("splitting");
if (first.play || first.own) unfold("playing");
byId("own").onchange = () => go({ own: stateNow().own ? "" : "1" });
listen();
listenToSplit();
onAddress(show);
