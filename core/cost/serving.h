#pragma once

#include "core/cost/mistakes.h"
#include "core/cost/roofline.h"
#include "core/cost/transformer.h"
#include "core/hardware/chip.h"

// Memory, latency and throughput of a model that is spread evenly over some chips, with communication taken as hidden
// (Part 7, "All About Transformer Inference", and Part 8).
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
    const N hidden = visit_kind(mlp, [](const auto& kind) { return hidden_elements(as_a_token_sees(kind)); });
    if (value_of(hidden) > value_of(widest)) widest = hidden;
  }
  return element_bytes<N>(dtype) * tokens *
         ((model.streams ? model.streams->count * model.d_model : model.d_model) + widest);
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

/// What each sequence adds to a step's time for reading the caches.
template <Number N>
N sequence_kv_time(const Chip& chip, const N& chips, const DecodeWork<N>& work) {
  return mistaken<N>(Mistake::kNoKvCache) ? quantity<N>(0, kSeconds) : hbm_read_time(chip, chips, work.kv_per_sequence);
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

}  // namespace scaling
