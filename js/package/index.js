// The npm package: the service's client, answered on this device or by a server.

import { createClient } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { Engine } from "../engine/engine.js";
import { SolverService } from "../generated/manille/v1/solver_pb.js";
import { withBatches } from "./batches.js";
import { asConnectError, deviceTransport } from "./device.js";
import { refusal } from "./errors.js";
import { checking } from "./requests.js";

export { fromJsonString, toJsonString } from "@bufbuild/protobuf";
export { Code, ConnectError } from "@connectrpc/connect";
export * from "../generated/manille/v1/solver_pb.js";
export { errorOf } from "./errors.js";

/** @typedef {import("@connectrpc/connect").Client<typeof SolverService>} Client */

/**
 * @template {keyof Client} Name
 * @typedef {import("./requests.js").Written<import("@bufbuild/protobuf").MessageShape<(typeof SolverService.method)[Name]["input"]>>} Request
 */

/**
 * @typedef {{ [Name in keyof Client]: (
 *   request: Name extends "solveBatch" ? Iterable<Request<Name>> | AsyncIterable<Request<Name>> : Request<Name>,
 *   options?: import("@connectrpc/connect").CallOptions,
 * ) => ReturnType<Client[Name]> } & { close(): void }} Solver
 */

/**
 * Starts the solver in a worker. With a `url`, the service at that address answers instead.
 *
 * @param {{ url?: string, token?: string, insecure?: boolean }} [options] `token` is the server's bearer token.
 *   It goes over plain HTTP only to this machine, unless `insecure` is true.
 * @returns {Promise<Solver>}
 */
export async function openSolver({ url, token, insecure } = {}) {
  if (url !== undefined && token && !insecure) requirePrivacy(new URL(url, globalThis.location?.href));
  if (url !== undefined) return clientOf(serverTransport(url, token), () => {});
  const engine = new Engine("manille_service.device.rpcs");
  await engine.start().catch((error) => Promise.reject(asConnectError(error)));
  return clientOf(deviceTransport(engine), () => engine.close());
}

/** @param {URL} url */
function requirePrivacy({ protocol, hostname, host }) {
  if (protocol === "https:" || /^(127(\.\d+){3}|\[::1\]|localhost)$/.test(hostname)) return;
  const message = `the token would go to ${host} in the clear: use https, or give insecure: true if the network is your own`;
  throw refusal("token", "token_in_the_clear", message, { address: host });
}

/** @param {string} baseUrl @param {string} [token] */
function serverTransport(baseUrl, token) {
  /** @type {import("@connectrpc/connect").Interceptor} */
  const withToken = (next) => (request) => {
    request.header.set("Authorization", `Bearer ${token}`);
    return next(request);
  };
  return createConnectTransport({ baseUrl, useBinaryFormat: true, interceptors: token ? [withToken] : [] });
}

/** @param {import("./batches.js").UnaryTransport} transport @param {() => void} close */
function clientOf(transport, close) {
  return /** @type {Solver} */ ({ ...createClient(SolverService, withBatches(checking(transport))), close });
}
