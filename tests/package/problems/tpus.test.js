import assert from "node:assert/strict";
import { test } from "node:test";
import { companion, testAnswers, testRemarks } from "./cases.js";

testAnswers([
  ["tpus.q4", "vmem-time-formula", "max(2BDF/C, (BD + DF + BF)/(22W))", {}, "right"],
  ["tpus.q4", "vmem-time-formula", "max(2BDF/C, (BD + DF + BF)/W_vmem)", {}, "right"],
  ["tpus.q4", "vmem-time-formula", "max(2BDF/C, (BD + DF + BF)/W)", {}, "wrong", /HBM bandwidth/],

  // The statement's numbers may stand in for their symbols, and follow the givens.
  ["tpus.q4", "vmem-time-formula", "max(1.3e8*B/3.94e14, (6.7e7 + 2e4*B)/1.8e13)", {}, "right"],
  ["tpus.q4", "vmem-time-formula", "max(1.3e8*B/3.94e14, (6.7e7 + 2e4*B)/1.8e13)", { D: 2048 }, "wrong"],

  // The book's usual shortcut, that only the weights move, holds in a formula for a time too.
  ["tpus.q4", "hbm-time-formula", "max(2BDF/C, DF/W)", {}, "right", /far below/],
  ["tpus.q4", "vmem-time-formula", "max(2BDF/C, DF/(22W))", {}, "right", /far below/],
  ["tpus.q4", "hbm-time-formula", "max(2BDF/C, (BD + DF)/W)", {}, "wrong", /written back/],
  ["tpus.q4", "vmem-time-formula", "2BDF/C", {}, "wrong", /arithmetic only/],

  // The statement's sizes make F = 4D, until they are changed.
  ["tpus.q4", "hbm-time-formula", "max(8BD^2/C, (5BD+4D^2)/W)", {}, "right"],
  ["tpus.q4", "vmem-time-formula", "max(8BD^2/C, (5BD+4D^2)/(22W))", {}, "right"],
  ["tpus.q4", "hbm-time-formula", "max(8BD^2/C, (5BD+4D^2)/W)", { F: 8192 }, "wrong"],

  // Counting every byte is what moves the usual 240 to 259, which the book rounds to 267.
  ["tpus.q4", "hbm-critical-batch", "240", {}, "close", /activations' bytes/],
  ["tpus.q4", "hbm-critical-batch", "B > 260", {}, "right"],
  ["tpus.q4", "hbm-critical-batch", "267", {}, "right"],

  // What the question rules out is close.
  ["tpus.q4", "vmem-critical-batch", "20", {}, "close", /all of that bandwidth/],
  ["tpus.q6", "total-time", "268 ms", {}, "close", /stages pipelined/],
  ["tpus.q6", "total-time", "200 ms", {}, "right"],

  // The book gives these two as lower bounds.
  ["tpus.q1", "load-time", "at least 10 ms per step", {}, "right"],
  ["tpus.q6", "total-time", "at least 167 ms", {}, "right"],
]);

testRemarks([
  ["tpus.q1", { chips: 8 }, /more than its HBM holds/],
  ["tpus.q4", { D: 128 }, /never cross/],
]);

test("a statement that turns on wraparound gives the length that wraps", async () => {
  for (const id of ["tpus.q5", "tpus.q6", "sharding.pop3", "sharding.q6"]) {
    assert.match((await companion.problem(id)).statement, /16 chips long/, id);
    assert.match((await companion.problem(id, { chip: "tpu-v3" })).statement, /32 chips long/, id);
  }
});
