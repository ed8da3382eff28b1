// The controls that make the question: the holding, and the options.

import { byId, element, fill } from "../../../../site/js/dom.js";
import { FULL_HAND, RANKS, VOID, cardsOf, handOf, missingFrom } from "../cards.js";
import { capital, lettersOf, readVacant } from "../notation.js";
import { named } from "./source.js";
import { CONDITIONS, button, go, goToHolding, stateNow } from "./state.js";
import { cardFace, cardName } from "./words.js";

/**
 * @typedef {import("../index.js").Holding} Holding
 * @typedef {import("./state.js").State} State
 */

const OPTIONS = ["vacant", "mixed", ...CONDITIONS];
const NO_LIMIT = "-";

/** @param {string} id */
const select = (id) => byId(id, HTMLSelectElement);

export function listen() {
  byId("typing").onsubmit = (event) => {
    event.preventDefault();
    goToHolding(byId("holding", HTMLInputElement).value.trim());
  };
  byId("clear").onclick = () => goToHolding("");
  for (const link of document.querySelectorAll("#examples a")) {
    link.addEventListener("click", (event) => {
      if (event instanceof MouseEvent && (event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      goToHolding(inLanguage(link.textContent ?? "", select("honours").value));
      byId("bridge").scrollIntoView();
    });
  }
  select("honours").onchange = () => go({ honours: select("honours").value.replace("en", "") });
  /** @type {(key: string, ids: string[], usual?: string) => void} */
  const setsKey = (key, ids, usual = "") => {
    for (const id of ids) {
      document.getElementById(id)?.addEventListener("change", () => {
        const value = ids.map((each) => select(each).value).join(",");
        go({ [key]: value === usual ? "" : value });
      });
    }
  };
  setsKey("vacant", ["vacant"], `${FULL_HAND},${FULL_HAND}`);
  setsKey("vacant", ["west_vacant", "east_vacant"], `${FULL_HAND},${FULL_HAND}`);
  setsKey("entries", ["north_entries", "south_entries"], `${NO_LIMIT},${NO_LIMIT}`);
  setsKey("on_lead", ["on_lead"]);
  byId("mixed").onchange = () => go({ mixed: stateNow().mixed ? "" : "1" });
  byId("forget").onclick = () => go(Object.fromEntries(OPTIONS.map((key) => [key, ""])));
}

/**
 * It throws if the address cannot be read, but only once the controls can mend that.
 * @param {State} state
 */
export function showOptions(state) {
  const set = OPTIONS.filter((key) => state[key]).length;
  fill(byId("known"), "Options", set > 0 && ` (${set} set)`);
  byId("forget").hidden = !set;
  byId("holding", HTMLInputElement).value = state.holding ?? "";
  byId("mixed", HTMLInputElement).checked = Boolean(state.mixed);
  select("honours").value = state.honours?.toLowerCase() ?? "en";
  select("on_lead").value = state.on_lead?.[0].toUpperCase() ?? "";
  const [north = NO_LIMIT, south = NO_LIMIT] = state.entries?.split(",") ?? [];
  [select("north_entries").value, select("south_entries").value] = [north, south];
  const vacant = readVacant(state.vacant);
  [select("west_vacant").value, select("east_vacant").value] = vacant.map(String);
  if (document.getElementById("vacant")) select("vacant").value = String(vacant);
}

/**
 * A key for each card in each hand, and for each missing card in each defender's.
 * @param {Holding & {suit?: string}} holding
 * @param {(Holding & {suit: string})[]} suits
 * @param {State} state
 * @param {number} cards
 */
export function showHands(holding, suits, state, cards) {
  const honours = select("honours").value || "en";
  const ours = keys([...RANKS.slice(0, cards)], ["north", "south"], holding, (hands) => {
    const text = `${hands.north}/${hands.south}`;
    goToHolding(text === `${VOID}/${VOID}` ? "" : inLanguage(text, honours));
  });
  const known = { west: named(state.west_has), east: named(state.east_has) };
  const theirs = keys(missingFrom(holding, cards), ["west", "east"], known, ({ west, east }) =>
    go({ west_has: west.replace(VOID, ""), east_has: east.replace(VOID, "") }),
  );
  fill(byId("hands"), ours);
  fill(byId("placed"), element("fieldset", {}, element("legend", {}, "Known cards"), theirs));
  byId("placed").hidden = !state.holding;
  byId("suits").hidden = !suits.length;
  fill(
    byId("suits"),
    suits.map(({ suit }) => {
      const attributes = { class: "chip", "aria-pressed": suit === holding.suit };
      return button(suit, () => goToHolding(state.holding ?? "", suit), attributes, capital(suit));
    }),
  );
}

/**
 * A tap gives the card to that hand, from the other if need be. A second tap takes it back.
 * @template {string} Hand
 * @param {string[]} cards
 * @param {[Hand, Hand]} seats
 * @param {Record<Hand, string>} hands
 * @param {(hands: Record<Hand, string>) => void} deal
 */
function keys(cards, seats, hands, deal) {
  const honours = select("honours").value || "en";
  return [seats, [seats[1], seats[0]]].map(([seat, other]) => {
    const row = cards.map((card) => {
      const held = hands[seat].includes(card);
      const tap = () =>
        deal({
          ...hands,
          [seat]: handOf(cardsOf(held ? hands[seat].replace(card, "") : hands[seat] + card)),
          [other]: handOf(cardsOf(hands[other].replace(card, ""))),
        });
      const attributes = {
        "aria-pressed": held,
        "aria-label": `${capital(seat)}'s ${cardName(card)}`,
        class: hands[other].includes(card) ? "taken" : null,
      };
      return button(`${seat}-${card}`, tap, attributes, inLanguage(cardFace(card), honours));
    });
    const attributes = { class: "keys", role: "group", "aria-label": capital(seat) };
    return element("div", attributes, element("span", {}, capital(seat)), row);
  });
}

/** @type {(text: string, honours: string) => string} */
const inLanguage = (text, honours) =>
  text.replace(
    /[AKQJ]/gi,
    (card) => lettersOf(honours || "en")[RANKS.indexOf(card.toUpperCase())][0],
  );
