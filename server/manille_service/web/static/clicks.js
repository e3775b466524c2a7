// A click is lost if its link is replaced while the button is down, so a page waits for its end.

const LONGEST_CLICK = 5000; // in case the browser never tells of the end

/** @type {Promise<void>} */
let click = Promise.resolve();
let endClick = () => {};

export const clickEnded = () => click;

export function watchClicks() {
  addEventListener("mousedown", ({ target }) => {
    if (!(target instanceof Element && target.closest("a[href], button, summary"))) return;
    click = new Promise((end) => setTimeout((endClick = end), LONGEST_CLICK));
  });
  // Not at once: the click itself comes after the button is up.
  for (const type of ["mouseup", "dragstart", "contextmenu"]) addEventListener(type, () => setTimeout(endClick));
}
