#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/cost/arrays.h"
#include "core/cost/collectives.h"

// What a sharded matmul must communicate: the four cases of the book's chapter 3, "Computation With Sharded Arrays".
namespace scaling {

/// The names of a slice's axes, in order.
inline constexpr std::string_view kMeshAxes = "XYZ";

struct PlanStep {
  enum class Kind : std::uint8_t { kCollective, kSlice, kMultiply };  // a slice keeps part of a local copy, for free
  enum class Operand : std::uint8_t { kLeft, kRight, kOut };

  Kind kind = Kind::kCollective;
  Operand operand = Operand::kOut;
  Collective collective = Collective::kAllGather;
  std::string axes;
  ShardedArray before;
  Einsum after;  // all three arrays; until the multiply, `out` is the layout that is wanted

  [[nodiscard]] const ShardedArray& result() const;
};

/// Where the four cases leave a choice. The defaults are the book's.
struct Strategy {
  /// When one input splits a contracted dimension, slice the other to match and sum afterwards, instead of gathering.
  bool reduce_instead = false;
  /// When both inputs spend a mesh axis on different dimensions, gather the one that the book's rule would keep.
  bool gather_other = false;
};

std::vector<PlanStep> plan_matmul(const Einsum& einsum, Strategy strategy = {});

/// The `bytes` of a collective step, as collectives.h means it.
Term step_bytes(const PlanStep& step, Dtype dtype, Sizes& sizes);
Term step_time(const PlanStep& step, Dtype dtype, const Slice<Term>& slice, Sizes& sizes);

struct PlanCost {
  Term flops;  // on each chip
  Term comms_time;
  Term left_bytes, right_bytes, out_bytes;  // the most that a chip holds of each
};

PlanCost plan_cost(const std::vector<PlanStep>& plan, Dtype dtype, const Slice<Term>& slice, Sizes& sizes);

/// "none", "all-gather", or "all-gather, reduce-scatter".
std::string collectives_text(const std::vector<PlanStep>& plan);

}  // namespace scaling
