import { stationaryCache as cache, testAnswers, testDesigns, testReports, testSlips, testValues } from "./cases.js";

// LLaMA 3-70B at 1,024 tokens: 342 caches fit on 16 chips and 1,105 on 32, both past the critical batch.
const SHORT = { S: 1024 };
const FULL_READ_S = 16e9 / 8.2e11;
const SLOWER = { max_step: 0.025 };

// With F doubled, LLaMA 3-70B has this many parameters, and no cache fits beside them on the smallest slice.
const WIDE = { F: 57344 };
const WIDE_PARAMS = 3 * 80 * 8192 * 57344 + 2 * 80 * 8192 * 128 * (64 + 8) + 2 * 128256 * 8192;

const layout = (chips, batch) => `slice_chips = ${chips}; batch = ${batch}; ${cache(8, chips / 8)}`;
const split = (ways, batch) => `tensor_ways = ${ways}; batch = ${batch}; ${cache(8, ways / 8)}`;
const gathered = (fields) => fields.replace("stationary", "gathered");

testAnswers([
  // The book writes this limit from the side on which ICI is the bound.
  ["applied-inference.decode-sharding", "tp-limit", "Y > 26", {}, "right"],
  ["applied-inference.eviction-rate", "tokens-per-step", "96 tokens evicted per step", {}, "right"],
  ["applied-inference.decode-latency", "throughput", "1882 tokens/s/chip", {}, "unreadable"],
  ["applied-inference.server-ratio", "ratio", "3:1", {}, "right"],
  ["applied-inference.server-ratio", "ratio", "P = 3G", {}, "unreadable"],
  ["applied-inference.server-ratio", "ratio", "P = 9G", {}, "wrong"],
  ["applied-inference.eviction-rate", "sequences-per-step", "1 every 128 steps", {}, "right"],
  ["applied-inference.q2", "activation-bytes", "16 MB", {}, "right"],
  ["applied-inference.q2", "activation-bytes", "2 MB", {}, "close", /one \[B, D\] array/],
  ["applied-inference.q2", "activation-bytes", "123 MB", {}, "close", /logits/],
  ["applied-inference.q2", "activation-bytes", "31.5 MB", {}, "wrong", /four bytes/],
  ["applied-inference.q2", "activation-bytes", "500 MB", {}, "wrong"],
  ["applied-inference.server-ratio", "ratio", "0", { L: 160 }, "wrong"],
  ["applied-inference.q1", "flops-bound-formula", "2 * 405e9 * B / (N * 1.97e14)", {}, "right"],
  ["applied-inference.q1", "flops-bound-formula", "810e9 / (N * C)", {}, "close", /B tokens/],
  ["applied-inference.q1", "flops-bound-formula", "405e9 * B / (N * C)", {}, "wrong"],
  ["applied-inference.q1", "hbm-bound-formula", "0.99 / N", {}, "right"],
  ["applied-inference.q1", "hbm-bound-formula", "405e9 / (N * 8.2e11)", {}, "right"],
  ["applied-inference.q1", "hbm-bound-formula", "0.99 / N", { L: 63 }, "wrong"],

  ["applied-inference.full-batch-latency", "step-time", "19.5 ms", SHORT, "right"],
  ["applied-inference.full-batch-latency", "step-time", "24 ms", SHORT, "right"],
  ["applied-inference.full-batch-latency", "step-time", "10.8 ms", SHORT, "wrong"],
  // A v4 is no faster in int8, so half the chips leave 171 sequences compute-bound: 12 ms of caches, 22 of FLOPs.
  ["applied-inference.full-batch-latency", "step-time", "34 ms", { chip: "tpu-v4", S: 2048 }, "right"],
  ["applied-inference.queries-per-chip", "int8-qps-per-chip", `${342 / (FULL_READ_S * 512 * 8)}`, SHORT, "right"],
  ["applied-inference.doubled-topology", "bf16-qps-per-chip", `${1105 / (FULL_READ_S * 512 * 32)}`, SHORT, "right"],
  ["applied-inference.doubled-topology", "gain", "1105 / (2 * 342)", SHORT, "right"],
  ["applied-inference.doubled-topology", "gain", "1", SHORT, "right"],
  ["applied-inference.doubled-topology", "gain", "1", {}, "wrong"],
  ["applied-inference.prefill-time", "prefill-time", "10.7 ms", { T: 32 }, "right"],
  ["applied-inference.prefill-time", "prefill-time", "10.7 ms", {}, "wrong"],
  ["applied-inference.doubled-topology", "int4-qps-per-chip", "1.27", {}, "close", /same dtype as the weights/],
  ["applied-inference.decode-sharding", "tp-limit", "13", {}, "close", /two-way bandwidth/],
  ["applied-inference.decode-sharding", "ici-time", "5.8 us", {}, "close", /counts one axis/],
  ["applied-inference.smallest-topology", "bf16-max-batch", "43", {}, "right"],
  ["applied-inference.smallest-topology", "bf16-max-batch", "44", {}, "close"],
  ["applied-inference.q3", "throughput-per-chip", "125", {}, "right", /ICI time is counted/],
  ["applied-inference.q3", "throughput-per-chip", "75", {}, "close", /two-way bandwidth/],
  // With ICI counted, 32 chips holding 50 caches make 80 tokens a second each, and 64 chips make 125.
  ["applied-inference.q3", "layout", layout(32, 50), SLOWER, "close"],
  ["applied-inference.q3", "min-step-time", "15.5 ms", {}, "wrong"],

  ["applied-inference.q1", "bound", "flops", { B: 128 }, "right"],
  ["applied-inference.q1", "bound", "flops", { B: 64 }, "wrong"],
  ["applied-inference.decode-sharding", "bound-at-batch", "hbm", { B: 104 }, "right"],
  ["applied-inference.decode-sharding", "bound-at-batch", "hbm", { B: 128 }, "wrong"],
]);

testSlips([
  ["applied-inference.q2", "slice-chips", "9", "not-a-slice"],
  ["applied-inference.q3", "min-step-time", "1.9 ms", "whole-pod"],
]);

testDesigns([
  ["applied-inference.decode-sharding", `tensor_ways = 32; batch = 64; ${cache(8, 4)}`, {}, "right"],
  ["applied-inference.decode-sharding", `tensor_ways = 16; batch = 42; ${cache(8, 2)}`, {}, "right"],
  ["applied-inference.decode-sharding", `tensor_ways = 32; batch = 100; ${cache(8, 4)}`, {}, "right"],
  ["applied-inference.decode-sharding", `tensor_ways = 32; batch = 112; ${cache(8, 4)}`, {}, "right"],
  ["applied-inference.decode-sharding", `tensor_ways = 32; batch = 128; ${cache(8, 4)}`, {}, "wrong", /be hidden/],
  ["applied-inference.decode-sharding", split(128, 8), { chips: 128 }, "wrong", /64 query heads/],
  ["applied-inference.decode-sharding", `tensor_ways = 8; batch = 1; ${cache(8, 1)}`, {}, "wrong", /would hold/],
  ["applied-inference.q3", `slice_chips = 64; batch = 143; ${cache(8, 8)}`, {}, "right"],
  ["applied-inference.q3", `slice_chips = 64; batch = 120; ${cache(4, 16)}`, {}, "right"],
  ["applied-inference.q3", `slice_chips = 64; batch = 71; ${cache(8, 8)}`, {}, "close"],
  // Twice the chips double the time on ICI for each token, so each makes 75 tokens a second, not 125.
  ["applied-inference.q3", layout(128, 280), {}, "close", /40% off/],
  ["applied-inference.q3", layout(256, 500), {}, "wrong", /128 query heads/],
  ["applied-inference.q3", `slice_chips = 64; batch = 16; ${cache(8, 8)}`, {}, "close"],
  ["applied-inference.q3", `slice_chips = 64; batch = 144; ${cache(8, 8)}`, {}, "wrong", /over the limit/],
  ["applied-inference.q3", `slice_chips = 32; batch = 1; ${cache(8, 4)}`, {}, "wrong", /over the limit/],
  ["applied-inference.q3", `slice_chips = 48; batch = 1; ${cache(8, 6)}`, {}, "wrong", /power of two/],
  ["applied-inference.q3", `slice_chips = 64; batch = 201; ${cache(8, 8)}`, { S: 2048 }, "right"],
]);

// A gathered layout fetches all but its own share of 141 GB or 406 GB, over two axes of 90 GB/s.
testReports([
  ["applied-inference.decode-sharding", gathered(split(32, 64)), [], "Time on ICI", "759 ms"],
  ["applied-inference.decode-sharding", gathered(split(32, 64)), [], "Limited by", "gathering the weights over ICI"],
  ["applied-inference.decode-sharding", split(32, 64), [], "Matmuls bound by", null],
  [
    "applied-inference.decode-sharding",
    split(32, 64),
    ["large-batch-bound", "bound-at-batch"],
    "Matmuls bound by",
    "HBM",
  ],
  ["applied-inference.q3", gathered(layout(64, 143)), [], "Time on ICI", "2.22 s"],
  ["applied-inference.q3", layout(64, 143), [], "Limited by", "moving activations over ICI"],
  ["applied-inference.q3", layout(64, 144), [], "Tokens from each chip, with ICI counted", null],
  [
    "applied-inference.q3",
    layout(64, 143),
    ["throughput-per-chip"],
    "Tokens from each chip, with ICI counted",
    "125 /s",
  ],
  ["applied-inference.q3", layout(64, 1), [], "Step time, if ICI is hidden", null],
]);

testValues([
  // No slice steps in 1 ms, but the limit on tensor parallelism does not depend on that.
  ["applied-inference.q3", "tp-limit", { max_step: 0.001 }, (53248 * 2 * 9e10) / 1.97e14],
  // One bf16 cache of two million tokens is 655 GB, and the doubled slice has 371 GB free.
  ["applied-inference.doubled-topology", "bf16-qps-per-chip", { S: 2e6 }, 0],
  ["applied-inference.full-batch-latency", "step-time", WIDE, (2 * WIDE_PARAMS) / (16 * 8.2e11)],
  ["applied-inference.queries-per-chip", "bf16-qps-per-chip", WIDE, 0],
  ["applied-inference.doubled-topology", "free-hbm", WIDE, 32 * 16e9 - 2 * WIDE_PARAMS],
]);
