import { testAnswers, testDesigns } from "./cases.js";

const SMALL = { L: 24, D: 2048, F: 5632, N: 16, K: 16 };

testAnswers([
  // 1.36e9 parameters at 10 bytes fit in 96 GB. A chip has 732 tokens, or 1,465, and needs 850.
  ["training.q3", "pure-dp", "comms-bound", SMALL, "right"],
  ["training.q3", "pure-dp", "works", { ...SMALL, B: 6e6 }, "right"],
  ["training.q3", "pure-dp", "works", {}, "wrong", /within its HBM/],
]);

testDesigns([
  ["training.q3", "X = 1024; Y = 4", {}, "right"],
  ["training.q3", "X = 2048; Y = 2", {}, "right"],
  ["training.q3", "X = 512; Y = 8", {}, "close", /48% off/],
  ["training.q3", "X = 4096; Y = 1", {}, "close", /16% off/],
  ["training.q3", "X = 4096; Y = 1", { B: 6e6 }, "right"],
  ["training.q3", "X = 1024; Y = 8", {}, "wrong", /8,?192, but there are 4,?096/],
  ["training.q3", "X = 0; Y = 4", {}, "wrong", /at least 1/],
  ["training.q3", "X = 16; Y = 4", { chips: 64 }, "wrong", /more than its 96 GB/],
  ["training.q3", "X = 256; Y = 16", {}, "wrong", /16 does not divide 40/],
  ["training.q3", "X = 800; Y = 5", { chips: 4000 }, "wrong", /5 does not divide its width/],
]);
