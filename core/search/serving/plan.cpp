#include "core/search/serving/plan.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "core/base/text.h"
#include "core/cost/serving.h"
#include "core/units/format.h"

namespace scaling {
namespace {

constexpr double kCostingsPerSlice = 2000;
/// The frontier tries batches that are about this far apart.
constexpr double kFrontierSpacing = 1.4;
constexpr double kMillion = 1e6;

/// The largest whole number from 1 to `most` that passes, given that 1 does, and all up to the largest.
template <class Test>
double largest_passing(double most, const Test& passes) {
  double low = 1;
  double high = 2;
  while (high <= most && passes(high)) {
    low = high;
    high *= 2;
  }
  high = min(high, most + 1);
  while (high - low > 1) {
    const double middle = floor((low + high) / 2);
    (passes(middle) ? low : high) = middle;
  }
  return low;
}

std::string described(const ServingLayout& layout) {
  return concat({format(layout.chips), layout.chips == 1 ? " chip" : " chips", " with ", layout.dtypes.weights_name(),
                 " weights and ", name_of(layout.dtypes.kv), " caches"});
}

std::string degree_rules(const ServingRequest& request) {
  const Model& model = request.model;
  return concat({"tp must divide the ", divisible_heads_text(model),
                 has_experts(model)
                     ? concat({" and ep the ", format(divisible_experts(model)), " experts, and tp × ep"})
                     : ", and tp",
                 " chips must make ", request.chip.on_torus() ? "a slice." : "part of one node, or whole nodes."});
}

std::string why_no_layout(const ServingRequest& request) {
  if (request.ep.value_or(1) > 1 && !has_experts(request.model)) return "This model has no experts, so ep must be 1.";
  const double least = max(request.chips.value_or(1), request.tp.value_or(1) * request.ep.value_or(1));
  if (least > request.max_chips.value_or(least)) {
    return concat({"They take ", format(least), " chips, and the most allowed is ", format(*request.max_chips), "."});
  }
  const WeightSharding sharding = request.sharding.value_or(WeightSharding::kOneD);
  return concat({sharding == WeightSharding::kTwoD ? "2d needs a dense model, over two axes of a TPU slice. " : "",
                 sharding == WeightSharding::kGathered ? "Gathered weights need a dense model, and tp above 1. " : "",
                 request.chips ? "chips counts one copy of the model, so it must equal tp × ep. " : "",
                 degree_rules(request)});
}

}  // namespace

ServingOption cost_option(const ServingRequest& request, const ServingLayout& layout, double batch) {
  const Server<double> server(request.model, request.chip, layout);
  ServingOption option;
  option.layout = layout;
  option.batch = batch;
  option.step = server.step(decode_batch(batch, request.context_tokens));
  option.step_bound = server.bound(decode_batch(batch, request.context_tokens));
  option.memory = server.memory(decode_batch(batch, request.context_tokens));
  option.tokens_per_s_per_chip = token_rate(batch, option.step.total) / layout.chips;
  option.first_token = server.fastest_step(prefill_batch(1.0, request.prompt_tokens)).total;
  option.first_token_bound = server.bound(prefill_batch(1.0, request.prompt_tokens));

  // A busy prefill server has a prompt on each of its tensor-parallel groups.
  const double groups = layout.attention_groups();
  const double prompt_time = server.fastest_step(prefill_batch(groups, request.prompt_tokens)).total / groups;
  option.prefill_to_decode = server_ratio(query_rate(batch, option.step.total, request.output_tokens), prompt_time);
  if (request.chip.has(Figure::kPrice)) {
    const double price = request.chip.get(Figure::kPrice);
    option.dollars_per_million_tokens = kMillion * price / option.tokens_per_s_per_chip;
    option.dollars_per_million_prompt_tokens = kMillion * price * layout.chips * prompt_time / request.prompt_tokens;
  }
  return option;
}

ServingRun run_of(const ServingRequest& request, const ServingLayout& layout, double batch) {
  return {.model = request.model,
          .chip = request.chip,
          .layout = layout,
          .phase = Phase::kDecode,
          .batch = batch,
          .prompt_tokens = request.prompt_tokens,
          .output_tokens = request.output_tokens,
          .context_tokens = request.context_tokens,
          .bound_dtypes = {},
          .assumed = {}};
}

ServingSearch::ServingSearch(ServingRequest request)
    : request_(std::move(request)), space_(request_), best_(request_.limit) {}

double ServingSearch::advance() {
  const double pause_at = searched_ + kCostingsPerSlice;
  while (next_ < space_.size() && searched_ < pause_at) search(space_[next_++]);
  return next_ == space_.size() ? 1 : static_cast<double>(next_) / static_cast<double>(space_.size());
}

// Time and memory never fall as the batch grows, so the largest batch within both limits is found by bisection.
void ServingSearch::search(const ServingLayout& layout) {
  const Server<double> server(request_.model, request_.chip, layout);
  const double context = request_.context_tokens;
  const double capacity = request_.chip.get(Figure::kHbmCapacity);
  const auto at = [&](double batch) -> FrontierPoint {
    ++searched_;
    const double step = server.step(decode_batch(batch, context)).total;
    return {layout, batch, step, token_rate(batch, step) / layout.chips};
  };
  const auto missed = [&](double needed, double allowed, double& count, std::optional<Miss>& nearest) {
    if (needed <= allowed) return false;
    ++count;
    if (!nearest || needed < nearest->needed) nearest = Miss{needed, layout};
    return true;
  };

  const FrontierPoint least = at(request_.batch.value_or(1));
  if (missed(server.memory(decode_batch(least.batch, context)).total, capacity, rejected_.memory, least_memory_))
    return;
  const auto fits = [&](double batch) { return server.memory(decode_batch(batch, context)).total <= capacity; };
  const double most = request_.batch ? least.batch : largest_passing(kMostSequences, fits);

  // A round is one sequence for each tensor-parallel group.
  const double round = layout.attention_groups();
  const double first_token =
      request_.max_first_token ? server.fastest_step(prefill_batch(1.0, request_.prompt_tokens)).total : 0;
  const double first_token_limit = request_.max_first_token.value_or(0);
  if (first_token <= first_token_limit) {
    extend_frontier(least);
    double rounds = 1;
    while (!request_.batch && rounds * round < most) {
      extend_frontier(at(rounds * round));
      rounds = ceil(rounds * kFrontierSpacing);
    }
    extend_frontier(at(most));
  }

  if (missed(least.step, request_.max_step, rejected_.step_time, least_step_)) return;
  if (missed(first_token, first_token_limit, rejected_.first_token, least_first_token_)) return;
  if (request_.batch) return keep(least);

  // Throughput rises from each whole round to the next, and within a round, but drops where a new round begins.
  FrontierPoint best = at(largest_passing(most, [&](double batch) { return at(batch).step <= request_.max_step; }));
  const double whole_rounds = floor(best.batch / round) * round;
  if (whole_rounds > 0 && whole_rounds < best.batch) {
    best = std::ranges::max(at(whole_rounds), best, {}, &FrontierPoint::tokens_per_s_per_chip);
  }
  keep(best);
}

void ServingSearch::keep(const FrontierPoint& point) {
  best_.offer(-point.tokens_per_s_per_chip, point);
  extend_frontier(point);
  const auto same = std::ranges::find(by_dtypes_, point.layout.dtypes,
                                      [](const FrontierPoint& other) { return other.layout.dtypes; });
  if (same == by_dtypes_.end()) {
    by_dtypes_.push_back(point);
  } else if (point.tokens_per_s_per_chip > same->tokens_per_s_per_chip) {
    *same = point;
  }
}

// Along the frontier, both the step time and the throughput rise.
void ServingSearch::extend_frontier(const FrontierPoint& point) {
  const auto slower = std::ranges::upper_bound(frontier_, point.step, {}, &FrontierPoint::step);
  if (slower != frontier_.begin() && std::prev(slower)->tokens_per_s_per_chip >= point.tokens_per_s_per_chip) return;
  const auto first = std::ranges::lower_bound(frontier_, point.step, {}, &FrontierPoint::step);
  const auto last = std::ranges::upper_bound(slower, frontier_.end(), point.tokens_per_s_per_chip, {},
                                             &FrontierPoint::tokens_per_s_per_chip);
  frontier_.insert(frontier_.erase(first, last), point);
}

// The limit that the layouts came nearest to clearing is the last one that any of them reached.
ServingShortfall ServingSearch::shortfall() const {
  const auto overshoot = [](const Miss& miss, std::string_view verb, double allowed, Dimension dimension) {
    return concat({", on ", described(miss.layout), ", ", verb, " ", format(miss.needed, dimension), ": ",
                   format(miss.needed - allowed, dimension), " more than the ", format(allowed, dimension),
                   " allowed."});
  };
  if (least_first_token_) {
    const double allowed = request_.max_first_token.value_or(0);
    return {"first_token", least_first_token_->needed, allowed,
            "No layout gives the first token soon enough. The quickest" +
                overshoot(*least_first_token_, "takes", allowed, kSeconds)};
  }
  if (least_step_) {
    return {"step_time", least_step_->needed, request_.max_step,
            "No layout that fits is quick enough. The quickest step" +
                overshoot(*least_step_, "takes", request_.max_step, kSeconds)};
  }
  if (least_memory_) {
    const double capacity = request_.chip.get(Figure::kHbmCapacity);
    ServingShortfall memory = {
        "memory", least_memory_->needed, capacity,
        "No layout fits in memory. The leanest" + overshoot(*least_memory_, "fills each chip with", capacity, kBytes)};
    if (!request_.chips && !request_.max_chips && !request_.tp && !request_.ep) {
      memory.message += concat({" A layout can grow only so far: ", degree_rules(request_)});
    }
    return memory;
  }
  return {"layout", 0, 0, concat({"No layout has the values that were fixed. ", why_no_layout(request_)})};
}

ServingPlan ServingSearch::plan() const {
  ServingPlan plan;
  plan.searched = searched_;
  plan.rejected = rejected_;
  plan.frontier = frontier_;
  for (const FrontierPoint& point : best_.ranked())
    plan.layouts.push_back(cost_option(request_, point.layout, point.batch));
  for (const FrontierPoint& point : by_dtypes_)
    plan.by_dtypes.push_back(cost_option(request_, point.layout, point.batch));
  std::ranges::stable_sort(plan.by_dtypes, std::ranges::greater(), &ServingOption::tokens_per_s_per_chip);
  if (plan.layouts.empty()) plan.shortfall = shortfall();
  return plan;
}

}  // namespace scaling
