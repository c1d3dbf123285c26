import assert from "node:assert/strict";
import { test } from "node:test";
import { companion, testAnswers } from "./cases.js";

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
]);

test("a roofline that never goes flat is refused with the least width that does", async () => {
  // Twice 9.2e14 / 1.6e12.
  const refusal = { name: "InputError", field: "D_small", message: /above 1,150/ };
  await assert.rejects(companion.solve("roofline.q3", { chip: "tpu-v6e" }), refusal);
  await companion.solve("roofline.q3", { chip: "tpu-v6e", D_small: 1151 });
});
