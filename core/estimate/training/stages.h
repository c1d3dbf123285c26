#pragma once

#include <array>
#include <vector>

#include "core/estimate/training/job.h"

// How a model's layers fall into pipeline stages, and what each stage holds and computes before it is sharded.
namespace scaling {

/// FLOPs for one token, apart by the rate at which they run.
struct TokenFlops {
  double dense = 0;
  double experts = 0;
  double attention = 0;
};

struct Stage {
  double index = 0;
  Stack<double> stack;
  double dense_params = 0;   // all but the routed experts
  double expert_params = 0;  // routed experts
  TokenFlops flops;          // forward and backward, with attention's causal mask applied in whole blocks
  double touched = 0;        // activations that one token makes, in elements
  double routed = 0;         // those of them that are the token's copies for its experts
  // For each Remat.
  std::array<TokenFlops, kRematNames.size()> repeated{};
  std::array<double, kRematNames.size()> saved{};  // elements for one token
};

struct Pipeline {
  /// The stage with the most FLOPs, which sets the pace.
  Stage slowest;
  /// The stages of which one needs the most memory, whatever the rest of the layout.
  std::vector<Stage> fullest;
  double most_layers = 0;
  double layer_dense_params = 0;  // of the largest layer
  double layer_expert_params = 0;
  double layer_touched = 0;
};

/// The layers of stage `index`. They differ by at most one, and the two ends, which also hold the vocabulary, are the
/// first to go short.
double stage_layers(double layers, double stages, double index);

Pipeline make_pipeline(const TrainingJob& job, double stages);

}  // namespace scaling
