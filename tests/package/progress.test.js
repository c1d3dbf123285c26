import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import fc from "fast-check";
import { draw, weightOf } from "../../web/drill/drill.ts";
import { archiveJson, readArchive } from "../../web/progress/archive.ts";
import { importRules } from "../../web/progress/import.ts";
import { markdownRecord } from "../../web/progress/markdown.ts";
import { mergeWork as mergeBy } from "../../web/progress/merge.ts";
import { joinNotes } from "../../web/progress/notes.ts";
import { NO_WORK, partState, variantKey } from "../../web/progress/work.ts";
import { anyArchive, anyWork, SEEDED } from "./progress-arbitraries.js";

const released = readFileSync(new URL("fixtures/progress-v1.json", import.meta.url), "utf8");
const read = (text, encoding = "utf8") => readArchive(Buffer.from(text, encoding));
const mergeWork = (ours, theirs, now = 100) => mergeBy(ours, theirs, importRules(now));
const made = (verdict, aid = "none") => ({ text: verdict, at: 1, verdict, message: "", slips: [], aid });
const part = (tries, revealed = false, text = "") => ({ id: "a", draft: { text, at: 1 }, tries, revealed });

for (const [kind, work, state] of [
  ["quantity", part([], false, "a draft"), "unseen"],
  ["quantity", part([made("close")]), "tried"],
  ["quantity", part([made("wrong"), made("right")]), "solved"],
  ["quantity", part([made("right"), made("wrong")], true), "solved"],
  ["quantity", part([made("right", "help")]), "helped"],
  ["quantity", part([made("right", "revealed")], true), "revealed"],
  ["quantity", part([{ ...made("close"), right_now: true }]), "solved"],
  ["choice", part([made("right")]), "solved"],
  ["choice", part([made("wrong"), made("right")]), "tried"],
  ["hands-on", part([], false, "000"), "unseen"],
  ["hands-on", part([], false, "101"), "tried"],
  ["hands-on", part([], false, "111"), "solved"],
]) {
  const history = work.tries.map(({ verdict, aid }) => `${verdict}/${aid}`).join(", ") || work.draft.text;
  test(`a ${kind} part with ${history} is ${state}`, () => assert.equal(partState(kind, work), state));
}

test("a version 1 export is read, however it was saved again", () => {
  const expected = read(released);
  assert.equal(expected.problems[0].work.attempts[0].parts[0].draft.text, "23 µs");
  assert.deepEqual(read(`\ufeff${released.replaceAll("\n", "\r\n")}`), expected);
  assert.deepEqual(read(`\ufeff${released}`, "utf16le"), expected);
});

for (const [what, text, complaint] of [
  ["an empty file", " ", /is empty/],
  ["half a file", released.slice(0, 300), /not valid JSON/],
  ["another program's JSON", '{"hidden_size": 4096}', /not a JSON export/],
  ["JSON nested 100,000 deep", "[".repeat(100_000) + "]".repeat(100_000), /not a JSON export/],
  ["a newer format", released.replace('"version": 1', '"version": 3'), /format 3, from a newer version/],
  ["a bad verdict", released.replace('"wrong"', '"odd"'), /parts\[0\]\.tries\[0\]\.verdict should be one of/],
  ["a huge file", " ".repeat(20_000_001), /limit of 20 MB/],
]) {
  test(`importing ${what} says why not`, () => assert.throws(() => read(text), complaint));
}

test("a merge keeps the working of both copies, and the record shows it", () => {
  const copy = (working) => ({
    ...NO_WORK,
    attempts: [{ givens: {}, sitting: "", hints: 0, steps_shown: false, parts: [{ ...part([]), ...working }] }],
  });
  const [ours, theirs] = ["V = 2 MB", "T = 4 ms"].map((text) => copy({ working: { text, at: 1 } }));
  assert.deepEqual(mergeWork(copy({}), theirs), theirs);
  const work = mergeWork(ours, theirs);
  assert.match(
    markdownRecord({ problems: [{ id: "p", work }], scratchpad: NO_WORK.scratchpad }, []),
    /V = 2 MB.*T = 4 ms/,
  );
});

test("a file in a legacy encoding is refused, not misread", () => {
  assert.throws(() => read(released, "latin1"), /save it as UTF-8/);
});

test("whatever is exported imports unchanged", () => {
  fc.assert(
    fc.property(anyArchive, (archive) => assert.deepEqual(read(archiveJson(archive)), archive)),
    SEEDED,
  );
});

test("a file with any one value replaced is refused by name, or is safe to merge and print", () => {
  const isHandled = (target, replacement) => {
    let seen = 0;
    const text = JSON.stringify(JSON.parse(released), (_, value) => (seen++ === target ? replacement : value));
    let archive;
    try {
      archive = read(text);
    } catch (error) {
      return assert.match(error.message, /^(The file |file\..* should be)/s);
    }
    const problems = archive.problems.map(({ id, work }) => ({ id, work: mergeWork(NO_WORK, work) }));
    assert.match(markdownRecord({ ...archive, problems }, []), /^# My work/);
  };
  fc.assert(fc.property(fc.nat(55), fc.jsonValue(), isHandled), { ...SEEDED, numRuns: 1000 });
});

const triesIn = (work) =>
  work.attempts.flatMap((attempt) =>
    attempt.parts.flatMap(({ id, tries }) => tries.map(({ at, text }) => `${variantKey(attempt)} ${id} ${at} ${text}`)),
  );

test("a merge keeps every try and both scratchpads, and repeating it changes nothing", () => {
  const merges = (ours, theirs) => {
    const merged = mergeWork(ours, theirs);
    assert.deepEqual(triesIn(merged).sort(), [...new Set([...triesIn(ours), ...triesIn(theirs)])].sort());
    for (const { scratchpad } of [ours, theirs]) assert.ok(merged.scratchpad.text.includes(scratchpad.text.trim()));
    assert.deepEqual(mergeWork(merged, theirs), merged);
  };
  fc.assert(fc.property(anyWork, anyWork, merges), SEEDED);
});

const pad = (...lines) => ({ text: lines.join("\n"), at: 1 });
const DIVIDED = ["", "# Another version"];

for (const [what, ours, theirs, joined] of [
  [
    "are both kept where they differ",
    pad("x = 1", "y"),
    pad("x = 2", "y"),
    pad("x = 1", "y", ...DIVIDED, "x = 2", "y"),
  ],
  ["are one where lines were only added", pad("a", "c"), pad("a", "b", "c"), pad("a", "b", "c")],
  ["differ even where one line begins another", pad("x = 12"), pad("x = 1"), pad("x = 12", ...DIVIDED, "x = 1")],
  ["gain nothing from the same versions turned round", pad("a", ...DIVIDED, "b"), pad("b", ...DIVIDED, "a"), null],
]) {
  test(`two scratchpads ${what}`, () => assert.equal(joinNotes(ours, theirs).text, (joined ?? ours).text));
}

test("an older scratchpad goes first, so that the newer definition of a name still wins", () => {
  const joined = joinNotes({ text: "t = 23us", at: 9 }, { text: "t = 5us", at: 2 });
  assert.deepEqual(joined, { text: "t = 5us\n\n# Another version\nt = 23us", at: 10 });
});

test("two browsers that swap exports are settled after one round, and keep every line", () => {
  const anyPad = fc
    .array(fc.constantFrom("a", "b", "c", "d", "\n# Imported"), { maxLength: 8 })
    .map((lines) => pad(...lines));
  const settles = (first, second) => {
    const [one, other] = [joinNotes(first, second), joinNotes(second, first)];
    assert.deepEqual([joinNotes(one, other).text, joinNotes(other, one).text], [one.text, other.text]);
    for (const line of `${first.text}${second.text}`.match(/\b[a-d]\b/g) ?? [])
      assert.ok(one.text.split("\n").includes(line));
  };
  fc.assert(fc.property(anyPad, anyPad, settles), { ...SEEDED, numRuns: 3000 });
  const wholeSettles = (first, second) => {
    const [one, other] = [mergeWork(first, second), mergeWork(second, first)];
    const timeless = (work) => JSON.stringify(work, (key, value) => (key === "at" ? undefined : value));
    assert.equal(timeless(mergeWork(one, other)), timeless(one));
  };
  fc.assert(fc.property(anyWork, anyWork, wholeSettles), SEEDED);
});

test("a draft from the future does not replace one typed here, but a later one from the past does", () => {
  const { answers } = importRules(100);
  assert.equal(answers({ text: "here", at: 90 }, { text: "file", at: 5000 }).text, "here");
  assert.equal(answers({ text: "here", at: 90 }, { text: "file", at: 95 }).text, "file");
  assert.equal(answers({ text: "", at: 0 }, { text: "file", at: 5000 }).text, "file");
});

test("markup stays text in the Markdown record", () => {
  const archive = read(released);
  const { work } = archive.problems[0];
  Object.assign(work.attempts[0].parts[0].tries[0], { text: "` <b>x</b>\n# y", message: "<img src=x> [a](b)\n# z" });
  work.scratchpad.text = "```\n<script>";
  const record = markdownRecord(archive, []);
  assert.ok(record.includes("  - `` ` <b>x</b>; # y `` \\<img src=x\\> \\[a\\](b) \\# z\n"), record);
  assert.ok(record.includes("````text\n```\n<script>\n````\n"), record);
});

test("a drill draws a missed problem most often and a solved one least, and none twice", () => {
  const problem = { parts: [{ id: "a", kind: "quantity", asked: true }] };
  const after = (...attempts) => ({ ...NO_WORK, attempts: attempts.map((tries) => ({ parts: [part(tries)] })) });
  const works = {
    missed: after([made("right")], [made("wrong")]),
    stumbled: after([made("wrong"), made("right")]),
    unseen: NO_WORK,
    solved: after([made("wrong")], [made("right")]),
  };
  const names = Object.keys(works);
  const randoms = fc.sample(fc.noBias(fc.nat(999_999)), { ...SEEDED, numRuns: 4000 }).map((n) => (n + 1) / 1e6);
  const firsts = Object.fromEntries(names.map((name) => [name, 0]));
  while (randoms.length > 0) {
    const drawn = draw(
      names,
      3,
      (name) => weightOf(problem, works[name]),
      () => randoms.pop(),
    );
    assert.equal(new Set(drawn).size, 3);
    firsts[drawn[0]] += 1;
  }
  assert.deepEqual(
    names.toSorted((first, second) => firsts[second] - firsts[first]),
    names,
  );
});
