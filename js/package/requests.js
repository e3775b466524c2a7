// A request as an app writes it, checked as strictly as the service checks JSON.

import { ScalarType } from "@bufbuild/protobuf";
import { reflect } from "@bufbuild/protobuf/reflect";
import { refusal } from "./errors.js";

/** @import { DescField, DescMessage, Message } from "@bufbuild/protobuf" */

/**
 * What may be written for a value of type `T`. A member of a oneof may stand under its own name.
 *
 * @template T
 * @typedef {T extends bigint ? bigint | number
 *   : T extends Uint8Array ? Uint8Array
 *   : T extends (infer Item)[] ? readonly Written<Item>[]
 *   : T extends Message ? { [Key in keyof T]?: Written<T[Key]> } & Members<Extract<T[keyof T], { case: string }>>
 *   : T extends { case: infer Case extends string, value: infer Value } ? { case: Case, value: Written<Value> }
 *   : T} Written
 */

/**
 * @template {{ case: string, value?: unknown }} Oneof
 * @typedef {{ [Member in Oneof as Member["case"]]?: Written<Member["value"]> }} Members
 */

/** @type {Partial<Record<ScalarType, string>>} */
const KINDS = { [ScalarType.STRING]: "string", [ScalarType.BOOL]: "boolean", [ScalarType.DOUBLE]: "number", [ScalarType.BYTES]: "Uint8Array" };

/** @param {string} path @param {string} name */
const under = (path, name) => (path ? `${path}.${name}` : name);

/** @param {string} path @param {string} kind @param {unknown} value */
function wrongType(path, kind, value) {
  const given = typeof value === "string" ? `'${value.slice(0, 40)}'` : typeof value === "object" ? (value?.constructor?.name ?? "null") : String(value);
  return refusal(path, "wrong_type", `${path} must be a ${kind}, not ${given}`, { name: path, kind, given });
}

/** @param {DescMessage} schema @param {string} path @param {string} cause */
function unreadable(schema, path, cause) {
  return refusal(path, "bad_json_request", `the request is not a ${schema.name}: ${cause}`, { request: schema.name, cause });
}

/**
 * The fields that are given, each with its value as it was written.
 *
 * @param {DescMessage} schema @param {unknown} written @param {string} [path]
 */
export function fieldsOf(schema, written, path = "") {
  if (Object.prototype.toString.call(written) !== "[object Object]") throw wrongType(path || "request", schema.name, written);
  /** @type {Map<DescField, unknown>} */
  const found = new Map();
  for (let [key, value] of Object.entries(/** @type {object} */ (written))) {
    if (key === "$typeName" || key === "$unknown" || value === undefined || value === null) continue;
    const oneof = schema.oneofs.find(({ localName }) => localName === key);
    if (oneof) {
      if (typeof value !== "object" || !("case" in value)) throw wrongType(under(path, oneof.name), "case and its value", value);
      if (value.case === undefined) continue;
      [key, value] = [value.case, value.value];
    }
    const field = (oneof ?? schema).fields.find(({ localName }) => localName === key);
    if (!field) {
      const names = (oneof ?? schema).fields.map(({ localName }) => localName).join(", ");
      throw unreadable(schema, under(path, key), `it has no field '${key}', only ${names}`);
    }
    const rival = [...found.keys()].find((other) => other.oneof && other.oneof === field.oneof);
    if (rival) throw unreadable(schema, under(path, field.name), `it takes '${rival.localName}' or '${key}', not both`);
    found.set(field, value);
  }
  return found;
}

/** One value, or one item of a list. @param {DescField} field @param {any} value @param {string} path */
function readValue(field, value, path) {
  if (field.message) return read(field.message, value, path);
  if (field.enum && !field.enum.values.some(({ number }) => number === value)) {
    throw wrongType(path, `member of ${field.enum.name}, such as ${field.enum.name}.${field.enum.values[1].localName}`, value);
  }
  // A larger number has already lost its last digits.
  if (field.scalar === ScalarType.UINT64 && typeof value === "number" && !Number.isSafeInteger(value)) {
    throw wrongType(path, "bigint or a safe integer", value);
  }
  return value;
}

/** @param {DescMessage} schema @param {unknown} written @param {string} path */
function read(schema, written, path) {
  const message = reflect(schema);
  for (const [field, given] of fieldsOf(schema, written, path)) {
    const place = under(path, field.name);
    /** @param {unknown} value @param {string} at @param {(value: any) => void} put */
    const take = (value, at, put) => {
      const checked = readValue(field, value, at);
      try {
        put(checked);
      } catch {
        throw wrongType(at, (field.scalar && KINDS[field.scalar]) ?? "whole number in the field's range", value);
      }
    };
    if (field.fieldKind !== "list") take(given, place, (value) => message.set(field, value));
    else if (!Array.isArray(given)) throw wrongType(place, "list", given);
    else for (const [index, item] of given.entries()) take(item, `${place}[${index}]`, (value) => message.get(field).add(value));
  }
  return message;
}

/**
 * @param {import("./batches.js").UnaryTransport} transport
 * @returns {import("./batches.js").UnaryTransport}
 */
export function checking(transport) {
  return {
    async unary(method, signal, timeoutMs, header, written, context) {
      const { message } = read(method.input, written, "");
      return transport.unary(method, signal, timeoutMs, header, /** @type {any} */ (message), context);
    },
  };
}
