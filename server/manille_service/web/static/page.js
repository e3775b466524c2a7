// Puts a page in the place of the last, with the focus and the view where a player expects them.

/** @param {string} selector */
export function find(selector) {
  const element = document.querySelector(selector);
  return element instanceof HTMLElement ? element : null;
}

export const isTyping = () => Boolean(document.activeElement?.matches("input, select, textarea"));

/** @param {string} name Of one of the notices that each page has ready. @param {boolean} mayRetry */
export function notify(name, mayRetry = false) {
  find("#notice span")?.replaceChildren(JSON.parse(find("#notice")?.dataset.texts ?? "{}")[name] ?? "");
  Object.assign(find("#retry") ?? {}, { hidden: !mayRetry });
  Object.assign(find("#notice") ?? {}, { hidden: false });
}

/** @param {Blob} content @param {string} name */
export function download(content, name) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(URL.revokeObjectURL, 60_000, href);
}

/** A selector for the element that has the focus, or its like on the next page. */
function focused() {
  const element = document.activeElement;
  if (!(element instanceof HTMLElement)) return [];
  const { card, key } = element.dataset;
  if (element.dataset.step) return [`[data-step="${element.dataset.step}"]:enabled`];
  if (key) return [`[data-key="${key}"][href]`];
  // Where a card cannot be taken back unseen, a second Enter must not play one.
  const rest = find("[data-rest]")?.dataset.rest;
  if (rest && (card || element.closest(".choices") || element.matches(rest))) return [rest];
  return card ? [`[data-queue] a[data-card="${card}"]`, ".turn a.card"] : [];
}

/** @param {string} html */
export function parsed(html) {
  const page = new DOMParser().parseFromString(html, "text/html").getElementById("page");
  if (!page) throw new Error("not a page of the board");
  return page;
}

/** @param {HTMLElement} page */
export function draw(page) {
  const { title, documentElement } = page.ownerDocument;
  const selectors = ["[aria-invalid]", ...focused(), "main"];
  for (const { id } of document.querySelectorAll("details[id][open]")) {
    page.querySelector(`#${id}`)?.setAttribute("open", "");
  }
  // A note that is being typed outlasts the rest of its page's answers.
  const [typed, fresh] = [find("#note:focus"), page.querySelector("#note")];
  const isSameNote = typed instanceof HTMLTextAreaElement && page.dataset.address === find("#page")?.dataset.address;
  const text = isSameNote ? typed.value : undefined;
  if (isSameNote) typed.form?.removeAttribute("data-submits");
  find("#page")?.replaceWith(page);
  document.title = title;
  document.documentElement.lang = documentElement.lang;
  if (fresh && text !== undefined) Object.assign(fresh, { value: text });
  (text === undefined ? selectors : ["#note"]).map(find).find(Boolean)?.focus({ preventScroll: true });
  announce();
}

function announce() {
  const said = /** @type {Element | undefined} */ (find("[data-announce]")?.cloneNode(true));
  for (const card of said?.querySelectorAll("[aria-label]") ?? []) card.replaceWith(card.ariaLabel ?? "");
  find("#announcer")?.replaceChildren(said?.textContent ?? "");
}

/** Brings a refusal into view; or else, if it is `wanted`, the answer. @param {boolean} wanted */
export function reveal(wanted) {
  const fault = find(".fault");
  if (fault) fault.scrollIntoView({ block: "center" });
  else if (wanted) find("[data-reveal]")?.scrollIntoView({ block: "nearest" });
}

/** The list of moves scrolls by itself, to the card that one stands on. */
export function followMoves() {
  const [moves, current] = [find(".moves"), find(".moves a[aria-current]")];
  if (moves && current) moves.scrollTop = current.offsetTop - (moves.clientHeight - current.offsetHeight) / 2;
}

/**
 * Where cards overlap, a finger's first tap only raises one.
 *
 * @param {Element} link
 * @returns {boolean} Whether that is all that this tap does.
 */
export function raises(link) {
  const table = link.closest("[data-confirm]");
  if (!(table instanceof HTMLElement) || link.classList.contains("raised")) return false;
  find(".raised")?.classList.remove("raised");
  link.classList.add("raised");
  find(".prompt b")?.replaceChildren(table.dataset.confirm ?? "");
  return true;
}
