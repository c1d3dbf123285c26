#include "core/api/tools/collective_run.h"

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "core/api/json_writing.h"
#include "core/api/tools/run_fields.h"
#include "core/base/json.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/cost/slice_shapes.h"
#include "core/estimate/refusals.h"
#include "core/hardware/chip_notes.h"
#include "core/units/format.h"

namespace scaling {
namespace {

constexpr double kMostBytes = 1e18;
/// What nccl-tests can send, but no matmul takes.
constexpr auto kOnlySentDtypes =
    std::to_array<std::string_view>({"uint8", "int32", "uint32", "int64", "uint64", "double", "fp64", "float64"});

Collective read_op(const std::string& op) {
  for (const auto& [collective, name] : kCollectiveNames) {
    if (spelt_alike(name, op)) return collective;
  }
  return blaming_field("op", [&] { return collective_named(op); });
}

const Chip& chip_of(const CollectiveRun& run) {
  return std::visit([](const auto& network) -> const Chip& { return network.chip; }, run.network);
}

std::string network_text(const CollectiveRun& run) {
  if (const auto* group = std::get_if<GpuGroup<double>>(&run.network)) {
    return concat({format(group->gpus), " × ", group->chip.name, " in ", format(group->nodes), " ", group->chip.link,
                   group->chip.fabric == Fabric::kSwitched ? " domain" : " node", group->nodes == 1 ? "" : "s"});
  }
  const auto& slice = std::get<Slice<double>>(run.network);
  const auto wrapped = std::ranges::count_if(slice.axes, &Axis<double>::wraps);
  return concat({slice.chip.name, " ", shape_text(slice), " with ", format(static_cast<double>(wrapped)),
                 wrapped == 1 ? " wrapped axis" : " wrapped axes"});
}

}  // namespace

CollectiveRun read_collective_run(const JsonField& spec) {
  spec.allow_only({"op", "chip", "chips", "nodes", "bytes", "dtype", "slice", "inner_chips", "sharp"});
  StatedCollectiveRun stated{.collective = read_op(spec.at("op").text()),
                             .chip = read_chip(spec.at("chip"), Edition::kMaker),
                             .chips = count_at(spec, "chips", limits::kChips),
                             .bytes = amount_at(spec, "bytes", kMostBytes),
                             .nodes = find_count(spec, "nodes", limits::kChips),
                             .inner_chips = find_count(spec, "inner_chips", limits::kChips)};
  // Only bytes cross a link, so the dtype is checked and changes nothing.
  if (std::ranges::count(kOnlySentDtypes, lower_case(spec.text_or("dtype"))) == 0) find_dtype(spec, "dtype");
  if (spec.has("slice")) {
    stated.slice.emplace();
    for (const JsonField& length : spec.items_of("slice")) stated.slice->push_back(length.number());
  }
  if (spec.has("sharp")) stated.sharp = spec.at("sharp").boolean();
  return complete_run(stated);
}

Json predict_collective(const JsonField& spec) {
  const CollectiveRun run = read_collective_run(spec);
  const CollectivePrediction<double> prediction = predict(run);
  return json_object({{"bound_s", prediction.bound_s},
                      {"estimate_s", prediction.estimate_s},
                      {"latency_s", prediction.latency_s},
                      {"network", network_text(run)},
                      {"assumed", chip_notes(chip_of(run), Estimated::kCollectives, spec.at("chips").number())}});
}

}  // namespace scaling
