// A folder to publish from, with the installed package's commands and the tilewalk program.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";

const COMMAND = resolve("node_modules/.bin/tilewalk");

export class Folder {
  path = mkdtempSync(join(tmpdir(), "tilewalk-"));

  /**
   * @param {import("node:test").TestContext} t
   * @param {Record<string, string | Uint8Array>} files
   */
  constructor(t, files = {}) {
    t.after(() => rmSync(this.path, { recursive: true }));
    for (const [name, content] of Object.entries(files)) this.write(name, content);
  }

  /** @param {string} name @param {string | Uint8Array} content */
  write(name, content) {
    mkdirSync(dirname(join(this.path, name)), { recursive: true });
    writeFileSync(join(this.path, name), content);
  }

  /** Runs the program, and returns its output. @param {string} line @param {string[]} more */
  program(line, ...more) {
    const options = { cwd: this.path, encoding: "utf8", stdio: "pipe" };
    return execFileSync(process.env.TILEWALK_PROGRAM, [...line.split(" "), ...more], options);
  }

  /** Makes puzzles, as a season's lines. @param {string} options @param {number} count */
  generate(options, count = 1) {
    return this.program(`generate --seed 1 --count ${count} ${options}`);
  }

  /** Runs one of the package's commands. @param {string[]} line @param {NodeJS.ProcessEnv} env */
  run(line, env = process.env) {
    return spawnSync(process.execPath, [COMMAND, ...line], { cwd: this.path, encoding: "utf8", env });
  }

  /** Runs a command that must succeed with no warning. @param {string} line @param {string[]} more */
  publish(line, ...more) {
    const { status, stderr } = this.run([...line.split(" "), ...more]);
    assert.deepEqual({ status, stderr }, { status: 0, stderr: "" });
  }

  /** Every file under a folder, with its bytes. @param {string} folder */
  contents(folder) {
    const paths = readdirSync(join(this.path, folder), { recursive: true }).sort();
    const at = (path) => join(this.path, folder, path);
    return new Map(
      paths.filter((path) => statSync(at(path)).isFile()).map((path) => [path, readFileSync(at(path))]),
    );
  }
}

/** @param {string} season */
export const linesOf = (season) =>
  season
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/** A 2x2 puzzle that needs no program: cat, act and cats. */
export const TINY = {
  board: { name: "2x2" },
  dictionary: { words: ["cat", "act", "cats"] },
  tiles: ["c", "a", "t", "s"],
};

/** @param {object[]} lines */
export const seasonOf = (...lines) => lines.map((line) => `${JSON.stringify(line)}\n`).join("");
