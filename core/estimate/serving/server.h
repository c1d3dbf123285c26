#pragma once

#include <string_view>

#include "core/cost/serving.h"
#include "core/cost/transformer_params.h"
#include "core/estimate/serving/layout.h"
#include "core/estimate/serving/traffic.h"
#include "core/hardware/calibration.h"
#include "core/hardware/chip.h"
#include "core/model/model.h"

namespace scaling {

/// The estimated time of a forward pass, on the busiest chip. The first five parts add up to `total`.
template <Number N>
struct ServingTime {
  N matmuls = 0;
  N attention = 0;  // in decode, mostly reading the KV caches
  N elementwise = 0;
  N communication = 0;  // what is not hidden
  N overhead = 0;
  N total = 0;
  N weights = 0;  // reading the weights and doing the FLOPs overlap, within `matmuls`
  N math = 0;
  WeightSharding sharding = WeightSharding::kOneD;

  /// The largest part: "weights", "flops", "attention", "elementwise", "communication" or "overhead".
  [[nodiscard]] std::string_view limited_by() const;
};

/// Bytes on the fullest chip.
template <Number N>
struct ServingMemory {
  N weights = 0;
  N kv_caches = 0;
  N activations = 0;
  N total = 0;
};

/// One model on one layout. `batch` is always the sequences on all the chips together. No time falls as the batch
/// grows, or grows faster than a batch that the groups share evenly; the planner relies on both. Over Term, each call
/// records its working.
template <Number N>
class Server {
 public:
  /// The layout must be valid; see `read_serving_run`. `chip` must outlive the server.
  Server(const Model& model, const Chip& chip, const ServingLayout& layout);

  /// The book's roofline, which no real run beats.
  [[nodiscard]] DecodeStep<N> decode_roofline(const N& batch, const N& context) const;
  [[nodiscard]] N decode_bound(const N& batch, const N& context) const;
  [[nodiscard]] N prefill_bound(const N& batch, const N& prompt) const;

  /// With efficiencies, latencies and communication. A layout's `sharding` binds prefill only if `as_sharded`.
  [[nodiscard]] ServingTime<N> decode(const N& batch, const N& context) const;
  [[nodiscard]] ServingTime<N> prefill(const N& batch, const N& prompt, bool as_sharded = false) const;

  /// While each sequence caches `context` tokens and passes `new_tokens` through the model.
  [[nodiscard]] ServingMemory<N> memory(const N& batch, const N& context, const N& new_tokens = 1) const;

 private:
  struct Load;

  [[nodiscard]] Load load_of(const N& batch, const N& new_tokens) const;
  [[nodiscard]] N least_weight_bytes() const;
  [[nodiscard]] N group_flops(const N& sequences, const N& tokens) const;
  [[nodiscard]] N kv_share() const;
  [[nodiscard]] N params_on_chip(const N& params) const;
  [[nodiscard]] N experts_read(const Load& load) const;
  [[nodiscard]] N attention_rate(bool few_rows) const;
  [[nodiscard]] N elementwise_time(const Load& load) const;
  /// Returns the time that prefetching could save: waiting for weights, but for the experts', which routing must name.
  N add_matmuls(const Load& load, ServingTime<N>& time) const;
  void add_communication(const Load& load, const N& spare, ServingTime<N>& time) const;
  [[nodiscard]] ServingTime<N> pass(const Load& load, const N& attention, WeightSharding sharding) const;
  [[nodiscard]] ServingTime<N> fastest(const Load& load, const N& attention, bool as_sharded) const;

  const Chip* chip_;
  ServingLayout layout_;
  ServingConstants constants_;
  ServingTraffic traffic_;
  BasicModel<N> model_;
  Stack<N> stack_;
  ParamCounts<N> params_;
  N tp_;
  N layer_params_;  // outside the routed experts
  N unembedding_params_;
  N routed_params_;  // of the experts, for each token
};

extern template struct ServingTime<double>;
extern template struct ServingTime<Term>;
extern template class Server<double>;
extern template class Server<Term>;

}  // namespace scaling
