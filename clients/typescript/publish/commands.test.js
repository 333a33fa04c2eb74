// What the commands refuse, what they leave on disk, and the sheets.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { Folder, linesOf, seasonOf, TINY } from "./harness.js";

const SITE = "site season.jsonl --start 2027-01-01 --out site";

test("a bad line is refused with its number, and the earlier site stays", (t) => {
  const folder = new Folder(t, { "season.jsonl": seasonOf(TINY) });
  folder.publish(SITE);
  const before = folder.contents("site");
  const cover = { ...TINY, board: { definition: { grid: { rows: 2, columns: 2 }, goal: "GOAL_COVER" } } };
  for (const [line, cause] of [
    ['{"tiles": ["c",\n', /not JSON/],
    [seasonOf({ ...TINY, board: undefined }), /no "board"/],
    [seasonOf({ ...TINY, tiles: "cats" }), /tiles/],
    [seasonOf({ ...TINY, tiles: ["c", "a", "t"] }), /3.*4|4.*3/],
    [seasonOf({ ...TINY, dictionary: { name: "club\u001b[2J" } }), /club.*--dict FILE/],
    [seasonOf({ ...TINY, tiles: ["x", "x", "x", "x"] }), /no word/],
    [seasonOf({ ...cover, solution: [{ word: "cat", cells: [0, 1, 2] }] }), /does not solve/],
  ]) {
    folder.write("season.jsonl", `${seasonOf(TINY)}\n${line}`);
    const { status, stderr } = folder.run(SITE.split(" "));
    assert.equal(status, 1);
    assert.match(stderr, /^error: season.jsonl, line 3: \P{Cc}+\n$/u);
    assert.match(stderr, cause);
  }
  assert.deepEqual(folder.contents("site"), before);
});

test("a site replaces only itself", (t) => {
  const folder = new Folder(t, {
    "season.jsonl": seasonOf(TINY),
    "site/CNAME": "mine",
    "blog/index.html": "mine",
  });
  folder.publish(SITE);
  const count = folder.contents("site").size;
  folder.publish(SITE, "--title", "Another");
  assert.equal(folder.contents("site").size, count);
  assert.equal(String(folder.contents("site").get("CNAME")), "mine");
  assert.match(
    folder.run(SITE.replace("out site", "out blog").split(" ")).stderr,
    /not a page that tilewalk wrote/,
  );
  assert.equal(folder.contents("blog").size, 1);
});

test("a season gives the same site however it was saved", (t) => {
  const text = seasonOf({ ...TINY, title: "Été" }, TINY);
  const folder = new Folder(t, { "season.jsonl": text });
  folder.publish(SITE);
  const clean = folder.contents("site");
  folder.write("season.jsonl", Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n\r\n")}`, "utf16le"));
  folder.publish(SITE);
  assert.deepEqual(folder.contents("site"), clean);
  folder.write("season.jsonl", Buffer.from(text, "latin1"));
  assert.match(folder.run(SITE.split(" ")).stderr, /line 1: it is not UTF-8/);
});

test("english gives no coarse bonus word", (t) => {
  const line = { ...TINY, dictionary: { name: "english-common" }, tiles: [..."carp"] };
  const folder = new Folder(t, { "season.jsonl": seasonOf(line) });
  folder.publish(SITE);
  const [, day] = [...folder.contents("site")].find(([path]) => path.endsWith("2027-01-01.json"));
  const words = Object.values(JSON.parse(day).lists).flatMap((list) => Object.keys(JSON.parse(list)));
  assert.deepEqual([words.includes("pac"), words.includes("crap")], [true, false]);
});

test("a date that does not exist is refused", (t) => {
  const { stderr } = new Folder(t).run(SITE.replace("01-01", "02-30").split(" "));
  assert.match(stderr, /2027-02-30 is not a date/);
});

test("sheets have the puzzles, then the maker's answers, a page each", (t) => {
  const folder = new Folder(t);
  const boards = ["box", "strands", "word-search", "falling", "bee"];
  const season = boards.map((board) => folder.generate(`--board ${board} --dict english-common`)).join("");
  folder.write("season.jsonl", season);
  for (const [paper, size] of [
    ["a4", /\(A4\)/],
    ["letter", /\(letter\)/],
  ]) {
    folder.publish(`sheets season.jsonl --out out.pdf --paper ${paper}`, "--title", "<b>Class 4</b>");
    const read = (tool, ...rest) =>
      execFileSync(tool, [join(folder.path, "out.pdf"), ...rest], { encoding: "utf8" });
    assert.match(read("pdfinfo"), size);
    const pages = read("pdftotext", "-").split("\f").slice(0, -1);
    assert.equal(pages.length, 2 * boards.length);
    for (const [index, { solution }] of linesOf(season).entries()) {
      const [puzzle, answers] = [pages[index], pages[boards.length + index]];
      assert.ok(puzzle.startsWith(`<b>Class 4</b> · ${index + 1}`), puzzle);
      assert.match(answers, /^Answers/);
      for (const { word } of solution)
        assert.ok(answers.normalize("NFKC").includes(word), `${boards[index]}: ${word}`);
    }
  }
});

test("sheets say what to do about a browser that is not there", (t) => {
  const folder = new Folder(t, { "season.jsonl": seasonOf(TINY) });
  const { stderr } = folder.run("sheets season.jsonl --out out.pdf --browser nowhere".split(" "));
  assert.match(stderr, /--browser: there is no file nowhere/);
});
