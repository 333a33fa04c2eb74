// Connect drops a key that the request's message does not have, and turns a value of the wrong type into
// something else, such as "tip" into the words t, i and p. The server then answers another question.
// TypeScript catches both, and this catches them for JavaScript.

import { type DescField, type DescMessage, type DescOneof, ScalarType } from "@bufbuild/protobuf";
import { Code, ConnectError, type Transport } from "@connectrpc/connect";

export function checkingFields(transport: Transport): Transport {
  return {
    async unary(method, signal, timeoutMs, header, request, context) {
      checkMessage(method.input, request ?? {});
      return transport.unary(method, signal, timeoutMs, header, request, context);
    },
    stream(method, signal, timeoutMs, header, requests, context) {
      async function* checked(): typeof requests {
        for await (const request of requests) {
          checkMessage(method.input, request ?? {});
          yield request;
        }
      }
      return transport.stream(method, signal, timeoutMs, header, checked(), context);
    },
  };
}

function refuse(message: string): never {
  throw new ConnectError(message, Code.InvalidArgument);
}

/** Not an array, a Map or a Promise, whose contents would be left out. */
function isRecord(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === "[object Object]";
}

function checkMessage(message: DescMessage, value: unknown): void {
  if (!isRecord(value)) refuse(`a ${message.name} must be an object`);
  for (const [key, item] of Object.entries(value)) {
    if (key.startsWith("$") || item === undefined) continue;
    const member = message.members.find(({ localName }) => localName === key);
    if (!member) {
      const oneof = message.field[key]?.oneof?.localName;
      const advice = oneof ? `; write ${oneof}: { case: "${key}", value: … }` : "";
      refuse(`${message.name} has no field "${key}"${advice}`);
    }
    if (item === null) continue;
    if (member.kind === "oneof") checkOneof(member, item);
    else for (const each of items(member, item)) checkValue(member, each);
  }
}

function checkOneof(oneof: DescOneof, choice: unknown): void {
  const { case: name, ...rest } = isRecord(choice) ? choice : { case: choice };
  if (name === undefined && Object.values(rest).every((value) => value === undefined)) return;
  const field = isRecord(choice) && oneof.fields.find(({ localName }) => localName === name);
  const cases = oneof.fields.map(({ localName }) => `"${localName}"`).join(" or ");
  if (!field) refuse(`${nameOf(oneof)} must be { case: ${cases}, value: … }`);
  checkValue(field, rest.value);
}

function items(field: DescField, value: unknown): Iterable<unknown> {
  switch (field.fieldKind) {
    case "list":
      if (!Array.isArray(value) && !ArrayBuffer.isView(value)) refuse(`${nameOf(field)} must be an array`);
      return value as Iterable<unknown>;
    case "map":
      if (!isRecord(value)) refuse(`${nameOf(field)} must be an object`);
      return Object.values(value);
    default:
      return [value];
  }
}

function checkValue(field: DescField, value: unknown): void {
  if (field.message) return checkMessage(field.message, value);
  const wanted = lacking(field, value);
  if (wanted) refuse(`${nameOf(field)} takes ${wanted}`);
}

/** What the field takes, if the value is not that. */
function lacking(field: DescField, value: unknown): string | false {
  const isInteger = Number.isSafeInteger(value) || (typeof value === "string" && /^-?\d+$/.test(value));
  const fits = (bits: number): boolean => BigInt.asIntN(bits, BigInt(value as bigint)) === BigInt(value as bigint);
  switch (field.scalar) {
    case undefined:
      return !Number.isInteger(value) && `a member of ${field.enum?.name}`;
    case ScalarType.STRING:
      return typeof value !== "string" && "a string";
    case ScalarType.BOOL:
      return typeof value !== "boolean" && "true or false";
    case ScalarType.INT32:
      return !(isInteger && fits(32)) && "a whole number of 32 bits";
    case ScalarType.INT64:
      return !((isInteger || typeof value === "bigint") && fits(64)) && "a bigint of 64 bits";
    default:
      return !Number.isFinite(value) && "a number";
  }
}

function nameOf(member: DescField | DescOneof): string {
  return `${member.parent.name}.${member.localName}`;
}
