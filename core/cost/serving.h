#pragma once

#include "core/cost/mistakes.h"
#include "core/cost/roofline.h"
#include "core/cost/transformer.h"
#include "core/hardware/chip.h"

// Memory, latency and throughput of a model that is spread evenly over some chips, with communication taken as hidden
// (Part 7, "All About Transformer Inference", and Part 8). serving_sharding.h says when that holds.
namespace scaling {

/// The sequences in a batch, for a reader who remembers that there is more than one.
template <Number N>
N batch_counted(const N& batch) {
  return mistaken<N>(Mistake::kOneSequence) ? N(1) : batch;
}

template <Number N>
N batch_kv_bytes(const N& kv_per_sequence, const N& batch) {
  return named("M_kv", "KV caches of the whole batch", batch_counted(batch) * kv_per_sequence);
}

/// Weights and caches; activations are small beside them ("What about memory?").
template <Number N>
N serving_bytes(const N& weights, const N& caches) {
  if (mistaken<N>(Mistake::kNoKvCache)) return weights;
  return mistaken<N>(Mistake::kNoWeights) ? caches : weights + caches;
}

/// The most that a step keeps alive at once: the widest MLP's input, and the outputs of its up-projections.
template <Number N>
N live_activation_bytes(const BasicModel<N>& model, const N& tokens, Dtype dtype) {
  N widest = 0;
  for (const MlpKind<N>& mlp : model.mlps) {
    const N hidden = std::visit([](const auto& kind) { return hidden_elements(as_a_token_sees(kind)); }, mlp);
    if (value_of(hidden) > value_of(widest)) widest = hidden;
  }
  return element_bytes<N>(dtype) * tokens * (model.d_model + widest);
}

/// What is left for KV caches. Negative when the weights do not fit.
template <Number N>
N free_hbm(const Chip& chip, const N& chips, const N& weights) {
  const N capacity = chips * chip.get<N>(Figure::kHbmCapacity);
  return mistaken<N>(Mistake::kNoWeights) ? capacity : capacity - weights;
}

template <Number N>
N largest_batch(const Chip& chip, const N& chips, const N& weights, const N& kv_per_sequence) {
  return max(N(0), floor(named("M_free", "HBM left for KV caches", free_hbm(chip, chips, weights)) / kv_per_sequence));
}

/// How many chips' worth of HBM `bytes` fill, before any rounding.
template <Number N>
N chips_filled(const Chip& chip, const N& bytes) {
  return bytes / chip.get<N>(Figure::kHbmCapacity);
}

/// The book takes slices to come in powers of two.
template <Number N>
N smallest_slice(const Chip& chip, const N& bytes) {
  return next_power_of_two(named("n_filled", "chips' worth of HBM", chips_filled(chip, bytes)));
}

/// The time for `chips` to read `bytes` that are spread evenly over their HBM.
template <Number N>
N hbm_read_time(const Chip& chip, const N& chips, const N& bytes) {
  return bytes / over_chips(chip.get<N>(Figure::kHbmBandwidth), chips);
}

/// A forward pass at a share `mfu` of the peak rate, attention scores aside ("What about prefill?").
template <Number N>
N forward_time(const Chip& chip, const N& chips, const N& params, const N& tokens, Dtype matmul, const N& mfu = 1) {
  const N rate = over_chips(flop_rate<N>(chip, matmul), chips);
  return param_flops(params, tokens, Pass::kForward) / (mistaken<N>(Mistake::kNoMfu) ? rate : rate * mfu);
}

/// What a decode step reads and multiplies.
template <Number N>
struct DecodeWork {
  N params;  // multiplied by each token
  N weight_bytes;
  N kv_per_sequence;
  Dtype matmul = Dtype::kBf16;
};

template <Number N>
struct DecodeStep {
  N kv_time, weights_time, math_time, time;
};

/// Attention is always bound by reading the caches, and takes turns with the matmuls, which are bound by their
/// weights or their FLOPs ("Theoretical estimates for LLM latency and throughput").
template <Number N>
DecodeStep<N> decode_step(const Chip& chip, const N& chips, const N& batch, const DecodeWork<N>& work) {
  DecodeStep<N> step;
  step.kv_time = named("T_kv", "time to read the KV caches", hbm_read_time(chip, chips, batch * work.kv_per_sequence));
  step.weights_time = named("T_weights", "time to read the weights", hbm_read_time(chip, chips, work.weight_bytes));
  step.math_time =
      named("T_math", "time for the matmuls' FLOPs", forward_time(chip, chips, work.params, batch, work.matmul));
  const N matmuls = mistaken<N>(Mistake::kNoWeights) ? step.math_time : overlapped(step.weights_time, step.math_time);
  step.time = mistaken<N>(Mistake::kNoKvCache) ? matmuls : step.kv_time + matmuls;
  return step;
}

/// The largest batch whose decode step takes no longer than `limit`, whether or not its caches fit.
template <Number N>
N batch_within(const Chip& chip, const N& chips, const DecodeWork<N>& work, const N& limit) {
  const N math =
      named("t_math", "FLOPs time for each sequence", forward_time(chip, chips, work.params, N(1), work.matmul));
  const N weights = named("T_weights", "time to read the weights", hbm_read_time(chip, chips, work.weight_bytes));
  if (mistaken<N>(Mistake::kNoKvCache)) return weights > limit ? N(0) : floor(limit / math);
  const N kv = named("t_kv", "time to read one KV cache", hbm_read_time(chip, chips, work.kv_per_sequence));
  return max(N(0), floor(min((limit - weights) / kv, limit / (kv + math))));
}

/// The batch with the most throughput: the largest that both fits and meets `limit`. It may be 0.
template <Number N>
N best_batch(const Chip& chip, const N& chips, const DecodeWork<N>& work, const N& limit) {
  return min(named("B_memory", "the largest batch that fits",
                   largest_batch(chip, chips, work.weight_bytes, work.kv_per_sequence)),
             named("B_time", "the largest batch that is quick enough", batch_within(chip, chips, work, limit)));
}

/// Each expert sees k / E of the tokens, so its matmuls need E / k times the batch of a dense one.
template <Number N>
N expert_critical_batch(const N& dense_critical_batch, const N& experts, const N& experts_per_token) {
  return dense_critical_batch * experts / experts_per_token;
}

/// The share of a layer's experts that `tokens` reach, on average, when each picks its k at random.
template <Number N>
N experts_reached(const N& experts, const N& experts_per_token, const N& tokens) {
  return 1 - pow(1 - experts_per_token / experts, tokens);
}

template <Number N>
N token_rate(const N& batch, const N& step_time) {
  return batch_counted(batch) / step_time;
}

/// Requests that one decode server finishes each second.
template <Number N>
N query_rate(const N& batch, const N& step_time, const N& output_tokens) {
  return batch_counted(batch) / (step_time * output_tokens);
}

/// Prefill servers that keep one decode server busy, when each prefills one prompt at a time.
template <Number N>
N server_ratio(const N& decode_query_rate, const N& prefill_time) {
  return decode_query_rate * prefill_time;
}

/// In steady state, each sequence frees its prompt and its output once in `output_tokens` steps.
template <Number N>
N tokens_freed_per_step(const N& batch, const N& prompt_tokens, const N& output_tokens) {
  return batch_counted(batch) * (prompt_tokens + output_tokens) / output_tokens;
}

/// Tokens gained by one round of speculative sampling, when each of `drafted` guesses is accepted with probability
/// `acceptance`: the accepted prefix, and one from the large model (Appendix D; Leviathan et al. 2022, equation 1).
template <Number N>
N speculative_tokens(const N& acceptance, const N& drafted) {
  require(value_of(acceptance) >= 0 && value_of(acceptance) <= 1, "An acceptance rate lies between 0 and 1.");
  if (value_of(acceptance) == 1) return drafted + 1;
  return (1 - pow(acceptance, drafted + 1)) / (1 - acceptance);
}

/// The mean time for each token. The large model checks a round's guesses in one step, which reads the weights and
/// the caches once but multiplies `drafted` + 1 tokens for each sequence.
template <Number N>
N speculative_token_time(const DecodeStep<N>& target, const N& draft_step_time, const N& acceptance, const N& drafted) {
  const N check = named("T_check", "time to check a round of guesses",
                        target.kv_time + max(target.weights_time, (drafted + 1) * target.math_time));
  return (drafted * draft_step_time + check) /
         named("n_round", "tokens gained in a round", speculative_tokens(acceptance, drafted));
}

}  // namespace scaling
