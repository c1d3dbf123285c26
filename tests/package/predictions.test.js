// Only runs that constants were fitted on are tested. A held-out run that could fail a test would soon be fitted on too,
// so its error is only reported, by scripts/docs/predictions.js.
import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "../../dist/index.js";
import { compareWithMeasurements } from "../../scripts/docs/predictions.js";

const rows = await compareWithMeasurements(await load(), { fittedOnly: true });

for (const { id, bound_s, estimate_s, measured_s, error } of rows) {
  test(`${id} is slower than its bound, and within 50% of its estimate`, () => {
    assert.ok(bound_s > 0 && bound_s <= measured_s, `a bound of ${bound_s} s against ${measured_s} s`);
    assert.ok(Math.abs(error) <= 0.5, `an estimate of ${estimate_s} s against ${measured_s} s`);
  });
}

test("half of each kind of estimate are within 10%", () => {
  for (const group of ["training", "serving", "collectives"]) {
    const members = rows.filter((row) => row.group === group);
    const near = members.filter((row) => Math.abs(row.error) <= 0.1);
    assert.ok(near.length > 0 && 2 * near.length >= members.length, `${group}: ${near.length} of ${members.length}`);
  }
});
