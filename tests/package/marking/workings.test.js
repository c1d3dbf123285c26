import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { load } from "../../../dist/index.js";

const companion = await load();
const rows = readFileSync(new URL("workings.tsv", import.meta.url), "utf8")
  .split("\n")
  .filter((row) => row && !row.startsWith("#"))
  .map((row) => row.split("\t"));

/** @param {string} list such as "1,3" or "-" */
const lineNumbers = (list) => (list === "-" ? [] : list.split(",").map(Number));

for (const [id, part, label, working, shows] of rows) {
  test(`${id} ${part}: ${shows}`, async () => {
    const { first_wrong, lines } = await companion.checkWorking(id, part, working.replaceAll(" ; ", "\n"));
    const marked = lines.flatMap(({ verdict }, index) => (verdict === "wrong" ? [index + 1] : []));
    const [slips, shortfall = slips] = label.split(" but ");
    // A shortfall that is put right does not fail.
    const expected = lineNumbers(String(marked) === slips ? slips : shortfall);
    assert.deepEqual(marked, expected, JSON.stringify(lines));
    assert.equal(first_wrong, expected[0] ?? null);
    assert.ok(lines.every(({ verdict }) => verdict !== "unreadable"));
  });
}
