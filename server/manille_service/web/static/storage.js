// What this browser keeps for the board. A browser may refuse to keep anything.

import { ROOT } from "./addresses.js";

/** A host may have several boards. @param {string} name */
const keyOf = (name) => `manille ${ROOT.pathname}${name && ` ${name}`}`;

/** @template T @param {string} name @param {T} otherwise @returns {T} */
export function stored(name, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(keyOf(name)) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** @param {string} name @param {unknown} value @returns {boolean} Whether it was kept. */
export function store(name, value) {
  try {
    localStorage.setItem(keyOf(name), JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
