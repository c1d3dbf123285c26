#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/base/named.h"
#include "core/estimate/training/job.h"

namespace scaling {

/// The parts of a layout for whose every value the planner keeps the best layout.
enum class RivalAxis : std::uint8_t { kSlices, kTp, kPp, kCp, kEp, kZero, kRemat };

/// Named as in `run`.
inline constexpr auto kRivalAxes = std::to_array<Named<RivalAxis>>({
    {RivalAxis::kSlices, "slices"},
    {RivalAxis::kTp, "tp"},
    {RivalAxis::kPp, "pp"},
    {RivalAxis::kCp, "cp"},
    {RivalAxis::kEp, "ep"},
    {RivalAxis::kZero, "dp_sharding"},
    {RivalAxis::kRemat, "remat"},
});

/// A degree, or a number that tells one policy from another.
constexpr double axis_value(const TrainingLayout& layout, RivalAxis axis) {
  switch (axis) {
    case RivalAxis::kSlices:
      return layout.mesh.slices;
    case RivalAxis::kTp:
      return layout.mesh.tp;
    case RivalAxis::kPp:
      return layout.mesh.pp;
    case RivalAxis::kCp:
      return layout.mesh.cp;
    case RivalAxis::kEp:
      return layout.mesh.ep;
    case RivalAxis::kZero:
      return static_cast<double>(layout.zero);
    case RivalAxis::kRemat:
      return static_cast<double>(layout.remat);
  }
  return 0;
}

/// Nothing for an axis of the mesh.
constexpr std::optional<std::string_view> policy_name(const TrainingLayout& layout, RivalAxis axis) {
  if (axis == RivalAxis::kZero) return name_in(kZeroNames, layout.zero);
  if (axis == RivalAxis::kRemat) return name_in(kRematNames, layout.remat);
  return std::nullopt;
}

}  // namespace scaling
