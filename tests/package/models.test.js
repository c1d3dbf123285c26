import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { load } from "../../dist/index.js";

const companion = await load();

test("bad input rejects with an InputError, and the module goes on working", async () => {
  const model = await companion.model("llama-3-8b");
  const cyclic = { ...model };
  cyclic.moe = cyclic;
  const cases = [
    [() => companion.importModel('{"model_type": "mamba"}'), /mamba.* is a state-space/],
    [() => companion.importModel(undefined), /its text or its bytes/],
    [() => companion.importModel(new Uint8Array([0x89, 0x50, 0x4e, 0x47])), /not a config\.json/],
    [() => companion.model("llama-3-7b"), /Did you mean/],
    [() => companion.model({ ...model, kv_heads: Number.NaN }), /kv_heads cannot be NaN/],
    [() => companion.model(cyclic), /contain itself/],
  ];
  for (const [call, message] of cases) await assert.rejects(call, { name: "InputError", message });
  assert.equal((await companion.model("llama-3-8b")).params, 8_030_261_248);
});

test("the manual lists every model of the catalog", async () => {
  const manual = readFileSync(new URL("../../docs/models.md", import.meta.url), "utf8");
  const models = await companion.models();
  assert.ok(models.length > 0);
  for (const { id } of models) assert.ok(manual.includes(`\`${id}\``), id);
});
