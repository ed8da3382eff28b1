// Playing the suit out. The address has the cards that were tapped, and the rest follows from them.

import { element, number, percent, table } from "../../../../site/js/dom.js";
import { VOID } from "../cards.js";
import { SEAT_NAMES, follow, seatAfter } from "../play.js";
import { button, go } from "./state.js";
import { cardFace, cardFrom, cardName, tricksText } from "./words.js";

/**
 * @typedef {import("../index.js").Position} Position
 * @typedef {import("../index.js").Goal} Goal
 * @typedef {import("../../../../site/js/dom.js").Children} Children
 * @typedef {{hand: "N" | "S", card: string, probability: number | null, expected_tricks: number}} Card
 * @typedef {{turn: Children, cards: Children, tricks: Children}} Parts
 */

const COLUMNS = /** @type {const} */ (["W", "N", "E", "S"]);

/**
 * With a plan, declarer's cards play themselves. With none, the server values each of them.
 * @param {import("./source.js").Answered} suit
 * @param {Goal} goal
 * @param {import("../index.js").Plan | null} plan
 * @param {string} asked
 * @returns {Promise<Parts>}
 */
export async function playing(suit, goal, plan, asked) {
  let at = pastVoids(plan ? follow(plan, suit.known) : suit.start);
  let [tapped, seen] = ["", 0];
  for (const card of asked) {
    if (!at.legal.includes(card)) break; // An address that was edited is played as far as it can be.
    seen = plays(at).length + 1;
    [at, tapped] = [pastVoids(at.play(card)), tapped + card];
  }
  const isOurs = !at.end && at.turn !== "W" && at.turn !== "E";
  const ours = isOurs ? await suit.cards(goal, at.played) : [];
  /** @type {(card: string, label: string, ...children: Children[]) => HTMLElement} */
  const key = (card, label, ...children) =>
    button(
      `play-${card}`,
      () => go({ play: tapped + card }),
      { "aria-label": label, class: isOurs ? "valued" : null },
      ...children,
    );
  const cards = isOurs
    ? ours.map(({ hand, card, probability, expected_tricks }) => {
        const worth = probability === null ? number(expected_tricks, 2) : percent(probability);
        const [face, label] = [cardFace(card), `${cardFrom(card, hand)}, ${worth}`];
        return key(card, label, face, element("small", {}, `${hand} · ${worth}`));
      })
    : at.legal.map((card) =>
        card === VOID
          ? key(card, "Shows out", "Shows out")
          : key(card, cardName(card), cardFace(card)),
      );
  const actions = element(
    "div",
    { class: "actions" },
    button("undo", () => go({ play: tapped.slice(0, -1) }), { disabled: !tapped }, "Undo"),
    button("again", () => go({ play: "" }), { disabled: !tapped, class: "quiet" }, "Start again"),
  );
  const news = plays(at).slice(seen).map(happening).join("");
  return {
    turn: [news, element("b", {}, isOurs ? choice(at, ours) : prompt(at, goal))],
    cards,
    tricks: [actions, at.tricks.length > 0 && tricksTable(at)],
  };
}

/**
 * Nobody need say that a hand shows out, once it is known to be void.
 * @param {Position} at
 */
function pastVoids(at) {
  while (at.legal.join("") === VOID) at = at.play(VOID);
  return at;
}

/** @param {Position} at */
const plays = ({ tricks }) =>
  tricks.flatMap(({ lead_from, cards }) =>
    cards.map((card, place) => ({ seat: seatAfter(lead_from, place), card, place })),
  );

/** @param {ReturnType<typeof plays>[number]} play */
function happening({ seat, card, place }) {
  if (card === VOID)
    return `${SEAT_NAMES[seat]} ${"NS".includes(seat) ? "discards" : "shows out"}. `;
  return `${place ? "Play" : "Lead"} ${cardFrom(card, seat)}. `;
}

/** @type {(at: Position, cards: Card[]) => string} */
function choice({ won }, [best]) {
  if (!best) return `No hand with cards can be reached. You took ${tricksText(won)}.`;
  return `Your card. None is better than ${cardFrom(best.card, best.hand)}.`;
}

/** @type {(at: Position, goal: Goal) => string} */
function prompt({ turn, end, won, north, south }, goal) {
  if (turn) return `What does ${SEAT_NAMES[turn]} play?`;
  if (goal !== "mean" && won >= goal) return `You have made ${tricksText(goal)}.`;
  const taken = `You took ${tricksText(won)}.`;
  if (end === "out_of_reach" && north + south !== VOID + VOID) {
    return `${taken} The goal can no longer be forced.`;
  }
  return north + south === VOID + VOID ? taken : `${taken} The line ends here.`;
}

/** @param {Position} at */
function tricksTable({ tricks, north, south, won }) {
  const rows = tricks.map(({ lead_from, cards, winner }, at) => [
    `${at + 1}. ${SEAT_NAMES[lead_from]} leads`,
    ...COLUMNS.map((seat) => {
      const card = cards.find((_, place) => seatAfter(lead_from, place) === seat) ?? "";
      return seat === winner ? element("b", {}, cardFace(card)) : cardFace(card);
    }),
  ]);
  return element(
    "div",
    { class: "tricks" },
    table(["Trick", ...COLUMNS.map((seat) => SEAT_NAMES[seat])], rows),
    element(
      "small",
      {},
      `${tricksText(won)} won.`,
      north + south !== VOID + VOID && ` Left: ${north} opposite ${south}.`,
    ),
  );
}
