// The chips and models that a reader keeps: how tabs and imports are merged, and what an export holds.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import fc from "fast-check";
import { keptOn, mergeShelves, withArrival, withEntry } from "../../web/own/shelf.ts";
import { archiveJson, readArchive } from "../../web/progress/archive.ts";
import { markdownRecord } from "../../web/progress/markdown.ts";
import { SEEDED } from "./progress-arbitraries.js";

const fixture = (name) => readFileSync(new URL(`fixtures/${name}.json`, import.meta.url));
const chip = (name, bf16_flops = 1) => ({ base: "h100-sxm", name, bf16_flops });
const chipsOn = (shelf) => keptOn(shelf, "chip").map(({ definition }) => definition);
const imported = (shelf, chips) => chips.reduce((now, each) => withArrival(now, "chip", each).shelf, shelf);
const put = (shelf, id, definition) => withEntry(shelf, { id, kind: "chip", definition });

test("two tabs' additions are both kept, and a deletion is not undone by a tab that missed it", () => {
  const shared = put([], "a", chip("A"));
  const [one, other] = [put(shared, "a", null), put(shared, "b", chip("B"))];
  assert.deepEqual(chipsOn(mergeShelves(one, other)), [chip("B")]);
  assert.deepEqual(chipsOn(mergeShelves(other, one)), [chip("B")]);
});

test("a change wins over what it changes, though that is dated in the future", () => {
  const ahead = [{ id: "a", kind: "chip", at: 8e15, definition: chip("A") }];
  assert.deepEqual(chipsOn(mergeShelves(ahead, put(ahead, "a", chip("B")))), [chip("B")]);
});

test("an arrival never takes the place of a chip of the same name", () => {
  const shelf = imported([], [chip("Mine"), chip("mine", 2), chip("Mine", 3), chip("Mine")]);
  assert.deepEqual(chipsOn(shelf), [chip("Mine"), chip("mine (2)", 2), chip("Mine (3)", 3)]);
});

test("swapping exports loses no chip, and swapping them again adds none", () => {
  const chips = fc.array(fc.tuple(fc.constantFrom("A", "a", "A (2)", "B"), fc.nat(2)).map((each) => chip(...each)));
  const swap = ([one, other]) => [imported(one, chipsOn(other)), imported(other, chipsOn(one))];
  const holds = (ours, theirs) => {
    const once = swap([imported([], ours), imported([], theirs)]);
    const rates = (all) => new Set(all.map(({ name, bf16_flops }) => name[0] + bf16_flops));
    for (const shelf of once) assert.deepEqual(rates(chipsOn(shelf)), rates([...ours, ...theirs]));
    assert.deepEqual(swap(once), once);
  };
  fc.assert(fc.property(chips, chips, holds), SEEDED);
});

test("a version 2 export is read whole, with fields of a model that this release does not know", () => {
  const { format, version, ...stated } = JSON.parse(fixture("progress-v2"));
  const archive = readArchive(fixture("progress-v2"));
  assert.deepEqual(archive, stated);
  assert.deepEqual(JSON.parse(archiveJson(archive)), { format, version, ...stated });
  assert.match(markdownRecord(archive, []), /## My chips\n\n### \\<i\\>Mine\n\n```text\n\{\n {2}"base"/);
});

test("an export of work alone stays in version 1, which earlier releases read", () => {
  assert.equal(JSON.parse(archiveJson(readArchive(fixture("progress-v1")))).version, 1);
});

test("a chip with no name is refused by its place in the file", () => {
  const text = fixture("progress-v2").toString().replace('"name": "<i>Mine",', "");
  assert.throws(() => readArchive(Buffer.from(text)), /file\.chips\[0\]\.name should be text/);
});
