import { testAnswers, testValues } from "./cases.js";

testAnswers([
  ["jax-stuff.q3", "best-speedup", "62% faster", {}, "unreadable", /the change, or the ratio/],

  // The shifts take 35 µs and the matmul 21.8, so overlap gains 1 + 21.8 / 35.
  ["jax-stuff.q3", "best-speedup", "1.62", {}, "right"],
  ["jax-stuff.q3", "best-speedup", "1.5", {}, "close"],
  ["jax-stuff.q3", "reduce-scatter-time", "23.3 us", {}, "close", /one way only/],

  // A rule that is close for a time is close for what follows from that time.
  ["jax-stuff.q3", "block-bound", "comms-bound", { F: 16384 }, "close", /without the factor/],
  ["jax-stuff.q3", "block-bound", "comms-bound", { F: 32768 }, "wrong"],

  // On a short ring the factor (n - 1) / n is more than the tolerance.
  ["jax-stuff.q2", "gather-time", "4*S*D * 7/8 / 1.8e11", { X: 8 }, "right", /with the factor/],
  ["jax-stuff.q4", "all-reduce-speedup", "1.5", { Y: 4 }, "right"],
  ["jax-stuff.q4", "all-reduce-speedup", "2", { Y: 4 }, "close", /factor/],
  ["jax-stuff.q4", "all-reduce-speedup", "up to 2x", {}, "right"],
  ["jax-stuff.q4", "all-reduce-speedup", "4", { Y: 4 }, "wrong"],
]);

// Only the last part needs k experts.
testValues([["jax-stuff.q2", "useful-flops", { E: 1 }, 2 * 8192 * 4096 * 14336]]);
