#pragma once

#include <cmath>
#include <string_view>

#include "core/estimate/training/links.h"

// A job on one mesh, under the symbols that the working uses. Time and memory both start from here.
namespace scaling {

/// A figure worked out elsewhere, with a line of its own in the working.
template <Number N>
N stated(std::string_view name, std::string_view means, double value, Dimension dimension = kCount) {
  return named(name, means, quantity<N>(value, dimension));
}

template <Number N>
struct Placement {
  const TrainingJob* job;
  Mesh mesh;
  MeshLinks links;
  N tp, pp, data_ways, expert_shards, expert_data_ways;
  N context;  // a sequence's tokens on one chip

  /// `placed` must outlive the placement.
  Placement(const TrainingJob& placed, const Mesh& on)
      : job(&placed),
        mesh(on),
        links(make_links(placed, on)),
        tp(symbol("tp", N(on.tp))),
        pp(symbol("pp", N(on.pp))),
        data_ways(symbol("X", N(links.data_ways))),
        expert_shards(symbol("Z", N(links.expert_shards))),
        expert_data_ways(symbol("X_e", N(links.expert_data_ways))),
        context(symbol("T", N(placed.seq_len))) {
    if (on.cp > 1) context = ceil(context / symbol("cp", N(on.cp)));
  }
};

/// Those of the fullest replica.
template <Number N>
struct Microbatches {
  N sequences;  // in each
  N tokens;     // in each, on one context shard
  N count;

  Microbatches(const Placement<N>& placement, double size)
      : sequences(symbol("b", N(size))),
        tokens(named("t", "Tokens in a microbatch, on one context shard", sequences * placement.context)),
        count(stated<N>("m", "Microbatches in a step",
                        std::ceil(sequences_per_replica(*placement.job, placement.mesh) / size))) {}
};

}  // namespace scaling
