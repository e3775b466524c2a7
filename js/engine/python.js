// Starts Python in WebAssembly, with our library in it.

import { loadPyodide } from "pyodide";
import "pyodide/pyodide.asm.js";

/** @typedef {Record<"pyodide.asm.wasm" | "python_stdlib.zip" | "library.zip", string>} Files */

/** Pyodide insists on a list of the packages that it may download. There are none. */
const NO_PACKAGES = JSON.stringify({ info: { abi_version: "2025_0", python: "3.13" }, packages: {} });

/** @param {string} address @param {(bytes: number) => void} onBytes */
async function download(address, onBytes) {
  try {
    const { ok, status, body } = await fetch(address);
    if (!ok) throw new Error(`status ${status}`);
    const counter = new TransformStream({
      transform(chunk, out) {
        onBytes(chunk.length);
        out.enqueue(chunk);
      },
    });
    return await new Response(body?.pipeThrough(counter)).arrayBuffer();
  } catch (cause) {
    throw new DOMException(`${address} could not be downloaded: ${cause}`, "NetworkError");
  }
}

/** @param {Files} files @param {(bytes: number) => void} onBytes */
async function inBrowser(files, onBytes) {
  const downloads = Object.entries(files).map(async ([name, address]) => [name, await download(address, onBytes)]);
  const contents = Object.fromEntries(await Promise.all(downloads));
  // Pyodide fetches its files by fixed names, and a bundler renames them. This worker has no
  // other use for the network.
  const headers = { "Content-Type": "application/wasm" };
  globalThis.fetch = async (address) => new Response(contents[String(address).split("/").pop() ?? ""], { headers });
  return { indexURL: "/", library: contents["library.zip"] };
}

/** @param {Files} files */
async function inNode(files) {
  Object.assign(globalThis, { require: process.getBuiltinModule });
  const path = process.getBuiltinModule("node:url").fileURLToPath(files["library.zip"]);
  const library = new Uint8Array(process.getBuiltinModule("node:fs").readFileSync(path));
  return { indexURL: process.getBuiltinModule("node:path").dirname(path), library };
}

/** Pyodide only warns of a module that cannot be compiled, and then waits for ever. */
function failureToCompile() {
  return new Promise((_, fail) => {
    console.warn = (said) => (said instanceof Error ? fail(said) : console.error(said));
  });
}

/** @param {Files} files @param {(bytes: number) => void} onBytes */
export async function startPython(files, onBytes) {
  const { indexURL, library } = await (globalThis.process?.versions?.node ? inNode(files) : inBrowser(files, onBytes));
  const loading = loadPyodide({ indexURL, lockFileContents: NO_PACKAGES });
  await Promise.race([loading, failureToCompile()]);
  const python = await loading;
  python.unpackArchive(library, "zip");
  return python;
}
