// Calls of each built-in function: with its fewest arguments, with all of them, and of each result that it names.

/** The lengths that the arrays below are given. */
export const VARIABLES = { I: 1024, J: 2048, K: 4096, X: 4, Y: 2, Z: 2 };

const SLICE = "slice(tpu_v5e, 4, 4)";
const GROUP = "gpu_group(h100_sxm, 16)";

const BY_KIND = {
  count: "4",
  whole: "4",
  B: "8 MB",
  s: "20 ms",
  FLOP: "1e15 FLOP",
  "FLOP/s": "2e14 FLOP/s",
  "B/s": "900 GB/s",
  "FLOP/B": "100 FLOP/B",
  Hz: "2 GHz",
  "1/s": "5 /s",
  "USD/s": "tpu_v5e.price",
};

const BY_NAME = {
  chip: "tpu_v5e",
  slice: SLICE,
  network: SLICE,
  group: GROUP,
  model: "transformer(2, 64, 256, 8, 4, 8, 1000)",
  matmul: "matmul(64, 4096, 4096)",
  mix: "mixed_parallelism(4096, 2e14 FLOP/s, 90 GB/s, 90 GB/s)",
  server: "decode_server(tpu_v5e, 4, 1e9, 8 MB)",
  mlp: "torus_mlp(8, 64, 256, 64, 90 GB/s)",
  array: "'A[I_X, J]'",
  left: "'A[I, J_X]'",
  right: "'B[J_X, K]'",
  out: "'C[I, K]'",
  product: "'A[I, J] * B[J, K] -> C[I, K]'",
  dimension: "'I'",
  mesh: "'XYZ'",
  axes: "'XY'",
  level: "'hbm'",
  text: "'f32[3,5]{1,0:T(2,2)}'",
  acceptance: "0.8",
  zero_stage: "2",
  ...Object.fromEntries(
    ["dtype", "input", "weights", "output", "matmuls", "activations"].map((name) => [name, "int8"]),
  ),
};

const overAxes = (/** @type {string} */ name) => [`${name}(8 MB, ${SLICE}, 4)`, `${name}(8 MB, ${GROUP})`];
const searching = (/** @type {string} */ name, /** @type {string} */ body) => [`${name}(n, list(1, 2, 3), ${body})`];

/** Where the parameters do not say enough. */
const WRITTEN_OUT = {
  if: ["if(1 < 2, 3, 4)"],
  slowest: ["slowest('a', 1 s)", "slowest('a', 1 s, 'b', 2 s)"],
  fastest: ["fastest('a', 1 s)", "fastest('a', 1 s, 'b', 2 s)"],
  first: searching("first", "n > 1"),
  last: searching("last", "n > 1"),
  argmin: searching("argmin", "n * 2"),
  argmax: searching("argmax", "n * 2"),
  slice: ["slice(tpu_v5e, 4)", SLICE],
  all_gather: overAxes("all_gather"),
  reduce_scatter: overAxes("reduce_scatter"),
  all_reduce: overAxes("all_reduce"),
  all_to_all: overAxes("all_to_all"),
  collective: [`collective('all-reduce', 8 MB, ${GROUP})`, `collective('all-gather', 8 MB, ${SLICE}, 4)`],
  hops_to: [`hops_to(${SLICE}, 1, 2)`],
  axes_bandwidth: ["axes_bandwidth(tpu_v5e, 2)"],
  bandwidth: ["hbm", "vmem", "pcie", "ici", "dcn"].map((level) => `bandwidth(tpu_v5e, '${level}')`),
  forward_flops: ["forward_flops(7e9)", `forward_flops(${BY_NAME.model}, 4)`],
  training_flops: ["training_flops(7e9)", `training_flops(${BY_NAME.model}, 4)`],
  forward_time: ["forward_time(tpu_v5e, 4, 1e9, 64)", "forward_time(tpu_v5e, 4, 1e9, 64, int8, 0.4)"],
  training_time: ["training_time(1e15 FLOP, 4, 2e14 FLOP/s)", "training_time(1e15 FLOP, 4, 2e14 FLOP/s, 0.4)"],
};

/** Members that the summary does not list. */
const UNLISTED_MEMBERS = { transformer: ["L", "D", "F", "N", "K", "H", "V"] };

/** @param {import("scaling-companion").FunctionInfo} info @returns {string[]} */
export function callsOf({ name, group, parameters }) {
  if (name in WRITTEN_OUT) return WRITTEN_OUT[name];
  const examples = group.startsWith("GPUs") ? { ...BY_NAME, chip: "h100_sxm" } : BY_NAME;
  const all = parameters.split(", ");
  const required = all.filter((parameter) => !/[?.]$/.test(parameter));
  const argument = (/** @type {string} */ parameter) => {
    const [word, kind] = parameter.replace(/[?.]+$/, "").split(": ");
    return BY_KIND[kind] ?? examples[word] ?? "4";
  };
  return [...new Set([required, all].map((each) => `${name}(${each.map(argument).join(", ")})`))];
}

/** @param {import("scaling-companion").FunctionInfo} info @returns {string[]} */
export function membersOf({ name, summary }) {
  return UNLISTED_MEMBERS[name] ?? summary.match(/(?<= \.)\w+/g) ?? [];
}
