// The matches that were played in this browser. Each is kept as its game: the keys of its address.
//
// Only a move of the player shortens one. Any other way to a kept match, such as Back, a reload or
// a bookmark, leads to the match as it stands.

import { ROOT, screenOf, withKeys } from "./addresses.js";
import { find, notify } from "./page.js";
import { store, stored } from "./storage.js";

/**
 * @typedef {object} Match
 * @property {string} title
 * @property {string} score
 * @property {string} query
 * @property {number} deals
 * @property {boolean} isOver
 * @property {number} time
 * @property {string[]} [undone] The actions as they were before each that was taken back.
 */

const IDENTITY = ["set", "seed", "leader", "start", "ties", "copy"];
const MOST_UNDONE = 30;
let hasAskedToLast = false;

/** @returns {Match[]} The latest first. */
const matches = () => stored("", []);

/** @param {string} query */
function identityOf(query) {
  const keys = new URLSearchParams(query);
  return JSON.stringify([keys.get("variant") ?? "manille", ...IDENTITY.map((name) => keys.getAll(name).sort())]);
}

/** Each ends in a comma, so that text can be compared. @param {string} query */
function actionsOf(query) {
  return `${new URLSearchParams(query).get("actions") ?? ""},`.replace(/^,/, "");
}

/** @param {string} query */
function keptAs(query) {
  return matches().find((match) => identityOf(match.query) === identityOf(query));
}

/** @param {URL} url */
const isOfAMatch = (url) => screenOf(url) === "practise" && url.searchParams.has("seed");

/** @returns {Match | undefined} */
function shownMatch() {
  const text = find("[data-match]")?.dataset.match;
  return text && JSON.parse(text);
}

/** Whether a link stays in the match on show. @param {URL} url */
export function staysInMatch(url) {
  const shown = shownMatch();
  return Boolean(shown && isOfAMatch(url) && identityOf(url.search) === identityOf(shown.query));
}

/** Whether no other tab has moved on in the match on show. */
export function isUpToDate() {
  const query = shownMatch()?.query ?? "";
  return (keptAs(query)?.query ?? query) === query;
}

/** Where an address leads that is no move of the player. @param {URL} url */
export function asItStands(url) {
  const kept = isOfAMatch(url) ? keptAs(url.search) : undefined;
  if (!kept) return url;
  const [asked, played] = [actionsOf(url.search), actionsOf(kept.query)];
  const seen = new URLSearchParams(kept.query).get("seen");
  if (asked === played && url.searchParams.get("seen") === seen) return url;
  const past = [played, ...(url.searchParams.has("opened") ? [] : (kept.undone ?? []))];
  if (past.some((actions) => actions.startsWith(asked))) return new URL(`practise${kept.query}`, ROOT);
  if (asked.startsWith(played)) return url;
  // It was played on in another way elsewhere, and neither way may be lost.
  const copy = new URL(url);
  copy.searchParams.set("copy", String(Date.now()));
  return copy;
}

/** @param {Match} shown */
function keep(shown) {
  const before = keptAs(shown.query);
  const undone = before?.undone ?? [];
  if (before && !actionsOf(shown.query).startsWith(actionsOf(before.query))) undone.unshift(actionsOf(before.query));
  const others = matches().filter((match) => identityOf(match.query) !== identityOf(shown.query));
  const match = { ...shown, time: Date.now(), undone: shown.isOver ? undone.slice(0, 1) : undone.slice(0, MOST_UNDONE) };
  if (!store("", [match, ...others])) notify(find("[data-match]")?.dataset.unkept);
  if (!hasAskedToLast) navigator.storage?.persist?.().catch(console.warn);
  hasAskedToLast = true;
}

/** In the language of the present page. @param {string} path @param {Match} match */
function addressOf(path, match) {
  const language = [...new URLSearchParams(location.search)].filter(([name]) => name === "language");
  return withKeys(new URL(path + match.query, location.href), language).href;
}

/** @param {HTMLTemplateElement} template @param {Match} match */
function itemFor(template, match) {
  const item = /** @type {HTMLElement} */ (template.content.firstElementChild?.cloneNode(true));
  /** @type {Record<string, unknown>} */
  const facts = { ...match, more: !match.isOver, date: new Date(match.time).toLocaleDateString(document.documentElement.lang) };
  for (const part of /** @type {NodeListOf<HTMLElement>} */ (item.querySelectorAll("*"))) {
    const { text, path, needs, sure } = part.dataset;
    if (text) part.textContent = String(facts[text]);
    if (path) part.setAttribute("href", addressOf(path, match));
    if (needs && !facts[needs]) part.remove();
    if (sure) part.onclick = () => forget(part, item, match);
  }
  return item;
}

/** The first click only asks. @param {HTMLElement} button @param {HTMLElement} item @param {Match} match */
function forget(button, item, match) {
  if (button.textContent !== button.dataset.sure) {
    button.textContent = button.dataset.sure ?? "";
    return;
  }
  store("", matches().filter(({ query }) => identityOf(query) !== identityOf(match.query)));
  item.remove();
}

/** Keeps the match that a page shows, and fills in the ways back to the kept ones. */
export function keepMatches() {
  const shown = shownMatch();
  if (shown) keep(shown);
  const [latest] = matches();
  const resume = document.querySelector("[data-resume]");
  if (resume instanceof HTMLAnchorElement && latest && !latest.isOver) resume.href = addressOf(resume.pathname, latest);
  const template = document.getElementById("kept-match");
  if (template instanceof HTMLTemplateElement) {
    document.getElementById("kept")?.replaceChildren(...matches().map((match) => itemFor(template, match)));
  }
}
