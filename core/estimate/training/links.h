#pragma once

#include "core/estimate/training/job.h"

// Lays a mesh onto the network, and prices each axis's collective once, so that a search need not do it again for
// each microbatch and policy.
namespace scaling {

/// One collective, as a line against the bytes of one chip's whole array. All zero for a group of one.
struct Link {
  double peak_s_per_byte = 0;
  double bandwidth = 0;  // as sustained
  double latency_s = 0;

  [[nodiscard]] bool used() const { return peak_s_per_byte > 0; }
};

struct MeshLinks {
  // A gather or a scatter.
  Link tensor, context;
  Link data;         // over a slice's dp × cp
  Link expert_data;  // over the chips that hold the same experts
  Link slices;
  Link expert;    // an AllToAll
  Link pipeline;  // a send to the next stage

  double data_ways = 1;
  double expert_shards = 1;     // chips that a layer's experts are split over, by ep and tp together
  double expert_data_ways = 1;  // copies of each expert in a slice
};

MeshLinks make_links(const TrainingJob& job, const Mesh& mesh);

}  // namespace scaling
