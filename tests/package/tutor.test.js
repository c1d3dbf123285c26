// The tutor's public interface: what it takes, and how it refuses the rest.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { InputError, load } from "../../dist/index.js";

const companion = await load();
const manual = readFileSync(new URL("../../docs/writing-problems.md", import.meta.url), "utf8");
const example = manual.match(/```json\n(.*?)```/s)[1];
const answerOf = async (id, part, givens) => (await companion.solve(id, givens)).parts.find((p) => p.id === part).value;

test("the manual's example is a working problem", async () => {
  assert.equal(await companion.addProblem(example), "class.weights");
  assert.ok((await companion.problems()).some(({ id }) => id === "class.weights"));
  // 140 GB over 16 chips at 820 GB/s.
  assert.equal((await companion.check("class.weights", "time", "10.7 ms")).verdict, "right");
});

test("givens may be typed text, a dtype, a chip, or a chip with a figure changed", async () => {
  const seconds = (givens) => answerOf("tpus.q1", "load-time", { chips: 1, params: "1B", ...givens });
  assert.equal(await seconds({}), 2e9 / 1.2e12);
  assert.equal(await seconds({ dtype: "int8", chip: "tpu-v5e" }), 1e9 / 8.2e11);
  assert.equal(await seconds({ chip: { base: "tpu-v4", hbm_bandwidth: 1e12 } }), 2e-3);
});

test("a problem holds no answer, and the scratchpad sees no step", async () => {
  assert.doesNotMatch(JSON.stringify(await companion.problem("sharding.q2")), /23\.3|2\.33/);
  const [given, step] = await companion.scratchpad("B * D\nT_X", "sharding.q2");
  assert.equal(given.value, 1024 * 4096);
  assert.equal(step.fault.code, "unknown-name");
  assert.equal((await companion.check("sharding.q2", "gather-x", "T_X")).verdict, "unreadable");
});

test("a span counts characters as JavaScript does", async () => {
  const text = "≈ 23 µs × 2 furlongs";
  const { fault } = await companion.check("sharding.q2", "gather-x", text);
  assert.equal(text.slice(fault.span.start, fault.span.end), "furlongs");
});

const refusals = [
  ["an unknown problem", () => companion.solve("sharding.q99"), /no problem/],
  ["an id that is not text", () => companion.problem(7), /must be a string/],
  ["an unknown part", () => companion.check("sharding.q2", "gather", "1 s"), /no part.*gather-x/],
  ["an answer that is not text", () => companion.check("sharding.q2", "gather-x", 23), /must be a string/],
  ["an unknown option", () => companion.check("sharding.q2", "gather-x", "1 s", {}, { early: {} }), /early/],
  [
    "an unknown earlier part",
    () => companion.check("tpus.q1", "load-time", "1 s", {}, { earlier: { x: "1" } }),
    /no part/,
  ],
  ["an unknown given", () => companion.solve("sharding.q2", { b: 1 }), /no given.*B/],
  ["givens that are a list", () => companion.solve("sharding.q2", [1]), /object/],
  ["zero chips", () => companion.solve("tpus.q1", { chips: 0 }), /chips.*from 1/],
  ["half a chip", () => companion.solve("tpus.q1", { chips: 2.5 }), /whole/],
  ["NaN", () => companion.solve("tpus.q1", { chips: Number.NaN }), /chips.*NaN/],
  ["null", () => companion.solve("tpus.q1", { chips: null }), /chips.*number/],
  ["an unknown chip", () => companion.solve("tpus.q1", { chip: "tpu-v9" }), /tpu-v9/],
  ["an unknown figure", () => companion.solve("tpus.q1", { chip: { base: "tpu-v4", hbm: 1 } }), /hbm/],
  ["a missing figure", () => companion.check("roofline.q1", "math-time", "1 ms", { chip: "v100" }), /int8_flops.*V100/],
  ["a broken constraint", () => companion.solve("sharding.q10", { D: 48 }), /48 does not divide 4,096/],
  ["a seed that is not a number", () => companion.practice("tpus.q1", "1"), /seed/],
  ["a broken problem file", () => companion.addProblem(example.replace("V / W", "V / Q")), /steps\[2\]\.value.*Q/],
];
for (const [what, call, message] of refusals) {
  test(`${what} is refused by name, and the module goes on working`, async () => {
    await assert.rejects(call, (error) => error instanceof InputError && message.test(error.message));
    assert.equal((await companion.check("sharding.q2", "gather-x", "23us")).verdict, "right");
  });
}
