// A line in words, and what lies behind it: its alternative, its layouts and the other leads.

import { element, number, percent, table } from "../../../../site/js/dom.js";
import { RANKS, VOID } from "../cards.js";
import { SEAT_NAMES } from "../play.js";
import { cardFace, cardFrom, cardName, tricksText } from "./words.js";

/**
 * @typedef {import("../index.js").Line} Line
 * @typedef {import("../index.js").Goal} Goal
 * @typedef {import("../../../../site/js/dom.js").Child} Child
 * @typedef {{best: Line | null, rivals: Line[], is_certain: boolean}} Matchpoints
 * @typedef {{hand: import("../index.js").Seat, card: string}} Play
 * @typedef {{after: Play[], plays: (Play & {frequency: number})[], holding: string[] | null}} Turn
 * @typedef {import("../index.js").Gain & {first_lead: Play | null, declarer: Turn[], defenders: Turn[]}} Mixed
 */

/** @param {string} text */
const heading = (text) => element("h2", {}, text);
/** @param {string} text */
const paragraph = (text) => element("p", {}, text);

/** @type {(id: string, summary: string, ...children: Child[]) => HTMLElement} */
function folded(id, summary, ...children) {
  const open = document.getElementById(id)?.hasAttribute("open"); // It stays as the reader left it.
  return element("details", { id, open }, element("summary", {}, summary), children);
}

/**
 * The usual line, and its exceptions as lists within lists.
 * @param {string} text
 */
function told(text) {
  const [usual, ...exceptions] = text.split("\n");
  /** @type {HTMLElement[]} */
  const within = [element("div", { class: "told" }, paragraph(usual))];
  for (const exception of exceptions) {
    const depth = Math.min(exception.search(/\S/) / 2, within.length - 1);
    const parent = within[depth];
    const list = parent.querySelector(":scope > ul") ?? parent.appendChild(element("ul"));
    within.length = depth + 1;
    within.push(list.appendChild(element("li", {}, exception.replace(/^[ -]+/, ""))));
  }
  return within[0];
}

/** @type {(line: Line) => Child[]} */
export const lineInWords = (line) => [heading("The line"), told(line.text)];

/**
 * With no whole line, the tables still have its first trick.
 * @param {import("../index.js").FirstTrick} row
 * @param {import("../index.js").Holding} holding
 * @returns {Child[]}
 */
export function firstTrick({ lead_from, lead, third_hand }, { north, south }) {
  if (!lead_from || !lead) return [paragraph("There is no chance against best defence.")];
  // That partner follows with his lowest goes without saying.
  const isLowest = third_hand === (lead_from === "N" ? south : north).at(-1);
  const isTold = third_hand && (!isLowest || RANKS.indexOf(third_hand) < RANKS.indexOf(lead));
  const third = isTold ? `, and play the ${cardName(third_hand)} if second hand plays low` : "";
  return [
    heading("The first trick"),
    told(`Lead ${cardFrom(lead, lead_from)}${third}.`),
    element("small", {}, "The rest of this line is not stored."),
  ];
}

/** @type {(line: Line, goal: Goal, total: number) => Child[]} */
export function behindLine(line, goal, total) {
  if (!line.layouts.length) return [];
  const other = line.alternative;
  const worth = (/** @type {number} */ ways) =>
    goal === "mean" ? number(ways / total, 3) : percent(ways / total, 2);
  const forForm = line.form && element("small", {}, `With ${line.form}. Yours can only do better.`);
  return [
    other &&
      folded(
        "alternative",
        "If the defenders never duck or falsecard",
        told(other.text),
        table(
          ["Line", "Best defence", "Such defenders"],
          [
            ["The best", worth(line.ways), worth(other.best_plain_ways)],
            ["This one", worth(other.ways), worth(other.plain_ways)],
          ],
        ),
        forForm,
      ),
    layouts(line, goal, total),
    line.leads &&
      folded(
        "leads",
        "Other first leads",
        table(
          ["Lead", "At best"],
          line.leads.map((at) => [
            `${[...at.cards].map(cardFace).join(" ")} from ${SEAT_NAMES[at.lead_from]}`,
            worth(at.ways),
          ]),
        ),
        forForm,
      ),
  ];
}

/** @type {(line: Line, goal: Goal, total: number) => HTMLElement} */
function layouts(line, goal, total) {
  /** @type {(verb: string, rows: Line["layouts"]) => Child} */
  const part = (verb, rows) =>
    rows.length > 0 &&
    table(
      ["West", "East", "Chance", "Tricks"],
      rows.map((at) => [at.west, at.east, percent(at.ways / total, 2), at.tricks]),
      `${verb}: ${percent(rows.reduce((sum, at) => sum + at.ways, 0) / total)}`,
    );
  const sorted = [...line.layouts].sort((a, b) => b.tricks - a.tricks || b.ways - a.ways);
  const taking = (/** @type {number} */ count) => sorted.filter((at) => at.tricks === count);
  const parts =
    goal === "mean"
      ? [...new Set(sorted.map((at) => at.tricks))].map((n) => part(tricksText(n), taking(n)))
      : [
          part(
            "It wins",
            sorted.filter((at) => at.tricks >= goal),
          ),
          part(
            "It loses",
            sorted.filter((at) => at.tricks < goal),
          ),
        ];
  const summary = goal === "mean" ? "Its tricks on each layout" : "Where it wins and loses";
  return folded("layouts", summary, element("div", { class: "layouts" }, parts));
}

/** @type {(answer: Matchpoints, total: number) => Child[]} */
export function matchpoints({ best, rivals, is_certain }, total) {
  const average = (/** @type {Line} */ line) => `${number(line.trick_ways / total, 3)} tricks`;
  if (best) {
    const note = `No other line beats it more often than it loses to it. It averages ${average(best)}.`;
    return [...lineInWords(best), element("small", {}, note)];
  }
  const verdict = is_certain ? "Every line is beaten by another" : "We found no unbeaten line";
  return [
    paragraph(`${verdict}. Each of these beats the one before, and the first the last.`),
    ...rivals.flatMap((line, at) => [heading(`Line ${at + 1}: ${average(line)}`), told(line.text)]),
  ];
}

/** @type {(advice: Mixed) => Child[]} */
export function mixedLine({ first_lead, probability, gain, declarer, defenders }) {
  if (!first_lead) return [];
  const lead = cardFrom(first_lead.card, first_lead.hand);
  const against = defenders.filter(({ after }) => after[0].card === first_lead.card);
  return [
    heading("Choosing at random"),
    paragraph(
      gain
        ? `That makes it ${percent(probability, 2)}. Lead ${lead}, and mix at these turns:`
        : "That gains nothing here.",
    ),
    gain > 0 && turns(declarer),
    against.length > 0 && folded("falsecards", "How the defenders must falsecard", turns(against)),
  ];
}

/** @param {Turn[]} all */
function turns(all) {
  const face = (/** @type {string} */ card) => (card === VOID ? "a discard" : cardFace(card));
  const items = all.map(({ after, plays, holding }) => {
    const soFar = after.map(({ hand, card }, at) =>
      at % 4 ? `, ${face(card)}` : `${at ? "; then " : ""}${face(card)} from ${SEAT_NAMES[hand]}`,
    );
    const choices = plays.map(({ hand, card, frequency }, at) => {
      const who = hand === plays[at - 1]?.hand ? "" : `${SEAT_NAMES[hand]} plays `;
      return `${who}${face(card)} (${percent(frequency)})`;
    });
    const held = holding ? `, holding ${holding.map(cardFace).join("-")}` : "";
    return element("li", {}, `After ${soFar.join("")}${held}: ${choices.join(" or ")}.`);
  });
  return element("div", { class: "told" }, element("ul", {}, items));
}
