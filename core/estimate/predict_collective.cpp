#include "core/estimate/predict_collective.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/base/json.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/cost/slice_shapes.h"
#include "core/estimate/run_fields.h"
#include "core/units/format.h"

namespace scaling {
namespace {

constexpr double kMostBytes = 1e18;
/// What nccl-tests can send, but no matmul takes.
constexpr auto kOnlySentDtypes =
    std::to_array<std::string_view>({"uint8", "int32", "uint32", "int64", "uint64", "double", "fp64", "float64"});

/// Runs `read`, and lays any refusal that names no field at `field`'s door.
template <class Read>
auto blaming(const JsonField& field, Read read) {
  try {
    return read();
  } catch (const InputError& error) {
    if (!error.field.empty()) throw;
    field.refuse(error.message, error.code);
  }
}

void refuse_if_stated(const JsonField& run, std::string_view key, std::string_view message) {
  if (const std::optional<JsonField> field = run.find(key)) field->refuse(message, ErrorCode::kImpossible);
}

Collective read_op(const JsonField& op) {
  const auto found = std::ranges::find_if(kCollectiveNames, [&](auto name) { return spelt_alike(name, op.text()); });
  return blaming(
      op, [&] { return collective_named(found != kCollectiveNames.end() ? *found : std::string_view(op.text())); });
}

/// The axes of `slice` that hold exactly `chips` chips; of several such sets, the one with the most links.
Slice<double> axes_holding(const Slice<double>& slice, double chips) {
  std::optional<Slice<double>> best;
  for (unsigned mask = 0; mask < 1U << kMaxAxes; ++mask) {
    const Slice<double> part = slice.along(mask);
    if (chips_in(part) == chips && (!best || ici_links(part) > ici_links(*best))) best = part;
  }
  if (best) return *best;
  refuse(ErrorCode::kImpossible,
         concat({"No axes of a ", shape_text(slice), " slice make up ", format(chips), " chips."}));
}

Slice<double> read_slice(const JsonField& run, const Chip& chip, double chips) {
  refuse_if_stated(run, "inner_chips", "This is for GPUs; on a TPU, give the slice's shape.");
  if (run.boolean_or("sharp", false)) refuse_if_stated(run, "sharp", "A TPU has no switches to do the sums.");
  const std::optional<JsonField> shape = run.find("slice");
  const Slice<double> whole = blaming(shape ? *shape : run.at("chips"), [&] {
    if (!shape) return usual_slice(chip, chips);
    std::vector<double> lengths;
    for (const JsonField& length : shape->items()) lengths.push_back(length.number());
    return make_slice<double>(chip, lengths);
  });
  if (chips_in(whole) > pod_chips(chip)) {
    run.at(shape ? "slice" : "chips")
        .refuse(
            concat({"A ", chip.name, " pod has ", format(pod_chips(chip)), " chips, and ICI does not leave a pod."}),
            ErrorCode::kImpossible);
  }
  return blaming(run.at("chips"), [&] { return axes_holding(whole, chips); });
}

GpuGroup<double> read_group(const JsonField& run, const Chip& chip, double chips, std::optional<double> nodes) {
  refuse_if_stated(run, "slice", "This is for TPUs; on GPUs, give the number of nodes.");
  const double inner = find_count(run, "inner_chips", limits::kChips).value_or(1);
  GpuGroup<double> group = blaming(run.at("chips"), [&] { return make_gpu_group(chip, chips, inner); });
  if (!nodes) return group;
  if (*nodes < group.nodes) {
    run.at("nodes").refuse(concat({"These GPUs need at least ", format(group.nodes), " nodes."}),
                           ErrorCode::kImpossible);
  }
  // Published runs count hosts as nodes, even where a rack's hosts are all in one NVLink domain.
  if (chips * inner <= *nodes * network_constants(chip).gpus_per_host) return group;
  group.nodes = *nodes;
  group.per_node = ceil(chips / *nodes);
  return group;
}

std::string network_text(const CollectiveRun& run) {
  if (const auto* group = std::get_if<GpuGroup<double>>(&run.network)) {
    return concat({format(group->gpus), " × ", group->chip.name, " in ", format(group->nodes),
                   group->nodes == 1 ? " NVLink domain" : " NVLink domains"});
  }
  const auto& slice = std::get<Slice<double>>(run.network);
  const auto wrapped = std::ranges::count_if(slice.axes, &Axis<double>::wraps);
  return concat({slice.chip.name, " ", shape_text(slice), " with ", format(static_cast<double>(wrapped)),
                 wrapped == 1 ? " wrapped axis" : " wrapped axes"});
}

}  // namespace

CollectiveRun read_collective_run(const JsonField& run) {
  run.allow_only({"op", "chip", "chips", "nodes", "bytes", "dtype", "slice", "inner_chips", "sharp"});
  const Collective collective = read_op(run.at("op"));
  const Chip chip = read_chip(run.at("chip"), Edition::kMaker);
  const double chips = count_at(run, "chips", limits::kChips);
  const std::optional<double> nodes = find_count(run, "nodes", limits::kChips);
  if (nodes > chips) refuse_if_stated(run, "nodes", "There cannot be more nodes than chips.");
  const double bytes = find_amount(run, "bytes", kMostBytes).value_or(run.at("bytes").number());
  // Only bytes cross a link, so the dtype is checked and changes nothing.
  if (std::ranges::count(kOnlySentDtypes, lower_case(run.text_or("dtype"))) == 0) find_dtype(run, "dtype");
  if (chip.on_torus()) return {collective, bytes, read_slice(run, chip, chips)};
  Sharp sharp = Sharp::kUsual;
  if (const std::optional<JsonField> stated = run.find("sharp"))
    sharp = stated->boolean() ? Sharp::kEverywhere : Sharp::kOff;
  return {collective, bytes, read_group(run, chip, chips, nodes), sharp};
}

CollectivePrediction<double> predict(const CollectiveRun& run) {
  if (const auto* group = std::get_if<GpuGroup<double>>(&run.network)) {
    return predict_on_gpus(run.collective, run.bytes, *group, run.sharp);
  }
  return predict_on_slice(run.collective, run.bytes, std::get<Slice<double>>(run.network));
}

Json predict_collective(const JsonField& run) {
  const CollectiveRun read = read_collective_run(run);
  const CollectivePrediction<double> prediction = predict(read);
  return Json::object({{"bound_s", prediction.bound_s},
                       {"estimate_s", prediction.estimate_s},
                       {"latency_s", prediction.latency_s},
                       {"network", network_text(read)}});
}

}  // namespace scaling
