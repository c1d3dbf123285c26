#pragma once

#include <optional>

#include "core/model/model.h"

// A model as people describe one: a list of sizes, under the names of the public `model` object. It is only read,
// edited and written. Every cost comes from the layer kinds that `layered` makes of it.
namespace scaling {

template <Number N>
struct FlatExperts {
  N experts = 1;
  N experts_per_token = 1;
  N expert_d_ff = 0;
  N shared_d_ff = 0;         // the widths of all shared experts, added up
  double dense_layers = 0;   // layers with an ordinary MLP of width d_ff
  bool interleaved = false;  // dense layers are spread evenly rather than leading
  bool router = true;
  N latent = 0;
};

/// The windowed layers are spread evenly through the stack.
struct FlatWindow {
  double tokens = 0;
  double layers = 0;
  bool chunked = false;
};

template <Number N>
struct BasicFlatModel {
  N layers = 1;
  N d_model = 1;
  N d_ff = 1;
  N heads = 1;
  N kv_heads = 1;  // with `mla`: 1, as all heads share the one latent
  N head_dim = 1;  // with `mla`: the size of a query, qk_nope_head_dim + qk_rope_head_dim
  N vocab = 0;
  bool gated_mlp = true;
  bool tied_embeddings = false;
  bool parallel_block = false;
  std::optional<FlatExperts<N>> moe;
  std::optional<Latents<N>> mla;
  std::optional<FlatWindow> sliding_window;
  SmallParams small;
};

using FlatModel = BasicFlatModel<double>;

template <Number N>
ExpertMlp<N> expert_mlp_of(const FlatExperts<N>& moe, bool gated) {
  return {.routing = {.experts = moe.experts, .experts_per_token = moe.experts_per_token},
          .expert_d_ff = moe.expert_d_ff,
          .shared_d_ff = moe.shared_d_ff,
          .gated = gated,
          .router = moe.router,
          .latent = moe.latent};
}

/// Defined for double and for Term. It has no kind that no layer uses.
template <Number N>
BasicModel<N> layered(const BasicFlatModel<N>& flat);

}  // namespace scaling
