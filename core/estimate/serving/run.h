#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/json_field.h"
#include "core/estimate/serving/layout.h"
#include "core/hardware/chip.h"
#include "core/model/model.h"

namespace scaling {

enum class Phase : std::uint8_t {
  kPrefill,   // the whole batch's prompts
  kDecode,    // one step
  kEndToEnd,  // prefill, then every step of a static batch
};

inline constexpr std::array<std::string_view, 3> kPhaseNames = {"prefill", "decode", "end_to_end"};
inline constexpr double kMostSequences = 1e9;
inline constexpr double kLongestSequence = 1e9;

struct ServingRun {
  Model model;
  Chip chip;
  ServingLayout layout;
  Phase phase = Phase::kDecode;
  double batch = 1;
  double prompt_tokens = 0;   // for prefill and end to end
  double output_tokens = 0;   // for end to end
  double context_tokens = 0;  // for decode
  /// Narrower than the layout's, where a dtype that was not stated may have been.
  std::optional<ServingDtypes> bound_dtypes;
  /// A sentence for each field that was not stated, saying what stands in for it.
  std::vector<std::string> assumed;
};

/// Refuses an unknown field, and a layout that cannot be, by name. A run need not fit in memory.
ServingRun read_serving_run(const JsonField& spec);

// Fields that a run and a planner's request have in common.
std::optional<WeightSharding> find_weight_sharding(const JsonField& spec);
std::optional<KvSharding> find_kv_sharding(const JsonField& spec);
/// For a request: refuses a dtype that the chip has no rate for.
std::optional<Dtype> find_matmul_dtype(const JsonField& spec, const Chip& chip);

}  // namespace scaling
