// Carries a call to the worker, as another transport would carry it to a server.

import { fromJsonString, toBinary } from "@bufbuild/protobuf";
import { Code, ConnectError, createContextValues } from "@connectrpc/connect";
import { runUnaryCall } from "@connectrpc/connect/protocol";

/** @param {unknown} error Of the worker itself, and not of a call. */
export function asConnectError(error) {
  if (/memory/i.test(String(error))) {
    return new ConnectError("there is not enough memory for the solver", Code.ResourceExhausted, undefined, [], error);
  }
  return ConnectError.from(error, Code.Unavailable);
}

/**
 * @param {import("../engine/engine.js").Engine} engine
 * @returns {import("./batches.js").UnaryTransport}
 */
export function deviceTransport(engine) {
  return {
    unary(method, signal, timeoutMs, _header, message) {
      const deadline = timeoutMs && timeoutMs > 0 ? performance.now() + timeoutMs : undefined;
      const call = { stream: /** @type {const} */ (false), service: method.parent, method, header: new Headers() };
      return runUnaryCall({
        signal,
        timeoutMs: deadline && timeoutMs,
        req: { ...call, message, requestMethod: "POST", url: method.name, contextValues: createContextValues() },
        async next(request) {
          const data = toBinary(method.input, request.message);
          const values = () => [method.name, data, deadline && (deadline - performance.now()) / 1000];
          const reply = await engine.call(values, request.signal).catch((error) => Promise.reject(asConnectError(error)));
          if (!reply.response) {
            throw Object.assign(new ConnectError(reply.message, reply.code), { details: reply.details });
          }
          return { ...call, trailer: new Headers(), message: fromJsonString(method.output, reply.response) };
        },
      });
    },
  };
}
