// Runs calls in a worker, one at a time, and replaces a worker that is stuck or broken.

/** @typedef {(note: any) => void} OnNote */

/** Before version 8, Vite's dev server moves this script alone to a folder of its own. @param {URL} url */
const inPackage = (url) => new URL(url.href.replace("/node_modules/.vite/deps/", "/node_modules/manille-solver/"));

// Written out in full, since that is how a bundler finds them.
const WORKER = inPackage(new URL("./worker.js", import.meta.url));
const FILES = {
  "pyodide.asm.wasm": inPackage(new URL("./pyodide.asm.wasm", import.meta.url)).href,
  "python_stdlib.zip": inPackage(new URL("./python_stdlib.zip", import.meta.url)).href,
  "library.zip": inPackage(new URL("./library.zip", import.meta.url)).href,
};
const inNode = globalThis.process?.getBuiltinModule?.("node:worker_threads");
const SHARES_MEMORY = Boolean(inNode || globalThis.crossOriginIsolated);
// Without shared memory only a new worker can end a search, and that takes seconds. Most searches
// end sooner.
const PATIENCE_MS = SHARES_MEMORY ? 5000 : 400;

/** A worker of the browser or of Node, with one message out at a time. */
class Thread {
  /** @type {(data: any) => void} */
  #onData = () => {};
  /** @type {any} The two kinds differ in how they are listened to. */
  #worker;
  isAlive = true;
  /** A search looks at it, and ends when it is 1. */
  stop = SHARES_MEMORY ? new Int32Array(new SharedArrayBuffer(4)) : undefined;

  constructor() {
    const broken = (/** @type {{ message?: string }} */ { message }) => {
      this.isAlive = false;
      this.#onData({ failure: { name: "Error", message: message ?? "the worker could not start" } });
    };
    if (inNode) {
      this.#worker = new inNode.Worker(WORKER, { execArgv: [] });
      this.#worker.on("message", (/** @type {unknown} */ data) => this.#onData(data)).on("error", broken);
      this.#worker.on("exit", () => broken({ message: "the worker has ended" }));
    } else {
      this.#worker = new Worker(WORKER, { type: "module" });
      this.#worker.onmessage = (/** @type {MessageEvent} */ { data }) => this.#onData(data);
      this.#worker.onerror = broken;
    }
  }

  /** @param {unknown} message @param {OnNote} onNote @returns {Promise<any>} */
  ask(message, onNote) {
    return new Promise((resolve, reject) => {
      this.#onData = (data) => {
        if ("note" in data) return onNote(data.note);
        this.#worker.unref?.(); // so that Node can exit while this is idle
        if (data.failure) reject(Object.assign(new Error(), data.failure));
        else resolve(data.result);
      };
      this.#worker.ref?.();
      this.#worker.postMessage(message);
    });
  }

  end() {
    this.#onData({ failure: { name: "AbortError", message: "the solver was stopped" } });
    this.#worker.terminate();
  }
}

export class Engine {
  #module;
  #closing = new AbortController();
  /** @type {Thread | undefined} */
  #thread;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** Called when the worker had to be ended, to stop a search. */
  onStuck = () => {};

  /** @param {string} module The Python module whose `answer` takes the calls. */
  constructor(module) {
    this.#module = module;
  }

  /** @param {OnNote} [onBytes] Told the size of each piece that is downloaded. */
  start(onBytes) {
    return this.#inTurn(() => this.#started(onBytes));
  }

  /**
   * @param {() => unknown[]} values The arguments, worked out when the call's turn has come.
   * @param {AbortSignal} signal
   * @param {OnNote} [onNote]
   * @returns {Promise<any>}
   */
  call(values, signal, onNote = () => {}) {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      signal.addEventListener("abort", () => reject(signal.reason));
      this.#inTurn(() => this.#run(values, signal, onNote)).then(resolve, reject);
    });
  }

  close() {
    this.#closing.abort(new DOMException("the solver is closed", "AbortError"));
    this.#thread?.end();
  }

  /** @param {() => Promise<unknown>} step */
  #inTurn(step) {
    const done = this.#queue.then(step);
    this.#queue = done.catch(() => {
      this.#thread?.end();
      this.#thread = undefined;
    });
    return done;
  }

  /** @param {OnNote} [onBytes] */
  async #started(onBytes = () => {}) {
    this.#closing.signal.throwIfAborted();
    if (!this.#thread?.isAlive) {
      this.#thread?.end();
      this.#thread = new Thread();
      await this.#thread.ask({ files: FILES, module: this.#module, stop: this.#thread.stop }, onBytes);
    }
    return this.#thread;
  }

  /** @param {() => unknown[]} values @param {AbortSignal} signal @param {OnNote} onNote */
  async #run(values, signal, onNote) {
    const thread = await this.#started();
    if (signal.aborted) return;
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let timer;
    const giveUp = () => {
      if (thread.stop) Atomics.store(thread.stop, 0, 1);
      timer = setTimeout(() => {
        thread.end();
        this.onStuck();
      }, PATIENCE_MS);
    };
    if (thread.stop) Atomics.store(thread.stop, 0, 0);
    signal.addEventListener("abort", giveUp);
    try {
      return await thread.ask(values(), onNote);
    } finally {
      signal.removeEventListener("abort", giveUp);
      clearTimeout(timer);
    }
  }
}
