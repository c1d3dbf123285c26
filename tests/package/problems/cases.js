// Tables of cases for the book's problems. Each chapter has a file of them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "../../../dist/index.js";

export const companion = await load();

/** One test for each `[problem, part, text, givens, verdict, message?]`. */
export function testAnswers(cases) {
  for (const [id, part, text, givens, verdict, message = /./] of cases) {
    test(`${id} ${part}: ${text.replaceAll("\n", "; ")} at ${JSON.stringify(givens)} is ${verdict}`, async () => {
      const grade = await companion.check(id, part, text, givens);
      assert.equal(grade.verdict, verdict, grade.message);
      assert.match(grade.message, message);
    });
  }
}

/** The same for `[problem, layout, givens, verdict, message?]`. A problem is "id", or "id/part" unless the part is "layout". */
export function testDesigns(cases) {
  testAnswers(
    cases.map(([problem, ...rest]) => {
      const [id, part = "layout"] = problem.split("/");
      return [id, part, ...rest];
    }),
  );
}

/** One test for each `[problem, part, text, slip]`. */
export function testSlips(cases) {
  for (const [id, part, text, slip] of cases) {
    test(`${id} ${part}: ${text} is the slip ${slip}`, async () => {
      const { slips, message } = await companion.check(id, part, text);
      assert.ok(
        slips.some((named) => named.id === slip),
        message,
      );
    });
  }
}

/** One test for each `[problem, part, givens, answer]`. The answer is a number, a text or a pattern. */
export function testValues(cases) {
  for (const [id, part, givens, expected] of cases) {
    test(`${id} ${part} at ${JSON.stringify(givens)}`, async () => {
      const { value } = (await companion.solve(id, givens)).parts.find((each) => each.id === part);
      if (expected instanceof RegExp) assert.match(value, expected);
      else if (typeof expected === "string") assert.equal(value, expected);
      else assert.ok(Math.abs(value - expected) <= 1e-9 * expected, `${value} is not ${expected}`);
    });
  }
}

/** One test for each `[problem, givens, remark]` that the solution makes only at those givens. */
export function testRemarks(cases) {
  for (const [id, givens, remark] of cases) {
    test(`${id} says ${remark} at ${JSON.stringify(givens)}, and not at the book's givens`, async () => {
      assert.match((await companion.solve(id, givens)).solution_html, remark);
      assert.doesNotMatch((await companion.solve(id)).solution_html, remark);
    });
  }
}

/** The fields of a serving layout whose weights stay put, and whose KV caches are split these ways. */
export const stationaryCache = (heads, batch) =>
  `weight_motion = stationary; kv_head_ways = ${heads}; kv_batch_ways = ${batch}`;

/** One test for each `[problem, layout, revealed, label, text]`: a row of a layout's report, null if it is held back. */
export function testReports(cases) {
  for (const [problem, layout, revealed, label, text] of cases) {
    const [id, part = "layout"] = problem.split("/");
    test(`${id} ${part}: ${layout} with [${revealed}] revealed reports ${label}: ${text}`, async () => {
      const { report } = await companion.check(id, part, layout, {}, { revealed });
      const row = report.find((each) => each.label === label);
      assert.equal(row.withheld_for?.length ? null : row.text, text);
    });
  }
}
