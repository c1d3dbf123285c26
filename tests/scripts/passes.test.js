// A check may be skipped only when it has passed on the very same inputs.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { filesReadFor } from "../../scripts/check/includes.js";
import { checkEach, checkTogether } from "../../scripts/check/passes.js";
import { folderWith, writeFiles } from "../support/command.js";

function project() {
  const folder = folderWith({ shared: "1", a: "1", b: "1" });
  const check = {
    name: "example",
    subjects: ["a", "b"],
    sharedInputs: [join(folder, "shared")],
    inputsOf: (subject) => [join(folder, subject)],
    records: join(folder, "passed"),
  };
  async function subjectsRun(changes = {}) {
    const run = [];
    await checkTogether({ ...check, ...changes }, (subjects) => run.push(...subjects));
    return run;
  }
  return { check, subjectsRun, edit: (files) => writeFiles(folder, files) };
}

for (const [what, files, expected] of [
  ["nothing, when the files are rewritten unchanged", { shared: "1", a: "1" }, []],
  ["a subject whose own input changed", { b: "2" }, ["b"]],
  ["every subject, when a shared input changed", { shared: "2" }, ["a", "b"]],
]) {
  test(`a second run checks ${what}`, async () => {
    const { subjectsRun, edit } = project();
    assert.deepEqual(await subjectsRun(), ["a", "b"]);
    edit(files);
    assert.deepEqual(await subjectsRun(), expected);
  });
}

test("a pass does not hold for another version of a tool", async () => {
  const { subjectsRun } = project();
  await subjectsRun({ facts: ["version 1"] });
  assert.deepEqual(await subjectsRun({ facts: ["version 2"] }), ["a", "b"]);
});

test("a failure is reported, and only that subject is tried again", async () => {
  const { check, subjectsRun } = project();
  await assert.rejects(
    checkEach(check, async (subject) => subject === "a"),
    /example failed: b/,
  );
  assert.deepEqual(await subjectsRun(), ["b"]);
});

test("a pass is not recorded for an input that was edited meanwhile", async () => {
  const { check, subjectsRun, edit } = project();
  await checkTogether(check, () => edit({ a: "2" }));
  assert.deepEqual(await subjectsRun(), ["a"]);
  edit({ a: "1" });
  assert.deepEqual(await subjectsRun(), ["a"]);
});

test("a check with no subjects fails", () =>
  assert.rejects(project().subjectsRun({ subjects: [] }), /nothing to check/));

test("a source's inputs are the headers that it reaches, generated ones too", () => {
  const folder = folderWith({
    "a.cpp": '#include <string>\n#include "b.h"\n',
    "b.h": '#include "b.h"\n#include "data.json.h"\n',
    "unused.h": "",
    "generated/data.json.h": "",
  });
  assert.deepEqual(
    filesReadFor(join(folder, "a.cpp"), join(folder, "generated")),
    ["a.cpp", "b.h", "generated/data.json.h"].map((file) => join(folder, file)),
  );
});
