// Copies the game page's player into the package, for `site` and `sheets`.

import { cpSync } from "node:fs";

/** TypeScript reads the scripts and writes them to dist/. It does not copy styles or pictures. */
const filter = (/** @type {string} */ path) => !/\.[jt]s$/.test(path);

cpSync("../../src/page/player", "gen/player", { recursive: true });
cpSync("../../src/page/icon.svg", "gen/player/icon.svg");
for (const folder of ["gen/player", "src/publish/browser"])
  cpSync(folder, `dist/${folder}`, { recursive: true, filter });
