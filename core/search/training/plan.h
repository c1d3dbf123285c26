#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "core/base/sliced_work.h"
#include "core/estimate/training/prediction.h"
#include "core/search/lowest.h"
#include "core/search/training/mesh_search.h"
#include "core/search/training/rival_axis.h"
#include "core/search/training/space.h"

// The training planner: costs every valid layout that fits, and keeps the fastest.
namespace scaling {

struct TrainingOption {
  TrainingLayout layout;
  TrainingPrediction<double> prediction;
  std::string why_slower;  // empty for the best
};

/// The best that can be done with one axis held at a value other than the best layout's.
struct TrainingRival {
  RivalAxis axis;
  /// The fastest such layout that fits, or else the one that needs the least memory.
  TrainingOption option;
};

/// Why nothing fits.
struct TrainingShortfall {
  TrainingOption leanest;
  double short_bytes = 0;   // on each chip
  double fewest_chips = 0;  // that hold the weights, gradients and optimizer alone
  std::string message;
};

struct TrainingPlan {
  double searched = 0;       // layouts that fit, each of which was costed
  double out_of_memory = 0;  // the rest of the valid space
  std::vector<TrainingOption> layouts;
  std::vector<TrainingRival> rivals;  // by axis, then by rising value
  std::optional<TrainingShortfall> shortfall;
};

class TrainingSearch : public SlicedWork {
 public:
  /// Keeps the fastest `limit` of the layouts that need at most `capacity` bytes on a chip.
  TrainingSearch(TrainingJob job, std::size_t limit, double capacity);
  /// The capacity is the chip's HBM.
  TrainingSearch(const TrainingJob& job, std::size_t limit);

  double advance() override;

  [[nodiscard]] const TrainingJob& job() const { return job_; }
  /// Fastest first.
  [[nodiscard]] std::vector<TrainingLayout> ranked() const { return best_.ranked(); }
  /// Refuses a job that has no valid layout at all, naming what it lacks.
  [[nodiscard]] TrainingPlan plan() const;

 private:
  struct AxisBest {
    double value;
    BestOf best;
  };

  void queue_meshes();
  void search_mesh(const Mesh& mesh);
  void note(const BestOf& found, RivalAxis axis);

  TrainingJob job_;
  double capacity_;
  Rates<double> rates_;
  OuterAxes outer_;

  std::size_t next_outer_ = 0;  // counts through pp, tp and slices
  std::vector<Mesh> pending_;   // in reverse
  double pipeline_stages_ = 0;
  Pipeline pipeline_;
  std::vector<double> interleaves_;

  Lowest<TrainingLayout> best_;
  BestOf overall_;
  std::array<std::vector<AxisBest>, kRivalAxes.size()> by_axis_;  // for each RivalAxis, by rising value
  double searched_ = 0;
  double space_ = 0;
};

/// Explains that no layout is valid, whatever the memory.
[[noreturn]] void refuse_without_mesh(const TrainingJob& job);

}  // namespace scaling
