#pragma once

#include <cmath>
#include <cstdint>
#include <optional>

#include "core/working/number.h"

// The shape of a decoder-only Transformer. Field names are those of the public `model` object.
namespace scaling {

template <Number N>
struct Experts {
  N experts = 1;
  N experts_per_token = 1;
  N expert_d_ff = 0;
  N shared_d_ff = 0;         // the widths of all shared experts, added up
  N dense_layers = 0;        // layers with an ordinary MLP of width d_ff
  bool interleaved = false;  // dense layers are spread evenly rather than leading
  bool router = true;        // the book's counts leave the router's D × E out
};

/// Multi-head latent attention (DeepSeek-V2, section 2.1).
template <Number N>
struct LatentAttention {
  N q_lora_rank = 0;  // 0 when queries are projected in one step
  N kv_lora_rank = 0;
  N qk_nope_head_dim = 0;
  N qk_rope_head_dim = 0;
  N v_head_dim = 0;
};

/// Layers that attend to, and cache, only the latest tokens. They are spread evenly through the stack.
template <Number N>
struct SlidingWindow {
  N tokens = 0;
  N layers = 0;
  bool chunked = false;  // fixed blocks of `tokens`, as in Llama 4, rather than a window that slides
};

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

template <Number N>
struct BasicModel {
  N layers = 1;
  N d_model = 1;
  N d_ff = 1;
  N heads = 1;
  N kv_heads = 1;  // with `mla`: 1, as all heads share the one latent
  N head_dim = 1;  // with `mla`: the size of a query, qk_nope_head_dim + qk_rope_head_dim
  N vocab = 0;
  bool gated_mlp = true;
  bool tied_embeddings = false;
  bool parallel_block = false;  // attention and the MLP read the same input, as in PaLM
  std::optional<Experts<N>> moe;
  std::optional<LatentAttention<N>> mla;
  std::optional<SlidingWindow<N>> sliding_window;
  SmallParams small;
};

using Model = BasicModel<double>;

/// The same model for a working, with each size under the book's symbol: L, D, F, N, K, H, V, E, k.
BasicModel<Term> with_symbols(const Model& model);

/// How many of the layers [first, first + count) have experts.
inline double expert_layers_among(const Model& model, double first, double count) {
  if (!model.moe) return 0;
  const auto before = [&](double end) {
    const double dense = model.moe->dense_layers;
    return model.moe->interleaved ? std::floor(end * (model.layers - dense) / model.layers) : max(0, end - dense);
  };
  return before(first + count) - before(first);
}

/// How many of the layers [first, first + count) have a sliding window.
inline double windowed_layers_among(const Model& model, double first, double count) {
  if (!model.sliding_window) return 0;
  const auto before = [&](double end) { return std::ceil(end * model.sliding_window->layers / model.layers); };
  return before(first + count) - before(first);
}

}  // namespace scaling
