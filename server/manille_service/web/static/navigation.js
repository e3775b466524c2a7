// Follows links without a reload, adds the keys, and fetches what a page is still waiting for.
// Every page and every address is made in Python: nothing here knows the game.

import { keepMatches } from "./kept.js";

/** @type {(address: string, options: RequestInit) => Promise<Response>} */
let request;

/** Leaving a page aborts its requests, which stops their search. */
let visit = new AbortController();
let isLoading = false;
/** @type {string[]} Selectors of what was chosen while the next page was on its way. */
const held = [];

/** @param {string} selector */
function find(selector) {
  const element = document.querySelector(selector);
  return element instanceof HTMLElement ? element : null;
}

/** A selector for the element that has the focus, or its like on the next page. */
function focused() {
  const element = document.activeElement;
  if (!(element instanceof HTMLElement)) return [];
  const { card, key } = element.dataset;
  if (key) return [`[data-key="${key}"][href]`];
  // Where a card cannot be taken back unseen, a second Enter must not play one.
  const rest = find("[data-rest]")?.dataset.rest;
  if (rest && (card || element.closest(".choices") || element.matches(rest))) return [rest];
  return card ? [`[data-queue] a[data-card="${card}"]`, ".turn a.card"] : [];
}

/** @param {string} html */
function draw(html) {
  const next = new DOMParser().parseFromString(html, "text/html");
  const page = next.getElementById("page");
  if (!page) throw new Error("not a page of the board");
  const selectors = ["[aria-invalid]", ...focused(), "main"];
  for (const { id } of document.querySelectorAll("details[id][open]")) {
    page.querySelector(`#${id}`)?.setAttribute("open", "");
  }
  find("#page")?.replaceWith(page);
  document.title = next.title;
  document.documentElement.lang = next.documentElement.lang;
  const target = selectors.map(find).find(Boolean);
  target?.focus({ preventScroll: !target.matches("[aria-invalid]") });
  announce();
  keepMatches();
}

/** What has only now come is brought into view. @param {string} html */
function drawWhole(html) {
  const hadAnswer = find("[data-reveal]");
  draw(html);
  if (!hadAnswer) reveal();
}

function reveal() {
  if (!find("[aria-invalid]")) find("[data-reveal]")?.scrollIntoView({ block: "nearest" });
}

function announce() {
  const said = /** @type {Element | undefined} */ (find("[data-announce]")?.cloneNode(true));
  for (const card of said?.querySelectorAll("[aria-label]") ?? []) card.replaceWith(card.ariaLabel ?? "");
  find("#announcer")?.replaceChildren(said?.textContent ?? "");
}

/** @param {unknown} error */
function report(error) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  const notice = find("#notice");
  if (notice) {
    notice.textContent = find("#page")?.dataset.stopped ?? "";
    notice.hidden = false;
  }
  find("#pending")?.remove();
  find(".chosen")?.classList.remove("chosen");
  isLoading = false;
  held.length = 0;
}

/** @param {AbortSignal} signal */
async function finish(signal) {
  if (!find("#pending")) return;
  const start = performance.now();
  const headers = { Accept: "application/x-ndjson" };
  const { body } = await request(location.href, { signal, headers, cache: "no-store" });
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop() ?? "";
    for (const { page, progress } of lines.map((line) => JSON.parse(line))) {
      if (page) return drawWhole(page);
      const seconds = Math.round((performance.now() - start) / 1000);
      find("#pending span")?.replaceChildren(`${seconds} s ${progress && "·"} ${progress}`);
    }
  }
  throw new Error("the stream broke off");
}

/**
 * @param {string} address
 * @param {boolean} isNew Whether it is a new step in the history.
 * @param {RequestInit} [options]
 */
async function go(address, isNew, options) {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  isLoading = true;
  const response = await request(address, { ...options, signal });
  if (response.headers.has("Content-Disposition")) return save(response, signal);
  const html = await response.text();
  const kind = () => `${location.pathname} ${document.title}${Boolean(find(".table"))}`;
  const before = kind();
  history[isNew ? "pushState" : "replaceState"](null, "", response.url);
  draw(html);
  if (kind() !== before) scrollTo(0, 0);
  if (isNew && (kind() === before || location.search.includes("sent="))) reveal();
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

/** @param {HTMLFormElement} form @param {HTMLElement | null} [submitter] */
function queryOf(form, submitter) {
  const query = new URLSearchParams();
  for (const [key, value] of new FormData(form, submitter)) {
    if (value && typeof value === "string") query.append(key, value);
  }
  return query;
}

/** Puts a form that was changed into this step of the history, so that coming back finds it. */
function keepTyped() {
  const form = find("form[data-changed]");
  if (!(form instanceof HTMLFormElement)) return;
  history.replaceState(null, "", `${form.getAttribute("action")}?${queryOf(form)}&edit=true`);
}

/** @param {HTMLElement} button */
async function copyAddress(button) {
  await navigator.clipboard.writeText(location.href);
  button.textContent = `✓ ${button.dataset.copied}`;
}

/** @param {MouseEvent} event */
function onClick(event) {
  const target = event.target instanceof Element ? event.target : null;
  const copier = target?.closest("[data-copied]");
  if (copier instanceof HTMLElement) copyAddress(copier).catch(() => prompt("", location.href));
  const link = target?.closest("a[href]");
  const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  if (!(link instanceof HTMLAnchorElement && isPlain)) return;
  event.preventDefault();
  const { key, card } = link.dataset;
  // The link is of the page before: what it would do is for the next page to say.
  if (isLoading && key) return choose(`[data-key="${key}"]`);
  if (isLoading && card && link.closest("[data-queue]")) return choose(`[data-queue] [data-card="${card}"]`);
  const address = new URL(link.href);
  keepTyped();
  if (link.hreflang) {
    address.search = location.search;
    address.searchParams.set("language", link.hreflang);
  }
  link.classList.add("chosen");
  go(address.href, true).catch(report);
}

/** @param {SubmitEvent} event */
function onSubmit(event) {
  const { target: form, submitter } = event;
  if (!(form instanceof HTMLFormElement)) return;
  event.preventDefault();
  const { href } = new URL(submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? "", location.href);
  keepTyped();
  if (submitter?.hasAttribute("formmethod")) go(href, true, { method: "POST", body: new FormData(form) }).catch(report);
  else go(`${href}?${queryOf(form, submitter)}`, true).catch(report);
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
export function refresh() {
  return go(location.href, false).catch(report);
}

/** @param {typeof request} source Where pages come from: a server, or a worker on this device. */
export function navigateWith(source) {
  request = source;
  document.addEventListener("click", onClick);
  document.addEventListener("submit", onSubmit);
  document.addEventListener("keydown", onKey);
  document.addEventListener("input", ({ target }) => {
    if (target instanceof Element) target.closest("form")?.setAttribute("data-changed", "");
  });
  addEventListener("popstate", refresh);
  addEventListener("pagehide", () => visit.abort());
  addEventListener("pageshow", (event) => event.persisted && refresh());
  keepMatches();
  finish(visit.signal).catch(report);
}
