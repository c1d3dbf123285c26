#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "core/estimate/serving/layout.h"
#include "core/hardware/chip.h"
#include "core/model/model.h"
#include "core/search/lowest.h"

namespace scaling {

inline constexpr double kUsualOutputTokens = 512;  // the book's median

/// What the serving planner is asked. An axis that has a value is pinned to it; the others are searched.
struct ServingRequest {
  Model model;
  Chip chip;
  double context_tokens = 0;
  double prompt_tokens = 0;
  double output_tokens = kUsualOutputTokens;
  double max_step = 0;
  std::optional<double> max_first_token;
  std::size_t limit = kUsualLayouts;

  std::optional<double> chips, max_chips, tp, ep, batch;
  std::optional<WeightSharding> sharding;
  std::optional<KvSharding> kv_sharding;
  std::optional<WeightChoice> weight_dtype;
  std::optional<Dtype> kv_dtype, matmul_dtype;
  Quantization released = {};
};

/// Every valid layout for a request, fewest chips first. docs/planners.md lists the range of each axis.
class ServingSpace {
 public:
  /// Refuses a pinned `matmul_dtype` that the chip has no rate for.
  explicit ServingSpace(const ServingRequest& request);

  [[nodiscard]] std::size_t size() const { return splits_.size() * dtypes_.size(); }
  [[nodiscard]] ServingLayout operator[](std::size_t index) const;

 private:
  std::vector<ServingLayout> splits_;
  std::vector<ServingDtypes> dtypes_;
};

}  // namespace scaling
