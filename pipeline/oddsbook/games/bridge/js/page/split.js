// The split table. It follows the holding until it is given figures of its own.

import { byId, element, fill, percent, table } from "../../../../site/js/dom.js";
import { InputError, splits } from "../index.js";
import { go } from "./state.js";

const CONTROLS = ["missing", "west", "east"].map((id) => byId(`split_${id}`, HTMLSelectElement));

export function listenToSplit() {
  for (const control of CONTROLS) {
    control.onchange = () => go({ split: CONTROLS.map((each) => each.value).join(",") });
  }
}

/** @param {string} asked The missing cards, and West's and East's vacant places: `5,7,13`. */
export function showSplit(asked) {
  const figures = asked.split(",").map(Number);
  CONTROLS.forEach((control, at) => (control.value = String(figures[at])));
  const [missing, west, east] = figures;
  try {
    const rows = splits(missing, [west, east])
      .filter((at) => at.ways)
      .reverse()
      .map((at) => [
        `${at.west_cards}–${missing - at.west_cards}`,
        ...[at.probability, at.either_way, at.layout_probability].map((each) => percent(each, 2)),
      ]);
    const caption = `${missing} missing, with ${west} and ${east} vacant places`;
    fill(byId("split"), table(["West–East", "Chance", "Either way", "Each layout"], rows, caption));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    fill(byId("split"), element("p", { class: "error" }, error.message));
  }
}
