// The inputs that the package is timed on. No two are the same.
import { count } from "./measure.js";

// In spellings that mathjs takes too.
const EXPRESSIONS = [
  (n) => `${n} MB / (90 GB/s)`,
  (n) => `2 * ${n} * 4096 * 2 bytes / (820 GB/s)`,
  (n) => `max(${n} us, 3 ms) + 2 * 1.5 us`,
  (n) => `(${n}e9 * 2 bytes + 6.7 GB * 32) / 8`,
  (n) => `${n} GB / (16 * 1.6e10 bytes/s) + 6 * 1 us`,
];

export const expressions = count(100_000, (i) => EXPRESSIONS[i % EXPRESSIONS.length](100 + i));

const plans = (model, chip, chips, seq_len, sequences) =>
  count(12, (i) => ({
    model,
    chip,
    chips,
    seq_len,
    batch_tokens: seq_len * sequences,
    total_tokens: 1e13 + i,
    limit: 20 + i,
  }));

export const trainingRequests = {
  "LLaMA 3 405B on 16,384 H100s": plans("llama-3-405b", "h100-sxm", 16_384, 8192, 2048),
  "DeepSeek-V3 on 2,048 H100s": plans("deepseek-v3", "h100-sxm", 2048, 4096, 15_360),
};

/** The same job for DeepSeek-V3, and for a model of each newer kind. */
export const hybridJobs = {
  peer: "deepseek-v3",
  hybrids: ["qwen3-next-80b-a3b", "nemotron-3-super-120b-a12b", "deepseek-v4-flash"],
  planTraining: (model) => plans(model, "h100-sxm", 2048, 4096, 15_360),
  planServing: (model) => count(12, (i) => ({ model, chip: "h200", context_tokens: 32_768 + i, max_step_s: 0.03 })),
};

const ROUNDS = 32;

/** A wrong answer, which is the slow case: every slip is tried on it. */
function wrongAnswer({ kind, value, unit }, round) {
  if (kind === "quantity") return `${value * (2 + round / 1000)} ${unit.replace("1/", "/")}`;
  return kind === "formula" ? `${2 + round / 1000} * (${value})` : value;
}

/** For every problem, at other givens in each round: a solve, and a check of each part. */
export async function tutorCalls(companion) {
  const solves = [];
  const checks = [];
  for (let round = 0; round < ROUNDS; round += 1) {
    for (const { id } of await companion.problems()) {
      const givens = await companion.practice(id, round);
      solves.push({ id, givens });
      for (const part of (await companion.solve(id, givens)).parts) {
        if (part.value !== null) checks.push({ id, part: part.id, text: wrongAnswer(part, round), givens });
      }
    }
  }
  return { solves, checks };
}
