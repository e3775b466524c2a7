// The worker: its first message starts Python, and each later one is a call of one function.

import { startPython } from "./python.js";

const port = globalThis.process?.getBuiltinModule?.("node:worker_threads").parentPort ?? self;

/** @type {(values: unknown[]) => unknown} */
let answer;

// Values are converted on Python's side, which saves a proxy each way.
const BINDING = `
from importlib import import_module
from pyodide.ffi import to_js

def bound(module, tell, is_stopped):
    answer = import_module(module).answer
    told = lambda note: tell(to_js(note, create_pyproxies=False))
    return lambda values: to_js(answer(told, is_stopped, *values.to_py()), create_pyproxies=False)

bound`;

/** @param {unknown} note */
const tell = (note) => port.postMessage({ note });

/** @param {{ files: import("./python.js").Files, module: string, stop?: Int32Array }} settings */
async function start({ files, module, stop }) {
  const python = await startPython(files, tell);
  const isStopped = () => stop !== undefined && Atomics.load(stop, 0) === 1;
  answer = python.runPython(BINDING)(module, tell, isStopped);
}

port.addEventListener("message", async (event) => {
  const { data } = /** @type {MessageEvent} */ (event);
  try {
    port.postMessage({ result: answer ? answer(data) : await start(data) });
  } catch (error) {
    const { name, message } = /** @type {Error} */ (error);
    port.postMessage({ failure: { name, message } });
  }
});
