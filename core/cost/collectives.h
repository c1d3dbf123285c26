#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/base/named.h"
#include "core/cost/slice.h"

// Collectives on a TPU slice: the book's chapter 3, "Sharded Matrices and How to Multiply Them". Defined for double
// and for Term.
//
// Here and on GPUs, `bytes` is the array as the group sees it: what each chip holds after an AllGather, before a
// ReduceScatter or throughout an AllReduce, and the total over the group for an AllToAll.
namespace scaling {

enum class Collective : std::uint8_t { kAllGather, kReduceScatter, kAllReduce, kAllToAll };

inline constexpr auto kCollectiveNames = std::to_array<Named<Collective>>({
    {Collective::kAllGather, "all-gather"},
    {Collective::kReduceScatter, "reduce-scatter"},
    {Collective::kAllReduce, "all-reduce"},
    {Collective::kAllToAll, "all-to-all"},
});

constexpr std::string_view name_of(Collective collective) { return name_in(kCollectiveNames, collective); }

/// Takes "all-gather" or "all_gather", and refuses any name that is not a collective's.
Collective collective_named(std::string_view name);

template <Number N>
struct CollectiveCost {
  N bandwidth_time;
  N hops;
  N latency_time;
  N time;  // the longer of the two

  [[nodiscard]] bool latency_bound() const { return latency_time > bandwidth_time; }
};

/// Over every axis of `slice`; pick some with `along`.
template <Number N>
CollectiveCost<N> collective_cost(Collective collective, const N& bytes, const Slice<N>& slice);

template <Number N>
N collective_time(Collective collective, const N& bytes, const Slice<N>& slice) {
  return collective_cost(collective, bytes, slice).time;
}

/// How often the array goes round: an AllReduce is a ReduceScatter and then an AllGather.
template <Number N>
N passes(Collective collective);

/// The part of `bytes` that one of `members` lacks.
template <Number N>
N others_share(const N& bytes, const N& members) {
  return bytes * (members - N(1)) / members;
}

}  // namespace scaling
