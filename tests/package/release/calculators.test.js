// The calculators of each release, and the inputs in the links that it wrote.
import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "scaling-companion";
import { assertKept, releases } from "./records.js";
import { surveyCalculator } from "./survey.js";

const companion = await load();

for (const { commit, read } of releases) {
  for (const [kind, { cases, ...released }] of Object.entries(read("calculators"))) {
    test(`the ${kind} calculator has the inputs, options, results and sections of ${commit}`, async () => {
      assertKept(released, await surveyCalculator(companion, kind, cases));
    });
  }

  for (const [kind, link] of Object.entries(read("stored/browser").calculator_links)) {
    test(`the ${kind} calculator can use every input in a link from ${commit}`, async () => {
      const inputs = Object.fromEntries(new URLSearchParams(link.split("?")[1]));
      const { faults, results } = await companion.calculate(kind, inputs);
      assert.deepEqual(faults, []);
      assert.notEqual(results.length, 0);
    });
  }
}
