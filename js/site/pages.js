// Answers the board's requests from the worker, as its server would.

import { folded, screenOf, without } from "../../server/manille_service/web/static/addresses.js";

/** @typedef {{ status: number, body: string, headers: Record<string, string> }} Reply */

/**
 * @param {import("../engine/engine.js").Engine} engine
 * @returns {import("../../server/manille_service/web/static/navigation.js").Source}
 */
export function pagesFrom(engine) {
  /** @type {WeakMap<AbortSignal, ReadableStream>} The rest of a page that came in part. */
  const rests = new WeakMap();
  /** @type {URL | undefined} The page that was last asked for, unless it needs a file. */
  let wanted;

  // A first visit has come without the service worker's headers. Since Python has to start again
  // anyway, the whole page does so, and from then on a search can be told to stop.
  engine.onStuck = () => {
    if (wanted && !crossOriginIsolated && navigator.serviceWorker?.controller) location.assign(folded(wanted));
  };

  /**
   * The first reply, which may have the cards alone, and the lines that follow it.
   *
   * @param {URL} url @param {AbortSignal} signal @param {Blob} [upload]
   */
  async function ask(url, signal, upload) {
    const file = upload && new Uint8Array(await upload.arrayBuffer());
    const values = [`/${screenOf(url)}`, [...url.searchParams], navigator.languages.join(), file];
    /** @type {ReadableStreamDefaultController} */
    let lines;
    const rest = new ReadableStream({ start: (controller) => (lines = controller) });
    const send = (/** @type {object} */ line) => signal.aborted || lines.enqueue(new TextEncoder().encode(`${JSON.stringify(line)}\n`));
    /** @type {Promise<Reply>} */
    const first = new Promise((resolve, reject) => {
      const whole = engine.call(() => values, signal, (note) => (note.pending ? resolve(note.pending) : send(note)));
      whole.then(resolve, reject);
      whole.then(({ body }) => send({ page: body }), (error) => lines.error(error));
    });
    return { first, rest };
  }

  return async function request(url, { signal, file, isStream }) {
    if (isStream) return new Response(rests.get(signal) ?? (await ask(url, signal)).rest);
    wanted = file || screenOf(url).startsWith("save/") ? undefined : without(url, "kept", "new");
    const { first, rest } = await ask(url, signal, file);
    const { status, body, headers } = await first;
    if (!headers["Content-Disposition"]) rests.set(signal, rest);
    return new Response(body, { status, headers });
  };
}
