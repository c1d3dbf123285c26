// New numbers must not be passed by remembering the book's answers.
import assert from "node:assert/strict";
import { test } from "node:test";
import { excused, ids, typed, variantsOf } from "./book.js";
import { companion } from "./cases.js";

const SEEDS = 40;
// A choice should come out each way, and a number should seldom be the book's.
const MOST_PASSED = { choice: 34, quantity: 20 };

for (const id of ids) {
  test(`the book's answers to ${id} do not pass its new numbers`, async () => {
    const { parts } = await companion.problem(id);
    const usual = (await companion.solve(id)).parts;
    const variants = await variantsOf(id, SEEDS);
    const unchanging = {};
    for (const [index, { id: part, kind, unit, asked }] of parts.entries()) {
      if (!asked || !(kind in MOST_PASSED)) continue;
      const text = kind === "choice" ? usual[index].value : typed(usual[index].value, unit);
      let passed = 0;
      for (const givens of variants) {
        if ((await companion.check(id, part, text, givens)).verdict === "right") passed += 1;
      }
      if (passed > MOST_PASSED[kind]) unchanging[part] = `${text} passes ${passed} of ${SEEDS}`;
    }
    assert.deepEqual(Object.keys(unchanging).sort(), excused("unchanging", id).sort(), JSON.stringify(unchanging));
  });
}
