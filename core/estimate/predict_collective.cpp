#include "core/estimate/predict_collective.h"

#include <string_view>

#include "core/base/text.h"
#include "core/cost/slice_shapes.h"
#include "core/estimate/refusals.h"
#include "core/units/format.h"

namespace scaling {
namespace {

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

Slice<double> slice_for(const StatedCollectiveRun& stated) {
  require_field(!stated.inner_chips, "inner_chips", {"This is for GPUs; on a TPU, give the slice's shape."});
  require_field(!stated.sharp.value_or(false), "sharp", {"A TPU has no switches to do the sums."});
  const Chip& chip = stated.chip;
  const std::string_view shaped_by = stated.slice ? "slice" : "chips";
  const Slice<double> whole = blaming_field(shaped_by, [&] {
    return stated.slice ? make_slice<double>(chip, *stated.slice) : usual_slice(chip, stated.chips);
  });
  require_field(chips_in(whole) <= pod_chips(chip), shaped_by,
                {"A ", chip.name, " pod has ", format(pod_chips(chip)), " chips, and ICI does not leave a pod."});
  return blaming_field("chips", [&] { return axes_holding(whole, stated.chips); });
}

GpuGroup<double> group_for(const StatedCollectiveRun& stated) {
  require_field(!stated.slice, "slice", {"This is for TPUs; on GPUs, give the number of nodes."});
  const double inner = stated.inner_chips.value_or(1);
  GpuGroup<double> group = blaming_field("chips", [&] { return make_gpu_group(stated.chip, stated.chips, inner); });
  if (!stated.nodes) return group;
  const double nodes = *stated.nodes;
  require_field(nodes >= group.nodes, "nodes", {"These GPUs need at least ", format(group.nodes), " nodes."});
  // Published runs count hosts as nodes, even where a rack's hosts are all in one NVLink domain.
  if (stated.chips * inner <= nodes * network_constants(stated.chip).gpus_per_host) return group;
  group.nodes = nodes;
  group.per_node = ceil(stated.chips / nodes);
  return group;
}

}  // namespace

CollectiveRun complete_run(const StatedCollectiveRun& stated) {
  require_field(stated.nodes.value_or(1) <= stated.chips, "nodes", {"There cannot be more nodes than chips."});
  if (stated.chip.on_torus()) return {stated.collective, stated.bytes, slice_for(stated)};
  Sharp sharp = Sharp::kUsual;
  if (stated.sharp) sharp = *stated.sharp ? Sharp::kEverywhere : Sharp::kOff;
  return {stated.collective, stated.bytes, group_for(stated), sharp};
}

CollectivePrediction<double> predict(const CollectiveRun& run) {
  if (const auto* group = std::get_if<GpuGroup<double>>(&run.network)) {
    return predict_on_gpus(run.collective, run.bytes, *group, run.sharp);
  }
  return predict_on_slice(run.collective, run.bytes, std::get<Slice<double>>(run.network));
}

}  // namespace scaling
