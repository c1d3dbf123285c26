import { testAnswers } from "./cases.js";

testAnswers([
  ["jax-stuff.q3", "best-speedup", "62% faster", {}, "unreadable", /change in percent/],

  // A rule that is accepted for a time is accepted for what follows from that time.
  ["jax-stuff.q3", "block-bound", "comms-bound", { F: 16384 }, "right", /without the factor/],
  ["jax-stuff.q3", "block-bound", "comms-bound", { F: 32768 }, "wrong"],

  // On a short ring the factor (n - 1) / n is more than the tolerance.
  ["jax-stuff.q2", "gather-time", "4*S*D * 7/8 / 1.8e11", { X: 8 }, "right", /with the factor/],
  ["jax-stuff.q4", "all-reduce-speedup", "2", { Y: 4 }, "right"],
  ["jax-stuff.q4", "all-reduce-speedup", "4", { Y: 4 }, "wrong"],
]);
