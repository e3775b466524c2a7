// Usage: node mistakes.mjs [URL]. Reads a JSON list of [method, request], as an app would write
// them, and prints why each is refused: first as a call of its own, and then in one batch.
import { Code, errorOf, openSolver } from "manille-solver";
import { readFileSync } from "node:fs";

/** @type {any} The method's name comes at run time. */
const solver = await openSolver({ url: process.argv[2] });
/** @type {[string, object][]} */
const calls = JSON.parse(readFileSync(0, "utf8"));
/** @param {{ field: string, code: string }} error */
const said = ({ field, code }) => `${field} ${code}`;
const alone = [];
const inBatch = [];
for (const [name, request] of calls) {
  alone.push(await solver[name](request).then(() => "", (/** @type {any} */ error) => `${said(errorOf(error))} ${Code[error.code]}`));
}
for await (const { result } of solver.solveBatch(calls.map(([name, request]) => ({ [name]: request })))) {
  inBatch.push(result.case === "error" ? said(result.value) : "");
}
console.log(JSON.stringify([alone, inBatch]));
