#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/model/layer_kinds.h"

// A decoder-only model: a few layer kinds, and the pattern in which they are stacked.
namespace scaling {

enum class QkNorm : std::uint8_t {
  kNone,
  kPerHead,   // two vectors of H, shared by the heads
  kAllHeads,  // vectors of NH and KH
};

/// Parameters that take no part in a matmul. They matter only for matching a published count to the last digit.
struct SmallParams {
  int norms_per_layer = 0;
  bool final_norm = false;
  bool norm_bias = false;
  QkNorm qk_norm = QkNorm::kNone;
  bool qkv_bias = false;
  bool out_bias = false;
  bool mlp_bias = false;
  bool router_bias = false;
  bool shared_expert_gate = false;
  bool attention_sinks = false;
  double learned_positions = 0;
};

/// Of mixers, and of MLPs, in one model.
inline constexpr std::size_t kMostKinds = 8;

/// One layer's blocks, as places in the model's `mixers` and `mlps`. A layer may lack either.
struct Layer {
  std::optional<std::uint8_t> mixer;
  std::optional<std::uint8_t> mlp;

  friend bool operator==(const Layer&, const Layer&) = default;
};

template <Number N>
struct BasicModel {
  N layers = 1;
  N d_model = 1;
  N vocab = 0;
  bool tied_embeddings = false;
  bool parallel_block = false;  // a layer's mixer and MLP read the same input, as in PaLM
  SmallParams small;
  std::vector<MixerKind<N>> mixers;
  std::vector<MlpKind<N>> mlps;  // those with experts all have the same routing
  std::vector<Layer> pattern;    // repeated until there are `layers`
  std::optional<LayerEmbeddings<N>> layer_embeddings;
  std::optional<ResidualStreams<N>> streams;

  [[nodiscard]] const Layer& layer(std::size_t index) const { return pattern[index % pattern.size()]; }
};

using Model = BasicModel<double>;

/// The same model for a working, with each size under the book's symbol: L, D, F, N, K, H, V, E, k.
BasicModel<Term> with_symbols(const Model& model);

/// `name`, told apart from as many `earlier` symbols of that name.
std::string numbered_symbol(std::string_view name, int earlier);

/// None for a model with no experts.
template <Number N>
std::optional<Routing<N>> routing_of(const BasicModel<N>& model) {
  for (const MlpKind<N>& kind : model.mlps) {
    if (const auto* mlp = std::get_if<ExpertMlp<N>>(&kind)) return mlp->routing;
  }
  return std::nullopt;
}

template <Number N>
bool has_experts(const BasicModel<N>& model) {
  return routing_of(model).has_value();
}

template <Number N>
bool has_mamba(const BasicModel<N>& model) {
  return std::ranges::any_of(model.mixers, [](const auto& kind) { return std::holds_alternative<Mamba2<N>>(kind); });
}

/// What expert parallelism has to divide: the routed experts of a layer, or 1.
double divisible_experts(const Model& model);

/// What tensor parallelism has to divide: the query heads, or the common factor of every kind's heads and groups of
/// heads.
double divisible_heads(const Model& model);
/// "64 heads", or "8 groups of heads" where some layer has more.
std::string divisible_heads_text(const Model& model);

}  // namespace scaling
