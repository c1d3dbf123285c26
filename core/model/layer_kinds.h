#pragma once

#include <optional>
#include <variant>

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

/// Multi-head, grouped-query or multi-query attention.
template <Number N>
struct GroupedAttention {
  N heads = 1;
  N kv_heads = 1;
  N head_dim = 1;
  std::optional<Window<N>> window;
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
};

template <Number N>
using MixerKind = std::variant<GroupedAttention<N>, LatentAttention<N>>;

template <Number N>
using MlpKind = std::variant<DenseMlp<N>, ExpertMlp<N>>;

}  // namespace scaling
