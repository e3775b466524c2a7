// Puts a page in the place of the last, with the focus and the view where a player expects them.

/** @param {string} selector */
export function find(selector) {
  const element = document.querySelector(selector);
  return element instanceof HTMLElement ? element : null;
}

/** @param {string | undefined} text */
export function notify(text) {
  Object.assign(find("#notice") ?? {}, { textContent: text ?? "", hidden: false });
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
export function draw(html) {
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
  selectors.map(find).find(Boolean)?.focus({ preventScroll: true });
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
  const [moves, current] = [find(".moves"), find(".moves [aria-current]")];
  if (moves && current) moves.scrollTop = current.offsetTop - (moves.clientHeight - current.offsetHeight) / 2;
}

/**
 * Where cards overlap, a finger's first tap only raises one.
 *
 * @param {HTMLElement} link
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
