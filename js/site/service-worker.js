// Keeps one version of the board for use without a network.
//
// A new version is stored whole, or not at all. It then waits until no page of the old one is
// open, so that it never comes in the middle of a game.

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** @type {{ version: string, hashes: Record<string, string>, screens: string[] }} The build fills it in. */
const SITE = JSON.parse(String(process.env.SITE));
const ROOT = scope.registration.scope;
const PREFIX = `manille ${ROOT} `; // a host may have several boards
const CACHE = PREFIX + SITE.version;
// With these the page and its worker may share memory, by which a search is told to stop.
const ISOLATION = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };

async function store() {
  const requests = Object.entries(SITE.hashes).map(
    ([name, integrity]) => new Request(ROOT + name, { integrity, cache: "no-cache" }),
  );
  await (await caches.open(CACHE)).addAll(requests);
}

/** A browser may empty the cache, and leave the worker. */
async function refill() {
  const kept = await (await caches.open(CACHE)).keys();
  if (kept.length < Object.keys(SITE.hashes).length) await store();
}

async function takeOver() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await scope.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const path = new URL(request.url).pathname.slice(new URL(ROOT).pathname.length);
  let name = path;
  if (request.mode === "navigate" && SITE.screens.includes(path.replace(/\/$/, ""))) {
    name = path.includes("/") ? `${path.replace(/\/$/, "")}/index.html` : "index.html";
  }
  const kept = await caches.match(ROOT + name, { cacheName: CACHE, ignoreVary: true });
  // As a new response, since a browser refuses a page that the host once reached by a redirection.
  return kept ? new Response(kept.body, { headers: { "Content-Type": kept.headers.get("Content-Type") ?? "", ...ISOLATION } }) : fetch(request);
}

scope.addEventListener("install", (event) => event.waitUntil(store()));
scope.addEventListener("activate", (event) => event.waitUntil(takeOver()));
scope.addEventListener("fetch", (event) => {
  if (event.request.url.startsWith(ROOT)) event.respondWith(respond(event.request));
  if (event.request.mode === "navigate") event.waitUntil(refill().catch(console.warn));
});
