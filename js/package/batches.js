// `solveBatch` as a call for each item, since a browser has no two-way streams.

import { create } from "@bufbuild/protobuf";
import { Code, ConnectError } from "@connectrpc/connect";
import { ChunkOfItemsSchema, SolveBatchRequestSchema, SolveBatchResponseSchema, SolverService } from "../generated/manille/v1/solver_pb.js";
import { errorOf } from "./errors.js";
import { fieldsOf } from "./requests.js";

/** @typedef {import("@connectrpc/connect").Transport} Transport */
/** @typedef {Pick<Transport, "unary">} UnaryTransport */

/** These are faults of the whole stream. Any other is that of one item. */
const ENDS_THE_STREAM = [Code.Canceled, Code.Unauthenticated, Code.Unavailable, Code.Unknown];
const EMPTY_ITEM = { code: "invalid_option", field: "request", id: "empty_item", message: "the item holds no request" };
const MOST = 64;
const BAD_CHUNK = { code: "invalid_option", field: "chunk", id: "bad_chunk", message: `a chunk must have from 1 to ${MOST} items, and none of them a chunk` };

/** @param {UnaryTransport} transport @returns {Transport} */
export function withBatches(transport) {
  return {
    unary: transport.unary,
    async stream(method, signal, timeoutMs, header, items) {
      const deadline = timeoutMs && timeoutMs > 0 ? performance.now() + timeoutMs : undefined;

      /** @param {any} item @param {boolean} [isInChunk] @returns {Promise<any>} */
      async function replyTo(item, isInChunk) {
        return { id: String(item?.id ?? ""), result: await resultOf(item, isInChunk) };
      }

      /** @param {unknown} item @param {boolean} [isInChunk] */
      async function resultOf(item, isInChunk) {
        const left = deadline && Math.max(Math.round(deadline - performance.now()), 1);
        try {
          const [request] = [...fieldsOf(SolveBatchRequestSchema, item)].filter(([field]) => field.oneof);
          if (!request) return { case: "error", value: EMPTY_ITEM };
          const [{ localName }, written] = request;
          if (localName === "chunk") {
            const [inside] = fieldsOf(ChunkOfItemsSchema, written, "chunk").values();
            if (isInChunk || !Array.isArray(inside) || !inside.length || inside.length > MOST) return { case: "error", value: BAD_CHUNK };
            const replies = [];
            for (const each of inside) replies.push(await replyTo(each, true));
            return { case: "chunk", value: { replies } };
          }
          const call = /** @type {any} */ (SolverService.method)[localName];
          const { message } = await transport.unary(call, signal, left, header, /** @type {any} */ (written));
          return { case: localName, value: message };
        } catch (error) {
          const isLate = deadline !== undefined && ConnectError.from(error).code === Code.DeadlineExceeded;
          if (isLate || ENDS_THE_STREAM.includes(ConnectError.from(error).code)) throw error;
          return { case: "error", value: errorOf(error) };
        }
      }

      /** @returns {AsyncIterable<any>} */
      async function* replies() {
        for await (const item of /** @type {AsyncIterable<any>} */ (items)) {
          yield create(SolveBatchResponseSchema, await replyTo(item));
        }
      }

      const nothing = { header: new Headers(), trailer: new Headers() };
      return { stream: true, service: method.parent, method, ...nothing, message: replies() };
    },
  };
}
