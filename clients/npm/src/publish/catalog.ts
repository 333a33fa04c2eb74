// The boards and word lists that a season may name: the package's, and the user's own.

import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { assets } from "../../gen/assets.js";
import { type Assets, LocalEngine } from "../local/engine.js";
import { host } from "../local/host-node.js";
import { Refusal } from "./refusal.js";

/** As the `tilewalk` program takes them. */
export interface CatalogOptions {
  boards?: string | undefined;
  dicts?: string | undefined;
  dict?: string[] | undefined;
}

const stem = (name: string): string => name.replace(/\.[^.]*(\.gz)?$/i, "");

export class Catalog {
  readonly #assets: Assets;
  readonly #boards: Record<string, URL>;
  readonly #dictionaries: Record<string, URL>;

  constructor({ boards, dicts, dict = [] }: CatalogOptions) {
    if (!assets) {
      throw new Refusal(
        "tilewalk was built without WebAssembly; run `rustup target add wasm32-unknown-unknown`, and install it again",
      );
    }
    this.#assets = assets;
    this.#boards = byName(directory(boards, "boards"));
    const single = dict.flatMap(withCompanions);
    const isReplaced = (path: string): boolean =>
      single.some((own) => stem(basename(own)) === stem(basename(path)));
    this.#dictionaries = byName([
      ...directory(dicts, "dicts").filter((path) => !isReplaced(path)),
      ...single,
    ]);
  }

  /**
   * @param made More dictionary files.
   * @param onRead Hears of each dictionary file that a call needs.
   */
  start(
    made: Record<string, string> = {},
    onRead?: (name: string, bytes: Uint8Array) => void,
  ): Promise<LocalEngine> {
    const files = Object.entries({ ...this.#assets.lists, ...this.#dictionaries });
    async function read(url: URL): Promise<Uint8Array> {
      const bytes = await host.read(url);
      for (const [name, other] of files) if (other.href === url.href) onRead?.(name, bytes);
      return bytes;
    }
    const options = { boards: this.#boards, dictionaries: { ...this.#dictionaries, ...made } };
    return LocalEngine.start({ ...host, read }, this.#assets, options);
  }

  /** The texts of the user's board files, if one of them has one of these names. A board may extend another. */
  boardFiles(names: string[]): Record<string, string> {
    const files = Object.entries(this.#boards).filter(([name]) => /\.ya?ml$/i.test(name));
    const isUsed = files.some(([file]) => names.some((name) => name.replace(/:\d+x\d+$/, "") === stem(file)));
    return Object.fromEntries(isUsed ? files.map(([name, url]) => [name, readFileSync(url, "utf8")]) : []);
  }
}

function directory(given: string | undefined, usual: string): string[] {
  const path = given ?? usual;
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return filesIn(path);
  if (given) throw new Refusal(`--${usual}: ${given} is not a directory`);
  return [];
}

const filesIn = (path: string): string[] =>
  readdirSync(path)
    .filter((name) => !name.startsWith("."))
    .map((name) => join(path, name))
    .filter((file) => statSync(file, { throwIfNoEntry: false })?.isFile());

/** A list, with the settings and the affix file that lie beside it. */
function withCompanions(list: string): string[] {
  if (!existsSync(list)) throw new Refusal(`--dict: there is no file ${list}`);
  const companions = ["yaml", "yml", "aff"].map((ending) =>
    join(dirname(list), `${stem(basename(list))}.${ending}`),
  );
  return [list, ...companions.filter(existsSync)];
}

const byName = (paths: string[]): Record<string, URL> =>
  Object.fromEntries(paths.map((path) => [basename(path), pathToFileURL(path)]));
