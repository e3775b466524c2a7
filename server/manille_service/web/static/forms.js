// What the forms need of the script.

import { find } from "./page.js";

/** Where a form leads. @param {HTMLFormElement} form @param {HTMLElement | null} [submitter] */
export function addressOfForm(form, submitter) {
  const url = new URL(submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? "", location.href);
  for (const [key, value] of new FormData(form, submitter)) {
    if (value && typeof value === "string") url.searchParams.append(key, value);
  }
  return url;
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
