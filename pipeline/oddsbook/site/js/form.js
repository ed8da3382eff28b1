// The form that asks any game's question, as form.py describes it. The page's address holds the
// same query as the server is sent.

import { onAddress, toQuery, writeAddress } from "./address.js";
import { hasServer, tell } from "./api.js";
import { byId, element, embedded, fill } from "./dom.js";
import { told } from "./told.js";

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {string} help
 * @property {boolean} isSwitch
 * @property {string} value what it starts as
 * @property {string} usual what the server takes it to be, if it is not sent
 * @property {boolean} [needed]
 * @property {string} [blank] what is sent for a rule that has been rubbed out
 */
/** @typedef {{ name: string, title: string, anchor: string, flags: Field[], rules: Field[] }} Entry */
/** @typedef {(field: Field) => string} Values */

/** @type {{ game: string, chooser: { name: string, label: string } | null, entries: Entry[] }} */
const { game, chooser, entries } = embedded("ask-description");
const [section, error, answer] = [byId("ask"), byId("ask-error"), byId("ask-answer")];
const ids = [...document.querySelectorAll("[id]")].map((each) => each.id);
entries.sort((one, other) => ids.indexOf(one.anchor) - ids.indexOf(other.anchor));
const select = element(
  "select",
  {},
  entries.map((each) => element("option", { value: each.name }, each.title)),
);
const LONG_VALUE = 12;
const MOST_BLANKS = 3;

/** @type {Map<Field, HTMLInputElement>} */
const inputs = new Map();
let entry = entries[0];
let asking = new AbortController();

/** @type {Values} */
const atStart = (field) => field.value;

/** @type {Values} */
function asTyped(field) {
  const input = /** @type {HTMLInputElement} */ (inputs.get(field));
  return field.isSwitch ? String(input.checked) : input.value.trim();
}

/**
 * @param {Entry} asked
 * @param {Values} valueOf
 */
function question(asked, valueOf) {
  const differs = (/** @type {Field} */ field) => valueOf(field) !== field.usual;
  return {
    ...(chooser && { [chooser.name]: asked.name }),
    ...Object.fromEntries(asked.flags.filter(differs).map((flag) => [flag.name, valueOf(flag)])),
    set: asked.rules.filter(differs).map((rule) => `${rule.name}=${valueOf(rule) || rule.blank}`),
  };
}

/**
 * @param {Field} field
 * @param {string} value
 * @param {string} group
 */
function control(field, value, group) {
  const help = field.help && element("small", { id: `help-${group}-${field.name}` }, field.help);
  const input = element("input", {
    ...(field.isSwitch
      ? { type: "checkbox", checked: /^(true|1)$/i.test(value) }
      : { value, autocomplete: "off", autocapitalize: "off", spellcheck: "false" }),
    required: field.needed && !field.isSwitch,
    "aria-describedby": help ? help.id : null,
  });
  inputs.set(field, input);
  const label = field.isSwitch
    ? element("label", { class: "check" }, input, field.label)
    : element("label", { class: "field" }, field.label, input);
  const isWide = field.isSwitch || field.value.length > LONG_VALUE;
  return element("div", { class: isWide && "whole" }, label, help);
}

/**
 * @param {Entry} chosen
 * @param {Values} valueOf
 */
function draw(chosen, valueOf) {
  entry = chosen;
  select.value = entry.name;
  inputs.clear();
  // A long list of flags that nobody needs would push the answer out of sight.
  const blanks = entry.flags.filter((flag) => !flag.needed && !flag.value);
  const folded = blanks.length > MOST_BLANKS ? blanks : [];
  const flags = entry.flags.filter((flag) => !folded.includes(flag));
  for (const [group, fields] of Object.entries({ flags, folded, rules: entry.rules })) {
    const controls = fields.map((field) => control(field, valueOf(field), group));
    fill(byId(`ask-${group}`), controls).hidden = !fields.length;
  }
  const more = byId("ask-more", HTMLDetailsElement);
  more.hidden = !folded.length;
  more.open = folded.some(valueOf);
  byId("ask-numbers").hidden = !entry.rules.length;
}

/** @param {string} message */
function clear(message) {
  asking.abort();
  fill(error, message);
  fill(answer).ariaBusy = "false";
}

async function work() {
  for (const rule of entry.rules) {
    inputs.get(rule)?.classList.toggle("changed", asTyped(rule) !== rule.usual);
  }
  if (entry.flags.some((flag) => flag.needed && !asTyped(flag))) return clear("");
  asking.abort();
  const { signal } = (asking = new AbortController());
  const asked = question(entry, asTyped);
  answer.ariaBusy = "true";
  try {
    const { text, warnings } = await tell(game, asked, { signal });
    // The question may make no sense under the old numbers. It then has nothing to compare with.
    const before = asked.set.length
      ? await tell(game, { ...asked, set: [] }, { signal }).catch(() => null)
      : null;
    if (signal.aborted) return;
    clear("");
    const doubts = warnings.map((warning) => element("p", { class: "note" }, warning));
    fill(answer, told(text, before?.text), doubts);
  } catch (refusal) {
    if (!signal.aborted) clear(/** @type {Error} */ (refusal).message);
  }
}

/** Ask what the user has typed. It is then worth an address, and a place on paper. */
function askTyped() {
  writeAddress(question(entry, asTyped));
  section.classList.remove("screen-only");
  return work();
}

/** @param {URLSearchParams} query */
function showAddress(query) {
  const name = chooser && query.get(chooser.name);
  const isAsked = Boolean(name) || query.has("set") || entry.flags.some((f) => query.has(f.name));
  const linked = (/** @type {Entry} */ each) =>
    name ? each.name === name : `#${each.anchor}` === location.hash;
  const chosen = entries.find(linked) ?? entries[0];
  const changes = new Map(query.getAll("set").map((pair) => cut(pair)));
  /** @type {Values} */
  const inAddress = (field) =>
    (chosen.rules.includes(field) ? changes.get(field.name) : query.get(field.name)) ?? field.usual;
  draw(chosen, isAsked ? inAddress : atStart);
  section.classList.toggle("screen-only", !isAsked);
  const stray = [...changes.keys()].find((key) => !chosen.rules.some((rule) => rule.name === key));
  if (name && chosen.name !== name) clear(`This site has no ${name}. Choose another.`);
  else if (stray) clear(`The address changes ${stray}, which this form does not have.`);
  else work();
}

/**
 * @param {string} pair
 * @returns {[string, string]}
 */
function cut(pair) {
  const [key, ...value] = pair.split("=");
  return [key, value.join("=")];
}

/** Each entry above gets a link to the form, filled in with its numbers. */
function linkEntries() {
  for (const each of entries) {
    const href = `${toQuery(question(each, atStart))}#ask`;
    const link = element("a", { href, class: "try screen-only" }, "Ask, or change the numbers");
    document.getElementById(each.anchor)?.closest(".entry")?.append(link);
  }
}

if (await hasServer()) {
  const form = byId("ask-form");
  if (chooser && entries.length > 1) {
    fill(byId("ask-chooser"), element("label", { class: "field" }, chooser.label, select));
    linkEntries();
  }
  form.addEventListener("change", ({ target }) => {
    if (target === select) draw(entries[select.selectedIndex], atStart);
    askTyped();
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await askTyped();
    (error.textContent ? error : answer.firstElementChild)?.scrollIntoView({ block: "nearest" });
  });
  byId("ask-again").addEventListener("click", () => {
    draw(entry, atStart);
    askTyped();
  });
  onAddress(showAddress);
}
// The links have moved what the address points at, and an answer's address points at the form.
const isAnswer = location.search && !location.hash;
(isAnswer ? section : document.querySelector(":target"))?.scrollIntoView();
