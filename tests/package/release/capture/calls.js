// The calls that are put to a release. A record holds its own copy, so add to these for whatever a new release adds.

const DENSE = { layers: 4, d_model: 512, d_ff: 2048, heads: 8, kv_heads: 4, vocab: 1000 };

export const CONFIG = {
  model_type: "llama",
  num_hidden_layers: 4,
  hidden_size: 512,
  intermediate_size: 2048,
  num_attention_heads: 8,
  num_key_value_heads: 4,
  vocab_size: 1000,
};

/** Between them and the catalog, every field of the model object. */
export const MODELS = [
  {
    ...DENSE,
    id: "ours",
    name: "Every option",
    source: "Made up",
    head_dim: 32,
    gated_mlp: false,
    tied_embeddings: true,
    parallel_block: true,
    moe: { experts: 8, experts_per_token: 2, expert_d_ff: 256, shared_d_ff: 384, dense_layers: 2, interleaved: true },
    sliding_window: { tokens: 128, layers: 3, chunked: true },
    small_params: {
      norms_per_layer: 4,
      final_norm: true,
      norm_bias: true,
      qk_norm: "all_heads",
      qkv_bias: true,
      out_bias: true,
      mlp_bias: true,
      router_bias: true,
      shared_expert_gate: true,
      attention_sinks: true,
      learned_positions: 2048,
    },
  },
  {
    ...DENSE,
    name: "Latent attention in a window",
    mla: { kv_lora_rank: 64, qk_nope_head_dim: 32, qk_rope_head_dim: 16, v_head_dim: 32 },
    sliding_window: { tokens: 256 },
  },
];

const TRAINING = { model: "llama-3-8b", chip: "h100-sxm", chips: 16, seq_len: 1024, batch_tokens: 32768 };
const SERVING = { model: "llama-3-8b", chip: "tpu-v5e", context_tokens: 1024 };
const COLLECTIVE = { op: "all_gather", chip: "h100-sxm", chips: 8, bytes: 1e6 };
const CUSTOM_CHIP = { base: "h100-sxm", hbm_bandwidth: 2.4e12, price: null };

/** Names that runs take for a dtype, and that the types leave out. */
const DTYPE_FORMATS = ["e4m3", "e5m2", "mxfp8", "nvfp4", "mxfp4", "nf4", "awq", "gptq", "half", "fp8_e4m3", "INT4-AWQ"];

/** For each method that takes a run or a request: one that works, and values to try in each field in turn.
 * @param {(type: string) => string[]} options the strings that one of the release's types allows */
export function requests(options) {
  const dtypes = options("Dtype");
  const withNull = (/** @type {Record<string, unknown[]>} */ fields) =>
    Object.fromEntries(Object.entries(fields).map(([name, values]) => [name, [...values, null]]));
  const training = {
    base: { ...TRAINING, model: { ...DENSE, moe: { experts: 8, experts_per_token: 2 } }, chip: "gb200", chips: 4 },
    fields: {
      chip: [...options("ChipId"), CUSTOM_CHIP],
      ...withNull({
        batch_sequences: [32],
        dtype: ["bf16", "fp16", "fp8", "int8", "fp4", ...options("DtypeAlias")],
        total_tokens: [1e12],
        slices: [1],
        dp: [4],
        tp: [2],
        pp: [2],
        cp: [2],
        ep: [2],
        dp_sharding: [...options("DataSharding"), ...options("DataShardingAlias")],
        microbatch_sequences: [2],
        pipeline_interleave: [1],
        remat: [...options("Remat"), ...options("RematAlias"), true, false],
        even_splits: [true, false],
      }),
    },
  };
  const servingAxes = withNull({
    tp: [16],
    ep: [1],
    batch: [8],
    weight_dtype: [...dtypes, ...DTYPE_FORMATS],
    kv_dtype: dtypes,
    matmul_dtype: ["bf16", "int8"],
    sharding: options("WeightSharding"),
    kv_sharding: options("KvSharding"),
    prompt_tokens: [512],
    output_tokens: [64],
  });
  return {
    predictCollective: {
      base: COLLECTIVE,
      fields: {
        op: [...options("CollectiveOp"), "all-gather", "AllGather"],
        chip: [...options("ChipId"), CUSTOM_CHIP],
        ...withNull({ dtype: dtypes, nodes: [2], inner_chips: [2], sharp: [true, false], slice: [] }),
      },
    },
    predictTraining: training,
    planTraining: { base: { ...training.base, limit: 1 }, fields: { ...training.fields, limit: [5, null] } },
    predictServing: {
      base: { ...SERVING, chips: 16, prompt_tokens: 512, output_tokens: 64 },
      fields: {
        chip: [...options("ChipId"), CUSTOM_CHIP],
        ...servingAxes,
        ...withNull({ chips: [], context_tokens: [], phase: ["prefill", "decode", "end_to_end"] }),
      },
    },
    planServing: {
      base: { ...SERVING, chips: 16, max_step_s: 0.05, limit: 1, weight_dtype: "int8", kv_dtype: "int8", batch: 8 },
      fields: {
        chip: [...options("ChipId"), CUSTOM_CHIP],
        ...servingAxes,
        ...withNull({ chips: [], limit: [], max_first_token_s: [10], max_chips: [16] }),
      },
    },
  };
}

const SHAPES = [{ model: "deepseek-v3" }, { model: "gemma-2-9b" }, { model: "config", config: JSON.stringify(CONFIG) }];
const GPU = { chip: "h100-sxm" };
const QUICK_TRAINING = { chips: 512, batch_tokens: "512Ki", seq_len: 1024, pp: 1, cp: 1 };

/** For each calculator, inputs that between them bring out all its fields, results and sections. */
export const CALCULATOR_CASES = {
  roofline: [{}, GPU, { einsum: "bd,df->bf", size_b: 64, level: "vmem" }],
  sharding: [{}, GPU, { chip: "tpu-v5p", einsum: "A[I, J_X] * B[J_X, K] -> C[I, K]", Z: 2 }],
  collective: [{}, { ...GPU, gpus: 16 }, { chip: "tpu-v5p", collective: "all-to-all" }],
  transformer: [{}, ...SHAPES],
  training: [{}, GPU, ...SHAPES].map((inputs) => ({ ...QUICK_TRAINING, ...inputs })),
  serving: [{}, GPU, ...SHAPES].map((inputs) => ({ max_step_s: "100 ms", ...inputs })),
  hardware: [{}, GPU, { hbm_bandwidth: "2 TB/s" }],
};

/** Problems that between them have every kind of given and part, an erratum and alternatives. */
const PROBLEMS = [
  "roofline.q1",
  "roofline.q3",
  "sharding.q4",
  "sharding.q5",
  "sharding.q10",
  "gpus.quiz5-q2",
  "inference.q7",
];

/** The arguments of calls that between them bring out every field of each method's reply.
 * @param {string} problemFile */
export function replyCalls(problemFile) {
  const { format, id, chapter, title, topic, hints } = JSON.parse(problemFile);
  const parts = [{ id: "one", kind: "quantity", asks: "What is one?", answer: "1" }];
  const smallest = { format, id, chapter, title, topic, hints, statement: "One.", solution: "One.", parts };
  return {
    problems: [[]],
    problem: [...PROBLEMS.map((problem) => [problem]), ["sharding.q2", { B: "4k", chip: { base: "tpu-v4" } }]],
    solve: [...PROBLEMS.map((problem) => [problem]), ["sharding.q2", { B: 2048, dtype: "int8" }]],
    check: [
      ["sharding.q2", "gather-x", "23 us"],
      ["sharding.q2", "gather-x", "46.6 us", {}],
      ["sharding.q2", "gather-x", "23 uss"],
      ["sharding.q5", "layout", "A = A[I_X, J]; B = B[J, K_YZ]"],
      ["sharding.q5", "layout", "A = A[I_X, J_X]; B = B[J, K]"],
      ["sharding.pop1", "load-time", "7 MB / 3.4 TB/s", {}, { earlier: { "bytes-per-device": "7 MB" } }],
    ],
    preview: [
      ["sharding.q2", "gather-x", "2 MB / 90 GB/s", {}],
      ["sharding.q2", "gather-x", "23 uss"],
    ],
    plot: [["roofline.q3", "roofline-plot", {}]],
    practice: [["sharding.q2", 1]],
    read: [["23 us", "s"]],
    evaluate: [["34 MB / 90 GB/s"]],
    sameFormula: [["2BD", "2*D*B", ["B", "D"]]],
    scratchpad: [["size = 2 GB\n\nsise / 2"], ["B * D", "sharding.q2", { B: 2048 }]],
    format: [[2.33e-5, "s"]],
    functions: [[]],
    models: [[]],
    model: [["llama-3-8b"], ["deepseek-v3"], ...MODELS.map((model) => [model])],
    importModel: [CONFIG, { ...CONFIG, model_type: "unheard_of" }].map((config) => [JSON.stringify(config)]),
    predictCollective: [[COLLECTIVE], [{ ...COLLECTIVE, chip: "tpu-v5e", slice: [8, 16] }]],
    predictTraining: [[TRAINING], [{ ...TRAINING, chip: "h800", total_tokens: 1e12 }]],
    planTraining: [[TRAINING], [{ ...TRAINING, chip: "h800" }], [{ ...TRAINING, model: "llama-3-405b" }]],
    predictServing: [[SERVING], [{ ...SERVING, phase: "end_to_end", prompt_tokens: 512, output_tokens: 64 }]],
    planServing: [{}, { chip: "tpu-v4" }, { max_step_s: 1e-6 }].map((change) => [
      { ...SERVING, max_step_s: 0.05, max_chips: 8, ...change },
    ]),
    calculate: [
      ...Object.entries(CALCULATOR_CASES).map(([kind, [inputs]]) => [kind, inputs]),
      ["collective", { ...GPU, gpus: 16 }],
      ["roofline", { hbm_bandwidth: "3 GX/s" }],
    ],
    addProblem: [[JSON.stringify(smallest)]],
  };
}

/** Calls that are refused, with each of the codes. */
export const REFUSED_CALLS = [
  ["evaluate", "2 * (3"],
  ["read", "5m", "s"],
  ["evaluate", "sqrtt(4)"],
  ["problem", "sharding.q99"],
  ["solve", "sharding.q2", { colour: 1 }],
  ["calculate", "abacus"],
  ["calculate", "roofline", { colour: 1 }],
  ["model", "no-such-model"],
  ["predictTraining", { ...TRAINING, colour: 1 }],
  ["predictTraining", { ...TRAINING, remat: "sometimes" }],
  ["predictCollective", { ...COLLECTIVE, chip: "abacus" }],
  ["read", "14 ms", "B"],
  ["solve", "sharding.q2", { B: 0 }],
  ["predictTraining", { ...TRAINING, tp: 3 }],
  ["model", { ...DENSE, moe: { experts: 2, experts_per_token: 4 } }],
  ["model", { ...DENSE, layers: undefined }],
  ["predictServing", { model: "llama-3-8b", chip: "tpu-v5e", phase: "prefill" }],
  ["predictCollective", { ...COLLECTIVE, chips: "eight" }],
  ["evaluate", 7],
  ["addProblem", "{"],
  ["importModel", "{"],
  ["predictCollective", { ...COLLECTIVE, chips: 1e12 }],
];

/** Answers to problem-file.json: right ones, its alternatives, and each of its slips. */
export const PROBLEM_FILE_ANSWERS = {
  bytes: ["8388608 B", "20 MB"],
  elements: ["4194304", "4194305"],
  time: ["1.311 us", "3.932 us", "65.54 us", "0.6554 us", "104.9 us", "1.311 ms", "8.389 us", "20.97 us"],
  formula: ["2BDF/(NC)", "2EF/(NC)", "6BDF/(NC)", "2BDF/C"],
  bound: ["compute", "memory"],
  layout: [
    "X = 8; A = A[B_X, D]; copy = dropped",
    "X = 8; A = A[B, D]; copy = kept",
    "X = 16; A = A[B_X, D]; copy = kept",
  ],
  batch: ["rows = 1024", "rows = 512", "rows = 128"],
};
