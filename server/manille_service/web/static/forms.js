// What the forms need of the script.

import { withKeys, without } from "./addresses.js";
import { freshId } from "./documents.js";
import { find } from "./page.js";
import { store, stored, unstore } from "./storage.js";

const MOST_DRAFTS = 20;
const MOST_FILE_BYTES = 64 << 20; // as in text.py. A larger one is sent as it is, to be refused.

/** @returns {[string, string][]} By id, the latest first. */
const drafts = () => stored("drafts", []);

/** Where a form leads. @param {HTMLFormElement} form @param {HTMLElement | null} [submitter] */
export function addressOfForm(form, submitter) {
  const url = new URL(submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? "", location.href);
  for (const [key, value] of new FormData(form, submitter)) {
    if (value && typeof value === "string") url.searchParams.append(key, value);
  }
  return url;
}

/** Keeps what is typed, and gives an address that names it. @param {HTMLFormElement} form @param {URL} here */
export function drafted(form, here) {
  const [id, url] = [here.searchParams.get("draft") ?? freshId(), withKeys(addressOfForm(form), [["edit", "true"]])];
  store("drafts", [[id, without(url, "language").search], ...drafts().filter(([other]) => other !== id)].slice(0, MOST_DRAFTS));
  return withKeys(new URL(url.pathname, url), [["draft", id], ...[...url.searchParams].filter(([key]) => key === "language")]);
}

/** With what was typed, if it names a draft. @param {URL} url */
export function withDraft(url) {
  const typed = new Map(drafts()).get(url.searchParams.get("draft") ?? "");
  return withKeys(without(url, "draft"), new URLSearchParams(typed));
}

/** Until it is saved, so that it outlasts a reload or a closed tab. @param {HTMLTextAreaElement} note */
export const draftNote = (note) => store(String(note.dataset.of), [note.defaultValue, note.value]);

/** @param {EventTarget | null} field */
export const isNewNote = (field) => field instanceof HTMLTextAreaElement && field.id === "note" && field.value !== field.defaultValue;

/** A draft is done with once the saved note has changed. */
export function restoreNote() {
  const note = find("#note");
  if (!(note instanceof HTMLTextAreaElement && note.dataset.of)) return;
  const [before, typed] = stored(note.dataset.of, /** @type {string[]} */ ([]));
  if (typed === undefined) return;
  if (note.defaultValue !== before || typed.trim() === before) return unstore(note.dataset.of);
  note.value = typed;
  note.focus({ preventScroll: true });
}

/** The list of trumps has the suits of the chosen game alone. */
export function fitTrumps() {
  const [games, trumps] = [find("select#variant"), find("select#trump")];
  if (!(games instanceof HTMLSelectElement && trumps instanceof HTMLSelectElement)) return;
  const suits = games.selectedOptions[0]?.dataset.suits;
  for (const option of trumps.options) {
    option.hidden = option.disabled = Boolean(suits && option.dataset.suits && option.dataset.suits !== suits);
  }
  if (trumps.selectedOptions[0]?.disabled) trumps.value = "";
}

/** @type {File | undefined} The last one that was chosen. It cannot be read once it has changed. */
let onDisk;

/**
 * A copy of the chosen file. On the page of an opened one, nothing if that is to be read again.
 *
 * @param {HTMLFormElement} form @param {boolean} hasOne
 * @returns {Promise<File | "needed" | undefined>}
 */
export async function fileToSend(form, hasOne) {
  const chosen = new FormData(form).get("file");
  try {
    if (chosen instanceof File && (chosen.name || !hasOne)) {
      onDisk = chosen;
      return chosen.size > MOST_FILE_BYTES ? chosen : new File([await chosen.arrayBuffer()], chosen.name);
    }
    await onDisk?.slice(0, 1).arrayBuffer();
    return form.dataset.isChanged ? undefined : "needed"; // what else could be new?
  } catch {
    Object.assign(form.elements.namedItem("file") ?? {}, { value: "" });
    return "needed";
  }
}
