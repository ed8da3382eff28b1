// Time the JavaScript library's hints, in whole games under each ruleset of a built site.

import { cpus } from "node:os";
import {
  listRulesets,
  MissingTableError,
  openYatzy,
} from "../pipeline/oddsbook/games/yatzy/js/index.js";

const GAMES = 20;
const folder = `${process.argv[2] ?? "data/site"}/data/yatzy`;

let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;

async function timed(call) {
  const start = performance.now();
  return [await call(), performance.now() - start];
}

async function measure(name) {
  const yatzy = await openYatzy(folder, name);
  const [, loading] = await timed(() => yatzy.prepare());
  const times = [];
  for (let game = 0; game < GAMES; game++) {
    for (let card = yatzy.card(); !card.is_finished;) {
      await yatzy.prepare(card);
      card = card.roll(random);
      const [move, time] = await timed(() => yatzy.choose(card));
      times.push(time);
      card = card.play(move);
    }
  }
  const [first] = times;
  times.sort((a, b) => a - b);
  const [median, slowest] = [times[times.length >> 1], times.at(-1)];
  return (
    `loading ${loading.toFixed(0)} ms; of ${times.length} hints the first ${first.toFixed(1)} ms, ` +
    `the median ${median.toFixed(2)} ms, the slowest ${slowest.toFixed(1)} ms`
  );
}

console.log(`hardware: ${cpus()[0].model}; software: Node ${process.version}`);
for (const name of await listRulesets(folder)) {
  const figures = await measure(name).catch((error) => {
    if (error instanceof MissingTableError) return error.message;
    throw error;
  });
  console.log(`${name}: ${figures}`);
}
