// Compiles wasm/ for `tilewalk/local`, and puts it and the built-in word lists beside that module.

import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, writeFileSync } from "node:fs";

const TARGET = "wasm32-unknown-unknown";
const FOLDER = "dist/src/local";

/** The network client is still built where there is no Rust, or none for this target. */
function canCompile() {
  const { stdout } = spawnSync("rustc", ["--print", "target-libdir", "--target", TARGET], { encoding: "utf8" });
  return Boolean(stdout) && existsSync(stdout.trim());
}

/** Returns the module's path. */
function compile() {
  const build = ["build", "--locked", "--package", "tilewalk-wasm", "--profile", "wasm", "--target", TARGET];
  const events = execFileSync("cargo", [...build, "--message-format", "json-render-diagnostics"], {
    encoding: "utf8",
    maxBuffer: Infinity,
    stdio: ["ignore", "pipe", "inherit"],
  });
  /** @type {string[]} */
  const files = events.trim().split("\n").flatMap((event) => JSON.parse(event).filenames ?? []);
  return files.filter((file) => file.endsWith(".wasm"))[0];
}

/** Returns the source of an `Assets`. Each URL is written out, which is how a bundler finds its file. */
function install() {
  cpSync(compile(), `${FOLDER}/tilewalk.wasm`);
  // The lists' terms require their credits and licences to go with them.
  const files = readdirSync("../../dicts").filter((name) => /\.txt$|^README|^LICENSE/.test(name));
  for (const name of files) cpSync(`../../dicts/${name}`, `${FOLDER}/lists/${name}`);
  const url = (/** @type {string} */ path) => `new URL("../src/local/${path}", import.meta.url)`;
  const lists = files.filter((name) => name.endsWith(".txt")).map((name) => `"${name}": ${url(`lists/${name}`)}`);
  return `{\n  wasm: ${url("tilewalk.wasm")},\n  lists: {\n    ${lists.join(",\n    ")},\n  },\n}`;
}

const hasEngine = canCompile();
if (!hasEngine) console.warn(`tilewalk/local is left out, since it needs Rust with the target ${TARGET}`);
const source = `import type { Assets } from "../src/local/engine.js";

export const assets: Assets | undefined = ${hasEngine ? install() : "undefined"};
`;
writeFileSync("gen/assets.ts", source);
