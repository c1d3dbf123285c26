#include "core/model/flat_model.h"

#include <cmath>
#include <cstdint>

namespace scaling {
namespace {

template <Number N>
MixerKind<N> attention_of(const BasicFlatModel<N>& flat, const std::optional<Window<N>>& window) {
  if (flat.mla) return LatentAttention<N>{.heads = flat.heads, .latents = *flat.mla, .window = window};
  return GroupedAttention<N>{
      .heads = flat.heads, .kv_heads = flat.kv_heads, .head_dim = flat.head_dim, .window = window};
}

/// With `windowed` of the `layers` spread evenly, and the first layer among them.
bool is_windowed(double index, double windowed, double layers) {
  return std::ceil((index + 1) * windowed / layers) > std::ceil(index * windowed / layers);
}

template <Number N>
bool is_routed(double index, const FlatExperts<N>& moe, double layers) {
  if (!moe.interleaved) return index >= moe.dense_layers;
  const double routed = layers - moe.dense_layers;
  return std::floor((index + 1) * routed / layers) > std::floor(index * routed / layers);
}

}  // namespace

template <Number N>
BasicModel<N> layered(const BasicFlatModel<N>& flat) {
  BasicModel<N> model{.layers = flat.layers,
                      .d_model = flat.d_model,
                      .vocab = flat.vocab,
                      .tied_embeddings = flat.tied_embeddings,
                      .parallel_block = flat.parallel_block,
                      .small = flat.small};
  const double layers = value_of(flat.layers);
  const FlatWindow window = flat.sliding_window.value_or(FlatWindow{});
  // Where there are two kinds, the plain one comes first.
  if (window.layers < layers) model.mixers.push_back(attention_of<N>(flat, std::nullopt));
  if (window.layers > 0) model.mixers.push_back(attention_of<N>(flat, Window<N>{window.tokens, window.chunked}));
  if (!flat.moe || flat.moe->dense_layers > 0) model.mlps.push_back(DenseMlp<N>{flat.d_ff, flat.gated_mlp});
  if (flat.moe) model.mlps.push_back(expert_mlp_of(*flat.moe, flat.gated_mlp));

  const bool two_mixers = model.mixers.size() > 1;
  const bool two_mlps = model.mlps.size() > 1;
  const double period = two_mixers || two_mlps ? layers : 1;
  for (int index = 0; index < period; ++index) {
    const std::uint8_t mixer = two_mixers && is_windowed(index, window.layers, layers) ? 1 : 0;
    const std::uint8_t mlp = two_mlps && is_routed(index, *flat.moe, layers) ? 1 : 0;
    model.pattern.push_back({mixer, mlp});
  }
  return model;
}

template Model layered(const FlatModel&);
template BasicModel<Term> layered(const BasicFlatModel<Term>&);

}  // namespace scaling
