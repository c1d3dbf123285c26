#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/cost/training.h"
#include "core/cost/transformer.h"
#include "core/hardware/calibration.h"
#include "core/hardware/chip.h"
#include "core/model/model_json.h"

// What is to be trained, and one way of spreading it over the chips. See docs/planners.md.
namespace scaling {

/// The public names, in the order of Zero and of Remat.
inline constexpr std::array<std::string_view, 4> kZeroNames = {"none", "zero1", "zero2", "fsdp"};
inline constexpr std::array<std::string_view, 4> kRematNames = {"none", "minimal", "keep_mlp", "full"};

/// The degrees of parallelism; dp × cp × tp × pp is the chip count.
struct Mesh {
  double slices = 1;  // TPU slices joined by DCN: carved out of dp, and out of pp where dp is too small
  double dp = 1;
  double tp = 1;
  double pp = 1;
  double cp = 1;
  double ep = 1;  // carved out of a slice's dp × cp, and out of tp where those are too small

  friend bool operator==(const Mesh&, const Mesh&) = default;
};

struct TrainingLayout {
  Mesh mesh;
  double microbatch = 1;  // sequences
  Remat remat = Remat::kNone;
  Zero zero = Zero::kNone;
  double interleave = 1;  // separate runs of layers on each pipeline stage

  friend bool operator==(const TrainingLayout&, const TrainingLayout&) = default;
};

/// The parts of a layout that the caller has fixed. A search ranges over the rest.
struct TrainingPins {
  std::optional<double> slices, dp, tp, pp, cp, ep, microbatch, interleave;
  std::optional<Remat> remat;
  std::optional<Zero> zero;
  bool even_splits = false;  // dp must divide the sequences, and cp their length
};

struct TrainingJob {
  Model model;
  Chip chip;
  TrainingEfficiency efficiency;
  Dtype dtype = Dtype::kBf16;  // of the matmuls; attention, the state and all traffic stay 16-bit
  double chips = 1;
  double seq_len = 1;
  double batch_tokens = 1;
  double sequences = 1;     // in a batch; the last is padded when batch_tokens does not fill it
  double total_tokens = 1;  // in the whole run
  TrainingPins pins;
  JsonField model_spec, chip_spec;  // as the caller wrote them
};

/// From a `run` or a planner's request, with the maker's figures. Refuses by name an unknown field, an impossible
/// value, and pins that contradict each other. `limit` is left for the search to read.
TrainingJob read_training_job(const JsonField& request);

/// Refuses, by name, pins that no layout could have.
void check_training_pins(const TrainingJob& job);

/// The `run` that states this layout in full.
Json run_json(const TrainingJob& job, const TrainingLayout& layout);

/// The data-parallel replicas inside one slice.
double replicas_per_slice(const Mesh& mesh);

/// The sequences of the fullest replica.
inline double sequences_per_replica(const TrainingJob& job, const Mesh& mesh) {
  return std::ceil(job.sequences / mesh.dp);
}

}  // namespace scaling
