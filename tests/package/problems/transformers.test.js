import { testAnswers, testRemarks } from "./cases.js";

testAnswers([
  ["transformers.q4", "intensity-formula", "4BTSKGH / (4BHK * (TG + S))", {}, "right"],
  ["transformers.q4", "intensity-formula", "4TSNH / (4TNH + 4SKH)", {}, "right"],
  ["transformers.q4", "intensity-formula", "4TSNH / (4TKH + 4SNH)", {}, "wrong"],
  ["transformers.q4", "intensity-formula", "BTSG / (TG + S)", {}, "wrong"],

  // The statement's numbers may stand in for their symbols, and follow the givens.
  ["transformers.q2", "total-flops-formula", "8BDF", {}, "right"],
  ["transformers.q2", "total-flops-formula", "2BDFX", {}, "wrong"],
  ["transformers.q2", "flops-per-chip-formula", "2BDF/32", {}, "right"],
  ["transformers.q2", "flops-per-chip-formula", "2BDF/128", {}, "wrong", /too low/],

  // An alternative holds only where its reason does.
  ["transformers.q4", "prefill-intensity", "8192", { K: 32 }, "wrong"],
  ["transformers.q7", "utilization", "43%", {}, "wrong", /already dense/],

  // In self-attention the book's key length S is the query length T.
  ["transformers.q6", "extra-flops-formula", "4BTSNH", {}, "right"],
  ["transformers.q6", "extra-flops-formula", "2BTSNH", {}, "wrong", /only one of/],

  // What the statement rules out is close, and is told what the statement says.
  ["transformers.q2", "total-flops-formula", "2BDF", {}, "close", /needed or not/],
  ["transformers.q4", "intensity-formula", "TS/(T + S)", {}, "close", /serves G query heads/],
  ["transformers.q4", "critical-context", "480", {}, "close", /takes G as large/],
  ["transformers.q4", "critical-context", "270", {}, "close", /takes G as large/],
  ["transformers.q5", "crossover-length-formula", "4D", {}, "close", /no FLOPs are saved/],
  ["transformers.q5", "crossover-length", "16384", {}, "close", /no FLOPs are saved/],
  ["transformers.q7", "utilization", "16.5%", {}, "close", /listed with the problem/],

  // 240 * 9 / 8, with every byte counted.
  ["transformers.q4", "critical-context-exact", "270", {}, "right"],
  ["transformers.q4", "critical-context-exact", "250", {}, "close"],
]);

testRemarks([["transformers.q7", { gpu_hours: 5e5 }, /No run can pass 100%/]]);
