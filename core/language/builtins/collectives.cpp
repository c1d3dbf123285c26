#include <algorithm>

#include "core/base/text.h"
#include "core/cost/roofline.h"
#include "core/language/builtins/builtin.h"
#include "core/language/builtins/network_values.h"
#include "core/units/format.h"

namespace scaling {
namespace {

using A = const Arguments&;

Slice<Term> slice_of(A a) { return make_slice<Term>(a.chip(0), a.numbers_from(1)); }

/// The slice at argument `i`, along the axes whose lengths follow it.
Slice<Term> axes_at(A a, std::size_t i) { return along_lengths<Term>(a.as<Slice<Term>>(i), a.numbers_from(i + 1)); }

GpuCollectiveCost<Term> cost_on_gpus(Collective collective, A a, std::size_t size) {
  require(a.size() == size + 2, "A group of GPUs has no axes to choose from.");
  return gpu_collective_cost(collective, a[size], a.as<GpuGroup<Term>>(size + 1));
}

Value time_of(Collective collective, A a) {
  if (a.value(1).is<GpuGroup<Term>>()) return cost_on_gpus(collective, a, 0).time;
  return collective_time(collective, a[0], axes_at(a, 1));
}

Value breakdown(A a) {
  const Collective collective = collective_named(a.text(0));
  if (a.value(2).is<GpuGroup<Term>>()) {
    const GpuCollectiveCost<Term> cost = cost_on_gpus(collective, a, 1);
    return Record{{{"time", cost.time},
                   {"node_time", cost.node_time},
                   {"network_time", cost.network_time},
                   {"bottleneck", longer_of("node-level", cost.node_time, "cross-node", cost.network_time)}}};
  }
  const CollectiveCost<Term> cost = collective_cost(collective, a[1], axes_at(a, 2));
  return Record{{{"time", cost.time},
                 {"bandwidth_time", cost.bandwidth_time},
                 {"latency_time", cost.latency_time},
                 {"hops", cost.hops},
                 {"regime", longer_of("bandwidth-bound", cost.bandwidth_time, "latency-bound", cost.latency_time)}}};
}

Value with_ring_factor(A a, RingFactor factor) {
  const auto changed = [&](auto network) -> Value {
    network.ring_factor = factor;
    return network;
  };
  return a.value(0).is<GpuGroup<Term>>() ? changed(a.as<GpuGroup<Term>>(0)) : changed(a.as<Slice<Term>>(0));
}

const std::initializer_list<Parameter> kShape = {anything("chip"), integral("X"), integral("others").repeated()};
const std::initializer_list<Parameter> kOverAxes = {measured("size", kBytes), anything("network"),
                                                    integral("axes").repeated()};

const BuiltinTable kCollectiveFunctions = {
    {"slice", kShape, "A TPU slice that wraps as its generation does, with .chip, .chips and .wrapped_axes.",
     [](A a) -> Value { return slice_of(a); }, ValueTraits<Slice<Term>>::kDescription},
    {"ring", kShape, "A slice whose every axis wraps.", [](A a) -> Value { return slice_of(a).with_wraparound(true); }},
    {"line", kShape, "A slice with no wraparound.", [](A a) -> Value { return slice_of(a).with_wraparound(false); }},
    {"wrapped",
     {anything("slice")},
     "The slice as if every axis wrapped.",
     [](A a) -> Value { return a.as<Slice<Term>>(0).with_wraparound(true); }},
    {"unwrapped",
     {anything("slice")},
     "The slice as if no axis wrapped.",
     [](A a) -> Value { return a.as<Slice<Term>>(0).with_wraparound(false); }},
    {"with_ring_factor",
     {anything("network")},
     "The slice or GPU group, with gathers charged for (n - 1) / n of the array.",
     [](A a) { return with_ring_factor(a, RingFactor::kKept); }},
    {"without_ring_factor",
     {anything("network")},
     "The same, charged for the whole array.",
     [](A a) { return with_ring_factor(a, RingFactor::kDropped); }},
    {"all_gather", kOverAxes,
     "The time to gather an array of this size on a GPU group or a slice. Axes go by their lengths; none means all.",
     [](A a) { return time_of(Collective::kAllGather, a); }},
    {"reduce_scatter", kOverAxes, "The time to sum and split partial sums of this size.",
     [](A a) { return time_of(Collective::kReduceScatter, a); }},
    {"all_reduce", kOverAxes, "The time to sum them onto every chip.",
     [](A a) { return time_of(Collective::kAllReduce, a); }},
    {"all_to_all", kOverAxes, "The time to reshard an array of this total size.",
     [](A a) { return time_of(Collective::kAllToAll, a); }},
    {"collective",
     {anything("name"), measured("size", kBytes), anything("network"), integral("axes").repeated()},
     "One of the four in detail: .time; on a slice .bandwidth_time, .latency_time, .hops and .regime; on GPUs "
     ".node_time, .network_time and .bottleneck.",
     breakdown},
    {"ici_bandwidth",
     {anything("slice"), integral("axes").repeated()},
     "What a corner chip can send along these axes at once.",
     [](A a) -> Value { return ici_bandwidth(axes_at(a, 0)); }},
    {"ici_links",
     {anything("slice"), integral("axes").repeated()},
     "A corner chip's links along these axes.",
     [](A a) -> Value { return ici_links(axes_at(a, 0)); }},
    {"hops",
     {anything("slice"), integral("axes").repeated()},
     "The hops to the furthest chip along these axes.",
     [](A a) -> Value { return longest_path(axes_at(a, 0)); }},
    {"hops_to",
     {anything("slice"), anything("position").repeated()},
     "The fewest hops from chip (0, 0, 0) to another.",
     [](A a) -> Value { return hops_to<Term>(a.as<Slice<Term>>(0), a.numbers_from(1)); }},
    {"others_share",
     {measured("size", kBytes), counted("members")},
     "The part of an array that one of the members lacks.",
     [](A a) -> Value { return others_share(a[0], a[1]); }},
    {"collective_passes",
     {anything("name")},
     "How often the array goes round: twice for 'all-reduce', and otherwise once.",
     [](A a) -> Value { return passes<Term>(collective_named(a.text(0))); }},
    {"axes_counted",
     {integral("axes")},
     "The axes that share a load; 1 under the slip of using only one.",
     [](A a) -> Value { return axes_counted(a[0]); }},
};

}  // namespace

Value ValueTraits<Slice<Term>>::member(const Slice<Term>& slice, std::string_view name) {
  if (name == "chip") return slice.chip;
  if (name == "chips") return chips_in(slice);
  if (name == "wrapped_axes") return Term(static_cast<double>(std::ranges::count_if(slice.axes, is_ring<Term>)));
  refuse(ErrorCode::kUnknownName,
         concat({"A slice has no ", in_quotes(name), "; it has chip, chips and wrapped_axes."}));
}

std::string ValueTraits<Slice<Term>>::text(const Slice<Term>& slice) {
  return concat({slice.chip.name, " ", shape_text(slice)});
}

Value ValueTraits<GpuGroup<Term>>::member(const GpuGroup<Term>& group, std::string_view name) {
  if (name == "chip") return group.chip;
  if (name == "chips") return group.gpus;
  if (name == "nodes") return group.nodes;
  if (name == "bandwidth") return collective_bandwidth(group);
  refuse(ErrorCode::kUnknownName,
         concat({"A group of GPUs has no ", in_quotes(name), "; it has chip, chips, nodes and bandwidth."}));
}

std::string ValueTraits<GpuGroup<Term>>::text(const GpuGroup<Term>& group) {
  return concat({format_plain(group.gpus.value), " × ", group.chip.name});
}

std::span<const Builtin> collective_functions() { return kCollectiveFunctions; }

}  // namespace scaling
