// Usage: node stopping.mjs ENDLESS_DEAL DEAL. Prints how each of some calls ends.
import { Code, ConnectError, errorOf, openSolver, Seat, Trump } from "manille-solver";

const [slow, quick] = process.argv.slice(2);
const rules = { variant: "botifarra", mustWin: false };
/** @param {string} text @param {Trump} trump @param {{ variant?: string }} rules */
const request = (text, trump, rules = {}) => ({ position: { deal: { text, rules }, trump, leader: Seat.NORTH } });
const endless = request(slow, Trump.OROS, rules);
/** @type {import("node:worker_threads").Worker[]} */
const workers = [];
process.on("worker", (worker) => workers.push(worker));
const solver = await openSolver();

/** @param {Promise<{ points?: { ns: number } }>} call */
async function show(call) {
  const end = await call.then(
    ({ points }) => points?.ns,
    (error) => `${Code[ConnectError.from(error).code]} ${errorOf(error).code}`,
  );
  console.log(end);
}

await show(solver.solve(endless, { timeoutMs: 1500 }));
await show(solver.solve(request(quick, Trump.HEARTS)));
const stop = new AbortController();
setTimeout(() => stop.abort(), 500);
const [stopped, waiting] = [solver.solve(endless, { signal: stop.signal }), solver.solve(request(quick, Trump.HEARTS))];
await show(stopped);
await show(waiting);
console.log(`workers: ${workers.length}`);
await workers[0].terminate();
await show(solver.solve(request(quick, Trump.HEARTS)));
const last = solver.solve(endless);
solver.close();
await show(last);
await show(solver.solve(request(quick, Trump.HEARTS)));
