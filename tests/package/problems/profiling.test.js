import assert from "node:assert/strict";
import { test } from "node:test";
import { companion, testAnswers } from "./cases.js";

testAnswers([
  ["profiling.matmul-time", "tokens-per-shard", "512", { B: 2 }, "right"],

  // The statement has the 32 heads of the book's text, not the 16 of its screenshot.
  ["profiling.q-projection", "q-projection-time", "12 ms", {}, "close", /screenshot.*twice as many heads/],
  ["profiling.q-projection", "q-projection-time", "12 ms", { N: 16 }, "right"],

  // 4 by 6 elements of 4 bytes.
  ["profiling.tiling", "padded-bytes", "96 bytes", {}, "right"],
  ["profiling.tiling", "padded-bytes", "100 bytes", {}, "close"],

  ["profiling.q1", "sharded-dimension", "model-d", {}, "wrong", /partial sums/],
]);

test("no symbol says which dimension of the unseen program is split", async () => {
  const { givens } = await companion.problem("profiling.q1");
  for (const { symbol_mathml } of givens) assert.doesNotMatch(symbol_mathml, /local|>F</);
});
