#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/estimate/training/prediction.h"
#include "core/search/search.h"
#include "core/search/training/mesh_search.h"
#include "core/search/training/space.h"

// `planTraining`: costs every valid layout that fits, and keeps the fastest.
namespace scaling {

/// In one answer.
inline constexpr double kMostTrainingLayouts = 100'000;

/// The axes that have rivals, named as in `run`: the mesh's, then dp_sharding and remat.
inline constexpr std::array<std::string_view, 7> kRivalAxes = {"slices", "tp",          "pp",   "cp",
                                                               "ep",     "dp_sharding", "remat"};

/// By its place in kRivalAxes; a policy is given by its number.
double axis_value(const TrainingLayout& layout, std::size_t axis);

struct TrainingOption {
  TrainingLayout layout;
  TrainingPrediction<double> prediction;
  std::string why_slower;  // empty for the best
};

/// The best that can be done with one axis held at a value other than the best layout's.
struct TrainingRival {
  std::string_view axis;  // a field of `run`
  JsonField value;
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
  std::vector<TrainingRival> rivals;
  std::optional<TrainingShortfall> shortfall;
};

class TrainingSearch : public Search {
 public:
  /// From a request: a job, any pins, and `limit`.
  explicit TrainingSearch(const JsonField& request);
  TrainingSearch(TrainingJob job, std::size_t limit, double capacity);

  double advance() override;
  [[nodiscard]] Json result() const override;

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
  void note(const BestOf& found, std::size_t axis);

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
  std::array<std::vector<AxisBest>, kRivalAxes.size()> by_axis_;
  double searched_ = 0;
  double space_ = 0;
};

std::unique_ptr<Search> plan_training(const JsonField& request);

/// Explains that no layout is valid, whatever the memory.
[[noreturn]] void refuse_without_mesh(const TrainingJob& job);

}  // namespace scaling
