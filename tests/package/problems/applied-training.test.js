import { testAnswers, testDesigns, testRemarks } from "./cases.js";

const MIX = "applied-training.fsdp-plus-tp";

testAnswers([
  // On 64 pods the math is a quarter of the ICI time, so 40% is out of reach: 6.35e24 / (573,440 * 4.59e14) / 0.254.
  ["applied-training.q1", "training-time", "26.4 hours", { pods: 64 }, "right", /out of reach/],
]);

testDesigns([
  [MIX, "X = 2240; Y = 4", {}, "right"],
  [MIX, "X = 1120; Y = 8", {}, "right"],
  [MIX, "X = 1792; Y = 5", {}, "right"],
  [MIX, "X = 2048; Y = 4", {}, "right"],
  [MIX, "X = 4480; Y = 2", {}, "close"],
  [MIX, "X = 560; Y = 16", {}, "close", /42% off/],
  [MIX, "X = 560; Y = 16", { B: 524288 }, "right"],
  [MIX, "X = 8960; Y = 1", {}, "close"],
  [MIX, "X = 1024; Y = 4", {}, "wrong", /idle/],
  [MIX, "X = 2048; Y = 8", {}, "wrong", /only 8,?960 chips/],
  ["applied-training.q1", "Z = 4; X = 896; Y = 10", {}, "right", /none better/],
  ["applied-training.q1", "Z = 4; X = 1120; Y = 8", {}, "right"],
  ["applied-training.q1", "Z = 4; X = 1024; Y = 8", {}, "right"],
  ["applied-training.q1", "Z = 4; X = 560; Y = 16", {}, "right"],
  ["applied-training.q1", "Z = 4; X = 1280; Y = 7", {}, "close"],
  ["applied-training.q1", "Z = 4; X = 8960; Y = 1", {}, "close"],
  ["applied-training.q1", "Z = 2; X = 560; Y = 16", { pods: 2 }, "close"],
  ["applied-training.q1", "Z = 1; X = 4480; Y = 8", {}, "wrong", /only data parallelism should cross DCN/],
  ["applied-training.q2", "Z = 8; X = 448; Y = 20", {}, "right", /none better/],
  ["applied-training.q2", "Z = 8; X = 560; Y = 16", {}, "right"],
  ["applied-training.q2", "Z = 8; X = 320; Y = 28", {}, "right"],
  ["applied-training.q2", "Z = 8; X = 280; Y = 32", {}, "close"],
  ["applied-training.q2", "Z = 8; X = 1120; Y = 8", {}, "close"],
  ["applied-training.q2", "Z = 8; X = 1120; Y = 8", { B: 16777216 }, "right"],
  ["applied-training.q2", "Z = 8; X = 4480; Y = 16", {}, "wrong", /a pod has only/],
]);

testRemarks([
  ["applied-training.fsdp-plus-tp", { chips: 256 }, /Y = 1 will do/],
  ["applied-training.q2", { pods: 64 }, /out of reach/],
]);
