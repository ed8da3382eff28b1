// The games that this browser keeps: one for each ruleset, so that trying another loses nothing.

import { SITE } from "../../../../site/js/api.js";

/**
 * @typedef {object} Kept
 * @property {string} game Its record.
 * @property {string} target
 * @property {string} before The record of the game that it replaced, which Undo brings back.
 */

// Several sites may share a host.
const KEY = `oddsbook ${SITE.pathname} yatzy`;

/** @type {Map<string, string>} Where a browser refuses storage, the address still has the game. */
const unstored = new Map();

/** @param {string} key */
function read(key) {
  try {
    return unstored.get(key) ?? localStorage.getItem(key);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} text
 */
function write(key, text) {
  try {
    localStorage.setItem(key, text);
    unstored.delete(key);
  } catch {
    unstored.set(key, text);
  }
}

export const lastRules = () => read(KEY);

/**
 * @param {string} rules
 * @returns {Kept}
 */
export function keptGame(rules) {
  const kept = new URLSearchParams(read(`${KEY} ${rules}`) ?? "");
  const [game, target, before] = ["game", "target", "before"].map((key) => kept.get(key) ?? "");
  return { game, target, before };
}

/**
 * @param {string} rules
 * @param {Partial<Kept>} changes
 */
export function keepGame(rules, changes) {
  write(KEY, rules);
  write(`${KEY} ${rules}`, String(new URLSearchParams({ ...keptGame(rules), ...changes })));
}
