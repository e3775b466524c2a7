// Usage: node calls.mjs [URL]. Reads a JSON list of [method, request], and prints the list of replies.
import { fromJson, toJson } from "@bufbuild/protobuf";
import { ConnectError, errorOf, ErrorSchema, openSolver, SolverService } from "manille-solver";
import { readFileSync } from "node:fs";

/** @type {any} The method's name comes at run time. */
const solver = await openSolver({ url: process.argv[2] });
const replies = [];
for (const [name, request] of JSON.parse(readFileSync(0, "utf8"))) {
  const { input, output } = /** @type {any} */ (SolverService.method)[name];
  try {
    if (name === "solveBatch") {
      const items = [];
      for await (const item of solver[name](request.map((/** @type {any} */ each) => fromJson(input, each)))) items.push(toJson(output, item));
      replies.push(items);
    } else {
      replies.push(toJson(output, await solver[name](fromJson(input, request))));
    }
  } catch (error) {
    replies.push({ status: ConnectError.from(error).code, error: toJson(ErrorSchema, errorOf(error)) });
  }
}
console.log(JSON.stringify(replies));
