// Answers the board's requests from the worker, as its server would.

/** @typedef {{ status: number, body: string, headers: Record<string, string> }} Reply */

/** @param {import("../engine/engine.js").Engine} engine @param {URL} root */
export function pagesFrom(engine, root) {
  /** @type {WeakMap<AbortSignal, ReadableStream>} The rest of a page that came in part. */
  const rests = new WeakMap();

  /**
   * The first reply, which may have the cards alone, and the lines that follow it.
   *
   * @param {URL} url @param {AbortSignal} signal @param {FormData} [form]
   */
  async function ask(url, signal, form) {
    const upload = form?.get("file");
    const file = upload instanceof File ? new Uint8Array(await upload.arrayBuffer()) : undefined;
    const pairs = [...(form ?? url.searchParams)].filter(([, value]) => typeof value === "string");
    const values = [url.pathname.slice(root.pathname.length - 1), pairs, navigator.languages.join(), file];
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

  /** @param {string} address @param {RequestInit} options @returns {Promise<Response>} */
  return async function request(address, options) {
    const url = new URL(address, location.href);
    const signal = /** @type {AbortSignal} */ (options.signal);
    if (options.headers) return new Response(rests.get(signal) ?? (await ask(url, signal)).rest);
    const { first, rest } = await ask(url, signal, /** @type {FormData | undefined} */ (options.body));
    const { status, body, headers } = await first;
    if (headers.Location) return request(new URL(headers.Location, url).href, { signal });
    if (!headers["Content-Disposition"]) rests.set(signal, rest);
    return Object.defineProperty(new Response(body, { status, headers }), "url", { value: url.href });
  };
}
