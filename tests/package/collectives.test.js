import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "../../dist/index.js";

const companion = await load();

test("predictCollective gives the roofline, and a longer estimate", async () => {
  const gather = { op: "all_gather", chip: "h100-sxm", chips: 8, nodes: null, bytes: 3.6e9, dtype: null };
  const { bound_s, estimate_s } = await companion.predictCollective(gather);
  assert.equal(bound_s, 0.007);
  assert.ok(estimate_s > bound_s && estimate_s < 2 * bound_s);
  await assert.rejects(companion.predictCollective({ ...gather, chips: 0 }), { name: "InputError", field: "chips" });
});
