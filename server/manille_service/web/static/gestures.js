// What a click, a key or a form does.

import { ROOT, screenOf, unfolded, withKeys, without } from "./addresses.js";
import { watchClicks } from "./clicks.js";
import { addressOfForm, drafted, draftNote, fileToSend, fitTrumps, isNewNote } from "./forms.js";
import { openGames, resumed, saveGames } from "./games.js";
import { go, now, record, start, step } from "./navigation.js";
import { find, isTyping, notify, raises } from "./page.js";
import { store } from "./storage.js";

const DOUBLE_TAP = { milliseconds: 500, pixels: 30 };

let isTouched = false;
/** @type {MouseEvent | undefined} The last click that led somewhere, while the pointer stays there. */
let lastTap;
/** @type {string[]} Selectors of what was chosen while the next page was on its way. */
const held = [];

/** @param {string} selector */
function choose(selector) {
  if (now.isLoading) held.push(selector);
  else find(`${selector}[href]`)?.click();
}

/** @param {MouseEvent} event */
function isAtLastTap({ clientX, clientY }) {
  return Boolean(lastTap && Math.hypot(clientX - lastTap.clientX, clientY - lastTap.clientY) < DOUBLE_TAP.pixels);
}

/** Its second half would act on a screen that the player has not seen. @param {MouseEvent} event */
function isDoubleTap(event) {
  const isSoon = event.timeStamp - (lastTap?.timeStamp ?? 0) < DOUBLE_TAP.milliseconds;
  return event.detail > 0 && isSoon && isAtLastTap(event);
}

/** A click that leaves a note has set off its saving, and is meant to come after that. */
const isSavingNote = () => now.isLoading && isNewNote(find("#note"));

/** A change names the revision that it is made on. A match is one step in the history. @param {URL} url @param {File} [file] */
function follow(url, file) {
  const isWithin = url.searchParams.get("doc") === now.document?.id;
  const revised = isWithin && url.searchParams.has("do") ? withKeys(url, [["rev", String(now.document?.revision)]]) : url;
  const isMove = isWithin && [url, now.address].every((each) => screenOf(each) === "practise");
  return go(revised, { isMove, isNew: !isMove && url.searchParams.get("do") !== "note", file });
}

/** @param {HTMLElement} button */
async function press(button) {
  const { link, copied, step: way } = button.dataset;
  if (way && isSavingNote()) await now.changing;
  if (way === "undo" || way === "redo") await step(way);
  if (button.id === "retry") now.retry();
  if (button.id === "save-games") await saveGames();
  if (!link) return;
  const address = new URL(link, location.href).href;
  try {
    await navigator.clipboard.writeText(address);
    button.textContent = `✓ ${copied}`;
  } catch {
    prompt("", address);
  }
}

/** @param {string} language */
function speak(language) {
  store("language", language);
  return withKeys(without(now.address, "language"), [["language", language]]);
}

/** @param {MouseEvent} event */
async function onClick(event) {
  const target = event.target instanceof Element ? event.target.closest("a[href], button") : null;
  if (!(target instanceof HTMLElement || target instanceof SVGElement) || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  if (isDoubleTap(event) && !target.closest(".stepping, [data-queue], [data-step], #kept")) return event.preventDefault();
  if (target instanceof HTMLButtonElement) {
    lastTap = event;
    return press(target);
  }
  event.preventDefault();
  const { key, card, seat } = target.dataset;
  const language = target.getAttribute("hreflang");
  const url = language ? speak(language) : unfolded(target.getAttribute("href") ?? "");
  if (isSavingNote()) await now.changing;
  // The link is of the page before: what it would do is for the next page to say.
  if (now.isLoading && key) return choose(`[data-key="${key}"]`);
  if (now.isLoading && target.closest("[data-queue]")) return choose(seat ? `[data-seat="${seat}"]` : `[data-queue] [data-card="${card}"]`);
  if (now.isLoading && url.searchParams.has("do")) return;
  if (card && isTouched && event.detail && raises(target)) return;
  if (event.detail) lastTap = event;
  target.classList.add("chosen");
  follow(target.hasAttribute("data-resume") ? await resumed(url) : url);
}

/** @param {SubmitEvent} event */
async function onSubmit(event) {
  const { target: form, submitter } = event;
  if (!(form instanceof HTMLFormElement)) return;
  event.preventDefault();
  const url = addressOfForm(form, submitter);
  if (now.isLoading && url.searchParams.has("do")) return;
  if ((submitter?.getAttribute("formmethod") ?? form.method) !== "post") return follow(url);
  const file = await fileToSend(form, now.document?.kind === "file");
  if (file === "needed") {
    notify("file");
    return find("[type=file]")?.click();
  }
  const games = file ? await openGames(file).catch(() => notify("unkept")) : "other";
  if (games === "added") follow(new URL("games", ROOT));
  if (games === "other") follow(file ? without(url, "doc") : url, file);
}

/** What is typed goes into this step of the history, so that a reload or Back finds it. @param {Event} event */
function onInput({ target }) {
  const form = target instanceof Element && target.closest("form");
  if (!form) return;
  form.dataset.isChanged = "true";
  if (target instanceof HTMLTextAreaElement && target.id === "note") draftNote(target);
  if (now.isLoading || form.hasAttribute("data-submits")) return;
  fitTrumps();
  record(drafted(form, now.address));
}

/** A note is saved when it is left, and a file is read when it is chosen. @param {Event} event */
function onChange({ target, type }) {
  const isNote = type === "focusout" && isNewNote(target);
  const isFile = type === "change" && target instanceof HTMLInputElement && target.type === "file";
  const form = target instanceof Element && target.closest("form[data-submits]");
  if ((isNote || isFile) && form instanceof HTMLFormElement) form.requestSubmit();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (isTyping() || event.ctrlKey || event.metaKey || event.altKey) return;
  if (!find(`[data-key="${CSS.escape(event.key)}"]`)) return;
  event.preventDefault();
  choose(`[data-key="${event.key}"]`);
}

/** @param {import("./navigation.js").Source} source @param {boolean} isDrawn Whether the page came for its own address. */
export function navigateWith(source, isDrawn = true) {
  now.onLoaded = (hasCome) => {
    if (!hasCome) held.length = 0;
    while (held.length && !now.isLoading) choose(held.shift() ?? "");
  };
  watchClicks();
  document.addEventListener("pointerdown", (event) => (isTouched = event.pointerType === "touch"));
  document.addEventListener("pointermove", (event) => isAtLastTap(event) || (lastTap = undefined));
  document.addEventListener("click", onClick);
  document.addEventListener("submit", onSubmit);
  document.addEventListener("input", onInput);
  document.addEventListener("change", onChange);
  document.addEventListener("focusout", onChange);
  document.addEventListener("keydown", onKey);
  return start(source, isDrawn);
}
