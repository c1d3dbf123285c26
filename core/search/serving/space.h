#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "core/base/json_field.h"
#include "core/estimate/serving/layout.h"
#include "core/hardware/chip.h"
#include "core/model/model.h"

namespace scaling {

/// What `planServing` is asked. An axis that has a value is pinned to it; the others are searched.
struct ServingRequest {
  Model model;
  Chip chip;
  JsonField model_spec;  // as they were given, to be handed back in each run
  JsonField chip_spec;
  double context_tokens = 0;
  double prompt_tokens = 0;  // by default, the context
  double output_tokens = 0;  // by default 512, the book's median
  double max_step = 0;
  std::optional<double> max_first_token;
  std::size_t limit = 0;

  std::optional<double> chips, max_chips, tp, ep, batch;
  std::optional<WeightSharding> sharding;
  std::optional<KvSharding> kv_sharding;
  std::optional<Dtype> weight_dtype, kv_dtype, matmul_dtype;
};

/// Fields: model, chip, context_tokens, max_step_s; and optionally limit, prompt_tokens, output_tokens,
/// max_first_token_s, chips, max_chips, tp, ep, batch, sharding, kv_sharding, weight_dtype, kv_dtype, matmul_dtype.
ServingRequest read_serving_request(const JsonField& spec);

/// Every valid layout for a request, fewest chips first. docs/planners.md lists the range of each axis.
class ServingSpace {
 public:
  explicit ServingSpace(const ServingRequest& request);

  [[nodiscard]] std::size_t size() const { return splits_.size() * dtypes_.size(); }
  [[nodiscard]] ServingLayout operator[](std::size_t index) const;

 private:
  std::vector<ServingLayout> splits_;
  std::vector<ServingDtypes> dtypes_;
};

}  // namespace scaling
