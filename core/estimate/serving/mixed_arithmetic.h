#pragma once

#include "core/estimate/serving/layout.h"
#include "core/hardware/chip.h"
#include "core/model/model.h"

namespace scaling {

/// A matrix that a checkpoint leaves wider than its main format is not multiplied in a narrower dtype than its own.
/// This gives how many times longer the matmuls take than if all were in the layout's `matmul`.
class MixedArithmetic {
 public:
  MixedArithmetic(const Model& model, const Chip& chip, const ServingDtypes& dtypes);

  /// Outside the routed experts. Only a sequence's last token needs logits.
  [[nodiscard]] double shared_slowdown(double sequences, double tokens) const;
  [[nodiscard]] double expert_slowdown() const { return experts_; }

 private:
  struct Part {
    double params = 0;
    double excess = 0;  // the further parameters that would take as long
  };

  Part layers_;
  Part unembedding_;
  double experts_ = 1;
};

}  // namespace scaling
