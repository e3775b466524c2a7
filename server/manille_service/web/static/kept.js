// The matches that were played in this browser. Each is kept as the keys of its address.

/** @typedef {{ id: string, title: string, score: string, query: string, deals: number, isOver: boolean, time: number }} Match */

const MOST_MATCHES = 200;
// A host may have several boards.
const key = () => `manille ${/** @type {HTMLAnchorElement} */ (document.querySelector("a.home")).pathname}`;

/** @returns {Match[]} The latest first. A browser may refuse to store anything. */
function read() {
  try {
    return JSON.parse(localStorage.getItem(key()) ?? "[]");
  } catch {
    return [];
  }
}

/** @param {Match[]} matches */
function write(matches) {
  try {
    localStorage.setItem(key(), JSON.stringify(matches.slice(0, MOST_MATCHES)));
  } catch (error) {
    console.warn(error);
  }
}

/** With the language and the names of the present page. @param {string} path @param {Match} match */
function addressOf(path, match) {
  const kept = [...new URLSearchParams(location.search)].filter(([name]) => ["language", "names"].includes(name));
  return path + match.query + (kept.length ? `&${new URLSearchParams(kept)}` : "");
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
  write(read().filter(({ id }) => id !== match.id));
  item.remove();
}

/** Keeps the match that a page shows, and fills in the ways back to the kept ones. */
export function keepMatches() {
  const shown = document.querySelector("[data-kept]")?.getAttribute("data-kept");
  if (shown) {
    const match = { ...JSON.parse(shown), time: Date.now() };
    write([match, ...read().filter(({ id }) => id !== match.id)]);
    // The address so far lacks the computer's last cards.
    history.replaceState(null, "", addressOf(location.pathname, match) + (location.search.includes("hint=") ? "&hint=true" : ""));
  }
  const [latest] = read();
  const resume = document.querySelector("[data-resume]");
  if (resume instanceof HTMLAnchorElement && latest && !latest.isOver) resume.href = addressOf(resume.pathname, latest);
  const template = document.getElementById("kept-match");
  if (template instanceof HTMLTemplateElement) {
    document.getElementById("kept")?.replaceChildren(...read().map((match) => itemFor(template, match)));
  }
}
