#include "core/cost/matmul_plan.h"

#include <algorithm>

#include "core/base/text.h"

namespace scaling {
namespace {

using Kind = PlanStep::Kind;
using Operand = PlanStep::Operand;

std::string without(std::string axes, std::string_view removed) {
  std::erase_if(axes, [&](char axis) { return removed.contains(axis); });
  return axes;
}

std::string common(const std::string& axes, std::string_view others) { return without(axes, without(axes, others)); }

/// The dimension that a mesh axis splits, or "".
std::string_view dimension_on(const ShardedArray& array, char axis) {
  for (const ShardedDimension& dimension : array.dimensions) {
    if (dimension.axes.contains(axis)) return dimension.name;
  }
  return {};
}

Term& held_bytes(PlanCost& cost, Operand operand) {
  if (operand == Operand::kOut) return cost.out_bytes;
  return operand == Operand::kLeft ? cost.left_bytes : cost.right_bytes;
}

class Planner {
 public:
  Planner(const Einsum& einsum, Strategy strategy) : wanted_(einsum.out), now_(einsum), strategy_(strategy) {}

  std::vector<PlanStep> plan() {
    for (const Operand input : {Operand::kLeft, Operand::kRight}) {
      const std::string unreduced = array(input).unreduced;
      change(input, Collective::kAllReduce, unreduced, Then::kNowhere);
    }
    match_shared_dimensions();
    resolve_shared_axes();
    change(Operand::kLeft, Collective::kAllGather, left_gathers_, Then::kNowhere);
    change(Operand::kRight, Collective::kAllGather, right_gathers_, Then::kNowhere);
    slice_inputs();
    multiply();
    reshard_output();
    return std::move(steps_);
  }

 private:
  /// Where a step puts the mesh axes that it takes off an array.
  enum class Then : std::uint8_t { kNowhere, kAsWanted };

  ShardedArray& array(Operand operand) {
    if (operand == Operand::kOut) return now_.out;
    return operand == Operand::kLeft ? now_.left : now_.right;
  }

  static void place(ShardedArray& target, char axis, std::string_view name) {
    std::erase(target.unreduced, axis);
    for (ShardedDimension& dimension : target.dimensions) {
      std::erase(dimension.axes, axis);
      if (dimension.name == name) dimension.axes += axis;
    }
  }

  /// Takes `axes` off the array. With kAsWanted, each goes where the output is to have it, or else back where it was.
  void change(Operand operand, Collective collective, const std::string& axes, Then then,
              Kind kind = Kind::kCollective) {
    if (axes.empty()) return;
    const ShardedArray before = array(operand);
    for (const char axis : axes) {
      const ShardedArray& like = wanted_.split_axes().contains(axis) ? wanted_ : before;
      place(array(operand), axis, then == Then::kAsWanted ? dimension_on(like, axis) : "");
    }
    steps_.push_back(
        {.kind = kind, .operand = operand, .collective = collective, .axes = axes, .before = before, .after = now_});
  }

  /// Cases 2 and 3: the inputs must split a dimension that they share in the same way.
  void match_shared_dimensions() {
    for (const ShardedDimension& left : now_.left.dimensions) {
      const ShardedDimension* right = now_.right.find(left.name);
      if (right == nullptr) continue;
      const auto same = static_cast<std::size_t>(std::ranges::mismatch(left.axes, right->axes).in1 - left.axes.begin());
      const std::string left_extra = left.axes.substr(same);
      const std::string right_extra = right->axes.substr(same);
      const bool may_slice = strategy_.reduce_instead || wanted_.find(left.name) != nullptr;
      const bool slice_right = may_slice && right_extra.empty() && common(left_extra, now_.right.split_axes()).empty();
      const bool slice_left = may_slice && left_extra.empty() && common(right_extra, now_.left.split_axes()).empty();
      if (!slice_right) left_gathers_ += left_extra;
      if (!slice_left) right_gathers_ += right_extra;
    }
  }

  /// Case 4: one mesh axis cannot split two dimensions of the product. The split that the output has is kept.
  void resolve_shared_axes() {
    for (const char axis :
         without(common(now_.left.split_axes(), now_.right.split_axes()), left_gathers_ + right_gathers_)) {
      const std::string_view right = dimension_on(now_.right, axis);
      if (dimension_on(now_.left, axis) == right) continue;
      // A dimension of both inputs must stay split alike in both.
      const bool left_shared = now_.right.find(dimension_on(now_.left, axis)) != nullptr;
      const bool right_shared = now_.left.find(right) != nullptr;
      const bool keep_right = (dimension_on(wanted_, axis) == right) != strategy_.gather_other;
      const bool gather_left = left_shared == right_shared ? keep_right : right_shared;
      (gather_left ? left_gathers_ : right_gathers_) += axis;
    }
  }

  /// Each input keeps only what its chip needs: to match the other input, or to give the output its split.
  void slice_inputs() {
    const Einsum gathered = now_;
    const std::string busy = gathered.left.split_axes() + gathered.right.split_axes();
    for (const Operand input : {Operand::kLeft, Operand::kRight}) {
      const ShardedArray& other = input == Operand::kLeft ? gathered.right : gathered.left;
      const ShardedArray before = array(input);
      std::string sliced;
      for (const char axis : without(other.split_axes(), before.split_axes()) + without(wanted_.split_axes(), busy)) {
        const std::string_view name = dimension_on(busy.contains(axis) ? other : wanted_, axis);
        if (before.find(name) == nullptr) continue;
        place(array(input), axis, name);
        sliced += axis;
      }
      if (sliced.empty()) continue;
      steps_.push_back({.kind = Kind::kSlice, .operand = input, .axes = sliced, .before = before, .after = now_});
    }
  }

  void multiply() {
    now_.out.unreduced.clear();
    for (ShardedDimension& dimension : now_.out.dimensions) dimension.axes.clear();
    for (const ShardedDimension& dimension : all_dimensions(now_)) {
      for (const char axis : dimension.axes) {
        place(now_.out, axis, dimension.name);
        if (wanted_.find(dimension.name) == nullptr) now_.out.unreduced += axis;
      }
    }
    require(without(wanted_.unreduced, now_.out.unreduced).empty(),
            "The output can be a partial sum only over an axis that splits a contracted dimension of both inputs.");
    steps_.push_back({.kind = Kind::kMultiply, .operand = Operand::kOut, .before = now_.out, .after = now_});
  }

  /// An axis is in place only if those outside it are too: I_XY and I_YX give a chip different blocks. So to pass one
  /// that is out of place, an axis must trade blocks with it, even if that one is then gathered.
  [[nodiscard]] std::string moved_axes(const std::string& kept) const {
    std::string misplaced;
    std::string traded;
    for (std::size_t i = 0; i < wanted_.dimensions.size(); ++i) {
      const std::string& has = now_.out.dimensions[i].axes;
      const std::string& wants = wanted_.dimensions[i].axes;
      const auto same = static_cast<std::size_t>(std::ranges::mismatch(has, wants).in1 - has.begin());
      misplaced += has.substr(same);
      if (same < has.size() && same < wants.size()) traded += has.substr(same) + wants.substr(same);
    }
    return common(kept, misplaced + traded) + without(traded, kept);
  }

  void reshard_output() {
    const std::string kept = wanted_.split_axes();
    const std::string moved = moved_axes(kept);
    const std::string summed = without(now_.out.unreduced, wanted_.unreduced);
    change(Operand::kOut, Collective::kReduceScatter, common(kept, summed), Then::kAsWanted);
    change(Operand::kOut, Collective::kAllReduce, without(summed, kept), Then::kNowhere);
    change(Operand::kOut, Collective::kAllToAll, moved, Then::kAsWanted);
    change(Operand::kOut, Collective::kAllGather, without(now_.out.split_axes(), kept), Then::kNowhere);
    change(Operand::kOut, {}, without(kept, now_.out.split_axes()), Then::kAsWanted, Kind::kSlice);
    // An axis that a step places may go anywhere in its dimension's order, at no further cost.
    steps_.back().after.out = wanted_;
  }

  const ShardedArray wanted_;
  Einsum now_;
  Strategy strategy_;
  std::string left_gathers_;  // the mesh axes to gather each input over
  std::string right_gathers_;
  std::vector<PlanStep> steps_;
};

}  // namespace

const ShardedArray& PlanStep::result() const {
  if (operand == Operand::kOut) return after.out;
  return operand == Operand::kLeft ? after.left : after.right;
}

std::vector<PlanStep> plan_matmul(const Einsum& einsum, Strategy strategy) { return Planner(einsum, strategy).plan(); }

Term step_bytes(const PlanStep& step, Dtype dtype, Sizes& sizes) {
  if (step.collective == Collective::kReduceScatter || step.collective == Collective::kAllReduce) {
    return local_bytes(step.before, dtype, sizes);
  }
  ShardedArray whole = step.before;
  for (ShardedDimension& dimension : whole.dimensions) dimension.axes = without(dimension.axes, step.axes);
  return local_bytes(whole, dtype, sizes);
}

Term step_time(const PlanStep& step, Dtype dtype, const Slice<Term>& slice, Sizes& sizes) {
  if (step.kind != Kind::kCollective) return {0, kSeconds};
  check_axes(step.before, kMeshAxes);
  unsigned mask = 0;
  for (const char axis : step.axes) mask |= 1U << kMeshAxes.find(axis);
  const Term bytes =
      named(concat({"V_", step.before.name}),
            concat({"Bytes in the ", name_of(step.collective), " of ", to_text(step.before), " over ", step.axes}),
            step_bytes(step, dtype, sizes));
  return collective_time(step.collective, bytes, slice.along(mask));
}

PlanCost plan_cost(const std::vector<PlanStep>& plan, Dtype dtype, const Slice<Term>& slice, Sizes& sizes) {
  PlanCost cost;
  const auto hold = [&](Operand operand, const ShardedArray& array) {
    const Term bytes = local_bytes(array, dtype, sizes);
    Term& most = held_bytes(cost, operand);
    if (bytes.value > most.value) most = bytes;
  };
  for (const PlanStep& step : plan) {
    hold(step.operand, step.before);
    hold(step.operand, step.result());
    if (step.kind == Kind::kCollective) cost.comms_time = cost.comms_time + step_time(step, dtype, slice, sizes);
    if (step.kind != Kind::kMultiply) continue;
    hold(Operand::kLeft, step.after.left);
    hold(Operand::kRight, step.after.right);
    const std::string axes = step.before.split_axes() + step.before.unreduced;
    const Term flops = einsum_flops(step.after, sizes);
    cost.flops = axes.empty() ? flops : per_chip(flops, sizes.ways(axes));
  }
  cost.comms_time.dimension = kSeconds;
  return cost;
}

std::string collectives_text(const std::vector<PlanStep>& plan) {
  std::string text;
  for (const PlanStep& step : plan) {
    if (step.kind != Kind::kCollective) continue;
    text += concat({text.empty() ? "" : ", ", name_of(step.collective)});
  }
  return text.empty() ? "none" : text;
}

}  // namespace scaling
