// The lines that were tried in a deal. They go along with each link, and this browser keeps them,
// so that Back, or a visit to another screen, loses none.

import { withKeys } from "./addresses.js";
import { find } from "./page.js";
import { store, stored } from "./storage.js";

/** @typedef {{ id: string, game: string, lines: string[] }} Tree */

const MOST_DEALS = 200;
const MOST_LINES = 200; // as in lines.py

/** @returns {Tree | undefined} */
function shownTree() {
  const text = find("[data-lines]")?.dataset.lines;
  return text && JSON.parse(text);
}

/** @param {URL} url @param {string[]} lines */
const withLines = (url, lines) => withKeys(url, lines.map((line) => ["lines", line]));

/** @param {URL} url @param {Element} link */
export function withShownLines(url, link) {
  return link.closest("[data-lines]") ? withLines(url, shownTree()?.lines ?? []) : url;
}

/**
 * Keeps the lines of the page. If it lacks some that were kept, this gives the address with them.
 *
 * @param {URL} url Of the page.
 * @param {boolean} isFinal The player has just deleted one, or the lines were already added.
 */
export function keepLines(url, isFinal) {
  const shown = shownTree();
  if (!shown) return undefined;
  const trees = stored("lines", /** @type {Tree[]} */ ([]));
  const isShown = (/** @type {string} */ line) => [shown.game, ...shown.lines].some((other) => other.startsWith(line));
  const missing = trees.find(({ id }) => id === shown.id)?.lines.filter((line) => !isShown(line)) ?? [];
  const room = MOST_LINES - shown.lines.length;
  if (missing.length && room > 0 && !isFinal) return withLines(url, missing.slice(0, room));
  const others = trees.filter(({ id }) => id !== shown.id);
  store("lines", (shown.lines.length ? [shown, ...others] : others).slice(0, MOST_DEALS));
  return undefined;
}
