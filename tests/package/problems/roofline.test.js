import assert from "node:assert/strict";
import { test } from "node:test";
import { companion, testAnswers, testRemarks } from "./cases.js";

testAnswers([
  // The output is small beside the weights, but misplacing it is a slip and not an approximation.
  ["roofline.q1", "bytes-loaded-formula", "D(B + F)", {}, "right"],
  ["roofline.q1", "bytes-loaded-formula", "BD + DF + BF", {}, "wrong", /written, not read/],
  ["roofline.q1", "bytes-loaded-formula", "DF + BF", {}, "wrong", /output's shape/],
  ["roofline.q1", "intensity-formula", "2BDF / (BD + DF)", {}, "wrong", /written back/],
  ["roofline.q1", "comms-time-formula", "(BD + DF) / W", {}, "wrong", /written back/],
  ["roofline.q1", "lower-bound-formula", "max(2BDF/C, (BD + DF)/W)", {}, "wrong", /written back/],
  ["roofline.q1", "lower-bound-formula", "max(2BDF/C, DF/W)", {}, "right"],

  // The book's usual shortcut, that only the weights move, holds in a formula for a time too.
  ["roofline.q1", "comms-time-formula", "DF/W", { B: 512, D: 4096, F: 8192 }, "right", /far below/],
  ["roofline.q1", "upper-bound-formula", "2 max(2BDF/C, (BD + DF + BF)/W)", {}, "wrong", /looser/],

  // These parts count every byte, so the figure for the weights alone will not do.
  ["roofline.q2", "critical-batch-exact", "120", {}, "close", /activations' bytes/],
  ["roofline.q2", "critical-batch-exact", "125", {}, "right"],
  ["roofline.q3", "critical-batch-large", "125", {}, "close"],
  ["roofline.q3", "throughput-large", "2 * 64 * 8.2e11", {}, "close", /activations' bytes/],
]);

testRemarks([
  ["roofline.q2", { D: 128 }, /no batch is large enough/],
  ["roofline.q3", { chip: "tpu-v6e" }, /1,024 never goes flat/],
]);

test("a curve that never goes flat is told the least width that does, and the rest is still solved", async () => {
  const solved = async (id, givens) =>
    (await companion.solve("roofline.q3", { chip: "tpu-v6e", ...givens })).parts.find((part) => part.id === id);
  // Twice 9.2e14 / 1.6e12.
  assert.match((await solved("critical-batch-small")).impossible, /above 1,150/);
  assert.ok((await solved("critical-batch-small", { D_small: 1151 })).value > 0);
  // 4096 / 2 * 575 / (4096 - 1150).
  assert.equal(Math.round((await solved("critical-batch-large")).value), 400);
  const { series } = await companion.plot("roofline.q3", "roofline-plot", { chip: "tpu-v6e" });
  assert.equal(series.length, 2);
});
