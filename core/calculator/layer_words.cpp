#include "core/calculator/layer_words.h"

#include <optional>
#include <string_view>

#include "core/base/text.h"
#include "core/calculator/report.h"

namespace scaling::calculator {
namespace {

std::string_view borrowing_words(const std::optional<Indexer<double>>& indexer) {
  return indexer && indexer->shared ? ", sharing an indexer" : "";
}

template <class Kind>
std::string_view reach_word(const Kind& kind) {
  if (kind.indexer) return "Sparse";
  if (!kind.window) return "Full";
  return kind.window->chunked ? "Chunked" : "Windowed";
}

std::string name_words(const GroupedAttention<double>& kind) {
  return concat(
      {reach_word(kind), " attention", kind.shares_cache ? ", sharing a cache" : "", borrowing_words(kind.indexer)});
}
std::string name_words(const LatentAttention<double>& kind) {
  return concat({reach_word(kind), " latent attention", borrowing_words(kind.indexer)});
}
std::string name_words(const CompressedAttention<double>& kind) {
  if (kind.ratio == 0) return "Windowed attention";
  return concat({kind.indexer ? "Sparse attention" : "Attention", ", compressed ", in_full(kind.ratio), " to 1",
                 borrowing_words(kind.indexer)});
}
std::string name_words(const LinearAttention<double>& kind) {
  return kind.channel_decay ? "KDA linear attention" : "Gated DeltaNet";
}
std::string name_words(const Mamba2<double>& /*kind*/) { return "Mamba-2"; }
std::string name_words(const DenseMlp<double>& /*kind*/) { return "Dense MLP"; }
std::string name_words(const ExpertMlp<double>& /*kind*/) { return "Experts"; }

std::string sized(std::string_view before, double size) { return size > 0 ? concat({before, in_full(size)}) : ""; }

std::string reach_sizes(const std::optional<Window<double>>& window, const std::optional<Indexer<double>>& indexer) {
  if (indexer) return concat({", the best ", in_full(indexer->top_k), " keys"});
  return window ? sized(window->chunked ? ", chunks of " : ", a window of ", window->tokens) : "";
}

std::string size_words(const GroupedAttention<double>& kind) {
  return concat({counted(kind.heads, "head"), sized(" of ", kind.head_dim),
                 sized(", values of ", kind.v_head_dim.value_or(0)), ", ", counted(kind.kv_heads, "KV head"),
                 reach_sizes(kind.window, kind.indexer)});
}
std::string size_words(const LatentAttention<double>& kind) {
  return concat({counted(kind.heads, "head"), sized(", a latent of ", kind.latents.kv_lora_rank),
                 sized(" + ", kind.latents.qk_rope_head_dim), reach_sizes(kind.window, kind.indexer)});
}
std::string size_words(const CompressedAttention<double>& kind) {
  return concat({counted(kind.heads, "head"), sized(" of ", kind.head_dim), sized(", a window of ", kind.window_tokens),
                 reach_sizes(std::nullopt, kind.indexer)});
}
std::string size_words(const LinearAttention<double>& kind) {
  return concat({counted(kind.heads, "state"), sized(" of ", kind.key_dim), sized(" × ", kind.value_dim)});
}
std::string size_words(const Mamba2<double>& kind) {
  return concat({counted(kind.heads, "state"), sized(" of ", kind.head_dim), sized(" × ", kind.state_size), ", in ",
                 counted(kind.groups, "group")});
}
std::string size_words(const DenseMlp<double>& kind) {
  return concat({in_full(kind.d_ff), " wide", kind.gated ? ", gated" : ""});
}
std::string size_words(const ExpertMlp<double>& kind) {
  return concat({in_full(kind.routing.experts_per_token), sized(" of ", kind.routing.experts),
                 sized(", each ", kind.expert_d_ff), " wide", sized(", on a latent of ", kind.latent),
                 sized(", and a shared MLP of ", kind.shared_d_ff)});
}

constexpr auto kNameWords = [](const auto& kind) { return name_words(kind); };
constexpr auto kSizeWords = [](const auto& kind) { return size_words(kind); };

}  // namespace

std::string kind_name(const MixerKind<double>& mixer) { return visit_kind(mixer, kNameWords); }
std::string kind_name(const MlpKind<double>& mlp) { return visit_kind(mlp, kNameWords); }
std::string kind_sizes(const MixerKind<double>& mixer) { return visit_kind(mixer, kSizeWords); }
std::string kind_sizes(const MlpKind<double>& mlp) { return visit_kind(mlp, kSizeWords); }

}  // namespace scaling::calculator
