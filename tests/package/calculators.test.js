import assert from "node:assert/strict";
import { test } from "node:test";
import { InputError, load } from "../../dist/index.js";

const companion = await load();
const resultOf = ({ results }, id) => results.find((result) => result.id === id).value;

test("calculate takes text and numbers", async () => {
  const shown = await companion.calculate("roofline", { B: "1Ki", D: 8192, hbm_bandwidth: "1 TB/s" });
  assert.equal(resultOf(shown, "flops"), 549_755_813_888);
  assert.equal(resultOf(shown, "critical_intensity"), 197);
});

test("a value that cannot be used is a fault, and an unknown input or kind is an InputError", async () => {
  const { faults, results } = await companion.calculate("roofline", { B: "many" });
  assert.deepEqual([faults.map(({ field }) => field), results], [["B"], []]);
  await assert.rejects(companion.calculate("roofline", { chips: 4 }), { name: "InputError", field: "chips" });
  await assert.rejects(companion.calculate("abacus"), InputError);
  await assert.rejects(companion.calculate("roofline", { B: [1] }), InputError);
});

test("a search reports its progress, and can be stopped", async () => {
  const shares = [];
  await companion.calculate("serving", {}, { onProgress: (share) => shares.push(share) });
  assert.equal(shares.at(-1), 1);

  const controller = new AbortController();
  const options = { signal: controller.signal, onProgress: () => controller.abort() };
  await assert.rejects(companion.calculate("training", { multislice: "always" }, options), { name: "AbortError" });
});

for (const [kind, model] of [
  ["transformer", "llama-3-70b"],
  ["transformer", "gpt-oss-20b"],
  ["training", "palm-540b"],
  ["training", "deepseek-v3"],
  ["serving", "llama-3-70b"],
]) {
  test(`no symbol has two values in the ${kind} calculator's working for ${model}`, async () => {
    const { working } = await companion.calculate(kind, { model });
    assert.notEqual(working.length, 0);
    const values = new Map();
    for (const { mathml, means } of working) {
      const sides = mathml.match(/<math.*?<\/math>/g);
      const [symbol, value] = [sides[0], sides.at(-1)];
      assert.equal(value, values.get(symbol) ?? value, means);
      values.set(symbol, value);
    }
  });
}
