#include "core/calculator/device_picture.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <string>
#include <vector>

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/calculator/network_text.h"
#include "core/units/format.h"

namespace scaling::calculator {
namespace {

using Position = std::array<int, kMaxAxes>;

/// Which of a dimension's equal parts a device holds.
struct Part {
  double index = 0;
  double count = 1;
};

/// The places of the two dimensions that are drawn.
struct Sides {
  std::size_t rows = 0;
  std::size_t columns = 0;
};

class Picture {
 public:
  explicit Picture(const ProductSetting& setting) : setting_(&setting), drawn_(setting.lengths) {
    const bool has_planes = drawn_.mesh[2] > 1;
    const std::array<double, kMaxAxes> most = {has_planes ? 2.0 : 4.0, 4, 2};
    for (std::size_t i = 0; i < kMaxAxes; ++i) drawn_.mesh.at(i) = min(drawn_.mesh.at(i), most.at(i));
  }

  [[nodiscard]] std::string caption() const {
    std::string text =
        concat({"Each square is a device, showing the whole array with its own block filled in. X runs down, Y across",
                drawn_.mesh[2] > 1 ? ", and Z from one grid to the next." : "."});
    for (const char axis : kMeshAxes) {
      if (drawn_.axis(axis) == setting_->lengths.axis(axis)) continue;
      text += concat({" ",
                      {&axis, 1},
                      " is drawn as ",
                      format(drawn_.axis(axis)),
                      " long, not ",
                      format(setting_->lengths.axis(axis)),
                      "."});
    }
    return text;
  }

  /// `other` is the same array on the other side of the step.
  [[nodiscard]] PlacedArray placed(const ShardedArray& array, const ShardedArray& other) const {
    const Sides drawn = sides(array, other);
    std::string note = local_shape_text(array, setting_->dtype, setting_->lengths);
    if (array.dimensions.size() > 2) {
      note += concat({", ", array.dimensions[drawn.rows].name, " by ", array.dimensions[drawn.columns].name, " drawn"});
    }
    const auto blocks_along = [&](std::size_t side) {
      const auto parts = [&](const ShardedArray& one) {
        return static_cast<int>(drawn_.ways(one.dimensions[side].axes));
      };
      return side < array.dimensions.size() ? std::lcm(parts(array), parts(other)) : 1;
    };
    PlacedArray result{.notation = to_text(array),
                       .note = note,
                       .unreduced = !array.unreduced.empty(),
                       .grid = {blocks_along(drawn.rows), blocks_along(drawn.columns)}};
    for (int z = 0; z < drawn_.mesh[2]; ++z) {
      auto& plane = result.devices.emplace_back();
      for (int x = 0; x < drawn_.mesh[0]; ++x) {
        auto& row = plane.emplace_back();
        for (int y = 0; y < drawn_.mesh[1]; ++y) row.push_back(held(array, drawn, {x, y, z}));
      }
    }
    return result;
  }

 private:
  /// The two dimensions to draw: the last two that are split, made up with the last of the others.
  static Sides sides(const ShardedArray& array, const ShardedArray& other) {
    std::vector<std::size_t> chosen;
    for (const bool split : {true, false}) {
      for (std::size_t i = array.dimensions.size(); i-- > 0;) {
        if ((array.dimensions[i].axes + other.dimensions[i].axes).empty() != split) chosen.push_back(i);
      }
    }
    chosen.resize(2, array.dimensions.size());
    return {std::min(chosen[0], chosen[1]), std::max(chosen[0], chosen[1])};
  }

  [[nodiscard]] Part part(std::string_view axes, const Position& position) const {
    Part part;
    for (const char axis : axes) {
      part.index = part.index * drawn_.axis(axis) + position.at(kMeshAxes.find(axis));
      part.count *= drawn_.axis(axis);
    }
    return part;
  }

  [[nodiscard]] std::string range_text(const ShardedDimension& dimension, const Part& held) const {
    if (held.count == 1) return concat({"all of ", dimension.name});
    const double length = setting_->lengths.dimension(dimension.name) / held.count;
    if (held.count != setting_->lengths.ways(dimension.axes) || length != std::floor(length)) {
      return concat({dimension.name, " part ", format(held.index + 1), " of ", format(held.count)});
    }
    return concat(
        {dimension.name, " ", format_plain(held.index * length), "–", format_plain((held.index + 1) * length - 1)});
  }

  [[nodiscard]] HeldBlock held(const ShardedArray& array, Sides drawn, const Position& position) const {
    std::string device = concat({"X=", std::to_string(position[0]), ", Y=", std::to_string(position[1])});
    if (drawn_.mesh[2] > 1) device += concat({", Z=", std::to_string(position[2])});
    std::vector<Part> parts;
    std::string text;
    for (const ShardedDimension& dimension : array.dimensions) {
      parts.push_back(part(dimension.axes, position));
      text += concat({text.empty() ? "" : ", ", range_text(dimension, parts.back())});
    }
    if (text.empty()) text = "the one number";
    if (!array.unreduced.empty()) text += " (a partial sum)";
    parts.emplace_back();  // stands for a side that the array lacks
    const auto [rows, columns] = drawn;
    return {.device = device,
            .left = parts[columns].index / parts[columns].count,
            .top = parts[rows].index / parts[rows].count,
            .width = 1 / parts[columns].count,
            .height = 1 / parts[rows].count,
            .text = text};
  }

  const ProductSetting* setting_;
  Lengths drawn_;  // with long mesh axes cut short
};

std::string step_name(const PlanStep& step) {
  if (step.kind == PlanStep::Kind::kMultiply) return "Multiply";
  return concat({step.kind == PlanStep::Kind::kSlice ? "Slice" : title_of(step.collective), " ", step.before.name});
}

std::string step_text(const PlanStep& step, double time, const ProductSetting& setting, const CostedProduct& product) {
  if (step.kind == PlanStep::Kind::kMultiply) {
    return concat({"Each device multiplies its own blocks, in ", format(product.math.value, kSeconds), ".",
                   step.before.unreduced.empty()
                       ? ""
                       : concat({" Striped blocks are partial sums over ", step.before.unreduced, "."})});
  }
  if (step.kind == PlanStep::Kind::kSlice) {
    return concat({"Each device keeps only its own part along ", step.axes, ". Nothing is sent."});
  }
  constexpr auto kDoes = std::to_array<Named<Collective>>({
      {Collective::kAllGather, "pool their blocks"},
      {Collective::kReduceScatter, "add up their partial sums, and each keeps a part"},
      {Collective::kAllReduce, "add up their partial sums, and each keeps the total"},
      {Collective::kAllToAll, "swap pieces, so that another dimension is split"},
  });
  LengthSymbols sizes(setting.lengths);
  return concat({"Devices along ", step.axes, " ", name_in(kDoes, step.collective), ": ",
                 format(step_bytes(step, setting.dtype, sizes).value, kBytes), " in ", format(time, kSeconds), "."});
}

}  // namespace

void add_device_picture(Report& report, const ProductSetting& setting, const CostedProduct& product) {
  const Unrecorded unrecorded;
  const Picture picture(setting);
  DeviceSteps drawn;
  for (std::size_t i = 0; i < product.steps.size(); ++i) {
    const PlanStep& step = product.steps[i];
    const std::vector<PlacedArray> before = step.kind == PlanStep::Kind::kMultiply
                                                ? std::vector{picture.placed(step.after.left, step.after.left),
                                                              picture.placed(step.after.right, step.after.right)}
                                                : std::vector{picture.placed(step.before, step.result())};
    drawn.steps.push_back({.name = step_name(step),
                           .text = step_text(step, product.step_times[i], setting, product),
                           .before = before,
                           .after = picture.placed(step.result(), step.before)});
  }
  report.add_section({"devices", "Which device holds which block", picture.caption()}, std::move(drawn));
}

}  // namespace scaling::calculator
