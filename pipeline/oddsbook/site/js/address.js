// A page's state, kept in its address after the ?, so that every answer can be shared.

/** @typedef {string | number | boolean | null | undefined} Value */
/** @typedef {Record<string, Value | Value[]>} State */

/** The state in the address now. */
export function readAddress() {
  return new URLSearchParams(location.search);
}

/**
 * Put this state in the address, in place of what was there.
 * @param {State} state
 * @param {{ push?: boolean }} [options] with `push`, Back returns to the state before
 */
export function writeAddress(state, { push = false } = {}) {
  const query = toQuery(state);
  if (query === location.search) return;
  history[push ? "pushState" : "replaceState"](null, "", location.pathname + query);
}

/**
 * Call `show` with the state now, and again after each Back or Forward.
 * @param {(state: URLSearchParams) => unknown} show
 */
export function onAddress(show) {
  addEventListener("popstate", () => show(readAddress()));
  show(readAddress());
}

/**
 * `?a=1&b=2`, or nothing. A list repeats its key; what is empty, null or false is left out.
 * @param {State} state
 */
export function toQuery(state) {
  const query = new URLSearchParams();
  for (const [key, values] of Object.entries(state)) {
    for (const value of [values].flat()) {
      if (value != null && value !== "" && value !== false) query.append(key, String(value));
    }
  }
  // These need no escape in a query, and people read addresses.
  const text = String(query).replace(/%2F|%2C|%3A/g, decodeURIComponent);
  return text && `?${text}`;
}
