// Usage: node client.js PROTO HOST:PORT DEAL. Prints a line of JSON for each of three calls.
const { promisify } = require("node:util");
const grpc = require("@grpc/grpc-js");
const loader = require("@grpc/proto-loader");

/** @param {string[]} words */
async function main([proto, address, text]) {
  /** @type {any} Its shape comes from the proto, at run time. */
  const contract = grpc.loadPackageDefinition(
    loader.loadSync(proto, { enums: String, oneofs: true }),
  );
  const client = new contract.manille.v1.SolverService(address, grpc.credentials.createInsecure());
  const solve = promisify(client.solve.bind(client));
  const print = (/** @type {unknown} */ value) => console.log(JSON.stringify(value));
  const leaderless = { deal: { text }, trump: "TRUMP_HEARTS" };
  const position = { ...leaderless, leader: "SEAT_NORTH" };

  const solution = await solve({ position });
  print([solution.points, solution.best]);

  const refused = (/** @type {grpc.ServiceError} */ error) => print([error.code, error.details]);
  await solve({ position: leaderless }).catch(refused);

  const stream = client.solveBatch();
  stream.write({ id: "bad", solve: { position: leaderless } });
  stream.write({ id: "good", solve: { position } });
  stream.end();
  /** @type {Record<string, string>} */
  const kinds = {};
  for await (const reply of stream) kinds[reply.id] = reply.result;
  print(kinds);
  client.close();
}

main(process.argv.slice(2));
