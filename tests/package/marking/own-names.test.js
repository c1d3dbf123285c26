// An answer may use the names that the reader has defined.
import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "../../../dist/index.js";

const companion = await load();
const TIMES = "T_math = 2*B*D*F FLOP / 394 TFLOP/s\nT_comms = (B*D + D*F + B*F) bytes / 820 GB/s";
const BARE = "T_math = 2*B*D*F / 3.94e14\nT_comms = (B*D + D*F + B*F) / 8.2e11";
const MIXED = "T_math = 2*B*D*F / 394 TFLOP/s\nT_comms = (B*D + D*F + B*F) / 8.2e11";
const SYMBOLS = "ops = 2BDF\nT_math = ops / C\nT_comms = (BD + DF + BF) / W";

// The part of roofline.q1, the answer, the reader's lines, the verdict, and the answer without the names.
const CASES = [
  ["lower-bound", "max(T_math, T_comms)", TIMES, "right", /^333\.\d+ µs$/],
  ["lower-bound", "max(T_math, T_comms)", BARE, "right", /^(0\.000333|3\.33)/],
  ["lower-bound", "max(T_math, T_comms)", MIXED, "right", /^333\./],
  ["lower-bound", "T_math + T_comms", TIMES, "wrong", /^508\./],
  ["lower-bound", "T_comms = 334 us", TIMES, "right"],
  ["lower-bound", "0.000334 s", "s = 4096", "right"],
  ["lower-bound", "max(T_math, T_comms)", "", "unreadable"],
  ["lower-bound", "max(T_math, T_coms)", TIMES, "unreadable"],
  ["lower-bound", "T", "T = 334 us\nT = 3 +* (", "unreadable"],
  ["lower-bound", "V", "V = 334 MB", "unreadable"],
  ["ops", "2*B*D*F", "B = 64", "wrong", /^3\.43597e10$/],
  ["lower-bound-formula", "max(T_math, T_comms)", SYMBOLS, "right", /^max\(\(\(2BDF\) \/ C\), /],
  ["lower-bound-formula", "max(T_math, T_comms)", TIMES, "right", /^max/],
  ["lower-bound-formula", "T_math + T_comms", SYMBOLS, "wrong", /\+/],
  ["ops-formula", "2BDF", "B = 64", "right"],
];

for (const [part, text, names, verdict, spelled] of CASES) {
  test(`${part}: ${text} after ${JSON.stringify(names)} is ${verdict}`, async () => {
    const grade = await companion.check("roofline.q1", part, text, undefined, { names });
    assert.equal(grade.verdict, verdict, grade.message);
    if (!spelled) return assert.equal(grade.spelled_out, undefined);
    assert.match(grade.spelled_out, spelled);
    assert.equal((await companion.check("roofline.q1", part, grade.spelled_out)).verdict, verdict);
  });
}

test("a preview reads the names", async () => {
  const preview = await companion.preview("roofline.q1", "lower-bound", "2 * T", undefined, { names: "T = 4 ms" });
  assert.equal(preview.text, "8 ms");
});

test("an answer that was spelled out is carried forward", async () => {
  const first = await companion.check("tpus.q1", "bytes-per-chip", "each", undefined, { names: "each = 800 GB / 32" });
  const earlier = { "bytes-per-chip": first.spelled_out };
  const second = await companion.check("tpus.q1", "load-time", "25 GB / 1.2 TB/s", undefined, { earlier });
  assert.deepEqual(second.carried_from, ["bytes-per-chip"]);
});

test("the names must be text", async () => {
  await assert.rejects(companion.check("tpus.q1", "load-time", "T", undefined, { names: 5 }), { field: "names" });
  await assert.rejects(companion.preview("tpus.q1", "load-time", "T", undefined, { name: "" }), /no option "name"/);
});
