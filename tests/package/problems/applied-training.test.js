import assert from "node:assert/strict";
import { test } from "node:test";
import { companion, testAnswers, testDesigns, testRemarks } from "./cases.js";

const MIX = "applied-training.fsdp-plus-tp";

testAnswers([
  // On 64 pods the math is a quarter of the ICI time, so 40% is out of reach: 6.35e24 / (573,440 * 4.59e14) / 0.254.
  ["applied-training.q1", "training-time", "26.4 hours", { pods: 64 }, "right", /out of reach/],
  ["applied-training.q1", "bound", "comms", {}, "close", /before any rounding/],
  // 21.68 TB over 96 GB is 225.8.
  ["applied-training.min-chips", "min-chips", "205", {}, "close", /not enough/],
  ["applied-training.min-chips", "min-chips", "224", {}, "close", /not enough/],
  ["applied-training.min-chips", "min-chips", "240", {}, "right"],
  [MIX, "fsdp-degree", "2300", {}, "close"],
]);

testDesigns([
  [MIX, "X = 2240; Y = 4", {}, "right"],
  [MIX, "X = 1120; Y = 8", {}, "right"],
  [MIX, "X = 1792; Y = 5", {}, "wrong", /5 does not divide 64/],
  [MIX, "X = 1280; Y = 7", {}, "wrong", /7 does not divide 64/],
  [MIX, "X = 1280; Y = 7", { heads: 56 }, "right"],
  [MIX, "X = 2048; Y = 4", {}, "right"],
  [MIX, "X = 4480; Y = 2", {}, "close"],
  [MIX, "X = 560; Y = 16", {}, "close", /42% off/],
  [MIX, "X = 560; Y = 16", { B: 524288 }, "right"],
  [MIX, "X = 8960; Y = 1", {}, "close"],
  [MIX, "X = 1024; Y = 4", {}, "wrong", /idle/],
  [MIX, "X = 2048; Y = 8", {}, "wrong", /only 8,?960 chips/],
  ["applied-training.q1", "Z = 4; X = 896; Y = 10", {}, "wrong", /10 does not divide 64/],
  ["applied-training.q1", "Z = 4; X = 1120; Y = 8", {}, "right", /none better/],
  // Plain data parallelism inside a pod moves the same bytes as FSDP, but splits no memory.
  ["applied-training.q1", "Z = 8; X = 560; Y = 8", {}, "right", /none better/],
  ["applied-training.q1", "Z = 8960; X = 1; Y = 4", {}, "wrong", /more than its 96 GB/],
  ["applied-training.q1", "Z = 6; X = 700; Y = 8", {}, "wrong", /equal shares of 6 copies/],
  ["applied-training.q1", "Z = 4; X = 1024; Y = 8", {}, "right"],
  ["applied-training.q1", "Z = 4; X = 560; Y = 16", {}, "right"],
  ["applied-training.q1", "Z = 4; X = 2240; Y = 4", {}, "close"],
  ["applied-training.q1", "Z = 4; X = 8960; Y = 1", {}, "close"],
  ["applied-training.q1", "Z = 2; X = 560; Y = 16", { pods: 2 }, "close"],
  ["applied-training.q1", "Z = 1; X = 4480; Y = 8", {}, "wrong", /every layer would wait on DCN/],
  ["applied-training.q2", "Z = 8; X = 448; Y = 20", {}, "wrong", /20 does not divide 128/],
  ["applied-training.q2", "Z = 8; X = 560; Y = 16", {}, "right", /none better/],
  ["applied-training.q2", "Z = 8; X = 320; Y = 28", {}, "wrong", /28 does not divide 128/],
  ["applied-training.q2", "Z = 8; X = 280; Y = 32", {}, "close"],
  ["applied-training.q2", "Z = 8; X = 1120; Y = 8", {}, "close"],
  ["applied-training.q2", "Z = 8; X = 1120; Y = 8", { B: 16777216 }, "right"],
  ["applied-training.q2", "Z = 8; X = 4480; Y = 16", {}, "wrong", /a pod has only/],
]);

testRemarks([
  ["applied-training.fsdp-plus-tp", { chips: 256 }, /Y = 1 will do/],
  ["applied-training.q2", { pods: 64 }, /out of reach/],
]);

for (const id of ["applied-training.q1", "applied-training.q2"]) {
  test(`${id} gives no step time for a layout that spans pods, which it cannot cost`, async () => {
    const { verdict, report } = await companion.check(id, "layout", "Z = 1; X = 2240; Y = 8");
    assert.equal(verdict, "wrong");
    assert.ok(!report.some(({ label }) => /Step time|Limited by/.test(label)), JSON.stringify(report));
  });
}
