#include "core/base/json.h"
#include "core/search/serving/plan.h"

// What `planServing` returns; wasm/serving-types.ts has its types.
namespace scaling {
namespace {

Json run_json(const ServingRequest& request, const ServingLayout& layout, double batch) {
  const auto sharding = static_cast<std::size_t>(layout.sharding.value_or(WeightSharding::kOneD));
  return Json::object({{"model", request.model_spec.json()},
                       {"chip", request.chip_spec.json()},
                       {"chips", layout.chips},
                       {"tp", layout.tp},
                       {"ep", layout.ep},
                       {"phase", "decode"},
                       {"batch", batch},
                       {"prompt_tokens", request.prompt_tokens},
                       {"output_tokens", request.output_tokens},
                       {"context_tokens", request.context_tokens},
                       {"weight_dtype", name_of(layout.dtypes.weights)},
                       {"kv_dtype", name_of(layout.dtypes.kv)},
                       {"matmul_dtype", name_of(layout.dtypes.matmul)},
                       {"sharding", kWeightShardingNames[sharding]},
                       {"kv_sharding", kKvShardingNames[static_cast<std::size_t>(layout.kv_sharding)]}});
}

Json options_json(const ServingRequest& request, const std::vector<ServingOption>& options) {
  Json list = Json::array();
  for (const ServingOption& option : options) {
    list.push_back(
        Json::object({{"run", run_json(request, option.layout, option.batch)},
                      {"bound_s", option.step_bound},
                      {"estimate_s", option.step.total},
                      {"breakdown", to_json(option.step)},
                      {"memory", to_json(option.memory, request.chip)},
                      {"tokens_per_s_per_chip", option.tokens_per_s_per_chip},
                      {"first_token_s", option.first_token},
                      {"first_token_bound_s", option.first_token_bound},
                      {"prefill_to_decode", option.prefill_to_decode},
                      {"dollars_per_million_tokens", or_null(option.dollars_per_million_tokens)},
                      {"dollars_per_million_prompt_tokens", or_null(option.dollars_per_million_prompt_tokens)}}));
  }
  return list;
}

Json shortfall_json(const std::optional<ServingShortfall>& shortfall) {
  if (!shortfall) return {};
  return Json::object({{"what", shortfall->what},
                       {"needed", shortfall->needed},
                       {"allowed", shortfall->allowed},
                       {"message", shortfall->message}});
}

}  // namespace

Json ServingSearch::result() const {
  const ServingPlan found = plan();
  Json frontier = Json::array();
  for (const FrontierPoint& point : found.frontier) {
    frontier.push_back(Json::object({{"run", run_json(request_, point.layout, point.batch)},
                                     {"estimate_s", point.step},
                                     {"tokens_per_s_per_chip", point.tokens_per_s_per_chip}}));
  }
  return Json::object({{"searched", found.searched},
                       {"layouts", options_json(request_, found.layouts)},
                       {"by_dtypes", options_json(request_, found.by_dtypes)},
                       {"frontier", frontier},
                       {"rejected", Json::object({{"memory", found.rejected.memory},
                                                  {"step_time", found.rejected.step_time},
                                                  {"first_token", found.rejected.first_token}})},
                       {"shortfall", shortfall_json(found.shortfall)}});
}

std::unique_ptr<Search> plan_serving(const JsonField& request) {
  return std::make_unique<ServingSearch>(read_serving_request(request));
}

}  // namespace scaling
