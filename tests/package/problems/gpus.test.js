import { testAnswers, testDesigns, testValues } from "./cases.js";

const tree = (leaves, spines, cores) => `leaves = ${leaves}; spines = ${spines}; cores = ${cores}`;
const mesh = (tensor, pipeline, data, zero) =>
  `tensor = ${tensor}; pipeline = ${pipeline}; data = ${data}; zero = ${zero}`;
const run = (model, ...degrees) => `model = ${model}; ${mesh(...degrees)}`;

const ARRAY_BYTES = 2 * 8192 * 32768;
const LONE_SU = { sus: 1, spines: 4 };
const UNEVEN = { gpus: 1536, gpus_large: 3072 };

testAnswers([
  ["gpus.pop2", "ragged-formula", "B / W", {}, "right"],
  ["gpus.pop2", "ragged-formula", "2BN / (2WN)", {}, "right"],
  ["gpus.pop2", "ragged-formula", "B(N - 1) / (NW)", {}, "right"],
  ["gpus.pop2", "ragged-formula", "B(N - 1) / (NW)", { k: 2 }, "wrong"],
  ["gpus.pop2", "ragged-formula", "2B / W", {}, "wrong"],
  ["gpus.quiz2-q3", "time-formula", "3B / (4W)", { N: 4 }, "right"],
  ["gpus.quiz2-q3", "time-formula", "7B / (8W)", { N: 4 }, "wrong"],
  ["gpus.quiz1-q7", "t-math", "N / 26.9e12", {}, "close", /boost clock/],
  ["gpus.quiz1-q7", "t-math", "N / 33.5e12", {}, "right"],
  ["gpus.quiz1-q7", "t-math", "N / 990e12", {}, "wrong"],
  ["gpus.quiz4-q3", "one-node-formula", "2DF / (Y * W_link)", {}, "right"],
  ["gpus.quiz4-q3", "many-nodes-formula", "max(2DF / (Y * W_gpu), 2DF / W_node)", {}, "right"],
  ["gpus.quiz4-q3", "many-nodes-formula", "2DF / W_gpu", {}, "wrong"],
  ["gpus.quiz5-q3", "critical-batch-70b", "1000", { chip: { base: "h100-sxm", bf16_flops: 5e14 } }, "wrong"],

  ["gpus.quiz3-q1", "bisection-per-node", "100 GB/s", LONE_SU, "close", /needs no spine/],
  ["gpus.quiz3-q1", "full-bisection", "no", LONE_SU, "close", /needs no spine/],
  ["gpus.quiz3-q1", "full-bisection", "no", { sus: 1 }, "wrong"],
  ["gpus.quiz3-q1", "su-to-spine", "12.8 TB/s", { spines: 32 }, "right"],
  ["gpus.quiz3-q2", "spines", "32", UNEVEN, "close", /the fewest/],
  ["gpus.quiz3-q2", "large-cores", "64", UNEVEN, "close", /the fewest/],
  ["gpus.quiz3-q2", "large-spines", "128", UNEVEN, "wrong"],

  ["gpus.quiz4-q1", "bottleneck", "cross-node", { M: 8 }, "close", /ring rule/],
  ["gpus.quiz4-q1", "bottleneck", "cross-node", { M: 2 }, "wrong"],

  ["gpus.quiz4-q4", "time-formula", "2DF / (32W)", {}, "right"],
  ["gpus.quiz4-q4", "time-formula", "2DF * 8 / (Y * 400e9)", {}, "right"],
  ["gpus.quiz4-q4", "time-formula", "2DF / W_SU", {}, "right"],
  ["gpus.quiz4-q4", "time-formula", "2DF / W", {}, "wrong"],
  ["gpus.quiz4-q5", "time-formula", "max(B(N - 1) / (N W_gpu), B(M - 1) / (M W_node))", {}, "right"],
  ["gpus.quiz4-q5", "time-formula", "B(M - 1) / (M W_node)", {}, "wrong"],

  ["gpus.quiz1-q7", "t-comms", "N / 2.8e11", {}, "right"],
  ["gpus.quiz2-q3", "time-formula", "B / 450e9", {}, "right"],
  ["gpus.quiz2-q3", "time-formula", "7B / (8W)", {}, "right"],
  ["gpus.quiz2-q3", "time-formula", "B / 900e9", {}, "wrong"],
  ["gpus.pop2", "dense-formula", "2B / 450e9", {}, "right"],
  ["gpus.pop3", "small-y-formula", "2DF / W_node", {}, "right"],
  ["gpus.pop3", "large-y-formula", "2DF * 256 / (Y * 12.8e12)", {}, "right"],
  ["gpus.quiz4-q3", "one-node-formula", "2DF / (Y * 450e9)", {}, "right"],
  ["gpus.quiz4-q3", "many-nodes-formula", "2DF / 400e9", {}, "right"],
  ["gpus.quiz4-q3", "many-nodes-formula", "2DF / 450e9", {}, "wrong"],
  ["gpus.quiz4-q5", "time-formula", "7B / (8 W_gpu)", {}, "right"],
  ["gpus.quiz5-q1", "tensor-limit-formula", "F / 2500", {}, "right"],

  // The book's own symbols, and the sizes that the statement fixes.
  ["gpus.pop2", "dense-formula", "V(N - 1) / (W N^2)", {}, "right"],
  ["gpus.pop2", "ragged-formula", "V / (2WN)", {}, "right"],
  ["gpus.pop2", "ragged-formula", "k/8 * 2B(N - 1) / (NW)", {}, "right"],
  ["gpus.pop2", "ragged-formula", "k/8 * 2B(N - 1) / (NW)", { N: 4 }, "wrong"],
  ["gpus.pop2", "ragged-formula", "(1 - k/N) * 2B(N - 1) / (NW)", {}, "wrong", /that are zero/],
  ["gpus.pop3", "large-y-formula", "2DF D_node / (Y W_node)", {}, "right"],
  ["gpus.quiz4-q3", "one-node-formula", "NB / (Y N W_link)", {}, "right"],
  ["gpus.quiz4-q3", "one-node-formula", "2DFX / (NW)", {}, "right"],
  ["gpus.quiz4-q4", "time-formula", "B / (32W)", {}, "right"],
  ["gpus.quiz4-q5", "time-formula", "7B / (8 W_\\text{GPU egress})", {}, "right"],
  ["gpus.quiz4-q3", "many-nodes-formula", "2DF / W_\\text{node egress}", {}, "right"],
  ["gpus.quiz4-q3", "many-nodes-formula", "2DF / W_\\text{GPU egress}", {}, "wrong"],
  // With two bandwidths about, an unknown name is not taken for the right one.
  ["gpus.quiz4-q3", "many-nodes-formula", "2DF / W_nvlink", {}, "unreadable"],

  // Where the exact figure is asked for, the large-ring one will not do.
  ["gpus.quiz4-q1", "top-out", "32 GB", {}, "close", /its own part back/],
  ["gpus.quiz4-q5", "time", "2.5 ms", { M: 16 }, "close", /exact cost/],
  ["gpus.quiz5-q2", "zero3-bound", "comms-bound", { B: 12e6 }, "right", /twice the bytes/],
  ["gpus.quiz5-q2", "zero3-bound", "comms-bound", { B: 24e6 }, "wrong"],
]);

testDesigns([
  ["gpus.quiz3-q2", tree(64, 32, 0), {}, "right", /none better/],
  ["gpus.quiz3-q2", tree(64, 64, 32), {}, "right", /off the best/],
  ["gpus.quiz3-q2", tree(128, 128, 64), {}, "close", /times as costly as the best/],
  ["gpus.quiz3-q2", tree(64, 16, 0), {}, "wrong", /200 GB\/s/],
  ["gpus.quiz3-q2", tree(64, 40, 0), {}, "wrong", /too few ports to spare/],
  ["gpus.quiz3-q2", tree(65, 64, 32), {}, "wrong", /equal shares/],
  ["gpus.quiz3-q2", tree(32, 32, 0), {}, "wrong", /too few ports/],
  ["gpus.quiz3-q2", tree(0, 0, 0), {}, "wrong", /too few ports/],
  ["gpus.quiz3-q2/large-layout", tree(128, 128, 64), {}, "right", /none better/],
  ["gpus.quiz3-q2/large-layout", tree(128, 128, 128), {}, "right", /off the best/],
  ["gpus.quiz3-q2/large-layout", tree(128, 64, 0), {}, "wrong", /too few ports to reach every leaf/],
  ["gpus.quiz3-q2/large-layout", tree(128, 128, 32), {}, "wrong", /200 GB\/s/],
  ["gpus.quiz5-q2", mesh(8, 8, 64, "none"), {}, "right", /none better/],
  ["gpus.quiz5-q2", mesh(8, 4, 128, "zero-1"), {}, "right", /none better/],
  // The fullest stage has 3 layers of 80, and 7.63 microbatches leave 31 slots idle: 1.2 * (1 + 31 / 7.63).
  ["gpus.quiz5-q2", mesh(1, 32, 128, "none"), {}, "close", /6\.1 times/],
  // With 244 microbatches there is no bubble, but 64 stages take as long as 128 layers.
  ["gpus.quiz5-q2", mesh(8, 64, 8, "none"), { B: 8e6 }, "close", /60% off/],
  ["gpus.quiz5-q2", mesh(6, 8, 64, "none"), { gpus: 3072 }, "wrong", /64 heads/],
  ["gpus.quiz5-q2", mesh(8, 8, 64, "none"), { B: 2e5 }, "wrong", /too few sequences/],
  ["gpus.quiz5-q2", mesh(8, 1, 512, "none"), {}, "wrong", /more than its 80 GB/],
  ["gpus.quiz5-q2", mesh(8, 1, 512, "zero-3"), {}, "wrong", /too few tokens/],
  ["gpus.quiz5-q2", mesh(8, 2, 256, "none"), {}, "wrong", /Data parallelism is comms-bound/],
  ["gpus.quiz5-q2", mesh(8, 8, 64, "zero-3"), {}, "wrong", /every microbatch/],
  ["gpus.quiz5-q2", mesh(32, 2, 64, "none"), {}, "wrong", /Tensor parallelism is comms-bound/],
  ["gpus.quiz5-q2", mesh(8, 128, 4, "none"), {}, "wrong", /80 layers/],
  ["gpus.quiz5-q2", mesh(8, 8, 8, "none"), {}, "wrong", /multiply to 512/],
  ["gpus.quiz5-q2", mesh(0, 8, 64, "none"), {}, "wrong", /multiply to 0/],
  ["gpus.quiz5-q3/better-layout", run("16B", 4, 1, 48, "none"), {}, "right", /none better/],
  ["gpus.quiz5-q3/better-layout", run("70B", 8, 2, 48, "none"), {}, "right", /none better/],
  ["gpus.quiz5-q3/better-layout", run("314B", 8, 8, 48, "none"), {}, "right", /none better/],
  ["gpus.quiz5-q3/better-layout", run("314B", 8, 2, 192, "zero-1"), {}, "right", /none better/],
  ["gpus.quiz5-q3/better-layout", run("314B", 8, 2, 192, "none"), {}, "wrong", /more than its 80 GB/],
  ["gpus.quiz5-q3/better-layout", run("70B", 3, 64, 4, "none"), {}, "wrong", /64 heads/],
  ["gpus.quiz5-q3/better-layout", run("16B", 6, 1, 32, "none"), {}, "wrong", /straddle/],
  ["gpus.quiz5-q3/better-layout", run("16B", 4, 1, 48, "none"), { batch_16b: 200 }, "wrong", /equal shares/],
  // 16 stages of 6 layers take as long as 96 layers, for 84.
  ["gpus.quiz5-q3/better-layout", run("70B", 8, 16, 6, "none"), {}, "close", /14% off/],
  // 32 microbatches through 32 stages leave 31 slots idle.
  ["gpus.quiz5-q3/better-layout", run("16B", 1, 32, 6, "none"), {}, "close", /97% off/],
  ["gpus.quiz5-q3/better-layout", run("70B", 8, 1, 96, "zero-3"), {}, "wrong", /too few tokens/],
]);

testValues([
  ["gpus.quiz3-q1", "bisection-per-node", { sus: 1, spines: 1 }, 400e9],
  ["gpus.quiz4-q1", "node-out", { N: 1 }, 1e9],
  ["gpus.quiz4-q5", "time", { M: 1 }, (7 * 1e9) / (8 * 450e9)],

  ["gpus.pop1", "time", { N: 2, chip: "b200" }, (2 * 1024 * 16384) / 2 / 900e9],
  ["gpus.pop2", "ragged-over-dense", { k: 12 }, 1],
  ["gpus.pop3", "time", { Y: 8 }, ARRAY_BYTES / 400e9],
  ["gpus.pop3", "y-helps", { Y: 8 }, "no"],
  ["gpus.pop3", "time", { Y: 128 }, ARRAY_BYTES / (128 * 50e9)],
  ["gpus.quiz2-q1", "limit", { gpus: 16 }, "switches"],
  ["gpus.quiz3-q1", "bisection-per-node", { sus: 8 }, 200e9],
  ["gpus.quiz3-q2", "levels", { gpus: 2304 }, "three-levels"],
  ["gpus.quiz3-q2", "large-cores", { gpus_large: 2048 }, 0],
  ["gpus.quiz4-q3", "many-nodes-time", { Y: 8 }, ARRAY_BYTES / 400e9],
  // At Y = 1 an H800's NVLink, at 300 GB/s, is slower than its node's 400 GB/s.
  ["gpus.quiz4-q3", "y-helps-across-nodes", { chip: "h800" }, "yes"],
  ["gpus.quiz1-q7", "intensity", { dtype: "bf16" }, 1 / 6],
  // One part may be impossible, and the rest still solved.
  ["gpus.quiz3-q2", "large-leaves", { gpus: 1000 }, 128],
  ["gpus.quiz5-q2", "min-gpus", { gpus: 16 }, 9],
  ["gpus.quiz4-q4", "time", { Y: 4 }, ARRAY_BYTES / 400e9],
  ["gpus.quiz4-q5", "bottleneck", { M: 4 }, "node-level"],
  ["gpus.quiz4-q5", "bottleneck", { M: 5 }, "cross-node"],
  ["gpus.quiz5-q2", "tensor-degree", { F: 2000 }, 1],

  ["gpus.quiz5-q2", "layout", { params: 405e9, F: 53248, B: 1e5 }, /tensor = 16\npipeline = 64/],
  ["gpus.quiz5-q2", "layout", { params: 4e12, B: 16e6 }, /zero = zero-3/],
  ["gpus.quiz5-q3", "better-layout", { seq_len: 16 }, /data = 1\n/],
]);
