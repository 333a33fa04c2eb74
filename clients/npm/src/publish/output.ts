// Writes so that a run that fails or is stopped leaves what was there before.

import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { GENERATOR } from "./html.js";
import { Refusal } from "./refusal.js";

export type Files = Map<string, string | Uint8Array>;

/** Makes something under a passing name beside `path`, and then gives it that name in one step. */
function replace(path: string, write: (partial: string) => void): void {
  const partial = join(dirname(path), `.${basename(path)}.${process.pid}.partial`);
  mkdirSync(dirname(path), { recursive: true });
  try {
    write(partial);
    renameSync(partial, path);
  } finally {
    rmSync(partial, { recursive: true, force: true });
  }
}

export const replaceFile = (path: string, content: string | Uint8Array): void =>
  replace(path, (partial) => writeFileSync(partial, content));

export function checkSiteFolder(out: string): void {
  const page = join(out, "index.html");
  if (existsSync(page) && !readFileSync(page, "utf8").includes(GENERATOR)) {
    throw new Refusal(`${page} is not a page that tilewalk wrote; give --out another folder`);
  }
}

/**
 * The front page names the folder that has all else, so replacing it switches from one whole site to another.
 * Any other file in `out`, such as a host's settings, stays.
 */
export function replaceSite(out: string, folder: string, content: Files, front: Files): void {
  if (!existsSync(join(out, folder))) {
    replace(join(out, folder), (partial) => {
      for (const [path, bytes] of content) {
        mkdirSync(dirname(join(partial, path)), { recursive: true });
        writeFileSync(join(partial, path), bytes);
      }
    });
  }
  for (const [name, bytes] of front) replaceFile(join(out, name), bytes);
  const earlier = readdirSync(out).filter((name) => /^season-[0-9a-f]{12}$/.test(name) && name !== folder);
  for (const name of earlier) rmSync(join(out, name), { recursive: true });
}
