import assert from "node:assert/strict";
import { test } from "node:test";
import { companion, testAnswers, testDesigns, testRemarks } from "./cases.js";

const TINY_OUTPUT = { I: 256, J: 16384, K: 256 };
const ROOMY = { B: 1024, memory_limit: 6e8 };
const SPLIT_F = "In = [B, D_XY]; W_in = [D, F_XY]; Hidden = [B, F_XY]; W_out = [F_XY, D]";
const SPLIT_D = "In = [B, D_XY]; W_in = [D_XY, F]; Hidden = [B, F]; W_out = [F, D_XY]";
const SPLIT_B_AND_F = "In = [B_Y, D]; W_in = [D, F_X]; Hidden = [B_Y, F_X]; W_out = [F_X, D]";

const mlp = (input, first, hidden, second) =>
  `In = [${input}]\nW_in = [${first}]\nHidden = [${hidden}]\nW_out = [${second}]`;

testAnswers([
  // The statement's numbers may stand in for their symbols, and follow the givens.
  ["sharding.q4", "comms-2-formula", "4BF/W_ici", {}, "right"],
  ["sharding.q5", "math-time-formula", "2IJK/(XYZC)", {}, "right"],
  ["sharding.q6", "comms-a-formula", "3IK/(4W)", {}, "right"],

  // Either side of a tie is right.
  ["sharding.q4", "faster", "gather-weights", { D: 2048 }, "right"],
  ["sharding.q4", "faster", "reduce-output", { D: 2048 }, "right", /tie/],
  ["sharding.q4", "faster", "reduce-output", { D: 1024 }, "wrong"],
  ["sharding.q5", "fastest", "shard-j", { J: 262144 }, "right"],
  ["sharding.q5", "fastest", "shard-j", { J: 65536 }, "wrong"],
  ["sharding.q9", "cheaper", "multiply-first", { K: 8192 }, "right", /tie/],
  ["sharding.q9", "cheaper", "multiply-first", { K: 16384 }, "wrong"],

  // A rule that is accepted for a time is accepted for what follows from that time.
  ["sharding.q6", "bound-b", "comms-bound", { I: 16384 }, "right", /leave out the factor/],
  ["sharding.q6", "bound-b", "comms-bound", { I: 32768 }, "wrong"],

  // The factor (n - 1) / n may be kept or dropped wherever it matters, and in whatever follows from it.
  ["sharding.pop3", "gather-small", "2*1024*1024 / 4.5e10", { E_small: 1024, F_small: 1024 }, "right"],
  ["sharding.q2", "gather-x", "2*1024*4096/2 / 4.5e10", { X: 2, Y: 2 }, "right", /leave out/],
  ["sharding.q3", "gather-time", "2e7 * 3/4 / 9e10", { B: 1e7 }, "right", /with the factor/],
  ["sharding.q4", "critical-batch-1", "2550 * 3/4", { X: 4 }, "right", /with the factor/],
  ["sharding.q4", "crossover-d", "5100 * 3/4", { X: 4 }, "right", /with the factor/],
  ["sharding.q4", "faster", "reduce-output", { B: 4096, D: 4096, X: 4 }, "right", /with the factor/],

  // What the statement rules out is close, and is told what the statement says.
  ["sharding.q2", "gather-x", "11.7 us", {}, "close", /idle Z links.*only the axes that it names/],
  ["sharding.q2", "gather-xy", "31 us", {}, "close", /only the axes that it names/],
  ["sharding.q5", "best-time", "560 us", {}, "close", /comms overlap the FLOPs/],
  ["sharding.q6", "comms-a", "1.49 ms", {}, "close", /ring formula.*as long as a whole pod's/],
  ["sharding.q6", "comms-b", "373 us", {}, "close", /as long as a whole pod's/],
  ["sharding.q6", "comms-a-formula", "4IK/(X*W_ici)", {}, "close", /no wraparound/],
  ["sharding.q7", "comms-time", "23.3 us", {}, "close", /do not wrap around/],
  ["sharding.q7", "comms-time", "46.6 us", {}, "close", /3\/4 of its array/],
  ["sharding.q7", "comms-time", "70 us", {}, "close", /two links at once/],
  ["sharding.q7", "bottleneck", "ici", { B: 384, D: 4096, F: 12288 }, "close", /after the other/],
  // An axis of 16 does wrap: 2 * 2 * 8192 * 16384 / 4 bytes over 9e10.
  ["sharding.q6", "comms-a", "1.49 ms", { Y: 16 }, "right"],

  // The book writes this matmul with two sets of letters.
  ["sharding.q9", "cost-ratio-formula", "IJ/(IK)", {}, "right"],
  ["sharding.q9", "cost-ratio-formula", "I/K", {}, "wrong"],
  ["sharding.q5", "comms-time-formula", "2IK/(3W)", {}, "right"],

  // A wrong option is told what it would take to be right.
  ["sharding.q4", "faster", "gather-weights", {}, "wrong", /longer of its FLOPs and its comms/],
  ["sharding.q6", "collective-a", "all-gather", {}, "wrong", /adds nothing up/],
  ["sharding.q9", "sharded-output", "all-reduce", {}, "wrong", /whole result on every chip/],

  // An alternative holds only where its reason does.
  ["sharding.q2", "gather-x", "4 us", { B: 8, D: 128 }, "wrong"],
  ["sharding.q6", "collective-a", "none", { Y: 1 }, "right"],
  ["sharding.q6", "collective-b", "none", { X: 1 }, "right"],
  ["sharding.q6", "collective-b", "none", { Y: 1 }, "wrong"],

  // A tiny result is gathered sooner over the 2 hops of one axis than the 6 of three.
  ["sharding.q5", "layout", "A = A[I, J]; B = B[J, K_Z]", TINY_OUTPUT, "right"],
  ["sharding.q5", "layout", "A = A[I_XYZ, J]; B = B[J, K]", TINY_OUTPUT, "close", /3 times as costly/],
  ["sharding.q5", "best-time", "2 us", TINY_OUTPUT, "close", /saves hops.*64 ways or not at all/],

  // The narrower activations are the ones to move, and spare memory can be spent on splitting the batch.
  ["sharding.q7", "layout", SPLIT_D, { F: 2048 }, "right"],
  ["sharding.q7", "layout", SPLIT_F, { F: 2048 }, "close"],
  ["sharding.q7", "comms-time", "2 * 3/4 * 2*128*2048 / 9e10", { F: 2048 }, "right"],
  ["sharding.q7", "layout", SPLIT_B_AND_F, ROOMY, "right"],
  ["sharding.q7", "layout", SPLIT_F, ROOMY, "close"],
]);

testDesigns([
  ["sharding.q5", "A = A[I, J]; B = B[J, K_XYZ]", {}, "right"],
  ["sharding.q5", "A = A[I_X, J], B = B[J, K_{YZ}]", {}, "right"],
  ["sharding.q5", "A = A[I, J_XYZ]; B = B[J_XYZ, K]", {}, "close", /2 times as costly/],
  ["sharding.q5", "A = A[I, J]; B = B[J, K]", {}, "close"],
  ["sharding.q5", "A = A[I, J]; B = B[J, K]", { J: 512 }, "right"],
  ["sharding.q5", "A = A[I_XYZ, J]; B = B[J, K]", { J: 512 }, "close"],
  ["sharding.q5", "A = A[I_XYZ, J]; B = B[J, K]", { I: 16 }, "wrong", /A does not split evenly/],
  ["sharding.q5", "A = A[I, J]; B = B[J, K_XYZ]", { K: 1000 }, "wrong", /B does not split evenly/],
  ["sharding.q5", "A = A[I_XY, J]; B = B[J, K_Z]", { I: 16, K: 262144 }, "right"],
  ["sharding.q5", "A = A[I_W, J]; B = B[J, K]", {}, "wrong", /axis W/],
  ["sharding.q5", "A = A[I_X, J_X]; B = B[J, K]", {}, "unreadable", /X is used twice/],
  ["sharding.q5", "A = A[I_X, K]; B = B[J, K]", {}, "unreadable", /Keep the dimensions/],
  ["sharding.q5", "A = A[I_X, J]", {}, "unreadable", /B: Fill this in/],
  ["sharding.q7", mlp("B, D_XY", "D, F_XY", "B, F_XY", "F_XY, D"), {}, "right"],
  ["sharding.q7", mlp("B_XY, D", "D, F_XY", "B, F_XY", "F_XY, D"), {}, "right"],
  ["sharding.q7", mlp("B, D", "D, F_XY", "B, F_XY", "F_XY, D"), {}, "right"],
  ["sharding.q7", mlp("B_X, D_Y", "D, F_XY", "B, F_XY", "F_XY, D"), {}, "right"],
  ["sharding.q7", mlp("B, D_X", "D, F_XY", "B, F_XY", "F_XY, D"), { B: 8, F: 131072, memory_limit: 1.2e9 }, "close"],
  ["sharding.q7", mlp("B, D_X", "D_X, F_Y", "B, F_Y", "F_Y, D_X"), {}, "close"],
  ["sharding.q7", mlp("B_X, D", "D_XY, F", "B_X, F", "F, D_XY"), {}, "wrong", /only 300 MB is free/],
  ["sharding.q7", mlp("B_XY, D", "D, F_XY", "B, F_XY", "F_XY, D"), { B: 2 }, "wrong", /In does not split evenly/],
  ["sharding.q7", mlp("B, D", "D, F_Z", "B, F", "F, D"), {}, "wrong", /axis Z/],
]);

testRemarks([
  ["sharding.q5", TINY_OUTPUT, /fewer axes/],
  ["sharding.q7", { F: 2048 }, /split D/],
]);

test("a layout's times are held back until the parts that ask for them are solved", async () => {
  const comms = async (earlier) => {
    const { report } = await companion.check(
      "sharding.q5",
      "layout",
      "A = A[I, J_XYZ]; B = B[J_XYZ, K]",
      {},
      { earlier },
    );
    return report.find(({ label }) => label === "Comms");
  };
  assert.deepEqual((await comms({})).withheld_for, ["comms-time"]);
  // An AllReduce of 2 * 4096 * 16384 bytes over three axes of 9e10.
  assert.match((await comms({ "comms-time": "497 us" })).text, /^994/);
});

test("a checklist, which is always in view, does not give away the graded parts beside it", async () => {
  const giveaways = { "sharding.q9": /\[N, K\]/, "sharding.q10": /half|halve|quarter|\b[24]\b/ };
  for (const [id, giveaway] of Object.entries(giveaways)) {
    const { title, parts } = await companion.problem(id);
    assert.doesNotMatch([title, ...parts.flatMap((part) => part.checklist_html ?? [])].join(" "), giveaway);
  }
});
