#include "core/model/model.h"

#include <string_view>

#include "core/base/divisors.h"
#include "core/working/term.h"

namespace scaling {
namespace {

// A size of zero stays a bare 0, which drops out of the sums in a working.
Term unless_zero(std::string_view name, double size) { return size == 0 ? Term() : symbol(name, Term(size)); }

std::optional<Window<Term>> shown(const std::optional<Window<double>>& window) {
  if (!window) return std::nullopt;
  return Window<Term>{.tokens = unless_zero("S_window", window->tokens), .chunked = window->chunked};
}

MixerKind<Term> shown(const GroupedAttention<double>& kind) {
  return GroupedAttention<Term>{.heads = unless_zero("N", kind.heads),
                                .kv_heads = unless_zero("K", kind.kv_heads),
                                .head_dim = unless_zero("H", kind.head_dim),
                                .window = shown(kind.window)};
}

MixerKind<Term> shown(const LatentAttention<double>& kind) {
  const Latents<double>& sizes = kind.latents;
  return LatentAttention<Term>{.heads = unless_zero("N", kind.heads),
                               .latents = {.q_lora_rank = unless_zero("R_q", sizes.q_lora_rank),
                                           .kv_lora_rank = unless_zero("R_kv", sizes.kv_lora_rank),
                                           .qk_nope_head_dim = unless_zero("H_nope", sizes.qk_nope_head_dim),
                                           .qk_rope_head_dim = unless_zero("H_rope", sizes.qk_rope_head_dim),
                                           .v_head_dim = unless_zero("H_v", sizes.v_head_dim)},
                               .window = shown(kind.window)};
}

MlpKind<Term> shown(const DenseMlp<double>& kind) {
  return DenseMlp<Term>{.d_ff = unless_zero("F", kind.d_ff), .gated = kind.gated};
}

MlpKind<Term> shown(const ExpertMlp<double>& kind) {
  return ExpertMlp<Term>{.routing = {.experts = unless_zero("E", kind.routing.experts),
                                     .experts_per_token = unless_zero("k", kind.routing.experts_per_token)},
                         .expert_d_ff = unless_zero("F_expert", kind.expert_d_ff),
                         .shared_d_ff = unless_zero("F_shared", kind.shared_d_ff),
                         .gated = kind.gated,
                         .router = kind.router};
}

}  // namespace

BasicModel<Term> with_symbols(const Model& model) {
  BasicModel<Term> result{.layers = unless_zero("L", model.layers),
                          .d_model = unless_zero("D", model.d_model),
                          .vocab = unless_zero("V", model.vocab),
                          .tied_embeddings = model.tied_embeddings,
                          .parallel_block = model.parallel_block,
                          .small = model.small,
                          .pattern = model.pattern};
  const auto show = [](const auto& kind) { return shown(kind); };
  for (const MixerKind<double>& kind : model.mixers) result.mixers.push_back(std::visit(show, kind));
  for (const MlpKind<double>& kind : model.mlps) result.mlps.push_back(std::visit(show, kind));
  return result;
}

double divisible_experts(const Model& model) { return routing_of(model).value_or(Routing<double>{}).experts; }

double divisible_heads(const Model& model) {
  double heads = 0;
  for (const MixerKind<double>& kind : model.mixers) {
    heads = common_factor(heads, std::visit([](const auto& mixer) { return mixer.heads; }, kind));
  }
  return max(heads, 1);
}

}  // namespace scaling
