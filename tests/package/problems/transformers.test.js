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
]);

testRemarks([["transformers.q7", { gpu_hours: 5e5 }, /No run can pass 100%/]]);
