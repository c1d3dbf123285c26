// A config.json as people come by one, in `importModel` and in a calculator's box.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { InputError, load } from "../../dist/index.js";

const companion = await load();

const qwen3_4b = JSON.stringify(
  {
    model_type: "qwen3",
    description: "通义千问 丢",
    num_hidden_layers: 36,
    hidden_size: 2560,
    intermediate_size: 9728,
    num_attention_heads: 32,
    num_key_value_heads: 8,
    head_dim: 128,
    vocab_size: 151936,
    tie_word_embeddings: true,
  },
  null,
  2,
);

const withField = (field) => qwen3_4b.replace("{", `{${field},`);
const inCalculator = (config, inputs) => companion.calculate("transformer", { config, ...inputs });

test("an imported config has its published counts, and is a valid model", async () => {
  const imported = await companion.importModel(qwen3_4b);
  assert.equal(imported.params, 4_022_468_096);
  assert.equal(imported.kv_bytes_per_token, 147_456);
  assert.deepEqual(imported.assumptions, []);
  assert.equal((await companion.model({ ...imported, layers: 18 })).kv_bytes_per_token, 73_728);
});

test("a config reads the same in every encoding", async () => {
  const expected = await companion.importModel(qwen3_4b);
  const windows = qwen3_4b.replaceAll("\n", "\r\n");
  const utf16 = (text) => Buffer.from(text, "utf16le");
  const files = {
    "text with a BOM and CRLF": `\ufeff${windows}`,
    "UTF-8 with a BOM": Buffer.from(`\ufeff${windows}`),
    "an ArrayBuffer": new TextEncoder().encode(qwen3_4b).buffer,
    "UTF-16LE": utf16(`\ufeff${windows}`),
    "UTF-16BE": utf16(`\ufeff${windows}`).swap16(),
    "UTF-16LE with no BOM": utf16(windows),
    "UTF-16BE with no BOM": utf16(windows).swap16(),
    "UTF-16 that was read as UTF-8": utf16(`\ufeff${windows.replace(/[^\0-~]/g, "")}`).toString(),
    "the same, saved again": Buffer.from(utf16(`\ufeff${windows.replace(/[^\0-~]/g, "")}`).toString()),
  };
  for (const [name, file] of Object.entries(files)) assert.deepEqual(await companion.importModel(file), expected, name);
});

const tensors = Array.from({ length: 40_000 }, (_, i) => `"layers.${i}": {"quant_algo": "NVFP4"}`).join(", ");

const WRITINGS = {
  "in a code fence": `\`\`\`json\n${qwen3_4b}\n\`\`\`\n`,
  "after the class name that Python prints": `Qwen3Config ${qwen3_4b}`,
  "with no-break spaces": qwen3_4b.replaceAll("  ", "\u00a0\u00a0"),
  "under a comment that quotes its source": `// from "Qwen/Qwen3-4B" [main] {2025}\n/* "x" */ ${qwen3_4b}`,
  "with comments": qwen3_4b.replace("\n", ' // the "width"\n /* heads: */'),
  "with a trailing comma": qwen3_4b.replace("\n}", ",\n}"),
  "with bare Infinity and NaN": withField('"rope_scaling": [0.0, Infinity, -Infinity, NaN], "prefix": "https://a/b,}"'),
  "with a key given twice, whose last value counts as in Python": withField('"hidden_size": 64'),
  "with the empty quantization_config of an older link": withField('"quantization_config": {}'),
  "with a null quantization_config": withField('"quantization_config": null'),
};

for (const [how, text] of Object.entries(WRITINGS)) {
  test(`a config reads the same ${how}`, async () => {
    assert.deepEqual(await companion.importModel(text), await companion.importModel(qwen3_4b));
    assert.deepEqual(await inCalculator(text), await inCalculator(qwen3_4b));
  });
}

const FAULTS = [
  ['```json\n{\n  // a note\n  "a": True\n}\n```', /not valid JSON at line 4, column 8: invalid character 'T'/],
  ['\n\n{"model_type": "llama"', /not valid JSON at line 3, column 23: invalid end of input/],
  [`[${qwen3_4b}]`, /not a config\.json/],
  [qwen3_4b.replace("2560", "NaN"), /hidden_size: This must be a number/],
];

test("a fault is named alike by importModel and by a calculator", async () => {
  for (const [text, message] of FAULTS) {
    await assert.rejects(companion.importModel(text), { name: "InputError", message });
    const [fault, ...others] = (await inCalculator(text)).faults;
    assert.deepEqual([fault.field, others], ["config", []]);
    assert.match(fault.message, message);
  }
});

test("an empty file, and a megabyte outside quantization_config, are refused", async () => {
  await assert.rejects(companion.importModel(""), /not a config\.json/);
  await assert.rejects(companion.importModel(withField(tensors)), /1 MB/);
});

test("a broken config is no fault while a catalog model is chosen", async () => {
  assert.deepEqual((await inCalculator("{ oops", { model: "llama-3-8b" })).faults, []);
});

test("a config with any text spliced into it is imported or refused, and never crashes", async () => {
  const splice = async (at, length, text) => {
    const spliced = qwen3_4b.slice(0, at) + text + qwen3_4b.slice(at + length);
    const result = await companion.importModel(spliced).catch((error) => error);
    assert.ok(result instanceof InputError || result.params > 0, String(result));
  };
  await fc.assert(fc.asyncProperty(fc.nat(qwen3_4b.length), fc.nat(20), fc.string(), splice), { numRuns: 1000 });
});
