#pragma once

#include <limits>
#include <span>
#include <vector>

#include "core/estimate/training/step_time.h"
#include "core/search/lowest.h"

// The inner loops of the training planner: every microbatch, policy and interleave on one mesh.
namespace scaling {

/// What the search keeps of a set of layouts.
struct BestOf {
  double time = std::numeric_limits<double>::infinity();
  double bytes = std::numeric_limits<double>::infinity();  // the least that any needs; 0 once one fits
  TrainingLayout layout;                                   // the fastest that fits, or else the leanest

  [[nodiscard]] bool fits() const { return time < std::numeric_limits<double>::infinity(); }
  [[nodiscard]] bool empty() const { return !fits() && bytes == std::numeric_limits<double>::infinity(); }
  void merge(const BestOf& other) {
    if (other.time < time || (!fits() && other.bytes < bytes)) *this = other;
  }
};

struct MeshResult {
  std::vector<BestOf> by_policies;  // for each pair of a Remat and a Zero
  double costed = 0;
  double valid = 0;  // those that do not fit included
};

/// What all the meshes with one number of pipeline stages share.
struct MeshSetting {
  const TrainingJob& job;
  const Pipeline& pipeline;
  const Rates<double>& rates;
  std::span<const double> interleaves;
  double capacity = 0;  // bytes on a chip
};

/// Costs each layout that is within the capacity, and offers it to `best`.
MeshResult search_layouts(const MeshSetting& setting, const Mesh& mesh, Lowest<TrainingLayout>& best);

}  // namespace scaling
