// The `transformer` calculator: the book's Part 4, for one model.
#include "core/cost/transformer.h"

#include <array>
#include <optional>
#include <vector>

#include "core/base/text.h"
#include "core/calculator/calculators.h"
#include "core/calculator/layer_sections.h"
#include "core/calculator/model_fields.h"
#include "core/calculator/weight_fields.h"
#include "core/cost/training.h"
#include "core/estimate/training/job.h"
#include "core/units/format.h"

namespace scaling::calculator {
namespace {

constexpr double kMebi = 1 << 20;
constexpr double kBookCheckpoints = 4;

class TransformerCalculator : public Calculator {
 public:
  explicit TransformerCalculator(Form& form) : model_(choose_model(form)) {
    context_ =
        form.number({"context_tokens", "Context, tokens"}, {.most = 1e9, .slider_from = 128, .slider_to = kMebi}, 4096);
    batch_ = form.number({"batch_tokens", "Batch, tokens"}, {.most = 1e12, .slider_from = 1e4, .slider_to = 1e8}, 4e6);
    total_tokens_ =
        form.number({"total_tokens", "Training tokens"}, {.most = 1e18, .slider_from = 1e9, .slider_to = 1e14}, 15e12);
    kv_dtype_ = form.dtype({"kv_dtype", "KV cache in"}, Dtype::kBf16);

    form.group("How to count", true);
    weight_dtype_ = choose_weights(form, "Served weights in", model_.named, Dtype::kBf16);
    mask_ = form.one_of<Mask>({"attention", "Attention FLOPs"},
                              {{Mask::kFull, "full", "Every pair"}, {Mask::kCausal, "causal", "Causal only"}});
    mixed_precision_ =
        form.one_of<bool>({"state", "State a parameter"}, {{false, "book", "10 bytes"}, {true, "mixed", "16 bytes"}});
    std::vector<Option> policies = options_of(kRematNames, kRematLabels);
    policies.push_back({"book", "4 a layer"});
    const std::size_t policy = form.choice({"remat", "Activations saved"}, policies, "book");
    remat_ = find_named(kRematNames, policies.at(policy).id);
    adjust_model(form, model_);
    if (!form.has_faults()) shape_ = model_.named.shape();
  }

  void write(Report& report) const override {
    const Recording recording;
    const BasicModel<Term> model = with_symbols(shape_);
    const Term context = symbol("T", Term(context_));
    const Term params = total_params(model);
    const Term per_token = flops_per_token(model, whole_stack(model), context, Pass::kTraining, mask_);
    const Term run_flops =
        named("FLOPs_run", "FLOPs for the whole run", per_token * symbol("n_tokens", Term(total_tokens_)));
    const Term cache = kv_bytes(model, context, kv_dtype_);
    const double attention = attention_share(context_);

    report.add_result({"params", "Parameters"}, params);
    if (has_experts(model)) report.add_result({"active_params", "Used by a token"}, active_params(model));
    add_weight_bytes(report, weight_dtype_, model_.named, params);
    add_cache_growth(report, model);
    report.add_result({"kv_bytes", "KV cache, a sequence", concat({"of ", counted(context_, "token")})}, cache);
    report.add_result({"forward_flops_per_token", "Forward, a token"}, forward_flops(model, context, per_token));
    report.add_result({"training_flops_per_token", "Training, a token", concat({percent(attention), " is attention"})},
                      per_token);
    report.add_result({"training_flops", "The whole run", concat({"over ", counted(total_tokens_, "token")})},
                      run_flops);
    add_layer_pattern(report, model_.named);
    add_layer_kinds(report, shape_, context_, kv_dtype_);
    add_cache_plot(report, shape_, context_, kv_dtype_);
    add_parameters(report);
    add_attention_plot(report);
    const double memory = add_training_memory(report, model, params);

    report.summarise(concat({model_.name(), " has ", spoken(params.value), " parameters. A sequence of ",
                             counted(context_, "token"), " caches ", spoken(cache.value, kBytes), ", and training on ",
                             counted(batch_, "token"), " at a time takes ", spoken(memory, kBytes), "."}));
    model_.credit(report);
    report.add_working(recording, nullptr);
  }

 private:
  [[nodiscard]] double flops_at(double context, Pass pass) const {
    return flops_per_token(shape_, whole_stack(shape_), context, pass, mask_);
  }

  [[nodiscard]] double attention_share(double context) const {
    return attention_flops(shape_, whole_stack(shape_), context, Pass::kTraining, mask_) / context /
           flops_at(context, Pass::kTraining);
  }

  /// A third of training's, but for an indexer's scores, which have no backward pass.
  [[nodiscard]] Term forward_flops(const BasicModel<Term>& model, const Term& context, const Term& training) const {
    const Term scores = sequence_index_flops(model, whole_stack(model), context, mask_);
    const Term once = scores.value > 0 ? scores / context : Term(0);
    const Term share = flops_per_param<Term>(Pass::kForward) / flops_per_param<Term>(Pass::kTraining);
    return named("FLOPs_forward", "the forward pass, for each token", (training - once) * share + once);
  }

  void add_cache_growth(Report& report, const BasicModel<Term>& model) const {
    const Term per_token = kv_bytes_per_token(model, kv_dtype_);
    const CacheGrowth growth = cache_growth(shape_, kv_dtype_);
    const bool slows = compare(growth.bytes_per_token, per_token.value) < 0;
    report.add_result({"kv_bytes_per_token", "KV cache, a token",
                       concat({in_full(per_token.value), " bytes", slows ? ", within the window" : ""})},
                      per_token);
    if (slows) {
      report.add_result({"growing_bytes_per_token", "KV cache, a later token", "once the windows are full"},
                        Term(growth.bytes_per_token, kBytes));
    }
    if (growth.fixed_bytes > 0) {
      report.add_result({"fixed_state_bytes", "Fixed state", slows ? "a sequence, with full windows" : "a sequence"},
                        Term(growth.fixed_bytes, kBytes));
    }
  }

  void add_parameters(Report& report) const {
    const Model& model = shape_;
    const ParamCounts<double> counts = param_counts(model, whole_stack(model));
    const double mlps =
        sum_mlps(model, whole_stack(model), [&](const auto& kind) { return matrix_params(kind, model); });
    const double tables = model.layer_embeddings ? table_params(*model.layer_embeddings, model) : 0;
    const std::vector<Bar> bars = {{"Routed experts", counts.experts},
                                   {has_experts(model) ? "Dense MLPs, shared experts, routers" : "MLPs", mlps},
                                   {has_mamba(model) ? "Attention and Mamba-2" : "Attention", counts.attention},
                                   {"Vocabulary", counts.vocab - tables},
                                   {"Per-layer embeddings", tables},
                                   {"Matrices beside the blocks", counts.mlp - mlps},
                                   {"Norms and biases", counts.small}};
    report.add_bars({"parameters", "Where the parameters are", concat({in_full(counts.total()), " in all."})}, bars,
                    kCount, counts.total());
  }

  void add_attention_plot(Report& report) const {
    constexpr double kPercent = 100;
    std::vector<Series> series = {{model_.named.stack ? "Attention, of every kind" : "Dot-product attention"},
                                  {"This context"}};
    for (const double context : plotted_contexts(context_)) {
      series[0].points.emplace_back(context, kPercent * attention_share(context));
    }
    series[1].points.emplace_back(context_, kPercent * attention_share(context_));
    report.add_plot({"attention", "Attention's share against context",
                     mask_ == Mask::kFull ? "Every query is counted against every key in reach, as in the book."
                                          : "Only the pairs under the causal mask are counted."},
                    {"Context, tokens"}, {"Percent of all FLOPs", "", false}, series);
  }

  double add_training_memory(Report& report, const BasicModel<Term>& model, const Term& params) const {
    const TrainingState<Term> state = mixed_precision_ ? mixed_precision_state(params) : book_state(params);
    const Term batch = symbol("B", Term(batch_));
    // The book's layers have two blocks.
    const Term checkpoints = kBookCheckpoints * two_block_layers(model, whole_stack(model)).value / model.layers.value;
    const Term saved = remat_ ? activation_bytes(model, whole_stack(model), batch, *remat_, Dtype::kBf16)
                              : checkpoint_bytes(model, batch, checkpoints, Dtype::kBf16);
    const Term total =
        named("M_train", "training memory", named("M_state", "weights and optimizer state", state.total()) + saved);
    report.add_result({"training_bytes", "Training memory", "over all chips"}, total);
    const std::vector<Bar> bars = {{"Weights", state.weights.value},
                                   {"Gradients", state.gradients.value},
                                   {"Optimizer state", state.optimizer.value},
                                   {"Saved activations", saved.value}};
    report.add_bars(
        {"memory", "Training memory",
         concat({mixed_precision_ ? "bf16 weights and gradients, with fp32 master weights and Adam moments. "
                                  : "bf16 weights and fp32 Adam moments, as in the book. ",
                 "Activations are for the whole batch at once, in bf16."})},
        bars, kBytes, total.value);
    return total.value;
  }

  ChosenModel model_;
  Model shape_;
  double context_ = 0;
  double batch_ = 0;
  double total_tokens_ = 0;
  Dtype kv_dtype_ = Dtype::kBf16;
  WeightChoice weight_dtype_ = Dtype::kBf16;
  Mask mask_ = Mask::kFull;
  bool mixed_precision_ = false;
  std::optional<Remat> remat_;  // none: the book's four checkpoints a layer
};

}  // namespace

std::unique_ptr<Calculator> transformer(Form& form) { return std::make_unique<TransformerCalculator>(form); }

}  // namespace scaling::calculator
