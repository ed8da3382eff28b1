// The page's state is its address, and every control only changes that.

import { readAddress, writeAddress } from "../../../../site/js/address.js";
import { element } from "../../../../site/js/dom.js";

/** @typedef {Record<string, string | undefined>} State */

/** What only the solver can take into account. Each is a flag of the question. */
export const CONDITIONS = ["entries", "on_lead", "west_has", "east_has"];

/** @returns {State} */
export const stateNow = () => Object.fromEntries([...readAddress()].filter(([, value]) => value));

/**
 * Go to a new address. Any change but to the split table starts the play again.
 * @param {State} changes
 */
export function go(changes) {
  writeAddress(
    { ...stateNow(), ...("split" in changes ? {} : { play: "" }), ...changes },
    { push: true },
  );
  dispatchEvent(new Event("popstate"));
}

/** @param {string} holding */
export const goToHolding = (holding, suit = "") =>
  go({ holding, suit, tricks: "", west_has: "", east_has: "", split: "", play: "" });

/**
 * Its id lets it keep the focus when the page is drawn again.
 * @param {string} id
 * @param {() => void} onclick
 * @param {Parameters<typeof element>[1]} attributes
 * @param {import("../../../../site/js/dom.js").Children[]} children
 */
export const button = (id, onclick, attributes, ...children) =>
  element("button", { id, type: "button", onclick, ...attributes }, ...children);
