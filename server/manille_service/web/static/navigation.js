// Goes from page to page without a reload, and keeps the documents that the pages show.
// Every page and every address is made in Python: nothing here knows the game.

import { ROOT, folded, screenOf, unfolded, withKeys, without } from "./addresses.js";
import { clickEnded } from "./clicks.js";
import * as documents from "./documents.js";
import { fitTrumps, restoreNote, withDraft } from "./forms.js";
import { listGames } from "./games.js";
import { download, draw, find, followMoves, isTyping, notify, parsed, reveal } from "./page.js";
import { stored } from "./storage.js";

/**
 * Where pages come from: a server, or a worker on this device. It follows no redirection.
 *
 * @typedef {(url: URL, options: { signal: AbortSignal, file?: Blob, isStream?: boolean }) => Promise<Response>} Source
 */

/**
 * @typedef {object} Way
 * @property {boolean} [isNew] It is a new step in the history.
 * @property {boolean} [isMove] It is the player's move in the match on show.
 * @property {File} [file] To be opened.
 * @property {string} [notice]
 */

const HISTORY_PAUSE = 1000;

/** @type {Source} */
let request;
/** Leaving a page aborts its requests, which stops their search. */
let visit = new AbortController();
let canKeep = true;
let owesStep = false;
let recording = 0;
/** @type {documents.News[]} From other tabs. It waits while this one is busy. */
const heard = [];

export const now = {
  /** Of the page on show. The address bar may lag behind. */
  address: unfolded(location.href),
  /** @type {documents.Kept | undefined} */
  document: undefined,
  isLoading: false,
  /** @type {Promise<unknown>} A change is not given up for the next click. */
  changing: Promise.resolve(),
  /** What was last asked for. */
  retry: () => {},
  /** @type {(hasCome: boolean) => void} */
  onLoaded: () => {},
};

/** Safari allows only so many changes of the address. @param {URL} url @param {boolean} [isNew] */
export function record(url, isNew = false) {
  now.address = url;
  owesStep ||= isNew;
  clearTimeout(recording);
  try {
    history[owesStep ? "pushState" : "replaceState"](null, "", folded(url));
    owesStep = false;
  } catch {
    recording = window.setTimeout(record, HISTORY_PAUSE, url);
  }
}

/** @param {unknown} error */
function report(error) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  console.warn(error);
  notify("stopped", true);
  find("#pending")?.remove();
  loaded(false);
}

/** @param {boolean} hasCome */
function loaded(hasCome) {
  find(".chosen")?.classList.remove("chosen");
  now.isLoading = false;
  now.onLoaded(hasCome);
  catchUp();
}

function catchUp() {
  if (!heard.length || now.isLoading || isTyping()) return;
  const shown = now.document;
  if (heard.splice(0).some(({ id, revision }) => id === shown?.id && revision > shown.revision)) refresh();
  else listGames().catch(console.warn);
}

/** In the language that was last chosen, unless it names one. @param {URL} url */
function inLanguage(url) {
  const language = stored("language", "");
  return language && !url.searchParams.has("language") ? withKeys(url, [["language", language]]) : url;
}

/**
 * Stores what a page says of its document.
 *
 * @param {HTMLElement} page @param {documents.Kept | undefined} base @param {Way} way @param {boolean} isOwn
 * @returns {Promise<{ kept?: documents.Kept, instead?: URL, notice?: string }>} With `instead`, the page is of no use.
 */
async function keep(page, base, { file }, isOwn) {
  /** @type {documents.Told | null} */
  const told = JSON.parse(page.dataset.document ?? "null");
  if (!told?.id || (base && base.kind !== told.kind)) return { kept: base, notice: told && !canKeep ? "unkept" : undefined };
  const address = unfolded(page.dataset.address ?? "");
  try {
    if (base) {
      const kept = await documents.change(base, told, isOwn ? now.address.href : undefined);
      return kept ? { kept } : { instead: address, notice: "stale" };
    }
    navigator.storage?.persist?.().catch(console.warn);
    const kept = await documents.add({ ...told, name: file?.name ?? "" }, await file?.arrayBuffer());
    return kept.id === told.id ? { kept } : { instead: withKeys(without(address, "doc"), [["doc", kept.id]]) };
  } catch (error) {
    console.warn(error);
    canKeep = false;
    return { instead: withKeys(without(address, "doc"), new URLSearchParams(told.content)) };
  }
}

/** @param {HTMLElement} page @param {documents.Kept | undefined} kept */
function show(page, kept) {
  now.document = kept;
  for (const button of page.querySelectorAll("button")) {
    const way = /** @type {"undo" | "redo" | undefined} */ (button.dataset.step);
    if (way) button.disabled = !kept?.[way].length;
  }
  draw(page);
  restoreNote();
  fitTrumps();
  followMoves();
}

/** Fetches what the page on show is still waiting for. @param {URL} sent @param {AbortSignal} signal */
async function finish(sent, signal) {
  if (!find("#pending")) return;
  const start = performance.now();
  const { body } = await request(sent, { signal, isStream: true });
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop() ?? "";
    for (const { page, progress } of lines.map((line) => JSON.parse(line))) {
      await clickEnded();
      signal.throwIfAborted();
      if (page) return showWhole(parsed(page), signal);
      const seconds = Math.round((performance.now() - start) / 1000);
      find("#pending span")?.replaceChildren(`${seconds} s ${progress && "·"} ${progress}`);
    }
  }
  throw new Error("the stream broke off");
}

/** What has only now come is brought into view. @param {HTMLElement} page @param {AbortSignal} signal */
async function showWhole(page, signal) {
  const { kept, instead } = await keep(page, now.document, {}, false);
  signal.throwIfAborted();
  if (instead) return load(instead, {});
  const hadAnswer = find("[data-reveal]");
  show(page, kept);
  reveal(!hadAnswer);
}

/**
 * Shows the first answer to an address.
 *
 * @param {URL} address @param {Way} way @param {AbortSignal} signal
 * @returns {Promise<URL | [URL, Way] | undefined>} What was sent for it, or where to go instead. Nothing for a download.
 */
async function fetchPage(address, way, signal) {
  const url = inLanguage(withDraft(address));
  const id = url.searchParams.get("doc");
  const base = id ? await documents.read(id).catch(() => undefined) : undefined;
  if (id && !base) return [new URL("games", ROOT), { ...way, notice: "missing" }];
  const isChange = url.searchParams.has("do");
  if (base && isChange && url.searchParams.get("rev") !== String(base.revision)) {
    return [without(url, "do", "rev"), { ...way, notice: "stale" }];
  }
  const sent = withKeys(url, base ? [["kept", base.content]] : canKeep ? [["new", documents.freshId()]] : []);
  const bytes = base?.kind === "file" ? await documents.fileOf(base.id) : undefined;
  const response = await request(sent, { signal, file: bytes ? new Blob([bytes]) : way.file });
  const onward = response.headers.get("Location");
  if (onward) return [unfolded(new URL(onward, url)), { isNew: way.isNew }];
  const name = response.headers.get("Content-Disposition")?.split('"')[1];
  if (name) return void download(await response.blob(), name);
  const page = parsed(await response.text());
  const usual = await listGames(page).then(() => way.notice, () => "unkept");
  const { kept, instead, notice = usual } = await keep(page, base, way, isChange);
  await clickEnded();
  signal.throwIfAborted();
  if (instead) return [instead, { ...way, notice }];
  const kind = () => `${screenOf(now.address)} ${document.title}${Boolean(find(".table"))}`;
  const before = kind();
  record(page.dataset.address ? unfolded(page.dataset.address) : without(inLanguage(address), "do", "rev"), way.isNew);
  show(page, kept);
  if (notice) notify(notice);
  if (kind() !== before) scrollTo(0, 0);
  reveal(Boolean(way.isNew || way.isMove) && (kind() === before || url.searchParams.has("sent")));
  return sent;
}

/** @type {URL | undefined} What was sent for the page on show. */
let lastSent;

/** @param {URL} address @param {Way} way @returns {Promise<void>} */
async function load(address, way) {
  now.isLoading = true;
  // A change that was asked for a moment earlier may begin meanwhile.
  for (let awaited; awaited !== now.changing; ) await (awaited = now.changing);
  visit.abort();
  const { signal } = (visit = new AbortController());
  now.isLoading = true;
  now.retry = () => go(address, way);
  const coming = fetchPage(address, way, signal);
  if (address.searchParams.has("do")) now.changing = coming.catch(() => {});
  const sent = await coming;
  if (Array.isArray(sent)) return load(...sent);
  if (sent) now.retry = refresh;
  lastSent = sent ?? lastSent;
  loaded(true);
  if (lastSent && !now.isLoading) await finish(lastSent, signal);
}

/** @param {URL} address @param {Way} way */
export const go = (address, way) => load(address, way).catch(report);

const refresh = () => go(now.address, {});

/** @param {"undo" | "redo"} way */
export async function step(way) {
  if (!now.document || now.isLoading) return;
  now.isLoading = true;
  const address = await documents.step(now.document, way, now.address.href).catch(() => undefined);
  await go(address ? new URL(address) : now.address, { isMove: true, notice: address ? undefined : "stale" });
}

/** @param {Source} source @param {boolean} isDrawn Whether the page came for its own address. */
export async function start(source, isDrawn) {
  request = source;
  const comeBack = () => {
    find("#note")?.blur(); // which saves it
    [now.address, owesStep] = [unfolded(location.href), false];
    clearTimeout(recording);
    refresh();
  };
  addEventListener("popstate", comeBack);
  addEventListener("pageshow", (event) => event.persisted && comeBack());
  addEventListener("pagehide", () => visit.abort());
  documents.onChangeElsewhere((news) => {
    heard.push(news);
    catchUp();
  });
  const [first, url] = [find("#page"), now.address];
  const language = inLanguage(url).searchParams.get("language") ?? document.documentElement.lang;
  const isAsAsked = isDrawn && url.href === location.href && language === document.documentElement.lang;
  const needsNothing = isAsAsked && !(["doc", "draft"].some((key) => url.searchParams.has(key)) || first?.dataset.document || find("#pending, #kept"));
  if (!needsNothing) first?.setAttribute("aria-busy", "true");
  if (stored("", null) ?? stored("lines", null)) await (await import("./earlier.js")).takeOver().catch(console.warn);
  if (needsNothing) {
    fitTrumps();
    return reveal(false);
  }
  await refresh();
  first?.removeAttribute("aria-busy");
}
