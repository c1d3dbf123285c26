#pragma once

#include <optional>
#include <variant>

#include "core/base/first_use.h"
#include "core/working/number.h"

// The shapes that a layer's two blocks can have: a mixer, through which tokens see each other, and an MLP, which takes
// each token alone. What each kind costs is in core/cost/layers, in a file of its name.
namespace scaling {

/// Attention to, and a cache of, only the latest tokens.
template <Number N>
struct Window {
  N tokens = 0;
  bool chunked = false;  // fixed blocks of `tokens`, as in Llama 4, rather than a window that slides
};

/// Sparse attention: a small attention with one key for each token scores them all, and the layer attends only to the
/// best (DeepSeek-V3.2, section 2.1).
template <Number N>
struct Indexer {
  N heads = 1;
  N head_dim = 1;
  N top_k = 1;                // the keys that a query is left with
  bool weighs_heads = false;  // by a projection of the token
  bool shared = false;        // the layer takes an earlier one's picks, so has neither weights nor keys for them
};

/// Multi-head, grouped-query or multi-query attention.
template <Number N>
struct GroupedAttention {
  N heads = 1;
  N kv_heads = 1;
  N head_dim = 1;
  std::optional<Window<N>> window;
  std::optional<N> v_head_dim;  // where a value is not as long as a key
  std::optional<Indexer<N>> indexer;
  bool output_gate = false;     // a further projection of the token scales each head's output
  bool keys_as_values = false;  // one projection makes both, though each is still cached
  bool shares_cache = false;    // it reads an earlier layer's keys and values, and makes none
  bool sinks = false;
};

/// The sizes of multi-head latent attention (DeepSeek-V2, section 2.1).
template <Number N>
struct Latents {
  N q_lora_rank = 0;  // 0 when queries are projected in one step
  N kv_lora_rank = 0;
  N qk_nope_head_dim = 0;
  N qk_rope_head_dim = 0;
  N v_head_dim = 0;
};

template <Number N>
struct LatentAttention {
  N heads = 1;
  Latents<N> latents;
  std::optional<Window<N>> window;
  std::optional<Indexer<N>> indexer;
  bool output_gate = false;
  bool sinks = false;
};

/// DeepSeek-V4's attention. All heads read one vector, as both key and value, for each token in a short window and for
/// each `ratio` tokens of the whole context.
template <Number N>
struct CompressedAttention {
  N heads = 1;
  N head_dim = 1;
  N q_lora_rank = 1;
  N o_groups = 1;  // each group of heads is projected to `o_lora_rank`, and then all of those to D
  N o_lora_rank = 1;
  N window_tokens = 1;
  N ratio = 0;                        // 0 for a layer with only the window
  bool overlaps = false;              // an entry also draws on the `ratio` tokens before its own
  std::optional<Indexer<N>> indexer;  // picks among the compressed entries
};

/// Linear attention by the gated delta rule: each head keeps one matrix of key × value, whatever the context.
template <Number N>
struct LinearAttention {
  N heads = 1;  // of values
  N key_heads = 1;
  N key_dim = 1;
  N value_dim = 1;
  N conv_kernel = 1;
  bool channel_decay = false;  // KDA: a decay for each channel, and low-rank gates. Without it, Gated DeltaNet.
};

/// Mamba-2: each head keeps one matrix of head_dim × state_size.
template <Number N>
struct Mamba2 {
  N heads = 1;
  N head_dim = 1;
  N state_size = 1;
  N groups = 1;  // of heads that share B and C
  N conv_kernel = 1;
  bool conv_bias = false;
  bool projection_bias = false;
};

template <Number N>
struct DenseMlp {
  N d_ff = 1;
  bool gated = true;
};

/// Each token goes to `experts_per_token` of the `experts`.
template <Number N>
struct Routing {
  N experts = 1;
  N experts_per_token = 1;
};

template <Number N>
struct ExpertMlp {
  Routing<N> routing;
  N expert_d_ff = 1;
  N shared_d_ff = 0;  // the widths of all shared experts, added up
  bool gated = true;
  bool router = true;  // the book's counts leave the router's D × E out
  N latent = 0;        // the width that the routed experts take and give, where a token is first projected down from D
};

/// A table for each layer, from which a token looks up a further input (Gemma 3n).
template <Number N>
struct LayerEmbeddings {
  N vocab = 1;
  N width = 1;
};

/// Several vectors of D pass from layer to layer, in place of one. Hyper-connections mix them around each block
/// (DeepSeek-V4).
template <Number N>
struct ResidualStreams {
  N count = 1;
  bool altup = false;  // they are mixed once in each layer instead (Gemma 3n)
  N laurel_rank = 0;   // of a low-rank path beside each mixer
};

template <Number N>
using MixerKind =
    std::variant<GroupedAttention<N>, LatentAttention<N>, CompressedAttention<N>, LinearAttention<N>, Mamba2<N>>;

template <Number N>
using MlpKind = std::variant<DenseMlp<N>, ExpertMlp<N>>;

/// As std::visit, whose table of functions would put every kind in the tutor's first download. Only a reader's own
/// model has the later kinds.
template <Number N, class Each>
auto visit_kind(const MixerKind<N>& mixer, const Each& each) {
  if (const auto* kind = std::get_if<GroupedAttention<N>>(&mixer)) return each(*kind);
  return on_first_use<SetupPart>([&] {
    if (const auto* kind = std::get_if<LatentAttention<N>>(&mixer)) return each(*kind);
    if (const auto* kind = std::get_if<CompressedAttention<N>>(&mixer)) return each(*kind);
    if (const auto* kind = std::get_if<LinearAttention<N>>(&mixer)) return each(*kind);
    return each(std::get<Mamba2<N>>(mixer));
  });
}

template <Number N, class Each>
auto visit_kind(const MlpKind<N>& mlp, const Each& each) {
  if (const auto* kind = std::get_if<DenseMlp<N>>(&mlp)) return each(*kind);
  return each(std::get<ExpertMlp<N>>(mlp));
}

}  // namespace scaling
