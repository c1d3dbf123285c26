#include "core/cost/gpu_fabric.h"

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/cost/mistakes.h"
#include "core/units/format.h"

namespace scaling {
namespace {

Term nvlink_port(const Chip& chip) {
  const Term one_way = chip.get<Term>(Figure::kNvlinkPortBandwidth);
  return mistaken(Mistake::kTwoWayLinks) ? 2 * one_way : one_way;
}

/// The most GPUs that this many levels join at full bandwidth. Each level more multiplies it by half a switch's ports.
double reach(const Chip& chip, int level_count) {
  const double ports = chip.get(Figure::kIbSwitchPorts);
  return ports * pow(ports / 2, level_count - 1.0);
}

}  // namespace

Term nvlink_capacity(const Chip& chip, const Term& gpus) {
  return gpus * chip.get<Term>(Figure::kNvlinkPorts) * nvlink_port(chip);
}

Term nvswitch_capacity(const Chip& chip, const Term& switches) {
  return switches * chip.get<Term>(Figure::kNvswitchPorts) * nvlink_port(chip);
}

Term infiniband_capacity(const Chip& chip, const Term& cables) {
  const Term capacity = cables * chip.get<Term>(Figure::kIbPortBandwidth);
  return mistaken(Mistake::kBitsAsBytes) ? 8 * capacity : capacity;
}

Term bisection_bandwidth(const Term& members, const Term& egress) { return 2 * (members / 2) * egress; }

FatTree smallest_fat_tree(const Chip& chip, const Term& gpus) {
  if (gpus.value > reach(chip, 3)) {
    refuse(ErrorCode::kImpossible,
           concat({"Three levels of switches join at most ", format(reach(chip, 3)), " GPUs."}));
  }
  if (gpus.value <= reach(chip, 1)) return {chip, gpus, 1, 0, 0};
  const Term ports = chip.get<Term>(Figure::kIbSwitchPorts);
  const Term lower = ceil(gpus / (ports / 2));
  const Term top = ceil(gpus / ports);
  return gpus.value <= reach(chip, 2) ? FatTree{chip, gpus, lower, top, 0} : FatTree{chip, gpus, lower, lower, top};
}

int levels(const FatTree& tree) {
  if (tree.cores.value > 0) return 3;
  return tree.spines.value > 0 ? 2 : 1;
}

bool is_connected(const FatTree& tree) {
  const double ports = tree.chip.get(Figure::kIbSwitchPorts);
  const double spare_ports = tree.leaves.value * ports - tree.gpus.value;
  if (levels(tree) == 1) return tree.leaves.value == 1 && spare_ports >= 0;
  return tree.spines.value > 0 && spare_ports >= tree.leaves.value &&
         tree.leaves.value * ports / 2 <= reach(tree.chip, levels(tree));
}

Term bandwidth_per_node(const FatTree& tree) {
  if (!is_connected(tree)) return {0, kBandwidth};
  const Term ports = tree.chip.get<Term>(Figure::kIbSwitchPorts);
  Term cables = tree.gpus;
  if (levels(tree) > 1) {
    const Term above = levels(tree) == 2 ? tree.spines * ports : min(tree.spines * ports / 2, tree.cores * ports);
    cables = named("n_cables", "Cables through the narrowest level",
                   min(min(tree.gpus, tree.leaves * ports - tree.gpus), above));
  }
  return infiniband_capacity(tree.chip, cables) / (tree.gpus / tree.chip.get<Term>(Figure::kGpusPerNode));
}

SwitchTraffic node_gather_traffic(const Term& bytes, const Term& nodes, const Term& per_node) {
  const Term own = named("B_node", "The node's own part, which comes from its GPUs and goes up", bytes / nodes);
  const Term from_above = named("B_above", "The other nodes' parts, which come down", others_share(bytes, nodes));
  const Term to_each = named("B_lacked", "What each GPU lacks", bytes - bytes / (nodes * per_node));
  return {own + from_above, own + per_node * to_each};
}

SwitchTraffic top_gather_traffic(const Term& bytes, const Term& nodes) {
  return {nodes * (bytes / nodes), nodes * others_share(bytes, nodes)};
}

SwitchTraffic sharp_traffic(const Term& bytes, const Term& gpus) {
  const Term others = named("B_others", "Partial sums for the other GPUs' shards going in, or those shards coming out",
                            gpus * others_share(bytes, gpus));
  const Term own =
      named("B_own", "Each GPU's own shard, coming out summed or going back finished", gpus * (bytes / gpus));
  const Term each_way = mistaken(Mistake::kSharpIgnored) ? 2 * others : others + own;
  return {each_way, each_way};
}

}  // namespace scaling
