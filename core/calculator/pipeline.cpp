// The `pipeline` calculator's inputs, and the runs of the scheduler. pipeline_report.cpp shows what they find.
#include <algorithm>
#include <array>
#include <optional>

#include "core/base/divisors.h"
#include "core/base/limits.h"
#include "core/calculator/calculators.h"
#include "core/calculator/chip_fields.h"
#include "core/calculator/model_fields.h"
#include "core/calculator/pipeline_report.h"
#include "core/calculator/training_report.h"
#include "core/cost/slice_shapes.h"
#include "core/estimate/refusals.h"
#include "core/units/format.h"

namespace scaling::calculator {
namespace {

constexpr auto kShortMethodLabels = std::to_array<Named<pipelining::Method>>({
    {pipelining::Method::kGPipe, "GPipe"},
    {pipelining::Method::kOneFOneB, "1F1B"},
    {pipelining::Method::kInterleaved, "Interleaved"},
    {pipelining::Method::kZeroBubble, "ZB-H1"},
    {pipelining::Method::kZeroBubbleH2, "ZB-H2"},
});

/// A model on chips, from which the stages' times and memory are estimated.
class PipelinedModel {
 public:
  explicit PipelinedModel(Form& form) : model_(choose_model(form)) {
    const Chip& chosen = choose_chip(form);
    Mesh& mesh = layout_.mesh;
    const double usual_tp = common_factor(8, divisible_heads(model_.named.shape()));
    mesh.tp = form.number({"tp", "Tensor parallel", "Chips in a stage", true}, {.most = 1024}, usual_tp);
    mesh.dp = form.number({"dp", "Data parallel", "Pipelines, with ZeRO-1"}, {.most = 1 << 16}, 1);
    stated_.seq_len = form.number({"seq_len", "Sequence, tokens"},
                                  {.most = kMostSeqLen, .slider_from = 128, .slider_to = 1 << 20}, 4096);

    form.group("How it is run", true);
    layout_.microbatch = form.number({"microbatch_sequences", "Microbatch, sequences"}, {.most = 4096}, 1);
    mesh.ep = form.number({"ep", "Expert parallel"}, {.most = limits::kChips}, 1);
    constexpr std::array kOffered = {Dtype::kBf16, Dtype::kFp16, Dtype::kFp8, Dtype::kInt8, Dtype::kFp4};
    stated_.dtype = form.dtype({"dtype", "Matmuls in"}, Dtype::kBf16, kOffered);
    const std::size_t policy =
        form.choice({"remat", "Activations saved"}, options_of(kRematNames, kRematLabels), "none");
    layout_.remat = kRematNames.at(policy).value;
    layout_.zero = Zero::kOptimizer;
    all_as_slowest_ =
        form.one_of<bool>({"pace", "A stage's times"}, {{true, "slowest", "The slowest's"}, {false, "own", "Its own"}});
    adjust_model(form, model_);
    stated_.model = model_.named.shape();
    stated_.chip = adjust_chip(form, chosen, {Offer::kRates, Offer::kMemory, Offer::kNetwork});
    require_rate(form, "dtype", stated_.chip, stated_.dtype);
  }

  /// Fills in all but the job's method and counts.
  void cost(PipelineSetting& setting, double stages) {
    complete(stages, setting.job.microbatches);
    StageCosts costs = cost_stages(job_, layout_);
    if (all_as_slowest_) costs.times.assign(costs.times.size(), pipelining::StageTimes(costs.times[costs.slowest]));
    setting.job.stages = std::move(costs.times);
    setting.job.transfer = costs.transfer;
    setting.job.kept_for_weights = costs.kept_for_weights;
    setting.footprints = std::move(costs.footprints);
    setting.slowest = costs.slowest;
    setting.capacity = job_.chip.get(Figure::kHbmCapacity);
  }

  void check_chunks(int chunks) const {
    const double layers = std::ceil(job_.model.layers / layout_.mesh.pp);
    require_field(chunks <= layers, "chunks", {"A stage has only ", counted(layers, "layer"), " to interleave."});
  }

  void credit(Report& report, const PipelineSetting& setting, const Recording& recording) const {
    report.add_note(concat({"This is ", model_.name(), " on ", counted(job_.chips, "chip"), ", with a batch of ",
                            counted(job_.batch_tokens, "token"), ". ",
                            all_as_slowest_ ? "Every stage is given the slowest one's times. " : "",
                            "The optimizer's update and stragglers are left out."}));
    if (setting.job.chunk_count() > 1 && !divides(layout_.mesh.pp * setting.job.chunks, job_.model.layers)) {
      report.add_note(concat({"The ", counted(job_.model.layers, "layer"),
                              " do not split evenly, but a stage's chunks are taken to be equal."}));
    }
    model_.credit_for_estimate(report);
    credit_training(report, job_, recording);
  }

  [[nodiscard]] Term busy_time(std::size_t stage) const { return stage_busy_time(job_, layout_, stage); }

 private:
  void complete(double stages, double microbatches) {
    Mesh& mesh = layout_.mesh;
    mesh.pp = stages;
    require_field(stages <= stated_.model.layers, "stages",
                  {"The model has only ", counted(stated_.model.layers, "layer"), " to share among the stages."});
    stated_.chips = mesh.dp * mesh.tp * mesh.pp;
    const double most = stated_.chip.on_torus() ? pod_chips(stated_.chip) : limits::kChips;
    require_field(stated_.chips <= most, mesh.dp > 1 ? "dp" : "stages",
                  {"This makes ", counted(stated_.chips, "chip"), ", and ",
                   stated_.chip.on_torus() ? "a pod has " : "the limit is ", spoken(most), "."});
    stated_.batch_sequences = mesh.dp * microbatches * layout_.microbatch;
    require_field(*stated_.batch_sequences <= kMostBatchSequences, "microbatches",
                  {"This makes a batch past the limit of 1e9 sequences."});
    stated_.pins = {.dp = mesh.dp, .tp = mesh.tp, .pp = mesh.pp, .ep = mesh.ep};
    job_ = complete_job(stated_);
  }

  ChosenModel model_;
  StatedTrainingJob stated_;
  TrainingLayout layout_;
  bool all_as_slowest_ = true;
  TrainingJob job_;
};

constexpr auto kOwnTimeInputs =
    std::to_array<std::string_view>({"forward_s", "input_gradient_s", "weight_gradient_s", "transfer_s", "all_reduce_s",
                                     "activation_bytes", "kept_for_weights"});

void read_own_times(Form& form, PipelineSetting& setting, std::size_t stages) {
  constexpr Range kPass = {
      .unit = "s", .least = 1e-9, .most = 1e6, .whole = false, .slider_from = 1e-3, .slider_to = 1};
  constexpr Range kTraffic = {.unit = "s", .least = 0, .most = 1e6, .whole = false};
  pipelining::StageTimes times;
  times.forward = form.number({"forward_s", "Forward", "A microbatch on a stage"}, kPass, 0.01);
  times.input_gradient = form.number({"input_gradient_s", "Input gradient"}, kPass, 0.01);
  times.weight_gradient = form.number({"weight_gradient_s", "Weight gradient"}, kPass, 0.01);
  setting.job.transfer = form.number({"transfer_s", "Transfer", "To the next stage"}, kTraffic, 0);
  times.all_reduce = form.number({"all_reduce_s", "Gradient AllReduce"}, kTraffic, 0);
  const double saved =
      form.number({"activation_bytes", "Activations", "A microbatch on a stage"}, {.unit = "B", .whole = false}, 1e9);
  setting.job.kept_for_weights = form.number({"kept_for_weights", "Share kept", "For a weight gradient"},
                                             {.least = 0, .most = 100, .whole = false}, 1);
  setting.job.stages.assign(stages, times);
  setting.footprints.assign(stages, {.saved = saved});
}

class PipelineCalculator : public Calculator {
 public:
  explicit PipelineCalculator(Form& form) {
    pipelining::Job& job = setting_.job;
    const std::vector<Option> methods = options_of(pipelining::kMethods, kShortMethodLabels);
    job.method =
        pipelining::kMethods.at(form.choice({"schedule", "Schedule", "ZB is zero-bubble"}, methods, "1f1b")).value;
    const auto count = [&](const Field& field, int most, double slider_to, double initial) {
      return static_cast<int>(
          form.number(field, {.most = static_cast<double>(most), .slider_from = 1, .slider_to = slider_to}, initial));
    };
    stages_ = count({"stages", "Stages"}, limits::kPipelineStages, 64, 4);
    job.microbatches = count({"microbatches", "Microbatches"}, limits::kPipelinePasses, 256, 8);
    job.chunks = count({"chunks", "Chunks a stage", "When interleaved"}, limits::kPipelineChunks, 8, 2);
    read_times(form);
  }

  /// The chosen schedule first, and then one of those to compare in each slice.
  double advance() override {
    if (run_.stages.empty()) {
      if (model_) model_->cost(setting_, stages_);
      run_ = run_under(setting_.job.method);
      return 0;
    }
    const pipelining::Method method = pipelining::kMethods.at(outcomes_.size()).value;
    try {
      outcomes_.push_back(outcome_of(setting_, method, run_under(method)));
    } catch (const InputError& error) {
      outcomes_.push_back({.method = method, .why_not = error.message.substr(error.field.size() + 2)});
    }
    return static_cast<double>(outcomes_.size()) / pipelining::kMethods.size();
  }

  void write(Report& report) const override {
    const Recording recording;
    if (model_) report.explain(model_->busy_time(setting_.slowest));
    report_pipeline(report, setting_, run_, outcomes_);
    if (model_) {
      model_->credit(report, setting_, recording);
    } else {
      report.add_working(recording, nullptr);
    }
  }

 private:
  /// The inputs of the source that is not chosen are kept, for when it is chosen again.
  void read_times(Form& form) {
    const bool any_typed =
        std::ranges::any_of(kOwnTimeInputs, [&](std::string_view name) { return form.is_typed(name); });
    const std::array<Option, 2> sources = {{{"model", "A model"}, {"own", "My figures"}}};
    if (form.choice({"times", "Times from"}, sources, any_typed ? "own" : "model") == 0) {
      for (const std::string_view name : kOwnTimeInputs) form.allow({name});
      model_.emplace(form);
      return;
    }
    read_own_times(form, setting_, stages_);
    Form unshown(form.inputs(), form.preset());
    const PipelinedModel unused(unshown);
    form.allow_all_of(unshown);
  }

  [[nodiscard]] pipelining::Run run_under(pipelining::Method method) const {
    pipelining::Job job = setting_.job;
    job.method = method;
    if (model_) model_->check_chunks(job.chunk_count());
    return pipelining::run(job);
  }

  int stages_ = 1;
  std::optional<PipelinedModel> model_;
  PipelineSetting setting_;
  pipelining::Run run_;
  std::vector<ScheduleOutcome> outcomes_;
};

}  // namespace

std::unique_ptr<Calculator> pipeline(Form& form) { return std::make_unique<PipelineCalculator>(form); }

}  // namespace scaling::calculator
