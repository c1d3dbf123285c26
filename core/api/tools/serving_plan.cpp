#include "core/api/tools/serving_plan.h"

#include <vector>

#include "core/api/json_writing.h"
#include "core/api/tools/models.h"
#include "core/api/tools/run_fields.h"
#include "core/api/tools/serving_run.h"
#include "core/base/json.h"
#include "core/base/limits.h"
#include "core/hardware/chip_notes.h"
#include "core/model/model_json.h"
#include "core/search/serving/plan.h"

namespace scaling {
namespace {

constexpr double kLongestWait = 1e9;
constexpr double kMostServingLayouts = 1'000'000;

class ServingPlanReply : public SlicedReply {
 public:
  explicit ServingPlanReply(const JsonField& spec) : spec_(spec), search_(read_serving_request(spec)) {}

  double advance() override { return search_.advance(); }

  [[nodiscard]] Json result() const override {
    const ServingPlan plan = search_.plan();
    double most_chips = 1;
    for (const auto& option : plan.layouts) most_chips = max(most_chips, option.layout.chips);
    return with_warnings(estimate_warnings(spec_),
                         json_object({{"searched", plan.searched},
                                      {"assumed", chip_notes(search_.request().chip, Estimated::kServing, most_chips)},
                                      {"layouts", options_json(plan.layouts)},
                                      {"by_dtypes", options_json(plan.by_dtypes)},
                                      {"frontier", frontier_json(plan.frontier)},
                                      {"rejected", json_object({{"memory", plan.rejected.memory},
                                                                {"step_time", plan.rejected.step_time},
                                                                {"first_token", plan.rejected.first_token}})},
                                      {"shortfall", plan.shortfall ? shortfall_json(*plan.shortfall) : Json()}}));
  }

 private:
  /// One decode step, with the model and the chip as the caller wrote them.
  [[nodiscard]] Json step_json(const ServingLayout& layout, double batch) const {
    const ServingRequest& request = search_.request();
    return json_object({{"model", spec_.json().at("model")},
                        {"chip", spec_.json().at("chip")},
                        {"chips", layout.chips},
                        {"tp", layout.tp},
                        {"ep", layout.ep},
                        {"phase", name_in(kPhaseNames, Phase::kDecode)},
                        {"batch", batch},
                        {"prompt_tokens", request.prompt_tokens},
                        {"output_tokens", request.output_tokens},
                        {"context_tokens", request.context_tokens},
                        {"weight_dtype", layout.dtypes.weights_name()},
                        {"kv_dtype", name_of(layout.dtypes.kv)},
                        {"matmul_dtype", name_of(layout.dtypes.matmul)},
                        {"sharding", name_in(kWeightShardingNames, layout.sharding.value_or(WeightSharding::kOneD))},
                        {"kv_sharding", name_in(kKvShardingNames, layout.kv_sharding)}});
  }

  [[nodiscard]] Json options_json(const std::vector<ServingOption>& options) const {
    return json_list(options, [&](const ServingOption& option) {
      return json_object({{"run", step_json(option.layout, option.batch)},
                          {"bound_s", option.step_bound},
                          {"estimate_s", option.step.total},
                          {"breakdown", breakdown_json(option.step)},
                          {"memory", memory_json(option.memory, search_.request().chip)},
                          {"tokens_per_s_per_chip", option.tokens_per_s_per_chip},
                          {"first_token_s", option.first_token},
                          {"first_token_bound_s", option.first_token_bound},
                          {"prefill_to_decode", option.prefill_to_decode},
                          {"dollars_per_million_tokens", or_null(option.dollars_per_million_tokens)},
                          {"dollars_per_million_prompt_tokens", or_null(option.dollars_per_million_prompt_tokens)}});
    });
  }

  [[nodiscard]] Json frontier_json(const std::vector<FrontierPoint>& frontier) const {
    return json_list(frontier, [&](const FrontierPoint& point) {
      return json_object({{"run", step_json(point.layout, point.batch)},
                          {"estimate_s", point.step},
                          {"tokens_per_s_per_chip", point.tokens_per_s_per_chip}});
    });
  }

  static Json shortfall_json(const ServingShortfall& shortfall) {
    return json_object({{"what", shortfall.what},
                        {"needed", shortfall.needed},
                        {"allowed", shortfall.allowed},
                        {"message", shortfall.message}});
  }

  JsonField spec_;
  ServingSearch search_;
};

}  // namespace

ServingRequest read_serving_request(const JsonField& spec) {
  spec.allow_only({"model", "chip", "context_tokens", "max_step_s", "limit", "prompt_tokens", "output_tokens",
                   "max_first_token_s", "chips", "max_chips", "tp", "ep", "batch", "sharding", "kv_sharding",
                   "weight_dtype", "kv_dtype", "matmul_dtype"});
  ServingRequest request;
  const NamedModel model = read_model(spec.at("model"));
  request.model = model.shape();
  request.released = model.quantization;
  request.chip = read_chip(spec.at("chip"), Edition::kMaker);
  request.context_tokens = count_at(spec, "context_tokens", kLongestSequence);
  request.prompt_tokens = find_count(spec, "prompt_tokens", kLongestSequence).value_or(request.context_tokens);
  request.output_tokens = find_count(spec, "output_tokens", kLongestSequence).value_or(kUsualOutputTokens);
  request.max_step = amount_at(spec, "max_step_s", kLongestWait);
  request.max_first_token = find_amount(spec, "max_first_token_s", kLongestWait);
  request.limit = static_cast<std::size_t>(find_count(spec, "limit", kMostServingLayouts).value_or(kUsualLayouts));
  request.chips = find_count(spec, "chips", limits::kChips);
  request.max_chips = find_count(spec, "max_chips", limits::kChips);
  request.tp = find_count(spec, "tp", limits::kChips);
  request.ep = find_count(spec, "ep", limits::kChips);
  request.batch = find_count(spec, "batch", kMostSequences);
  request.sharding = find_option(spec, "sharding", kWeightShardingNames);
  request.kv_sharding = find_option(spec, "kv_sharding", kKvShardingNames);
  request.weight_dtype = find_weight_choice(spec);
  request.kv_dtype = find_dtype(spec, "kv_dtype");
  request.matmul_dtype = find_dtype(spec, "matmul_dtype");
  return request;
}

std::unique_ptr<SlicedReply> plan_serving(const JsonField& spec) { return std::make_unique<ServingPlanReply>(spec); }

}  // namespace scaling
