// New numbers must make a problem that hangs together.
import assert from "node:assert/strict";
import { test } from "node:test";
import { companion } from "./cases.js";

for (const id of ["roofline.q1", "roofline.q2"]) {
  test(`${id} has no variant whose bound contradicts its critical batch`, async () => {
    for (let seed = 0; seed < 200; seed += 1) {
      const { givens, parts } = await companion.solve(id, await companion.practice(id, seed));
      const value = (part) => parts.find((each) => each.id === part).value;
      assert.equal(value("bound") === "compute-bound", givens.B > value("critical-batch"), JSON.stringify(givens));
    }
  });
}

for (const id of ["applied-training.q1", "applied-training.q2"]) {
  test(`${id} has no variant whose MFU beats the roofline`, async () => {
    for (let seed = 0; seed < 200; seed += 1) {
      const { givens, parts } = await companion.solve(id, await companion.practice(id, seed));
      const value = (part) => parts.find((each) => each.id === part).value;
      assert.ok(value("training-time") >= value("roofline-time"), JSON.stringify(givens));
    }
  });
}

const slices = [
  ["inference.q6", "slice-chips"],
  ["applied-inference.memory-and-slice", "slice-chips"],
  ["applied-inference.smallest-topology", "bf16-slice-chips"],
  ["applied-inference.q2", "slice-chips"],
];

for (const [problem, part] of slices) {
  test(`new numbers for ${problem} keep their slice when sizes are rounded by 2%`, async () => {
    for (let seed = 0; seed < 100; seed += 1) {
      const givens = await companion.practice(problem, seed);
      const sliceAt = async (hbm_capacity) => {
        const { parts } = await companion.solve(problem, { ...givens, chip: { base: "tpu-v5e", hbm_capacity } });
        return parts.find(({ id }) => id === part).value;
      };
      assert.equal(await sliceAt(0.98 * 16e9), await sliceAt(1.02 * 16e9), `seed ${seed}`);
    }
  });
}
