// The book's problems as each release had them, and a teacher's problem file in its format.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import Ajv from "ajv/dist/2020.js";
import { load } from "scaling-companion";
import { command, dist, root } from "../../support/command.js";
import { assertAllWork, assertKept, releases } from "./records.js";
import { ownSlips, surveyGrades, surveyProblem } from "./survey.js";

const companion = await load();
const listed = (await companion.problems()).map(({ id }) => id);

for (const { commit, read, text, path } of releases) {
  const teachersFile = read("stored/problem-file");

  /** A common slip is one that a problem file can assume. */
  const addAssuming = (slip) =>
    companion.addProblem(
      JSON.stringify({ ...teachersFile, id: "class.assuming", slips: [{ id: "it", message: "It.", assume: [slip] }] }),
    );

  for (const [id, { practice, slips = [], ...released }] of Object.entries(read("problems"))) {
    test(`${id} has the givens, parts and slips of ${commit}`, async () => {
      assert.ok(listed.includes(id));
      assertKept(released, await surveyProblem(companion, id));
      // Drills and saved attempts hold such numbers.
      if (practice) assertKept(practice, (await companion.solve(id, practice)).givens);
      // A problem's own slip may have become a common one.
      const own = ownSlips(root, id);
      for (const slip of slips.filter((each) => !own.includes(each))) await addAssuming(slip);
    });
  }

  test(`a problem file can assume each common slip of ${commit}`, async () => {
    await assertAllWork(read("language").common_slips, addAssuming);
    await assert.rejects(addAssuming("no-such-slip"), { name: "InputError" });
  });

  test(`a teacher's problem file for ${commit} opens whole, and is graded as it was`, async () => {
    const { grades, ...released } = read("stored/problem-file-opened");
    const id = await companion.addProblem(text("stored/problem-file.json"));
    assertKept(released, await surveyProblem(companion, id));
    const answers = Object.fromEntries(Object.entries(grades).map(([part, byText]) => [part, Object.keys(byText)]));
    assertKept(grades, await surveyGrades(companion, id, answers));
  });

  test(`a teacher's problem file for ${commit} passes the schema and the validate command`, () => {
    const ajv = new Ajv({ allowUnionTypes: true });
    const schema = JSON.parse(readFileSync(join(dist, "problem.schema.json"), "utf8"));
    assert.ok(ajv.validate(schema, teachersFile), ajv.errorsText());
    const { status, output } = command("validate", path("stored/problem-file.json"));
    assert.equal(status, 0, output);
  });
}
