// The score card. A box that the roll may go in is a button.

import { element } from "../../../../site/js/dom.js";
import { capital, cost, counted, spaced } from "./words.js";

/** @typedef {import("../index.js").Card} Card */
/** @typedef {import("./adviser.js").Move} Move */

/**
 * @param {Card} card
 * @param {Move[]} moves None if there is no advice.
 * @param {import("./moves.js").Play} play
 */
export function sheet(card, moves, play) {
  const { rules } = card;
  const filled = new Map(Object.entries(card.points));
  const legal = new Map(Object.entries(card.legal_boxes));

  /** @param {{name: string}} box */
  function line({ name }) {
    const title = capital(spaced(name));
    if (!legal.has(name)) {
      const kind = filled.has(name) ? "box filled" : "box";
      return element("li", { class: kind }, parts(title, filled.get(name)));
    }
    const advice = moves.find(({ box }) => box === name);
    const kind = advice && advice === moves[0] ? "box top-choice" : "box";
    // Read aloud, the two bare numbers would not say which is which.
    const worth = advice ? `, ${cost(advice)}` : "";
    const label = `${title}: ${counted(legal.get(name) ?? 0, "point")}${worth}`;
    const attributes = {
      type: "button",
      class: kind,
      "aria-label": label,
      onclick: () => play(`score ${name}`),
    };
    const inside = parts(title, legal.get(name), advice && cost(advice));
    return element("li", {}, element("button", attributes, inside));
  }

  const upper = rules.boxes.filter((box) => box.face).map(line);
  const lower = rules.boxes.filter((box) => !box.face).map(line);
  if (rules.bonus) {
    const progress = `${card.upper_total} of ${rules.bonus_threshold}`;
    upper.push(element("li", { class: "box sum" }, parts("Bonus", card.upper_bonus, progress)));
  }
  if (rules.yahtzee_bonus) {
    lower.push(element("li", { class: "box sum" }, parts("Yahtzee bonus", card.yahtzee_bonus)));
  }
  return [
    ...[upper, lower].map((lines) => lines.length > 0 && element("ul", {}, lines)),
    element("p", { class: "box total" }, parts("Total", card.total)),
  ];
}

/**
 * @param {string} title
 * @param {number | undefined} points
 * @param {string} [note]
 */
function parts(title, points, note) {
  return [
    element("span", {}, title, " ", note && element("small", {}, note)),
    " ",
    element("b", {}, points),
  ];
}

/** @param {import("../index.js").Rules} rules */
export function rulesInWords({ in_words, boxes }) {
  const lines = boxes.map((box) => {
    return element("li", {}, element("b", {}, `${capital(spaced(box.name))}: `), box.in_words);
  });
  return [
    element("summary", {}, "The rules of this card"),
    element("p", {}, in_words.join(" ")),
    element("ul", {}, lines),
  ];
}
