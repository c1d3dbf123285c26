#include "core/cost/collectives.h"

#include <algorithm>
#include <optional>
#include <string>

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/cost/mistakes.h"

namespace scaling {
namespace {

template <Number N>
bool keeps_ring_factor(const Slice<N>& slice) {
  if (slice.ring_factor != RingFactor::kUsual) return slice.ring_factor == RingFactor::kKept;
  return std::ranges::any_of(slice.axes,
                             [](const Axis<N>& axis) { return value_of(axis.length) > 1 && !is_ring(axis); });
}

template <Number N>
N gather_time(const N& bytes, const Slice<N>& slice) {
  const N chips = chips_in(slice);
  if (mistaken<N>(Mistake::kOneShard)) return bytes / chips / ici_bandwidth(slice);
  return (keeps_ring_factor(slice) ? others_share(bytes, chips) : bytes) / ici_bandwidth(slice);
}

// A quarter of the array crosses any halving cut in each direction, so the narrowest cut sets the time. On a torus
// that is the one through the longest axis.
template <Number N>
N all_to_all_time(const N& bytes, const Slice<N>& slice) {
  unsigned narrowest = 0;
  double worst = 0;
  for (unsigned i = 0; i < kMaxAxes; ++i) {
    const Axis<N>& axis = slice.axes[i];
    const double load = value_of(axis.length) / (is_ring(axis) ? 2 : 1);
    if (value_of(axis.length) > 1 && load > worst) {
      narrowest = i;
      worst = load;
    }
  }
  const N length = slice.axes[narrowest].length;
  const N chips = chips_in(slice);
  const N bandwidth = ici_bandwidth(slice.along(1U << narrowest));
  if (length == chips) return bytes / (N(4) * bandwidth);
  return bytes * length / (N(4) * chips * bandwidth);
}

}  // namespace

Collective collective_named(std::string_view name) {
  std::string hyphenated(name);
  std::ranges::replace(hyphenated, '_', '-');
  if (const std::optional<Collective> collective = find_named(kCollectiveNames, hyphenated)) return *collective;
  refuse(ErrorCode::kUnknownName, concat({"There is no collective ", in_quotes(name),
                                          "; there are all_gather, reduce_scatter, all_reduce and all_to_all."}));
}

template <Number N>
N passes(Collective collective) {
  return collective == Collective::kAllReduce && !mistaken<N>(Mistake::kAllReduceAsGather) ? 2 : 1;
}

template <Number N>
CollectiveCost<N> collective_cost(Collective collective, const N& bytes, const Slice<N>& slice) {
  const N none = quantity<N>(0, kSeconds);
  if (value_of(chips_in(slice)) == 1) return {none, 0, none, none};
  const N rounds = passes<N>(collective);
  const N bandwidth_time =
      named("T_bandwidth", "Time for the bytes to cross the links",
            collective == Collective::kAllToAll ? all_to_all_time(bytes, slice) : gather_time(rounds * bytes, slice));
  const N hops = rounds * longest_path(slice);
  const N latency_time = named("T_latency", "Least time for the hops to the furthest chip",
                               hops * slice.chip.template get<N>(Figure::kHopLatency));
  return {bandwidth_time, hops, latency_time,
          mistaken<N>(Mistake::kNoLatencyFloor) ? bandwidth_time : max(bandwidth_time, latency_time)};
}

template double passes(Collective);
template CollectiveCost<double> collective_cost(Collective, const double&, const Slice<double>&);

template Term passes(Collective);
template CollectiveCost<Term> collective_cost(Collective, const Term&, const Slice<Term>&);

}  // namespace scaling
