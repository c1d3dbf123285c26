#include "core/estimate/serving/mixed_arithmetic.h"

#include "core/cost/roofline.h"
#include "core/cost/weight_bytes.h"
#include "core/hardware/calibration.h"

namespace scaling {

MixedArithmetic::MixedArithmetic(const Model& model, const Chip& chip, const ServingDtypes& dtypes) {
  const Quantization& stored = dtypes.storage.groups;
  if (stored.empty() || bytes_of(dtypes.matmul) >= 2) return;
  const ServingConstants& constants = serving_constants(chip);
  const auto rate = [&](Dtype dtype) {
    return (bytes_of(dtype) < 2 ? constants.narrow_efficiency : constants.matmul_efficiency) *
           flop_rate<double>(chip, dtype);
  };
  const auto excess_in = [&](Dtype dtype) {
    if (bytes_of(dtype) <= max(bytes_of(dtypes.weights), bytes_of(dtypes.matmul))) return 0.0;
    return max(0, rate(dtypes.matmul) / rate(chip.has(rate_figure(dtype)) ? dtype : Dtype::kBf16) - 1);
  };
  const MeansByPart<double> excess = means_by_part(model, stored, [&](const GroupStorage& group) {
    const double wide = excess_in(Dtype::kBf16);
    if (group.format == nullptr) return wide;
    return group.wide_share * wide + (1 - group.wide_share) * excess_in(group.format->dtype);
  });
  const ParamCounts<double> counts = param_counts(model, whole_stack(model));
  layers_ = {counts.attention + counts.mlp, excess.attention * counts.attention + excess.mlp * counts.mlp};
  unembedding_ = {model.d_model * model.vocab, excess.unembedding * model.d_model * model.vocab};
  experts_ = 1 + excess.experts;
}

double MixedArithmetic::shared_slowdown(double sequences, double tokens) const {
  const double excess = layers_.excess * tokens + unembedding_.excess * sequences;
  return excess > 0 ? 1 + excess / (layers_.params * tokens + unembedding_.params * sequences) : 1;
}

}  // namespace scaling
