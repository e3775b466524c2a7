// The script of the offline board: it starts the solver, and has pages made there.

import { ROOT, unfolded } from "../../server/manille_service/web/static/addresses.js";
import { navigateWith } from "../../server/manille_service/web/static/gestures.js";
import { notify } from "../../server/manille_service/web/static/page.js";
import { stored } from "../../server/manille_service/web/static/storage.js";
import { Engine } from "../engine/engine.js";
import { pagesFrom } from "./pages.js";

const status = /** @type {HTMLElement} */ (document.getElementById("loading"));
const engine = new Engine("manille_service.device.pages");

/** The first screen is in English, and its translations lie beside it. */
async function translate() {
  const asked = [unfolded(location.href).searchParams.get("language") ?? "", stored("language", ""), ...navigator.languages];
  const offered = [...document.querySelectorAll("footer a")].map((link) => link.getAttribute("lang"));
  const language = asked.map((each) => each.split(/[-_]/)[0].toLowerCase()).find((each) => offered.includes(each));
  if (!language || language === "en") return;
  const html = await (await fetch(new URL(`first-${language}.html`, ROOT))).text();
  const first = new DOMParser().parseFromString(html, "text/html");
  document.getElementById("page")?.replaceWith(first.getElementById("page") ?? "");
  status.replaceChildren(...(first.getElementById("loading")?.children ?? []));
  document.title = first.title;
  document.documentElement.lang = language;
}

async function load() {
  let bytes = 0;
  try {
    await engine.start((more) => {
      const bar = status.querySelector("progress");
      // Once all is here, the bar no longer says how far: Python is starting.
      if ((bytes += more) < (bar?.max ?? 0)) bar?.setAttribute("value", String(bytes));
      else bar?.removeAttribute("value");
    });
  } catch (error) {
    status.classList.replace("loading", /** @type {Error} */ (error).name === "NetworkError" ? "offline" : "unsupported");
    return console.error(error);
  }
  status.remove();
  // Only now, so that it finds the files in the browser's cache.
  if (!(await isKept().catch(() => false))) notify("online");
}

/** Plain HTTP has no service worker, and a host that alters a file keeps it from being stored. */
async function isKept() {
  const { active, installing } = await navigator.serviceWorker.register(new URL("service-worker.js", ROOT));
  while (!active && installing?.state === "installing") await new Promise((go) => (installing.onstatechange = go));
  return Boolean(active) || installing?.state !== "redundant";
}

if (location.pathname.endsWith("/index.html")) history.replaceState(null, "", `./${location.search}${location.hash}`);
status.classList.add("loading");
load();
await translate().catch(console.error);
// A host has no file for an address such as `review?…`, so a page there sends it on, folded.
navigateWith(pagesFrom(engine), location.href === ROOT.href);
