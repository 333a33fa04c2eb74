// Answers each line of standard input in WebAssembly, for test_agreement.py. It goes below the package's
// parsing, to give the replies' own bytes. Run it in a project that has the package installed.

import { readdirSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const installed = (file) => import(pathToFileURL(`node_modules/tilewalk/dist/${file}`).href);
const { assets } = await installed("gen/assets.js");
const { LocalEngine } = await installed("src/local/engine.js");
const { host } = await installed("src/local/host-node.js");

function files(name) {
  const directory = new URL(`${name}/`, import.meta.url);
  return Object.fromEntries(readdirSync(directory).map((file) => [file, readFileSync(new URL(file, directory))]));
}

const engine = await LocalEngine.start(host, assets, { boards: files("boards"), dictionaries: files("dicts") });
for await (const line of createInterface({ input: process.stdin })) {
  const [method, request] = JSON.parse(line);
  const answer = { replies: [], error: null };
  try {
    for await (const reply of engine.call(method, Buffer.from(request, "hex"))) {
      answer.replies.push(Buffer.from(reply).toString("hex"));
    }
  } catch ({ failure }) {
    answer.error = [failure.status, failure.reason, failure.field, failure.message];
  }
  console.log(JSON.stringify(answer));
}
