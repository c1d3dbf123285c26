// The `training` calculator: the training planner's inputs. training_report.cpp shows what it finds.
#include <algorithm>
#include <array>
#include <optional>

#include "core/base/limits.h"
#include "core/calculator/calculators.h"
#include "core/calculator/chip_fields.h"
#include "core/calculator/model_fields.h"
#include "core/calculator/training_report.h"
#include "core/cost/slice_shapes.h"

namespace scaling::calculator {
namespace {

constexpr std::size_t kLayoutsShown = 10;

class TrainingCalculator : public Calculator {
 public:
  explicit TrainingCalculator(Form& form) : model_(choose_model(form)) {
    const Chip& chosen = choose_chip(form);
    constexpr std::array kOffered = {Dtype::kBf16, Dtype::kFp16, Dtype::kFp8, Dtype::kInt8, Dtype::kFp4};
    stated_.dtype = form.dtype({"dtype", "Matmuls in"}, Dtype::kBf16, kOffered);
    stated_.chips =
        form.number({"chips", "Chips"}, {.most = limits::kChips, .slider_from = 1, .slider_to = 1 << 16}, 8960);
    stated_.batch_tokens = form.number({"batch_tokens", "Batch, tokens"},
                                       {.most = 1e12, .slider_from = 1 << 14, .slider_to = 1 << 26}, 1 << 22);
    stated_.seq_len = form.number({"seq_len", "Sequence, tokens"},
                                  {.most = kMostSeqLen, .slider_from = 128, .slider_to = 1 << 20}, 4096);
    stated_.total_tokens = form.number({"total_tokens", "Training tokens"},
                                       {.most = 1e18, .slider_from = 1e9, .slider_to = 1e14}, kUsualTotalTokens);
    read_pins(form);
    const double rank = form.number({"rank", "Layout shown", "Its place in the table"}, {.most = 100}, 1);
    adjust_model(form, model_);
    forget_rank_with_group(form);
    stated_.model = model_.named.shape();
    stated_.chip = adjust_chip(form, chosen, {Offer::kPrice, Offer::kRates, Offer::kMemory, Offer::kNetwork});
    forget_rank_with_group(form);
    require_rate(form, "dtype", stated_.chip, stated_.dtype);
    const bool fits_a_pod = stated_.chip.on_torus() && stated_.chips <= pod_chips(stated_.chip);
    kept_to_one_slice_ = fits_a_pod && !always_try_slices_ && !stated_.pins.slices;
    if (kept_to_one_slice_) stated_.pins.slices = 1;
    ranking_ = ranking_of(form, rank);
  }

  double advance() override {
    if (!search_) search_.emplace(complete_job(stated_), std::max(kLayoutsShown, ranking_.rank));
    return search_->advance();
  }

  void write(Report& report) const override {
    if (search_) report_training(report, *search_, model_, ranking_);
    if (kept_to_one_slice_ && stated_.chips > 1) {
      report.add_note(
          "The chips fit in a pod, so only layouts in one slice were tried. “Try several slices”, under “Fix part of "
          "the layout”, adds the rest.");
    }
  }

 private:
  void read_pins(Form& form) {
    form.group("Fix part of the layout", true);
    TrainingPins& pins = stated_.pins;
    const auto degree = [&](std::string_view name, std::string_view label) {
      return form.number_pin({name, label}, {.most = limits::kChips});
    };
    pins.dp = degree("dp", "Data parallel");
    pins.tp = degree("tp", "Tensor parallel");
    pins.pp = degree("pp", "Pipeline stages");
    pins.cp = degree("cp", "Context parallel");
    pins.ep = degree("ep", "Expert parallel");
    pins.slices = degree("slices", "TPU slices");
    always_try_slices_ = form.one_of<bool>({"multislice", "Try several slices"},
                                           {{false, "needed", "Past one pod"}, {true, "always", "Always"}});
    pins.even_splits = form.pin({"splits", "Splits of the batch"}, {Option{"even", "Even only"}}).has_value();
    pins.microbatch = degree("microbatch_sequences", "Microbatch");
    pins.interleave = degree("pipeline_interleave", "Interleave");
    pins.zero = form.pin({"dp_sharding", "State sharding"}, kZeroNames, kZeroLabels);
    pins.remat = form.pin({"remat", "Activations saved"}, kRematNames, kRematLabels);
  }

  ChosenModel model_;
  StatedTrainingJob stated_;
  bool always_try_slices_ = false;
  bool kept_to_one_slice_ = false;
  Ranking ranking_;
  std::optional<TrainingSearch> search_;
};

}  // namespace

std::unique_ptr<Calculator> training(Form& form) { return std::make_unique<TrainingCalculator>(form); }

}  // namespace scaling::calculator
