#pragma once

#include <vector>

#include "core/estimate/training/job.h"

// The valid layouts of a job: each axis's range, narrowed to one value by a pin. docs/planners.md lists them.
namespace scaling {

/// The values of the axes that the others depend on, rising.
struct OuterAxes {
  std::vector<double> pp, tp, slices;

  explicit OuterAxes(const TrainingJob& job);
};

/// Every mesh with this pp, tp and number of slices; none when those do not go into the chips.
std::vector<Mesh> meshes_within(const TrainingJob& job, double pp, double tp, double slices);

/// Rising.
std::vector<double> microbatch_sizes(const TrainingJob& job, const Mesh& mesh);
std::vector<double> interleaves(const TrainingJob& job, double pp);
std::vector<Remat> remat_policies(const TrainingJob& job);
std::vector<Zero> zero_stages(const TrainingJob& job, const Mesh& mesh);

}  // namespace scaling
