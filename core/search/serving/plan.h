#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/sliced_work.h"
#include "core/estimate/serving/prediction.h"
#include "core/search/lowest.h"
#include "core/search/serving/space.h"

namespace scaling {

/// A layout at a batch, and what it gives. Times are estimates unless they are called bounds.
struct ServingOption {
  ServingLayout layout;
  double batch = 0;
  ServingTime<double> step;
  double step_bound = 0;
  ServingMemory<double> memory;
  double tokens_per_s_per_chip = 0;
  /// One prompt on an idle slice of the same layout.
  double first_token = 0;
  double first_token_bound = 0;
  /// Slices of this layout that must prefill to keep one that decodes busy.
  double prefill_to_decode = 0;
  /// For a million output tokens (decode) and a million prompt tokens (prefill). None when the chip has no price.
  std::optional<double> dollars_per_million_tokens;
  std::optional<double> dollars_per_million_prompt_tokens;
};

struct FrontierPoint {
  ServingLayout layout;
  double batch = 0;
  double step = 0;
  double tokens_per_s_per_chip = 0;
};

/// How near the nearest layout came, when none would do.
struct ServingShortfall {
  std::string_view what;  // "memory" (bytes on a chip), "step_time", "first_token" or "layout" (none is valid)
  double needed = 0;
  double allowed = 0;
  std::string message;
};

/// Layouts that fail even at their smallest batch, by the first limit that they break.
struct ServingRejections {
  double memory = 0;
  double step_time = 0;
  double first_token = 0;
};

struct ServingPlan {
  double searched = 0;  // pairs of a layout and a batch that were costed
  ServingRejections rejected;
  /// Most tokens a second a chip first, each layout at its best batch.
  std::vector<ServingOption> layouts;
  /// The best layout for each choice of dtypes, best first: narrower is faster, but may cost quality.
  std::vector<ServingOption> by_dtypes;
  /// By rising step time, whatever the limit on it: no point found is both quicker and cheaper than one of these.
  std::vector<FrontierPoint> frontier;
  std::optional<ServingShortfall> shortfall;
};

ServingOption cost_option(const ServingRequest& request, const ServingLayout& layout, double batch);

/// One decode step of an option, as `predict_serving` takes it. For prefill, set `phase` and `batch`.
ServingRun run_of(const ServingRequest& request, const ServingLayout& layout, double batch);

class ServingSearch : public SlicedWork {
 public:
  explicit ServingSearch(ServingRequest request);

  double advance() override;

  [[nodiscard]] const ServingRequest& request() const { return request_; }
  /// Once `advance` has returned 1.
  [[nodiscard]] ServingPlan plan() const;

 private:
  struct Miss {
    double needed;
    ServingLayout layout;
  };

  void search(const ServingLayout& layout);
  void keep(const FrontierPoint& point);
  void extend_frontier(const FrontierPoint& point);
  [[nodiscard]] ServingShortfall shortfall() const;

  ServingRequest request_;
  ServingSpace space_;
  std::size_t next_ = 0;
  double searched_ = 0;
  ServingRejections rejected_;
  Lowest<FrontierPoint> best_;
  std::vector<FrontierPoint> by_dtypes_;
  std::vector<FrontierPoint> frontier_;
  std::optional<Miss> least_memory_, least_step_, least_first_token_;
};

}  // namespace scaling
