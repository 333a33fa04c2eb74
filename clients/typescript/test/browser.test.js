// The browser examples in Chromium, on another origin than the servers that `.ci/clients` starts.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

const TYPES = { ".html": "text/html", ".js": "text/javascript" };
const served = [];
const site = createServer((request, response) => {
  const { pathname } = new URL(request.url, "http://site");
  const file = `public${pathname === "/" ? "/index.html" : pathname}`;
  served.push(pathname);
  if (!existsSync(file)) return response.writeHead(404).end();
  response.setHeader("content-type", TYPES[extname(file)] ?? "application/octet-stream").end(readFileSync(file));
}).listen(0, "127.0.0.1");
await once(site, "listening");
const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
after(() => browser.close().finally(() => site.close()));

/** What the page shows, and the content type of each call that it made. */
async function open(server, letters, prepare = () => {}) {
  const page = await browser.newPage();
  const calls = [];
  page.on("request", (request) => request.method() === "POST" && calls.push(request.headers()["content-type"]));
  await prepare(page);
  const query = new URLSearchParams({ server: `http://${server}`, letters });
  await page.goto(`http://127.0.0.1:${site.address().port}/?${query}`);
  return { shown: await page.locator("output").textContent(), calls };
}

const LETTERS = "lnto epro stie nesi";
const CALL = "application/grpc-web+proto";

test("a page solves a board over gRPC-Web", async () => {
  assert.deepEqual(await open(process.env.SERVER, LETTERS), { shown: "292 words, 640 points", calls: [CALL] });
});

test("a page reads an error's reason", async () => {
  assert.deepEqual(await open(process.env.SERVER, "abcde"), { shown: "INVALID_FIELD", calls: [CALL] });
});

test("a page does not repeat a call that ran out of work", async () => {
  const wildcards = Array(40).fill("?".repeat(40)).join(" ");
  assert.deepEqual(await open(process.env.HURRIED_SERVER, wildcards), { shown: "WORK_LIMIT", calls: [CALL] });
});

test("a page repeats a call that did not reach the server", async () => {
  const dropOnce = (page) => page.route("**/Solve", (route) => route.abort(), { times: 1 });
  const expected = { shown: "292 words, 640 points", calls: [CALL, CALL] };
  assert.deepEqual(await open(process.env.SERVER, LETTERS, dropOnce), expected);
});

test("a page searches with no server, stops, and fetches only the list that it uses", async () => {
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${site.address().port}/local.html`);
  await page.getByText("points so far").waitFor();
  await page.getByRole("button", { name: "Stop" }).click();
  await page.getByText(/^[a-z]+: \d+ words, \d+ points$/).waitFor();
  assert.deepEqual(served.filter((path) => path.endsWith(".txt")), ["/engine/lists/english.txt"]);
});
