// A quantised checkpoint, from its config.json to a plan. docs/quantization.md has the sources of the sizes.
import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "../../dist/index.js";
import { configJson } from "../../wasm/config-file.ts";

const companion = await load();

const upTo = (count) => Array.from({ length: count }, (_, i) => i);
const imported = (config) => companion.importModel(JSON.stringify(config));
const resultOf = (calculation, id) => calculation.results.find((result) => result.id === id);

function assertNear(bytes, published, share) {
  assert.ok(Math.abs(bytes / published - 1) < share, `${bytes} is not within ${share} of ${published}`);
}

const FP8 = { quant_method: "fp8", fmt: "e4m3", activation_scheme: "dynamic", weight_block_size: [128, 128] };

const QWEN3_MOE = {
  model_type: "qwen3_moe",
  num_hidden_layers: 48,
  hidden_size: 2048,
  intermediate_size: 6144,
  num_attention_heads: 32,
  num_key_value_heads: 4,
  head_dim: 128,
  vocab_size: 151936,
  num_experts: 128,
  num_experts_per_tok: 8,
  moe_intermediate_size: 768,
};

const DEEPSEEK_V4_FLASH = {
  model_type: "deepseek_v4",
  num_hidden_layers: 43,
  hidden_size: 4096,
  num_attention_heads: 64,
  num_key_value_heads: 1,
  head_dim: 512,
  q_lora_rank: 1024,
  o_groups: 8,
  o_lora_rank: 1024,
  sliding_window: 128,
  compress_ratios: upTo(43).map((layer) => (layer < 2 ? 0 : [4, 128][layer % 2])),
  index_n_heads: 64,
  index_head_dim: 128,
  index_topk: 512,
  hc_mult: 4,
  n_routed_experts: 256,
  n_shared_experts: 1,
  num_experts_per_tok: 6,
  moe_intermediate_size: 2048,
  vocab_size: 129280,
  expert_dtype: "fp4",
  quantization_config: { ...FP8, scale_fmt: "ue8m0" },
};

test("DeepSeek-V4-Flash has fp4 experts, fp8 attention and wide compressors", async () => {
  const model = await imported(DEEPSEEK_V4_FLASH);
  assert.deepEqual(model.unread, []);
  assert.deepEqual(model.quantization.experts, { format: "mxfp4", bits: 4.25 });
  assertNear(model.quantization.mixers.wide_share, 309_592_064 / (309_592_064 + 4_775_215_104), 1e-4);
  assertNear(model.weight_bytes, 155_997_081_820, 1e-3);
});

test("a model's quantization reads back, and is checked", async () => {
  const model = await companion.model("gpt-oss-120b");
  assert.equal(model.weight_bytes, 65_248_815_744);
  assert.deepEqual(await companion.model(model), model);
  const withExperts = (experts) => companion.model({ ...model, quantization: { experts } });
  assert.equal((await withExperts({ format: "mxfp4" })).weight_bytes, model.weight_bytes);
  assert.equal((await withExperts(null)).weight_bytes, 2 * model.params);
  await assert.rejects(withExperts({ format: "fp5" }), /quantization\.experts\.format: .* not a narrow format/);
  await assert.rejects(withExperts({ format: "fp8", bits: 0 }), /quantization\.experts\.bits/);
  await assert.rejects(withExperts({ format: "fp8", wide_share: 2 }), /quantization\.experts\.wide_share/);
});

test("a config that lists every tensor is read whole, and is short in a link", async () => {
  const names = upTo(36).flatMap((layer) =>
    upTo(128).flatMap((expert) =>
      ["gate", "up", "down"].map((matrix) => `model.layers.${layer}.mlp.experts.${expert}.${matrix}_proj`),
    ),
  );
  const quantized_layers = Object.fromEntries(names.map((name) => [name, { quant_algo: "NVFP4", group_size: 16 }]));
  const quantization_config = { quant_method: "modelopt", quant_algo: "MIXED_PRECISION", quantized_layers };
  const text = JSON.stringify({ ...QWEN3_MOE, quantization_config }, null, 2);
  assert.ok(text.length > 1_000_000);

  const short = configJson(text);
  assert.ok(short.length < 1000);
  assert.equal(configJson(short), short);
  const model = await companion.importModel(text);
  assert.deepEqual(model.unread, []);
  assert.deepEqual(model.quantization, {
    experts: { format: "nvfp4", bits: 4.5, wide_share: 0.25 },
    activations: "fp4",
  });
});

test("names fold only where they are alike", () => {
  const ignore = ["a.0.q", "a.1.q", "a.3.q", "a.3.k", "a.1*", "a.2*", "a.07.q", "w1", "a.0.e.5", "a.1.e.5", "a.1.e.6"];
  assert.deepEqual(JSON.parse(configJson(JSON.stringify({ quantization_config: { ignore } }))).quantization_config, {
    ignore: ["a.<0-1,3>.q", "a.3.k", "a.<1-2>*", "a.07.q", "w1", "a.0.e.5", "a.1.e.<5-6>"],
  });
});

test("a list that does not fold is named as unread, and the result is a guess", async () => {
  const ignore = upTo(10_000).map((i) => `module_${i}`);
  const config = JSON.stringify({ ...QWEN3_MOE, quantization_config: { ...FP8, ignore } });
  const model = await companion.importModel(config);
  assert.deepEqual(model.unread, ["quantization_config.ignore"]);
  assert.equal(model.weight_bytes, 2 * model.params);
  assert.match((await companion.calculate("transformer", { config })).warnings.join(), /quantization_config\.ignore/);
});

test("the calculators start at the release, and say what is narrow", async () => {
  const transformer = await companion.calculate("transformer", { model: "gpt-oss-120b" });
  assertNear(resultOf(transformer, "weight_bytes").value, 65_248_815_744, 1e-9);
  const serving = await companion.calculate("serving", { model: "gpt-oss-120b", chip: "h100-sxm" });
  for (const { notes } of [transformer, serving])
    assert.match(notes.join(), /as released, 65\.2 GB: the routed experts/);

  const edited = await companion.calculate("transformer", { model: "gpt-oss-120b", experts: "1" });
  assert.equal(resultOf(edited, "weight_bytes").value, 2 * resultOf(edited, "params").value);
});

test("the planner tries the release in place of its width, and its runs give the same figures again", async () => {
  const request = { model: "gpt-oss-120b", chip: "h100-sxm", chips: 8, context_tokens: 4096, max_step_s: 0.05 };
  const { by_dtypes } = await companion.planServing(request);
  assert.deepEqual(new Set(by_dtypes.map(({ run }) => run.weight_dtype)), new Set(["released", "fp8", "bf16"]));
  for (const { run, estimate_s, memory } of by_dtypes) {
    const again = await companion.predictServing(run);
    assert.deepEqual([again.estimate_s, again.memory], [estimate_s, memory]);
  }
});
