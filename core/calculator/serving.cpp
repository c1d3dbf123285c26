// The `serving` calculator: the serving planner's inputs. serving_report.cpp shows what it finds.
#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/calculator/calculators.h"
#include "core/calculator/chip_fields.h"
#include "core/calculator/model_fields.h"
#include "core/calculator/serving_report.h"
#include "core/calculator/weight_fields.h"

namespace scaling::calculator {
namespace {

constexpr std::size_t kServingLayoutsShown = 10;

constexpr auto kWeightShardingLabels = std::to_array<Named<WeightSharding>>(
    {{WeightSharding::kOneD, "1D"}, {WeightSharding::kTwoD, "2D"}, {WeightSharding::kGathered, "Gathered"}});
constexpr auto kKvShardingLabels =
    std::to_array<Named<KvSharding>>({{KvSharding::kHeads, "By head"}, {KvSharding::kBatch, "Also by batch"}});

std::optional<Dtype> pin_dtype(Form& form, const Field& field, std::string_view initial) {
  std::vector<Dtype> offered(kDtypes.begin(), kDtypes.end());
  std::erase(offered, Dtype::kFp32);
  std::vector<Option> options;
  for (const Dtype dtype : offered) options.push_back({std::string(name_of(dtype)), std::string(name_of(dtype))});
  const std::optional<std::size_t> index = form.pin(field, options, initial);
  return index ? std::optional(offered[*index]) : std::nullopt;
}

/// That of the model's release, if it is being served as released on a chip that has that rate.
std::string_view usual_arithmetic(const Form& form, const NamedModel& model, const Chip& chip) {
  const std::optional<Dtype> dtype = model.quantization.activations;
  const bool as_released = !form.is_typed("weight_dtype") || trimmed(form.typed("weight_dtype")) == kAsReleased;
  return name_of(dtype && as_released && chip.has(rate_figure(*dtype)) ? *dtype : Dtype::kBf16);
}

class ServingCalculator : public Calculator {
 public:
  explicit ServingCalculator(Form& form) : model_(choose_model(form)) {
    const Chip& chosen = choose_chip(form);
    request_.max_chips = form.optional_number({"max_chips", "Most chips"}, {.most = limits::kChips});
    request_.context_tokens = form.number({"context_tokens", "Context, tokens"},
                                          {.most = kLongestSequence, .slider_from = 128, .slider_to = 1 << 20}, 8192);
    request_.max_step = form.number(
        {"max_step_s", "Longest step", "The wait for each token"},
        {.unit = "s", .least = 1e-6, .most = 1e6, .whole = false, .slider_from = 1e-3, .slider_to = 1}, 20e-3);
    request_.weight_dtype = pin_weights(form, "Weights", model_.named, Dtype::kInt8);
    request_.kv_dtype = pin_dtype(form, {"kv_dtype", "KV cache in"}, "int8");
    request_.matmul_dtype =
        pin_dtype(form, {"matmul_dtype", "Arithmetic in", "", true}, usual_arithmetic(form, model_.named, chosen));
    read_requests(form);
    read_pins(form);
    const double rank = form.number({"rank", "Layout shown", "Its place in the table"}, {.most = 100}, 1);
    adjust_model(form, model_);
    forget_rank_with_group(form);
    request_.chip = adjust_chip(form, chosen, {Offer::kPrice, Offer::kRates, Offer::kMemory, Offer::kNetwork});
    forget_rank_with_group(form);
    request_.model = model_.named.shape();
    request_.released = model_.named.quantization;
    ranking_ = ranking_of(form, rank);
    request_.limit = std::max(kServingLayoutsShown, ranking_.rank);
    if (request_.matmul_dtype) require_rate(form, "matmul_dtype", request_.chip, *request_.matmul_dtype);
  }

  double advance() override {
    if (!search_) search_.emplace(request_);
    return search_->advance();
  }

  void write(Report& report) const override {
    if (search_) report_serving(report, *search_, model_, ranking_);
  }

 private:
  void read_requests(Form& form) {
    form.group("Requests", true);
    const Range tokens{.most = kLongestSequence};
    request_.prompt_tokens =
        form.number({"prompt_tokens", "Prompt, tokens", "", true}, tokens, request_.context_tokens);
    request_.output_tokens = form.number({"output_tokens", "Output, tokens"}, tokens, kUsualOutputTokens);
    request_.max_first_token = form.optional_number({"max_first_token_s", "Longest first token"},
                                                    {.unit = "s", .least = 1e-6, .most = 1e6, .whole = false});
  }

  void read_pins(Form& form) {
    form.group("Fix part of the layout", true);
    const Range degree{.most = limits::kChips};
    request_.chips = form.number_pin({"chips", "Chips"}, degree);
    request_.batch = form.number_pin({"batch", "Batch, sequences"}, {.most = kMostSequences});
    request_.tp = form.number_pin({"tp", "Tensor parallel"}, degree);
    request_.ep = form.number_pin({"ep", "Expert parallel"}, degree);
    request_.sharding = form.pin({"sharding", "Weight sharding"}, kWeightShardingNames, kWeightShardingLabels);
    request_.kv_sharding = form.pin({"kv_sharding", "KV sharding"}, kKvShardingNames, kKvShardingLabels);
  }

  ChosenModel model_;
  ServingRequest request_;
  Ranking ranking_;
  std::optional<ServingSearch> search_;
};

}  // namespace

std::unique_ptr<Calculator> serving(Form& form) { return std::make_unique<ServingCalculator>(form); }

}  // namespace scaling::calculator
