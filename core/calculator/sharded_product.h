#pragma once

#include <optional>
#include <vector>

#include "core/calculator/einsum_fields.h"
#include "core/cost/matmul_plan.h"
#include "core/hardware/chip.h"

// A matmul plan costed on a mesh of TPUs or GPUs, by the book's rules.
namespace scaling::calculator {

struct ProductSetting {
  Chip chip;
  Dtype dtype = Dtype::kBf16;
  Lengths lengths;
  std::optional<bool> wraparound;  // none: as the chip's generation has it

  /// For TPUs.
  [[nodiscard]] Slice<Term> slice(Sizes& sizes) const;
};

struct CostedProduct {
  std::vector<PlanStep> steps;
  std::vector<double> step_times;
  Term math, comms, time;
  Term memory;  // the most that a chip holds of each array, added up
};

CostedProduct cost_product(const ProductSetting& setting, const Einsum& einsum, Strategy strategy);

}  // namespace scaling::calculator
