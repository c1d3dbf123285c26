import { testDesigns } from "./cases.js";

testDesigns([
  ["training.q3", "X = 1024; Y = 4", {}, "right"],
  ["training.q3", "X = 2048; Y = 2", {}, "right"],
  ["training.q3", "X = 512; Y = 8", {}, "close", /48% off/],
  ["training.q3", "X = 4096; Y = 1", {}, "close", /16% off/],
  ["training.q3", "X = 4096; Y = 1", { B: 6e6 }, "right"],
  ["training.q3", "X = 1024; Y = 8", {}, "wrong", /8,?192, but there are 4,?096/],
  ["training.q3", "X = 0; Y = 4", {}, "wrong", /at least 1/],
  ["training.q3", "X = 16; Y = 4", { chips: 64 }, "wrong", /would hold 125 GB/],
]);
