// The worker: its first message starts Python, and each later one is a call of one function.

import { startPython } from "./python.js";

const port = globalThis.process?.getBuiltinModule?.("node:worker_threads").parentPort ?? self;

/** @type {(values: unknown[]) => unknown} */
let answer;

/** @param {import("pyodide/ffi").PyProxy} value */
function taken(value) {
  const plain = value.toJs({ create_pyproxies: false });
  value.destroy();
  return plain;
}

/** @param {unknown} note */
const tell = (note) => port.postMessage({ note });

/** @param {{ files: import("./python.js").Files, module: string, stop?: Int32Array }} settings */
async function start({ files, module, stop }) {
  const python = await startPython(files, tell);
  const call = python.runPython(`from ${module} import answer\nlambda tell, is_stopped, values: answer(tell, is_stopped, *values)`);
  const isStopped = () => stop !== undefined && Atomics.load(stop, 0) === 1;
  answer = (values) => {
    const given = python.toPy(values);
    try {
      return taken(call((/** @type {import("pyodide/ffi").PyProxy} */ note) => tell(taken(note)), isStopped, given));
    } finally {
      given.destroy();
    }
  };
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
