// The list of all that this browser keeps, and the one file that carries it elsewhere.

import { ROOT, withKeys } from "./addresses.js";
import { clickEnded } from "./clicks.js";
import { add, all, forget, freshId, rename } from "./documents.js";
import { download, notify } from "./page.js";

/** @typedef {import("./documents.js").Kept} Kept */

const FORMAT = { format: "manille-games", format_version: 1 };
const SAVED = ["kind", "name", "title", "summary", "time", "is_open", "has_review", "content"];

/** Where *Play* leads: to the latest match, if it can go on. @param {URL} otherwise */
export async function resumed(otherwise) {
  const latest = (await all().catch(() => [])).find(({ kind }) => kind === "match");
  return latest?.is_open ? withKeys(new URL("practise", ROOT), [["doc", latest.id]]) : otherwise;
}

/** @param {HTMLTemplateElement} template @param {Kept} kept */
function itemFor(template, kept) {
  const item = /** @type {HTMLElement} */ (template.content.firstElementChild?.cloneNode(true));
  /** @type {Record<string, unknown>} */
  const facts = { ...kept, [kept.kind]: true, date: new Date(kept.time).toLocaleDateString(template.ownerDocument.documentElement.lang) };
  for (const part of /** @type {NodeListOf<HTMLElement>} */ (item.querySelectorAll("*"))) {
    const { text, needs, sure } = part.dataset;
    if (text) part.textContent = String(facts[text]);
    if (part instanceof HTMLAnchorElement) part.href = withKeys(new URL(part.getAttribute("href") ?? "", ROOT), [["doc", kept.id]]).href;
    if (part instanceof HTMLInputElement) Object.assign(part, { value: kept.name, placeholder: kept.title, oninput: () => rename(kept.id, part.value.trim()) });
    if (needs && !facts[needs]) part.remove();
    // The first click only asks, and a double one is no answer.
    if (sure) part.onclick = ({ detail }) => (part.textContent === sure && detail < 2 ? forget(kept.id).then(() => listGames()) : (part.textContent = sure));
  }
  return item;
}

/** @param {ParentNode} page Nothing happens unless it has the list. */
export async function listGames(page = document) {
  const template = page.querySelector("#kept-game");
  if (!(template instanceof HTMLTemplateElement)) return;
  const games = await all();
  await clickEnded();
  page.querySelector("#kept")?.replaceChildren(...games.map((kept) => itemFor(template, kept)));
}

/** An opened file stays here: it may hold more than its owner thinks. */
export async function saveGames() {
  const games = (await all()).filter(({ kind }) => kind !== "file");
  const text = JSON.stringify({ ...FORMAT, games }, [...Object.keys(FORMAT), "games", ...SAVED], 1);
  download(new Blob([text]), "my-games.json");
}

/** @param {Record<string, any>} game */
function isWhole({ kind, name, title, summary, time, content }) {
  const areTexts = [name, title, summary, content].every((each) => typeof each === "string");
  return ["match", "study", "evening"].includes(kind) && areTexts && Number.isFinite(time);
}

/**
 * Adds the games of such a file to those that are here.
 *
 * @param {Blob} file @returns {Promise<"added" | "refused" | "other">}
 */
export async function openGames(file) {
  if (!(await file.slice(0, 100).text()).includes(`"${FORMAT.format}"`)) return "other";
  const saved = await new Response(file).json().catch(() => ({}));
  if (saved.format_version !== FORMAT.format_version || !Array.isArray(saved.games) || !saved.games.every((/** @type {object} */ game) => isWhole(game ?? {}))) {
    notify("damaged");
    return "refused";
  }
  for (const game of saved.games) await add({ ...game, id: freshId() });
  return "added";
}
