// A long address is folded behind a `#` of the first page, where no server sees it.

const LONGEST_QUERY = 4000; // as in links.py

export const ROOT = new URL(/** @type {HTMLAnchorElement} */ (document.querySelector("a.home")).pathname, location.href);

/** The screen's own path and keys. @param {string | URL} address */
export function unfolded(address) {
  const url = new URL(address, location.href);
  return /^#[a-z/]*(\?|$)/.test(url.hash) ? new URL(`./${url.hash.slice(1)}`, ROOT) : url;
}

/** @param {URL} url */
export function isLong(url) {
  return url.search.length > LONGEST_QUERY;
}

/** As the history has it. @param {URL} url */
export function folded(url) {
  return isLong(url) ? `${ROOT}#${screenOf(url)}${url.search}` : url.href;
}

/** Such as "review"; the first page is "". @param {URL} url */
export function screenOf(url) {
  return url.pathname.slice(ROOT.pathname.length).replace(/^index\.html$/, "");
}

/** @param {URL} url @param {Iterable<string[]>} pairs Keys to add, with their values. */
export function withKeys(url, pairs) {
  const more = new URLSearchParams([...pairs]).toString().replaceAll("%2C", ",");
  return more ? new URL(`${url.search || "?"}${url.search && "&"}${more}`, url) : url;
}

/** @param {URL} url @param {string[]} names */
export function without(url, ...names) {
  const bare = new URL(url.pathname, url);
  return withKeys(bare, [...url.searchParams].filter(([name]) => !names.includes(name)));
}
