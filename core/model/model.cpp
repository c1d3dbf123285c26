#include "core/model/model.h"

#include "core/base/divisors.h"
#include "core/base/text.h"
#include "core/units/format.h"

namespace scaling {
namespace {

template <class Kind>
double split_along(const Kind& kind) {
  return kind.heads;
}

double split_along(const CompressedAttention<double>& kind) { return kind.o_groups; }
double split_along(const LinearAttention<double>& kind) { return kind.key_heads; }
// A lone group is copied to every chip.
double split_along(const Mamba2<double>& kind) { return kind.groups > 1 ? kind.groups : kind.heads; }

}  // namespace

double divisible_experts(const Model& model) { return routing_of(model).value_or(Routing<double>{}).experts; }

double divisible_heads(const Model& model) {
  double heads = 0;
  for (const MixerKind<double>& mixer : model.mixers) {
    heads = common_factor(heads, visit_kind(mixer, [](const auto& kind) { return split_along(kind); }));
  }
  return max(heads, 1);
}

std::string divisible_heads_text(const Model& model) {
  const double common = divisible_heads(model);
  const bool grouped = std::ranges::any_of(model.mixers, [&](const MixerKind<double>& mixer) {
    return visit_kind(mixer, [](const auto& kind) { return kind.heads; }) != common;
  });
  return concat({format(common), grouped ? " groups of heads" : " heads"});
}

}  // namespace scaling
