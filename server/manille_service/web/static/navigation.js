// Follows links without a reload, adds the keys, and fetches what a page is still waiting for.
// Every page and every address is made in Python: nothing here knows the game.

import { folded, screenOf, unfolded, withKeys } from "./addresses.js";
import { addressOfForm, fitTrumps } from "./forms.js";
import { asItStands, isUpToDate, keepMatches, staysInMatch } from "./kept.js";
import { keepLines, withShownLines } from "./lines.js";
import { draw, find, followMoves, notify, raises, reveal } from "./page.js";
import { store, stored } from "./storage.js";

/**
 * Where pages come from: a server, or a worker on this device. It follows no redirection.
 *
 * @typedef {(url: URL, options: { signal: AbortSignal, file?: Blob, isStream?: boolean }) => Promise<Response>} Source
 */

/**
 * @typedef {object} Way
 * @property {boolean} [isNew] It is a new step in the history.
 * @property {boolean} [isMove] It is the player's move in the match on show.
 * @property {boolean} [hasLines] The kept lines have been added.
 * @property {Blob} [file] To be opened.
 */

/** @type {Source} */
let request;

/** Leaving a page aborts its requests, which stops their search. */
let visit = new AbortController();
let isLoading = false;
let isTouched = false;
/** @type {string[]} Selectors of what was chosen while the next page was on its way. */
const held = [];

const here = () => unfolded(location.href);

/** @param {unknown} error */
function report(error) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  notify(find("#page")?.dataset.stopped);
  find("#pending")?.remove();
  find(".chosen")?.classList.remove("chosen");
  isLoading = false;
  held.length = 0;
}

/** In the language that was last chosen, unless it names one. @param {URL} url */
function inLanguage(url) {
  const language = stored("language", "");
  return language && !url.searchParams.has("language") ? withKeys(url, [["language", language]]) : url;
}

/**
 * Takes in a page that has just been drawn. It may have an address of its own, which says more.
 *
 * @param {URL} asked @param {Way} way
 * @returns {boolean} Whether it stays. If not, a fuller one is on its way.
 */
function settle(asked, { hasLines = false }) {
  const url = unfolded(find("#page")?.dataset.address ?? asked);
  if (folded(url) !== location.href) history.replaceState(history.state, "", folded(url));
  keepMatches();
  fitTrumps();
  followMoves();
  const fuller = keepLines(url, hasLines || asked.searchParams.has("drop"));
  if (fuller) go(fuller, { hasLines: true }).catch(report);
  return !fuller;
}

/** @param {AbortSignal} signal */
async function finish(signal) {
  if (!find("#pending")) return;
  const start = performance.now();
  const { body } = await request(here(), { signal, isStream: true });
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop() ?? "";
    for (const { page, progress } of lines.map((line) => JSON.parse(line))) {
      signal.throwIfAborted();
      if (page) return drawWhole(page);
      const seconds = Math.round((performance.now() - start) / 1000);
      find("#pending span")?.replaceChildren(`${seconds} s ${progress && "·"} ${progress}`);
    }
  }
  throw new Error("the stream broke off");
}

/** What has only now come is brought into view. @param {string} html */
function drawWhole(html) {
  const hadAnswer = find("[data-reveal]");
  draw(html);
  reveal(!hadAnswer);
  settle(here(), {});
}

/** @param {URL} address @param {Way} way @returns {Promise<void>} */
async function go(address, way) {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const url = inLanguage(way.isMove ? address : asItStands(address));
  // A file that is too large for an address stays with its steps in the history.
  const file = way.file ?? (url.searchParams.has("held") ? history.state?.file : undefined);
  isLoading = true;
  const response = await request(url, { signal, file });
  const onward = response.headers.get("Location");
  if (onward) return go(unfolded(new URL(onward, url)), { isNew: way.isNew });
  if (response.headers.has("Content-Disposition")) return save(response, signal);
  const html = await response.text();
  const kind = () => `${screenOf(here())} ${document.title}${Boolean(find(".table"))}`;
  const before = kind();
  history[way.isNew ? "pushState" : "replaceState"](file ? { file } : null, "", folded(url));
  draw(html);
  if (kind() !== before) scrollTo(0, 0);
  reveal(Boolean(way.isNew || way.isMove) && (kind() === before || url.searchParams.has("sent")));
  if (!settle(url, way)) return;
  isLoading = false;
  while (held.length && !isLoading) choose(held.shift() ?? "");
  if (!signal.aborted) await finish(signal);
}

/** @param {Response} response @param {AbortSignal} signal */
async function save(response, signal) {
  const download = response.headers.get("Content-Disposition")?.split('"')[1];
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(URL.revokeObjectURL, 60_000, href);
  find(".chosen")?.classList.remove("chosen");
  isLoading = false;
  await finish(signal);
}

/** @param {string} selector */
function choose(selector) {
  if (isLoading) held.push(selector);
  else find(`${selector}[href]`)?.click();
}

/** @param {HTMLElement} button */
async function copyAddress(button) {
  await navigator.clipboard.writeText(location.href);
  button.textContent = `✓ ${button.dataset.copied}`;
}

/** @param {string} language */
function speak(language) {
  const url = here();
  url.searchParams.set("language", language);
  store("language", language);
  return url;
}

/** @param {MouseEvent} event */
function onClick(event) {
  const target = event.target instanceof Element ? event.target : null;
  const copier = target?.closest("[data-copied]");
  if (copier instanceof HTMLElement) copyAddress(copier).catch(() => prompt("", location.href));
  const link = target?.closest("a[href]");
  const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  if (!(link && isPlain)) return;
  event.preventDefault();
  const { key, card, seat } = /** @type {HTMLElement} */ (link).dataset;
  // The link is of the page before: what it would do is for the next page to say.
  if (isLoading && key) return choose(`[data-key="${key}"]`);
  if (isLoading && link.closest("[data-queue]")) return choose(seat ? `[data-seat="${seat}"]` : `[data-queue] [data-card="${card}"]`);
  if (card && isTouched && event.detail && raises(/** @type {HTMLElement} */ (link))) return;
  const language = link.getAttribute("hreflang");
  const url = language ? speak(language) : withShownLines(unfolded(link.getAttribute("href") ?? ""), link);
  link.classList.add("chosen");
  // A match is one step in the history, so Back leaves it.
  go(url, staysInMatch(url) ? { isMove: isUpToDate() } : { isNew: true }).catch(report);
}

/** @param {SubmitEvent} event */
function onSubmit(event) {
  const { target: form, submitter } = event;
  if (!(form instanceof HTMLFormElement)) return;
  event.preventDefault();
  const file = submitter?.hasAttribute("formmethod") ? new FormData(form).get("file") : undefined;
  go(addressOfForm(form, submitter), { isNew: true, file: file instanceof File ? file : undefined }).catch(report);
}

/** What is typed goes into this step of the history, so that a reload or Back finds it. @param {Event} event */
function onInput({ target }) {
  const form = target instanceof Element && target.closest("form");
  if (!form || isLoading) return;
  fitTrumps();
  try {
    history.replaceState(history.state, "", folded(withKeys(addressOfForm(form), [["edit", "true"]])));
  } catch (error) {
    console.warn(error); // Safari allows only so many a second, and the next key makes up for it
  }
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const isTyping = event.target instanceof Element && event.target.closest("input, select, textarea");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  if (!find(`[data-key="${CSS.escape(event.key)}"]`)) return;
  event.preventDefault();
  choose(`[data-key="${event.key}"]`);
}

/** Draws the page of the present address afresh. */
function refresh() {
  return go(here(), {}).catch(report);
}

/** @param {Source} source @param {boolean} isDrawn Whether the page came for its own address. */
export async function navigateWith(source, isDrawn = true) {
  request = source;
  document.addEventListener("pointerdown", (event) => (isTouched = event.pointerType === "touch"));
  document.addEventListener("click", onClick);
  document.addEventListener("submit", onSubmit);
  document.addEventListener("input", onInput);
  document.addEventListener("keydown", onKey);
  addEventListener("popstate", refresh);
  addEventListener("pagehide", () => visit.abort());
  addEventListener("pageshow", (event) => event.persisted && refresh());
  const url = here();
  const language = inLanguage(url).searchParams.get("language") ?? document.documentElement.lang;
  const isAsAsked = url.href === location.href && language === document.documentElement.lang && !url.searchParams.has("held");
  if (isDrawn && isAsAsked && asItStands(url) === url) {
    reveal(false);
    if (settle(url, {})) await finish(visit.signal).catch(report);
    return;
  }
  const first = find("#page");
  first?.setAttribute("aria-busy", "true");
  await refresh();
  first?.removeAttribute("aria-busy");
}
