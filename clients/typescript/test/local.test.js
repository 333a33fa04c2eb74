// `tilewalk/local` in Node. `test_agreement.py` holds its answers to the server's.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { createClient } from "tilewalk";
import { Code, createLocalClient, errorDetails, WordStatus } from "tilewalk/local";

const letters = "lnto epro stie nesi";
// No test ends this by waiting.
const endless = { seed: 1n, minWordCount: 5000, maxTries: 2 ** 31 - 1 };
const client = await createLocalClient({ workLimitMs: Infinity });

async function all(replies) {
  const list = [];
  for await (const reply of replies) list.push(reply);
  return list;
}

test("an error is the network client's", async () => {
  const request = { letters, board: { source: { case: "name", value: "clasic" } } };
  const clients = [client, createClient(`http://${process.env.FILES_SERVER}`)];
  const errors = await Promise.all(clients.map(({ solver }) => all(solver.solve(request)).catch((error) => error)));
  const [local, remote] = errors.map((error) => [error.code, error.message, errorDetails(error)]);
  assert.deepEqual(local, remote);
  assert.equal(local[2].reason, "BOARD_NOT_FOUND");
  await assert.rejects(client.solver.checkWords({ words: "tip" }), { code: Code.InvalidArgument });
});

test("a reply of either client turns into the JSON that the server's routes give", async () => {
  const route = await fetch(`http://${process.env.FILES_SERVER}/v1/generate-board`, {
    method: "POST",
    body: '{"seed": "9007199254740993"}',
  });
  const expected = await route.json();
  for (const { solver } of [client, createClient(`http://${process.env.FILES_SERVER}`)]) {
    const [reply] = await all(solver.generateBoard({ seed: 9007199254740993n }));
    assert.deepEqual(JSON.parse(JSON.stringify(reply)), expected);
  }
});

test("calls with no seed get different ones", async () => {
  const rolls = await Promise.all([1, 2].map(() => all(client.solver.generateBoard({}))));
  assert.notEqual(rolls[0][0].seed, rolls[1][0].seed);
});

test("a deadline and the work limit stop a search", async () => {
  await assert.rejects(all(client.solver.generateBoard(endless, { timeoutMs: 100 })), { code: Code.DeadlineExceeded });
  assert.ok((await client.catalog.listBoards({})).boards.length > 0);
  const hurried = await createLocalClient({ workLimitMs: 50 });
  assert.equal((await all(hurried.solver.generateBoard(endless)).catch(errorDetails)).reason, "WORK_LIMIT");
});

test("cancelling a search loses nothing of another open call", async () => {
  const request = { letters: "l?to epro st?e nesi" };
  const expected = await all(client.solver.solve(request));
  assert.ok(expected.length > 2);
  const replies = [];
  for await (const reply of client.solver.solve(request)) {
    if (replies.push(reply) !== 2) continue;
    const search = client.solver.generateBoard(endless, { signal: AbortSignal.timeout(100) });
    await assert.rejects(all(search), { code: Code.Canceled });
  }
  assert.deepEqual(replies, expected);
});

test("closing ends the open calls and refuses new ones", async () => {
  const closing = await createLocalClient();
  const search = all(closing.solver.generateBoard(endless));
  closing.close();
  await assert.rejects(search, { code: Code.Canceled });
  await assert.rejects(closing.catalog.listBoards({}), /closed/);
});

test("a dictionary is fetched when it is first used, and again if that fails", async (context) => {
  const asked = [];
  const server = createServer(({ url }, response) => {
    response.statusCode = asked.push(url) === 1 ? 503 : 200;
    response.end(url === "/club" ? "cat\ndog" : "dog");
  }).listen(0, "127.0.0.1");
  context.after(() => server.close());
  await once(server, "listening");
  const at = (path) => new URL(path, `http://127.0.0.1:${server.address().port}`);
  const dictionaries = { "club.txt": at("club"), "club.yaml": "exclude: rude", "rude.txt": at("rude"), "idle.txt": at("idle") };
  const { solver } = await createLocalClient({ dictionaries });
  assert.deepEqual(asked, []);
  const check = () => solver.checkWords({ words: ["cat", "dog"], dictionary: { name: "club" } });
  await assert.rejects(check(), { code: Code.Unavailable, message: /503/ });
  for (const { results } of [await check(), await check()]) {
    assert.deepEqual(results.map(({ status }) => status), [WordStatus.VALID, WordStatus.NOT_A_WORD]);
  }
  assert.deepEqual(asked.slice(1).sort(), ["/club", "/rude"]);
});

test("one's own list replaces the built-in one of its name", async () => {
  const { solver } = await createLocalClient({ dictionaries: { "english.csv": "word\ntries" } });
  assert.equal((await all(solver.solve({ letters })))[0].summary.wordCount, 1);
});

test("options that would be ignored are refused", async () => {
  await assert.rejects(createLocalClient({ dicts: {} }), /no option "dicts"/);
  await assert.rejects(createLocalClient({ dictionaries: "./dicts" }), /must be an object/);
  await assert.rejects(createLocalClient({ dictionaries: { "club.txt": ["cat"] } }), /must be an object/);
  await assert.rejects(createLocalClient({ dictionaries: { club: "cat" } }), /extension/);
  await assert.rejects(createLocalClient({ boards: { knights: "" } }), /\.yaml/);
});

test("a program ends without closing its client", () => {
  const program = `import { createLocalClient } from "tilewalk/local";
    const { catalog } = await createLocalClient();
    console.log((await catalog.getBoard({ name: "classic" })).cells.length);`;
  const output = execFileSync(process.execPath, ["--input-type=module", "--eval", program], { timeout: 60_000 });
  assert.equal(String(output), "16\n");
});
