// The installed package in Node, against the servers that `.ci/clients` starts.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Code, ConnectError, createClient, errorDetails } from "tilewalk";

const letters = "lnto epro stie nesi";

async function wordCount(client, request) {
  for await (const { summary } of client.solver.solve(request)) if (summary) return Number(summary.wordCount);
}

test("an error has its reason and field", async () => {
  const client = createClient(`http://${process.env.SERVER}`);
  const board = { source: { case: "name", value: "clasic" } };
  const details = await wordCount(client, { letters, board }).catch(errorDetails);
  assert.deepEqual(details, { reason: "BOARD_NOT_FOUND", field: "board.name", retryAfterMs: undefined });
});

test("a field that does not exist is refused, not dropped", async () => {
  const client = createClient(`http://${process.env.SERVER}`);
  for (const [request, message] of [
    [{ board: { name: "5x5" } }, /write source: \{ case: "name"/],
    [{ board: "5x5" }, /BoardRef must be an object/],
    [{ board: { source: { case: "definition", value: { min_length: 4 } } } }, /has no field "min_length"/],
  ]) {
    await assert.rejects(wordCount(client, { letters, ...request }), { code: Code.InvalidArgument, message });
  }
  await assert.rejects(client.solver.checkWords({ word: "cat" }), /CheckWordsRequest has no field "word"/);
  assert.equal(await wordCount(client, { letters, board: { source: { case: "name", value: "4x4" } } }), 292);
});

test("a value of the wrong type is refused, not converted", async () => {
  const { solver } = createClient(`http://${process.env.SERVER}`);
  const first = (replies) => replies[Symbol.asyncIterator]().next();
  for (const [call, message] of [
    [() => solver.checkWords({ words: "tip" }), /CheckWordsRequest.words must be an array/],
    [() => solver.checkWords({ words: new Set(["tip"]) }), /words must be an array/],
    [() => solver.checkWords({ words: [["t", "i", "p"]] }), /words takes a string/],
    [() => solver.checkWords({ dictionary: ["tip"] }), /DictionaryRef must be an object/],
    [() => solver.checkWords({ dictionary: { exclude: "tip" } }), /exclude must be an array/],
    [() => solver.checkWords({ board: { source: "5x5" } }), /source must be \{ case: "name" or/],
    [() => solver.checkWords({ board: { source: { name: "5x5" } } }), /source must be \{ case/],
    [() => solver.checkWords({ board: { source: { case: "name", value: 5 } } }), /name takes a string/],
    [() => first(solver.solve({ letters: ["ab", "cd"] })), /letters takes a string/],
    [() => first(solver.solve({ letters, includeStatistics: "false" })), /takes true or false/],
    [() => first(solver.solve({ letters, order: "LONGEST" })), /takes a member of WordOrder/],
    [() => first(solver.solve({ letters, limit: 1.5 })), /limit takes a whole number/],
    [() => first(solver.generateBoard({ seed: 2 ** 60 })), /seed takes a bigint/],
    [() => first(solver.generateBoard({ seed: 2n ** 63n })), /seed takes a bigint/],
  ]) {
    await assert.rejects(call, { code: Code.InvalidArgument, message });
  }
  assert.ok((await first(solver.generateBoard({ seed: 7 }))).value.seed === 7n);
});

test("an error from elsewhere has no details", () => {
  assert.deepEqual(errorDetails(new Error("no")), { reason: undefined, field: undefined, retryAfterMs: undefined });
});

test("a RetryInfo is read", () => {
  const error = new ConnectError("full", Code.ResourceExhausted);
  // retry_delay { seconds: 2 }
  error.details = [{ type: "google.rpc.RetryInfo", value: Uint8Array.of(0x0a, 2, 0x08, 2) }];
  assert.equal(errorDetails(error).retryAfterMs, 2000);
});

test("TLS and a token serve both kinds of call", async () => {
  const url = `https://${process.env.SECURE_SERVER}`;
  await assert.rejects(createClient(url).catalog.listBoards({}), { code: Code.Unauthenticated });
  const client = createClient(url, { token: `${process.env.TOKEN}\n` });
  assert.ok((await client.catalog.listBoards({})).boards.length > 0);
  assert.equal(await wordCount(client, { letters }), 292);
});

test("a bare address is refused with advice", () => {
  assert.throws(() => createClient("localhost:50051"), /must start with http/);
});
