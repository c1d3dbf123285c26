#include "core/model/stated_stack.h"

#include <algorithm>
#include <cstddef>
#include <span>

namespace scaling {
namespace {

double own_or(double own, double inherited) { return own > 0 ? own : inherited; }

MixerKind<double> completed_attention(const StatedAttention& stated, const FlatModel& flat) {
  const double heads = own_or(stated.heads, flat.heads);
  std::optional<Window<double>> window;
  if (stated.window_tokens > 0) window = {.tokens = stated.window_tokens, .chunked = stated.chunked};
  if (flat.mla) {
    return LatentAttention<double>{.heads = heads,
                                   .latents = *flat.mla,
                                   .window = window,
                                   .indexer = stated.indexer,
                                   .output_gate = stated.output_gate,
                                   .sinks = stated.sinks};
  }
  return GroupedAttention<double>{.heads = heads,
                                  .kv_heads = own_or(stated.kv_heads, flat.kv_heads),
                                  .head_dim = own_or(stated.head_dim, flat.head_dim),
                                  .window = window,
                                  .v_head_dim = stated.v_head_dim > 0 ? std::optional(stated.v_head_dim) : std::nullopt,
                                  .indexer = stated.indexer,
                                  .output_gate = stated.output_gate,
                                  .keys_as_values = stated.keys_as_values,
                                  .shares_cache = stated.shares_cache,
                                  .sinks = stated.sinks};
}

/// The stated kinds that some layer has, in the order that they first appear. Sets `block` in each of `layers`.
template <class Kind, class Stated>
std::vector<Kind> place_kinds(const std::vector<Stated>& stated, const KindPattern& pattern, const FlatModel& flat,
                              std::span<Layer> layers, std::optional<std::uint8_t> Layer::* block) {
  std::vector<Kind> kinds;
  KindPattern places(stated.size());
  for (std::size_t index = 0; index < layers.size(); ++index) {
    const std::optional<std::uint8_t> wanted = pattern[index % pattern.size()];
    if (wanted && !places.at(*wanted)) {
      places[*wanted] = static_cast<std::uint8_t>(kinds.size());
      kinds.push_back(completed(stated[*wanted], flat));
    }
    layers[index].*block = wanted ? places[*wanted] : std::nullopt;
  }
  return kinds;
}

}  // namespace

MixerKind<double> completed(const StatedMixer& stated, const FlatModel& flat) {
  if (const auto* attention = std::get_if<StatedAttention>(&stated)) return completed_attention(*attention, flat);
  if (const auto* linear = std::get_if<LinearAttention<double>>(&stated)) return *linear;
  if (const auto* mamba = std::get_if<Mamba2<double>>(&stated)) return *mamba;
  CompressedAttention<double> compressed = std::get<CompressedAttention<double>>(stated);
  compressed.heads = flat.heads;
  compressed.head_dim = flat.head_dim;
  return compressed;
}

MlpKind<double> completed(const StatedMlp& stated, const FlatModel& flat) {
  if (const auto* dense = std::get_if<StatedDenseMlp>(&stated)) {
    return DenseMlp<double>{.d_ff = own_or(dense->d_ff, flat.d_ff), .gated = flat.gated_mlp};
  }
  return expert_mlp_of(flat.moe.value_or(FlatExperts<double>{}), flat.gated_mlp);
}

Model layered(const FlatModel& flat, const StatedStack& stack) {
  Model model = layered(flat);
  model.layer_embeddings = stack.layer_embeddings;
  model.streams = stack.streams;
  std::vector<Layer> layers(static_cast<std::size_t>(flat.layers));
  for (std::size_t index = 0; index < layers.size(); ++index) layers[index] = model.layer(index);
  if (!stack.mixer_pattern.empty()) {
    model.mixers = place_kinds<MixerKind<double>>(stack.mixers, stack.mixer_pattern, flat, layers, &Layer::mixer);
  }
  if (!stack.mlp_pattern.empty()) {
    model.mlps = place_kinds<MlpKind<double>>(stack.mlps, stack.mlp_pattern, flat, layers, &Layer::mlp);
  }
  model.pattern = std::move(layers);
  return model;
}

KindPattern shortest_repeat(const KindPattern& every_layer) {
  const std::span all(every_layer);
  for (std::size_t period = 1; 2 * period <= all.size(); ++period) {
    if (std::ranges::equal(all.subspan(period), all.first(all.size() - period))) {
      return {all.begin(), all.first(period).end()};
    }
  }
  return every_layer;
}

}  // namespace scaling
