import { stationaryCache as cache, testAnswers, testDesigns, testSlips, testValues } from "./cases.js";

const decode = (ways) => `tensor_ways = ${ways}; ${cache(8, ways / 8)}`;

testAnswers([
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
  [
    "inference.q4/decode-layout",
    `tensor_ways = 16; ${cache(8, 2)}`.replace("stationary", "gathered"),
    {},
    "wrong",
    /ICI/,
  ],
  ["inference.q4/decode-layout", `tensor_ways = 8; ${cache(8, 1)}`, { S: 1024 }, "close"],
  ["inference.q4/decode-layout", `tensor_ways = 32; ${cache(8, 4)}`, { X: 8, Y: 8, B: 24 }, "close"],
  ["inference.q4/prefill-layout", "tensor_ways = 8; sequence_ways = 2", { F: 9216 }, "right"],
]);

testValues([
  ["inference.q4", "prefill-layout", {}, "tensor_ways = 4\nsequence_ways = 4"],
  ["inference.q4", "kv-head-shards", { K: 12 }, 4],
  ["inference.q4", "kv-batch-shards", { X: 3 }, 3],
  ["inference.q6", "free-hbm", { Z: 1 }, 0],
  ["inference.q6", "slice-chips", { Z: 1 }, 16],
]);
