#include "core/search/training/plan.h"

#include <algorithm>
#include <cmath>

#include "core/base/divisors.h"
#include "core/base/json.h"
#include "core/base/text.h"
#include "core/units/format.h"

namespace scaling {
namespace {

TrainingOption option_for(const TrainingJob& job, const TrainingLayout& layout) {
  return {layout, cost_layout<double>(job, layout), {}};
}

std::string memory_gap(const TrainingJob& job, const TrainingPrediction<double>& prediction) {
  const double capacity = job.chip.get(Figure::kHbmCapacity);
  return concat({"needs ", format(prediction.memory.total, kBytes), " on a chip, ",
                 format(prediction.memory.total - capacity, kBytes), " more than its ", format(capacity, kBytes), "."});
}

std::string why_slower(const TrainingJob& job, const TrainingPrediction<double>& loser,
                       const TrainingPrediction<double>& best) {
  if (!loser.fits) return concat({"Does not fit: at its leanest it ", memory_gap(job, loser)});
  const double behind = loser.estimate / best.estimate - 1;
  if (behind < 1e-9) return "As fast as the best.";
  const auto extra = [&](const StepPart& part) {
    // Stragglers only scale the rest, so they are never the cause.
    return part.seconds == &StepParts<double>::stragglers ? 0 : loser.parts.*part.seconds - best.parts.*part.seconds;
  };
  const StepPart worst = std::ranges::max(kStepParts, {}, extra);
  return concat({format(behind, "%", 2), " slower: ", format(extra(worst), kSeconds, 2), " more of each step goes to ",
                 worst.means, "."});
}

TrainingShortfall shortfall_of(const TrainingJob& job, const TrainingLayout& leanest) {
  const double capacity = job.chip.get(Figure::kHbmCapacity);
  const double state = mixed_precision_state(total_params(job.model)).total();
  TrainingShortfall shortfall;
  shortfall.leanest = option_for(job, leanest);
  const TrainingMemory<double>& memory = shortfall.leanest.prediction.memory;
  shortfall.short_bytes = memory.total - capacity;
  shortfall.fewest_chips = ceil(state / capacity);
  shortfall.message =
      concat({"Memory is short: the leanest layout ", memory_gap(job, shortfall.leanest.prediction),
              " Weights, gradients and the optimizer take ", format(memory.state.total(), kBytes), " of that"});
  shortfall.message += shortfall.fewest_chips > job.chips
                           ? concat({", and alone need ", format(shortfall.fewest_chips), " chips."})
                           : ", and activations and buffers the rest.";
  const double round_count = std::exp2(std::floor(std::log2(job.chips)));
  if (shortfall.fewest_chips <= round_count && divisors(job.chips).size() < divisors(round_count).size()) {
    shortfall.message +=
        concat({" A count of chips with more divisors, such as ", format(round_count), ", allows more layouts."});
  }
  return shortfall;
}

void check_answer_size(const TrainingJob& job, double layouts) {
  // Every layout repeats the model and the chip as they were written.
  constexpr double kMostRepeatedBytes = 50e6;
  const auto each =
      static_cast<double>(json_text(job.model_spec.json()).size() + json_text(job.chip_spec.json()).size());
  const double most = min(kMostTrainingLayouts, std::floor(kMostRepeatedBytes / each));
  if (layouts <= most) return;
  refuse_field(ErrorCode::kLimit, "limit",
               concat({"limit: More layouts fit than the ", format(most), " that one answer can hold."}));
}

Json axis_value_json(std::string_view axis, double value) {
  if (axis == "dp_sharding") return kZeroNames[static_cast<std::size_t>(value)];
  if (axis == "remat") return kRematNames[static_cast<std::size_t>(value)];
  return value;
}

Json option_json(const TrainingJob& job, const TrainingOption& option) {
  Json json = prediction_json(job, option.layout, option.prediction);
  json["why_slower"] = option.why_slower.empty() ? Json() : Json(option.why_slower);
  return json;
}

}  // namespace

std::unique_ptr<Search> plan_training(const JsonField& request) { return std::make_unique<TrainingSearch>(request); }

void refuse_without_mesh(const TrainingJob& job) {
  const Model& model = job.model;
  refuse_field(
      ErrorCode::kImpossible, "chips",
      concat({"chips: No degrees that agree with those stated multiply to ", format(job.chips),
              " chips. dp is at most the ", format(job.sequences), " sequences, cp at most seq_len, pp at most the ",
              format(model.layers), " layers, and tp divides the ", format(divisible_heads(model)), " heads",
              has_experts(model) ? "; ep divides a stage's chips in one slice" : "",
              job.pins.even_splits ? "; for even splits, dp divides the sequences and cp divides seq_len" : "",
              job.chip.on_torus() ? "; slices divide dp × pp" : "",
              job.pins.interleave.value_or(1) > 1 ? "; pipeline_interleave needs pp above 1." : "."}));
}

TrainingPlan TrainingSearch::plan() const {
  if (overall_.empty()) refuse_without_mesh(job_);
  TrainingPlan plan;
  plan.searched = searched_;
  plan.out_of_memory = space_ - searched_;
  if (!overall_.fits()) {
    plan.shortfall = shortfall_of(job_, overall_.layout);
    return plan;
  }
  const std::vector<TrainingLayout> layouts = ranked();
  check_answer_size(job_, static_cast<double>(layouts.size()));
  for (const TrainingLayout& layout : layouts) plan.layouts.push_back(option_for(job_, layout));
  const TrainingOption& best = plan.layouts.front();
  for (std::size_t i = 1; i < plan.layouts.size(); ++i) {
    plan.layouts[i].why_slower = why_slower(job_, plan.layouts[i].prediction, best.prediction);
  }
  for (std::size_t axis = 0; axis < kRivalAxes.size(); ++axis) {
    for (const auto& [value, found] : by_axis_[axis]) {
      if (value == axis_value(best.layout, axis)) continue;
      TrainingOption option = option_for(job_, found.layout);
      option.why_slower = why_slower(job_, option.prediction, best.prediction);
      plan.rivals.push_back({kRivalAxes[axis], axis_value_json(kRivalAxes[axis], value), std::move(option)});
    }
  }
  return plan;
}

Json TrainingSearch::result() const {
  const TrainingPlan found = plan();
  Json json = Json::object({{"searched", found.searched},
                            {"out_of_memory", found.out_of_memory},
                            {"total_tokens", job_.total_tokens},
                            {"shortfall", Json()}});
  Json& layouts = json["layouts"] = Json::array();
  for (const TrainingOption& option : found.layouts) layouts.push_back(option_json(job_, option));
  Json& rivals = json["rivals"] = Json::array();
  for (const TrainingRival& rival : found.rivals) {
    const TrainingOption& option = rival.option;
    Json& entry = rivals.emplace_back(Json::object({{"axis", rival.axis},
                                                    {"value", rival.value.json()},
                                                    {"fits", option.prediction.fits},
                                                    {"estimate_s", option.prediction.estimate},
                                                    {"why_slower", option.why_slower}}));
    entry["run"] = run_json(job_, option.layout);
  }
  if (const auto& shortfall = found.shortfall) {
    json["shortfall"] = Json::object({{"message", shortfall->message},
                                      {"short_bytes", shortfall->short_bytes},
                                      {"fewest_chips", shortfall->fewest_chips},
                                      {"leanest", option_json(job_, shortfall->leanest)}});
  }
  return json;
}

}  // namespace scaling
