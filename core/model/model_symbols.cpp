// Gives a model's sizes the symbols that a working shows.
#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "core/model/model.h"
#include "core/working/term.h"

namespace scaling {
namespace {

class SizeSymbols {
 public:
  /// A size of zero stays a bare 0, which drops out of the sums in a working. Where kinds differ in a size, the second
  /// value of K is K_2.
  Term operator()(std::string_view name, double size) {
    if (size == 0) return {};
    const std::pair entry(name, size);
    auto found = std::ranges::find(given_, entry);
    if (found == given_.end()) found = given_.insert(found, entry);
    const auto earlier = std::count_if(given_.begin(), found, [&](const auto& other) { return other.first == name; });
    return symbol(numbered_symbol(name, static_cast<int>(earlier)), Term(size));
  }

 private:
  std::vector<std::pair<std::string_view, double>> given_;
};

std::optional<Window<Term>> shown(const std::optional<Window<double>>& window, SizeSymbols& as) {
  if (!window) return std::nullopt;
  return Window<Term>{.tokens = as("S_window", window->tokens), .chunked = window->chunked};
}

std::optional<Indexer<Term>> shown(const std::optional<Indexer<double>>& indexer, SizeSymbols& as) {
  if (!indexer) return std::nullopt;
  return Indexer<Term>{.heads = as("N_index", indexer->heads),
                       .head_dim = as("H_index", indexer->head_dim),
                       .top_k = as("S_top", indexer->top_k),
                       .weighs_heads = indexer->weighs_heads,
                       .shared = indexer->shared};
}

MixerKind<Term> shown(const GroupedAttention<double>& kind, SizeSymbols& as) {
  return GroupedAttention<Term>{.heads = as("N", kind.heads),
                                .kv_heads = as("K", kind.kv_heads),
                                .head_dim = as("H", kind.head_dim),
                                .window = shown(kind.window, as),
                                .v_head_dim = kind.v_head_dim.transform([&](double size) { return as("H_v", size); }),
                                .indexer = shown(kind.indexer, as),
                                .output_gate = kind.output_gate,
                                .keys_as_values = kind.keys_as_values,
                                .shares_cache = kind.shares_cache,
                                .sinks = kind.sinks};
}

MixerKind<Term> shown(const LatentAttention<double>& kind, SizeSymbols& as) {
  const Latents<double>& sizes = kind.latents;
  return LatentAttention<Term>{.heads = as("N", kind.heads),
                               .latents = {.q_lora_rank = as("R_q", sizes.q_lora_rank),
                                           .kv_lora_rank = as("R_kv", sizes.kv_lora_rank),
                                           .qk_nope_head_dim = as("H_nope", sizes.qk_nope_head_dim),
                                           .qk_rope_head_dim = as("H_rope", sizes.qk_rope_head_dim),
                                           .v_head_dim = as("H_v", sizes.v_head_dim)},
                               .window = shown(kind.window, as),
                               .indexer = shown(kind.indexer, as),
                               .output_gate = kind.output_gate,
                               .sinks = kind.sinks};
}

MixerKind<Term> shown(const CompressedAttention<double>& kind, SizeSymbols& as) {
  return CompressedAttention<Term>{.heads = as("N", kind.heads),
                                   .head_dim = as("H", kind.head_dim),
                                   .q_lora_rank = as("R_q", kind.q_lora_rank),
                                   .o_groups = as("G_out", kind.o_groups),
                                   .o_lora_rank = as("R_out", kind.o_lora_rank),
                                   .window_tokens = as("S_window", kind.window_tokens),
                                   .ratio = as("r", kind.ratio),
                                   .overlaps = kind.overlaps,
                                   .indexer = shown(kind.indexer, as)};
}

MixerKind<Term> shown(const LinearAttention<double>& kind, SizeSymbols& as) {
  return LinearAttention<Term>{.heads = as("N_linear", kind.heads),
                               .key_heads = as("K_linear", kind.key_heads),
                               .key_dim = as("H_key", kind.key_dim),
                               .value_dim = as("H_value", kind.value_dim),
                               .conv_kernel = as("S_conv", kind.conv_kernel),
                               .channel_decay = kind.channel_decay};
}

MixerKind<Term> shown(const Mamba2<double>& kind, SizeSymbols& as) {
  return Mamba2<Term>{.heads = as("N_mamba", kind.heads),
                      .head_dim = as("H_mamba", kind.head_dim),
                      .state_size = as("H_state", kind.state_size),
                      .groups = as("G_mamba", kind.groups),
                      .conv_kernel = as("S_conv", kind.conv_kernel),
                      .conv_bias = kind.conv_bias,
                      .projection_bias = kind.projection_bias};
}

MlpKind<Term> shown(const DenseMlp<double>& kind, SizeSymbols& as) {
  return DenseMlp<Term>{.d_ff = as("F", kind.d_ff), .gated = kind.gated};
}

MlpKind<Term> shown(const ExpertMlp<double>& kind, SizeSymbols& as) {
  return ExpertMlp<Term>{.routing = {.experts = as("E", kind.routing.experts),
                                     .experts_per_token = as("k", kind.routing.experts_per_token)},
                         .expert_d_ff = as("F_expert", kind.expert_d_ff),
                         .shared_d_ff = as("F_shared", kind.shared_d_ff),
                         .gated = kind.gated,
                         .router = kind.router,
                         .latent = as("D_latent", kind.latent)};
}

}  // namespace

std::string numbered_symbol(std::string_view name, int earlier) {
  if (earlier == 0) return std::string(name);
  return concat({name, name.contains('_') ? "," : "_", std::to_string(earlier + 1)});
}

BasicModel<Term> with_symbols(const Model& model) {
  SizeSymbols as;
  BasicModel<Term> result{.layers = as("L", model.layers),
                          .d_model = as("D", model.d_model),
                          .vocab = as("V", model.vocab),
                          .tied_embeddings = model.tied_embeddings,
                          .parallel_block = model.parallel_block,
                          .small = model.small,
                          .pattern = model.pattern};
  const auto show = [&](const auto& kind) { return shown(kind, as); };
  for (const MixerKind<double>& kind : model.mixers) result.mixers.push_back(visit_kind(kind, show));
  for (const MlpKind<double>& kind : model.mlps) result.mlps.push_back(visit_kind(kind, show));
  if (const auto& tables = model.layer_embeddings) {
    result.layer_embeddings = {.vocab = as("V_layer", tables->vocab), .width = as("D_layer", tables->width)};
  }
  if (const auto& streams = model.streams) {
    result.streams = {.count = as("n_streams", streams->count),
                      .altup = streams->altup,
                      .laurel_rank = as("R_laurel", streams->laurel_rank)};
  }
  return result;
}

}  // namespace scaling
