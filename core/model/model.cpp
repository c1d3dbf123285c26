#include "core/model/model.h"

#include <string_view>

#include "core/working/term.h"

namespace scaling {
namespace {

// A size of zero stays a bare 0, which drops out of the sums in a working.
Term unless_zero(std::string_view name, double size) { return size == 0 ? Term() : symbol(name, Term(size)); }

}  // namespace

BasicModel<Term> with_symbols(const Model& model) {
  BasicModel<Term> shown;
  shown.layers = unless_zero("L", model.layers);
  shown.d_model = unless_zero("D", model.d_model);
  shown.d_ff = unless_zero("F", model.d_ff);
  shown.heads = unless_zero("N", model.heads);
  shown.kv_heads = unless_zero("K", model.kv_heads);
  shown.head_dim = unless_zero("H", model.head_dim);
  shown.vocab = unless_zero("V", model.vocab);
  shown.gated_mlp = model.gated_mlp;
  shown.tied_embeddings = model.tied_embeddings;
  shown.parallel_block = model.parallel_block;
  shown.small = model.small;
  if (const auto& moe = model.moe) {
    shown.moe = {.experts = unless_zero("E", moe->experts),
                 .experts_per_token = unless_zero("k", moe->experts_per_token),
                 .expert_d_ff = unless_zero("F_expert", moe->expert_d_ff),
                 .shared_d_ff = unless_zero("F_shared", moe->shared_d_ff),
                 .dense_layers = unless_zero("L_dense", moe->dense_layers),
                 .interleaved = moe->interleaved,
                 .router = moe->router};
  }
  if (const auto& mla = model.mla) {
    shown.mla = {.q_lora_rank = unless_zero("R_q", mla->q_lora_rank),
                 .kv_lora_rank = unless_zero("R_kv", mla->kv_lora_rank),
                 .qk_nope_head_dim = unless_zero("H_nope", mla->qk_nope_head_dim),
                 .qk_rope_head_dim = unless_zero("H_rope", mla->qk_rope_head_dim),
                 .v_head_dim = unless_zero("H_v", mla->v_head_dim)};
  }
  if (const auto& window = model.sliding_window) {
    shown.sliding_window = {.tokens = unless_zero("S_window", window->tokens),
                            .layers = unless_zero("L_window", window->layers),
                            .chunked = window->chunked};
  }
  return shown;
}

}  // namespace scaling
