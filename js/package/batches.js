// `solveBatch` as a call for each item, since a browser has no two-way streams.

import { create } from "@bufbuild/protobuf";
import { Code, ConnectError } from "@connectrpc/connect";
import { SolveBatchRequestSchema, SolveBatchResponseSchema, SolverService } from "../generated/manille/v1/solver_pb.js";
import { errorOf } from "./errors.js";

/** @typedef {import("@connectrpc/connect").Transport} Transport */
/** @typedef {Pick<Transport, "unary">} UnaryTransport */

/** These are faults of the whole stream. Any other is that of one item. */
const ENDS_THE_STREAM = [Code.Canceled, Code.Unauthenticated, Code.Unavailable, Code.Unknown];
const EMPTY_ITEM = { code: "invalid_option", field: "request", id: "empty_item", message: "the item holds no request" };

/** @param {UnaryTransport} transport @returns {Transport} */
export function withBatches(transport) {
  return {
    unary: transport.unary,
    async stream(method, signal, timeoutMs, header, items) {
      const deadline = timeoutMs && timeoutMs > 0 ? performance.now() + timeoutMs : undefined;

      /** @param {import("../generated/manille/v1/solver_pb.js").SolveBatchRequest["request"]} request */
      async function resultOf({ case: kind, value }) {
        if (!kind) return { case: "error", value: EMPTY_ITEM };
        const left = deadline && Math.max(Math.round(deadline - performance.now()), 1);
        try {
          const { message } = await transport.unary(/** @type {any} */ (SolverService.method[kind]), signal, left, header, value);
          return { case: kind, value: message };
        } catch (error) {
          const isLate = deadline !== undefined && ConnectError.from(error).code === Code.DeadlineExceeded;
          if (isLate || ENDS_THE_STREAM.includes(ConnectError.from(error).code)) throw error;
          return { case: "error", value: errorOf(error) };
        }
      }

      /** @returns {AsyncIterable<any>} */
      async function* replies() {
        for await (const item of items) {
          const { id, request } = create(SolveBatchRequestSchema, /** @type {any} */ (item));
          yield create(SolveBatchResponseSchema, { id, result: /** @type {any} */ (await resultOf(request)) });
        }
      }

      const nothing = { header: new Headers(), trailer: new Headers() };
      return { stream: true, service: method.parent, method, ...nothing, message: replies() };
    },
  };
}
