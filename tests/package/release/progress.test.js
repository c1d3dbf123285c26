// A problem that was solved in the first release stays solved, though it may ask more now.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { load } from "scaling-companion";
import { importRules } from "../../../web/progress/import.ts";
import { mergeWork } from "../../../web/progress/merge.ts";
import { standing } from "../../../web/progress/standing.ts";
import { attemptOf, NO_WORK, workShape } from "../../../web/progress/work.ts";

/** By problem, the parts that its file did not mark `asked: false` at that commit. */
const askedThen = JSON.parse(readFileSync(new URL("../fixtures/asked-40d3770.json", import.meta.url), "utf8"));
const problems = (await (await load()).problems()).filter(({ id }) => id in askedThen);

const right = { text: "1", at: 1, verdict: "right", message: "Right.", slips: [], aid: "none" };
const solving = (ids) => ids.map((id) => ({ id, draft: { text: "1", at: 1 }, tries: [right], revealed: false }));
const storedThen = (ids) => ({ givens: {}, sitting: "", hints: 0, steps_shown: false, parts: solving(ids) });
const storedNow = (ids) => ({ ...attemptOf(NO_WORK, { givens: {}, sitting: "" }), parts: solving(ids) });
const opened = (attempt) => workShape(JSON.parse(JSON.stringify({ ...NO_WORK, attempts: [attempt] })), "work");
const askedNow = ({ parts }) => parts.filter(({ asked }) => asked).map(({ id }) => id);
const isSolvedBy = (problem, { attempts }) => standing(problem, attempts).state === "solved";

test("every problem of the release is checked", () => assert.equal(problems.length, Object.keys(askedThen).length));

for (const problem of problems) {
  const then = askedThen[problem.id];
  const added = askedNow(problem).filter((id) => !then.includes(id));

  test(`${problem.id} is solved by what was asked when the attempt began`, () => {
    const [old, fresh] = [opened(storedThen(then)), opened(storedNow(then))];
    assert.ok(isSolvedBy(problem, old), `web/progress/asked-later.json should list ${added}`);
    assert.ok(isSolvedBy(problem, mergeWork(fresh, old, importRules(Date.now()))), "after an import");
    assert.equal(isSolvedBy(problem, fresh), added.length === 0);
    assert.ok(isSolvedBy(problem, opened(storedNow(askedNow(problem)))));
    for (const left of then.filter((id) => askedNow(problem).includes(id))) {
      assert.ok(!isSolvedBy(problem, opened(storedThen(then.filter((id) => id !== left)))), `without ${left}`);
    }
  });
}
