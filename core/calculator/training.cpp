// The `training` calculator: the training planner's inputs. training_report.cpp shows what it finds.
#include <array>
#include <optional>

#include "core/base/json.h"
#include "core/base/limits.h"
#include "core/calculator/calculators.h"
#include "core/calculator/chip_fields.h"
#include "core/calculator/model_fields.h"
#include "core/calculator/training_report.h"
#include "core/cost/slice_shapes.h"

namespace scaling::calculator {
namespace {

constexpr double kLayoutsShown = 10;

class TrainingCalculator : public Calculator {
 public:
  explicit TrainingCalculator(Form& form) : model_(choose_model(form, "llama-3-70b")) {
    const Chip& chosen = choose_chip(form, "tpu-v5p");
    constexpr std::array kOffered = {Dtype::kBf16, Dtype::kFp16, Dtype::kFp8, Dtype::kInt8, Dtype::kFp4};
    const Dtype dtype = form.dtype({"dtype", "Matmuls in"}, Dtype::kBf16, kOffered);
    request_["dtype"] = name_of(dtype);
    ask(form, {"chips", "Chips"}, {.most = limits::kChips, .slider_from = 1, .slider_to = 1 << 16}, 8960);
    ask(form, {"batch_tokens", "Batch, tokens"}, {.most = 1e12, .slider_from = 1 << 14, .slider_to = 1 << 26}, 1 << 22);
    ask(form, {"seq_len", "Sequence, tokens"}, {.most = 1e9, .slider_from = 128, .slider_to = 1 << 20}, 4096);
    ask(form, {"total_tokens", "Training tokens"}, {.most = 1e18, .slider_from = 1e9, .slider_to = 1e14}, 15e12);
    read_pins(form);
    adjust_model(form, model_);
    chip_ = adjust_chip(form, chosen, {Offer::kPrice, Offer::kRates, Offer::kMemory, Offer::kNetwork});
    require_rate(form, "dtype", chip_, dtype);
    const bool fits_a_pod = chip_.on_torus() && request_.at("chips").get<double>() <= pod_chips(chip_);
    if (fits_a_pod && !always_try_slices_ && !request_.contains("slices")) request_["slices"] = 1;

    form.add_example("Llama 3 70B on a v5p pod", {});
    form.add_example("405B on H100s", {{"model", "llama-3-405b"},
                                       {"chip", "h100-sxm"},
                                       {"chips", "16384"},
                                       {"batch_tokens", "16777216"},
                                       {"seq_len", "8192"}});
    form.add_example("DeepSeek-V3 on H800s", {{"model", "deepseek-v3"},
                                              {"chip", "h800"},
                                              {"chips", "2048"},
                                              {"dtype", "fp8"},
                                              {"batch_tokens", "62914560"},
                                              {"total_tokens", "14.8T"}});
  }

  double advance() override {
    if (!search_) {
      request_["model"] = to_json(model_.named);
      request_["chip"] = chip_spec(chip_);
      TrainingJob job = read_training_job(request_);
      job.chip = chip_;  // which knows the source of each figure
      search_.emplace(std::move(job), static_cast<std::size_t>(max(kLayoutsShown, rank_)),
                      chip_.get(Figure::kHbmCapacity));
    }
    return search_->advance();
  }

  void write(Report& report) const override {
    if (search_) report_training(report, *search_, model_, static_cast<std::size_t>(rank_));
  }

 private:
  void ask(Form& form, const Field& field, const Range& range, double initial) {
    request_[field.name] = form.number(field, range, initial);
  }

  void read_pins(Form& form) {
    form.group("Fix part of the layout", true);
    const auto degree = [&](std::string_view name, std::string_view label) {
      if (const auto value = form.optional_number({name, label}, {.most = limits::kChips})) request_[name] = *value;
    };
    degree("dp", "Data parallel");
    degree("tp", "Tensor parallel");
    degree("pp", "Pipeline stages");
    degree("cp", "Context parallel");
    degree("ep", "Expert parallel");
    degree("slices", "TPU slices");
    const std::array<Option, 2> when = {{{"needed", "Past one pod"}, {"always", "Always"}}};
    always_try_slices_ = form.choice({"multislice", "Try several slices"}, when, "needed") == 1;
    const std::array<Option, 2> splits = {{{"any", "Any"}, {"even", "Even only"}}};
    request_["even_splits"] = form.choice({"splits", "Splits of the batch"}, splits, "any") == 1;
    degree("microbatch_sequences", "Microbatch");
    degree("pipeline_interleave", "Interleave");
    if (const auto index = form.pin({"dp_sharding", "State sharding"}, kZeroNames, kZeroLabels)) {
      request_["dp_sharding"] = kZeroNames.at(*index);
    }
    if (const auto index = form.pin({"remat", "Activations saved"}, kRematNames, kRematLabels)) {
      request_["remat"] = kRematNames.at(*index);
    }
    rank_ = form.number({"rank", "Layout shown", "1 is the best"}, {.most = 100}, 1);
  }

  ChosenModel model_;
  Chip chip_;
  Json request_ = Json::object();
  bool always_try_slices_ = false;
  double rank_ = 1;
  std::optional<TrainingSearch> search_;
};

}  // namespace

std::unique_ptr<Calculator> training(Form& form) { return std::make_unique<TrainingCalculator>(form); }

}  // namespace scaling::calculator
