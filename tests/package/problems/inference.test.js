import {
  stationaryCache as cache,
  testAnswers,
  testDesigns,
  testRemarks,
  testReports,
  testSlips,
  testValues,
} from "./cases.js";

const decode = (ways) => `tensor_ways = ${ways}; ${cache(8, ways / 8)}`;
const gathered = decode(16).replace("stationary", "gathered");

testAnswers([
  ["inference.q5", "active-params", "31.2B activated parameters per token", {}, "right"],
  ["inference.q6", "free-hbm", "14.3 GB free per chip", {}, "right"],

  // 7.08 caches fit beside the weights, and 56.9 with one KV head.
  ["inference.q2", "max-batch", "7.63", {}, "close"],
  ["inference.q2", "max-batch", "6", {}, "right", /131,072/],
  ["inference.q2", "max-batch-one-kv-head", "57", {}, "close"],
  ["inference.q4", "tp-limit", "15", {}, "right", /rings/],
  ["inference.q4", "tp-limit", "10", {}, "close", /whatever its length/],
  ["inference.q5", "critical-batch", "960", {}, "close", /both bf16/],
  ["inference.q6", "load-time", "2.8 ms", {}, "close", /spread over all the chips/],

  ["inference.q7", "math-formula", "4BDF/(XYZC)", {}, "right"],
  ["inference.q7", "math-formula", "4BDF/(XYZC)", { chips: 100 }, "right"],
  ["inference.q7", "math-formula", "4BDF/(YZC)", {}, "wrong"],
  ["inference.q7", "math-formula", "16BD^2/(NC)", {}, "right"],
  ["inference.q7", "comms-formula", "2BD/(XW) + 4BFX/(NW)", {}, "right"],
  ["inference.q7", "best-comms-formula", "11.3BD/(sqrt(N) W)", {}, "right"],
  // F = 4D may be used only where it holds.
  ["inference.q7", "math-formula", "16BD^2/(NC)", { F: 8192 }, "wrong"],
  ["inference.q7", "crossover-formula", "72", { F: 8192 }, "wrong"],

  ["inference.q5", "forward-flops-formula", "2 * 31.2e9 * T", {}, "right"],
  ["inference.q5", "forward-flops-formula", "2 * 212e9 * T", {}, "wrong"],
  ["inference.q6", "slice-chips", "4x4", {}, "right"],
  ["inference.q7", "comms-formula", "(2B/W)(D/X + 8D/(YZ))", {}, "right"],
  ["inference.q7", "crossover-formula", "N > 72", {}, "right"],
  ["inference.q7", "crossover-formula", "128", {}, "wrong"],

  // The limit is 56 ways at this batch.
  ["inference.q4", "decode-layout", decode(32), { X: 8, Y: 8, B: 32, S: 8192 }, "right"],
  ["inference.q4", "decode-layout", decode(16), { X: 8, Y: 8, B: 32, S: 8192 }, "close"],
  ["inference.q6", "free-hbm", "-9.8 GB", { E: 256 }, "right"],
  ["inference.q6", "free-hbm", "-14.3 GB", {}, "wrong"],

  ["inference.q4", "prefill-full-tp", "flops", { Y: 2 }, "right"],
  ["inference.q4", "prefill-full-tp", "flops", {}, "wrong"],
  ["inference.q7", "winner", "two-d", { chips: 72 }, "right"],
  ["inference.q7", "winner", "two-d", { chips: 64 }, "wrong"],
]);

testSlips([["inference.q6", "slice-chips", "14", "not-a-slice"]]);

testDesigns([
  ["inference.q4/prefill-layout", "tensor_ways = 4; sequence_ways = 4", {}, "right"],
  ["inference.q4/prefill-layout", "tensor_ways = 8; sequence_ways = 2", {}, "right"],
  ["inference.q4/prefill-layout", "tensor_ways = 2; sequence_ways = 8", {}, "right"],
  ["inference.q4/prefill-layout", "tensor_ways = 16; sequence_ways = 1", {}, "close"],
  ["inference.q4/prefill-layout", "tensor_ways = 1; sequence_ways = 16", {}, "wrong", /would hold/],
  ["inference.q4/prefill-layout", "tensor_ways = 4; sequence_ways = 2", {}, "wrong", /multiply to the 16/],
  ["inference.q4/decode-layout", `tensor_ways = 16; ${cache(8, 2)}`, {}, "right"],
  ["inference.q4/decode-layout", `tensor_ways = 16; ${cache(4, 4)}`, {}, "right"],
  ["inference.q4/decode-layout", `tensor_ways = 16; ${cache(16, 1)}`, {}, "wrong", /8 heads/],
  ["inference.q4/decode-layout", `tensor_ways = 16; ${cache(8, 1)}`, {}, "wrong", /copies/],
  ["inference.q4/decode-layout", `tensor_ways = 8; ${cache(8, 1)}`, {}, "wrong", /would hold/],
  ["inference.q4/decode-layout", `tensor_ways = 0; ${cache(0, 0)}`, {}, "wrong", /must divide/],
  ["inference.q4/decode-layout", gathered, {}, "wrong", /17.2 GB to each chip over ICI/],
  ["inference.q4/decode-layout", decode(64), { X: 8, Y: 8 }, "wrong", /32 query heads/],
  ["inference.q4/decode-layout", decode(16), { F: 16392 }, "wrong", /hidden width/],
  ["inference.q4/prefill-layout", "tensor_ways = 16; sequence_ways = 1", { F: 16392 }, "wrong", /hidden width/],
  ["inference.q4/decode-layout", `tensor_ways = 8; ${cache(8, 1)}`, { S: 1024 }, "close"],
  ["inference.q4/decode-layout", `tensor_ways = 32; ${cache(8, 4)}`, { X: 8, Y: 8, B: 24, N: 64 }, "close"],
  ["inference.q4/prefill-layout", "tensor_ways = 8; sequence_ways = 2", { F: 9216 }, "right"],
]);

// The weights are 18.4 GB and the caches 235 GB. A chip reads 820 GB/s, and its two open axes carry 90 GB/s.
const TIMES = ["step-time", "min-step-time"];
testReports([
  ["inference.q4/decode-layout", gathered, [], "Limited by", "gathering the weights over ICI"],
  ["inference.q4/decode-layout", gathered, [], "Time on ICI", "192 ms"],
  ["inference.q4/decode-layout", gathered, TIMES, "Reading the weights", "22.4 ms"],
  ["inference.q4/decode-layout", gathered, TIMES, "Step time", "209 ms"],
  ["inference.q4/decode-layout", `tensor_ways = 16; ${cache(8, 1)}`, TIMES, "Reading the caches", "35.8 ms"],
  ["inference.q4/decode-layout", decode(16), [], "Limited by", "reading the KV caches"],
  ["inference.q4/decode-layout", decode(16), [], "Step time", null],
  ["inference.q4/decode-layout", decode(8), [], "Reading the caches", null],
  ["inference.q4/prefill-layout", "tensor_ways = 1; sequence_ways = 16", [], "Limited by", "room in HBM"],
]);

testRemarks([["inference.q2", { chips: 1 }, /no room for even one cache/]]);

testValues([
  ["inference.q2", "kv-per-sequence", { chips: 1 }, 2 * 64 * 8 * 256 * 128000],
  ["inference.q2", "max-batch", { chips: 1 }, 0],
  ["inference.q4", "prefill-layout", {}, "tensor_ways = 4\nsequence_ways = 4"],
  ["inference.q4", "kv-head-shards", { K: 12 }, 4],
  ["inference.q4", "kv-batch-shards", { X: 3 }, 3],
  ["inference.q6", "free-hbm", { Z: 1 }, 0],
  ["inference.q6", "slice-chips", { Z: 1 }, 16],
]);
