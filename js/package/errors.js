// A failed call's details, in one plain value.

import { create } from "@bufbuild/protobuf";
import { Code, ConnectError } from "@connectrpc/connect";
import { BadRequestSchema, ErrorInfoSchema } from "../generated/google/rpc/error_details_pb.js";
import { ErrorSchema } from "../generated/manille/v1/solver_pb.js";

/**
 * Why a call failed: the stable `code`, the `field` at fault, and the `message` with its `id` and
 * `arguments`. It is what an item of a batch gets.
 *
 * @param {unknown} thrown
 * @returns {import("../generated/manille/v1/solver_pb.js").Error}
 */
export function errorOf(thrown) {
  const error = ConnectError.from(thrown);
  const [info] = error.findDetails(ErrorInfoSchema);
  const { id, ...said } = info?.metadata ?? {};
  delete said.field;
  return create(ErrorSchema, {
    code: info?.reason ?? reasonOf(error.code),
    field: error.findDetails(BadRequestSchema)[0]?.fieldViolations[0]?.field,
    message: error.rawMessage,
    id,
    arguments: said,
  });
}

/**
 * A request that is refused before it is sent, with the details that the service would give.
 *
 * @param {string} field @param {string} id @param {string} message @param {Record<string, string>} said
 */
export function refusal(field, id, message, said) {
  return new ConnectError(message, Code.InvalidArgument, undefined, [
    { desc: ErrorInfoSchema, value: { reason: "malformed", domain: "manille-solver", metadata: { ...said, id, field } } },
    { desc: BadRequestSchema, value: { fieldViolations: [{ field, description: message }] } },
  ]);
}

/** @param {Code} code Of a call that the solver never answered. */
function reasonOf(code) {
  if (code === Code.DeadlineExceeded) return "timed_out";
  return code === Code.Canceled ? "cancelled" : Code[code].replace(/\B[A-Z]/g, "_$&").toLowerCase();
}
