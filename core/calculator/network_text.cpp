#include "core/calculator/network_text.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/limits.h"
#include "core/base/named.h"
#include "core/base/text.h"
#include "core/cost/matmul_plan.h"
#include "core/cost/slice_shapes.h"
#include "core/units/format.h"

namespace scaling::calculator {
namespace {

/// Whether there are chips enough for whole cubes, in a shape that cubes cannot make.
bool splits_cubes(const Slice<double>& slice) {
  if (!slice.chip.has(Figure::kWrapCube)) return false;
  const double side = slice.chip.get(Figure::kWrapCube);
  const auto is_whole_cubes = [&](const Axis<double>& axis) { return std::fmod(axis.length, side) == 0; };
  return std::fmod(chips_in(slice), side * side * side) == 0 && !std::ranges::all_of(slice.axes, is_whole_cubes);
}

}  // namespace

std::string_view title_of(Collective collective) {
  constexpr auto kTitles = std::to_array<Named<Collective>>({
      {Collective::kAllGather, "AllGather"},
      {Collective::kReduceScatter, "ReduceScatter"},
      {Collective::kAllReduce, "AllReduce"},
      {Collective::kAllToAll, "AllToAll"},
  });
  return name_in(kTitles, collective);
}

std::array<double, kMaxAxes> choose_mesh(Form& form, const Chip& chip, std::array<double, kMaxAxes> initial,
                                         std::span<const NamedAxis> names) {
  const bool flat = chip.on_torus() && chip.get(Figure::kPodZ) == 1;
  const std::size_t rank = flat && !form.is_typed("Z") ? 2 : kMaxAxes;
  form.allow({"Z"});
  std::array<double, kMaxAxes> lengths = initial;
  for (std::size_t i = 0; i < rank; ++i) {
    const std::string_view name = kMeshAxes.substr(i, 1);
    const auto named = std::ranges::find(names, name.front(), &NamedAxis::letter);
    const bool is_named = named != names.end();
    const std::string label = concat({"Chips along ", name, is_named ? concat({" (", named->name, ")"}) : ""});
    lengths.at(i) = form.number({name, label, "", name == "Z" && !is_named},
                                {.most = limits::kChips, .slider_from = 1, .slider_to = 32}, initial.at(i));
  }
  if (flat && lengths[2] > 1) {
    form.add_fault("Z", ErrorCode::kImpossible,
                   concat({"A ", chip.name, " slice has only two axes, so this must be 1."}));
  }
  return lengths;
}

std::optional<bool> choose_wraparound(Form& form) {
  return form.one_of<std::optional<bool>>(
      {"wraparound", "Wraparound"},
      {{std::nullopt, "usual", "As built"}, {true, "yes", "Every axis"}, {false, "no", "None"}});
}

void warn_of_odd_slice(Report& report, const Slice<double>& slice) {
  const Chip& chip = slice.chip;
  if (chips_in(slice) > pod_chips(chip)) {
    report.add_note(concat({"A ", chip.name, " pod has only ", counted(pod_chips(chip), "chip"),
                            ". This slice is costed as if ICI reached all ", format(chips_in(slice)), "."}));
    return;
  }
  if (splits_cubes(slice)) {
    report.add_note(
        concat({format(chips_in(slice)), " ", chip.name, " chips usually come as a ",
                shape_text(usual_slice(chip, chips_in(slice))),
                " slice, whose axes this mesh would have to split or join. It is costed as if the slice itself were ",
                shape_text(slice), "."}));
  }
  // A pod of cubes can be rewired into long shapes; a flat one cannot.
  const double side = max(chip.get(Figure::kPodX), chip.get(Figure::kPodY));
  if (chip.get(Figure::kPodZ) == 1 && std::ranges::max(slice.axes, {}, &Axis<double>::length).length > side) {
    report.add_note(concat({"No axis of a ", chip.name, " pod is longer than ", counted(side, "chip"),
                            ". This slice is costed as if one were."}));
  }
}

void credit_links(const Chip& chip, double chips) {
  const auto credit = [&](Figure figure) {
    if (chip.has(figure)) static_cast<void>(chip.get<Term>(figure));
  };
  if (chips == 1) return;
  credit(chip.link_figure());
  if (chip.on_torus() && chips > pod_chips(chip)) credit(Figure::kDcnBandwidth);
  if (chip.has(Figure::kGpusPerNode) && chips > chip.get(Figure::kGpusPerNode)) credit(Figure::kNodeBandwidth);
}

void note_chip(Report& report, const Chip& chip, Estimated subject, double chips) {
  for (const std::string& note : chip_notes(chip, subject, chips)) report.add_note(note);
}

void credit_network_constants(Report& report, const Chip& chip) {
  const NetworkConstants& constants = network_constants(chip);
  report.add_constant("e_link", "Share of the link rate that is sustained", percent(constants.link_efficiency));
  report.add_constant("T_launch", "Launching a collective", format(constants.launch_s, kSeconds));
  report.add_constant("T_step", "Each hop or ring step", format(constants.step_s, kSeconds));
  if (chip.on_torus()) return;
  if (constants.crowding > 0) {
    report.add_constant("e_host", "Share of a pair's rate that 8 cards on one host each get",
                        percent(pow(0.25, constants.crowding)));
  }
  if (constants.sharp_efficiency > 0) {
    report.add_constant("e_sharp", "Share of NVLink sustained with SHARP", percent(constants.sharp_efficiency));
  }
  report.add_constant("T_ramp", "Most that is lost before the full rate", format(constants.ramp_s, kSeconds));
  report.add_constant("e_ib", "Share of the network rate that is sustained", percent(constants.infiniband_efficiency));
  report.add_constant("T_ib", "Each step between nodes", format(constants.infiniband_step_s, kSeconds));
  report.add_constant("c_own", "Cost of copying a byte locally, against sending it", format(constants.own_shard_cost));
  report.add_constant("c_small", "Extra time for a small message, against its transfer",
                      format(constants.small_message_penalty));
}

}  // namespace scaling::calculator
