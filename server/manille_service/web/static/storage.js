// The little that this browser keeps beside its documents. A browser may refuse to keep anything.

import { ROOT } from "./addresses.js";

/** A host may have several boards. */
export const KEY = `manille ${ROOT.pathname}`;

/** @param {string} name */
const keyOf = (name) => KEY + (name && ` ${name}`);

/** @template T @param {string} name @param {T} otherwise @returns {T} */
export function stored(name, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(keyOf(name)) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** @param {string} name @param {unknown} value */
export function store(name, value) {
  try {
    localStorage.setItem(keyOf(name), JSON.stringify(value));
  } catch (error) {
    console.warn(error);
  }
}

/** @param {string} name */
export const unstore = (name) => localStorage.removeItem(keyOf(name));
