#include "core/calculator/serving_report.h"

#include <algorithm>
#include <string>
#include <vector>

#include "core/base/text.h"
#include "core/calculator/chip_fields.h"
#include "core/calculator/network_text.h"
#include "core/calculator/weight_fields.h"
#include "core/cost/serving.h"
#include "core/cost/slice_shapes.h"
#include "core/hardware/calibration.h"
#include "core/units/format.h"

namespace scaling::calculator {
namespace {

std::string hardware_text(const Chip& chip, double chips) {
  if (!chip.on_torus() || chips == 1) return concat({"on ", counted(chips, chip.is_tpu ? "chip" : "GPU")});
  return concat({"on ", counted(chips, "chip"), " (", shape_text(usual_slice(chip, chips)), ")"});
}

std::string sharding_text(const ServingLayout& layout) {
  if (layout.chips == 1) return "None";
  std::string text = layout.tp > 1 ? concat({"TP ", format(layout.tp)}) : "";
  if (layout.sharding == WeightSharding::kTwoD) text += " in 2D";
  if (layout.sharding == WeightSharding::kGathered) text += " gathered";
  if (layout.ep > 1) text += concat({text.empty() ? "" : " × ", "EP ", format(layout.ep)});
  return layout.kv_sharding == KvSharding::kBatch ? concat({text, ", KV by batch"}) : text;
}

std::string dtypes_text(const ServingDtypes& dtypes) {
  return concat({dtypes.weights_name(), " / ", name_of(dtypes.kv), " / ", name_of(dtypes.matmul)});
}

std::string_view largest_part(const ServingTime<double>& step) {
  const std::string_view part = step.limited_by();
  if (part == "weights") return "reading weights";
  if (part == "flops") return "matmul FLOPs";
  return part == "elementwise" ? "elementwise work" : part;
}

void add_results(Report& report, const ServingRequest& request, const ServingOption& option) {
  const Chip& chip = request.chip;
  const ServingPrediction<Term> step = predict_serving<Term>(run_of(request, option.layout, option.batch));
  report.add_result(
      {"step_estimate_s", "Step", concat({"Largest part: ", largest_part(option.step)}), Basis::kEstimate},
      step.estimate.total);
  report.add_result({"step_bound_s", "Step", "No run is faster", Basis::kBound}, step.bound);
  report.add_result({"first_token_estimate_s", "First token",
                     concat({"The bound is ", format(option.first_token_bound, kSeconds)}), Basis::kEstimate},
                    Term(option.first_token, kSeconds));
  const Term rate = named("R", "Tokens a second on each chip",
                          token_rate(symbol("B", Term(option.batch)), step.estimate.total) / option.layout.chips);
  report.add_result({"tokens_per_s_per_chip", "Throughput", "tokens, on each chip", Basis::kEstimate}, rate);
  if (option.dollars_per_million_prompt_tokens) {
    report.add_result(
        {"dollars_per_million_tokens", "1M tokens",
         concat({spoken(*option.dollars_per_million_prompt_tokens, kDollars), " for 1M of prompt"}), Basis::kEstimate},
        named("cost", "A million output tokens", Term(1e6) * chip.get<Term>(Figure::kPrice) / rate));
  }
  note_price(report, chip);
  report.add_result({"prefill_to_decode", "Prefill", "servers for each that decodes", Basis::kEstimate},
                    option.prefill_to_decode);
  report.add_result({"batch", "Batch", "sequences"}, option.batch);
  report.add_result(
      {"memory_bytes", "Memory a chip", concat({"of ", format(chip.get<Term>(Figure::kHbmCapacity).value, kBytes)})},
      step.memory.total);
}

void add_layouts(Report& report, const ServingRequest& request, const ServingPlan& plan, std::size_t shown,
                 const Ranking& ranking) {
  const bool priced = request.chip.has(Figure::kPrice);
  const bool dtypes_vary = plan.by_dtypes.size() > 1;
  std::vector<std::string> columns = {"Layout", "Tokens/s a chip", "Batch", "Step", "First token", "Sharding"};
  if (priced) columns.emplace_back("1M tokens");
  if (dtypes_vary) columns.emplace_back("Weights / KV / arithmetic");
  const auto cells = [&](const ServingOption& option, std::string_view lead) {
    std::vector<std::string> row = {concat({lead, hardware_text(request.chip, option.layout.chips)}),
                                    format(option.tokens_per_s_per_chip),
                                    format(option.batch),
                                    format(option.step.total, kSeconds),
                                    format(option.first_token, kSeconds),
                                    sharding_text(option.layout)};
    if (priced) row.push_back(spoken(option.dollars_per_million_tokens.value_or(0), kDollars));
    if (dtypes_vary) row.push_back(dtypes_text(option.layout.dtypes));
    return row;
  };

  Table best(columns);
  for (std::size_t i = 0; i < plan.layouts.size(); ++i) {
    const std::string rank = std::to_string(i + 1);
    best.add_row(cells(plan.layouts[i], concat({"#", rank, " "})), {{"rank", rank}}, i == shown);
  }
  const ServingRejections& rejected = plan.rejected;
  report.add_table({"layouts", concat({"The best layouts", ranking.with_pins()}),
                    concat({"Estimates, each at its best batch, from ", counted(plan.searched, "costing"),
                            ". Ruled out: ", counted(rejected.memory, "layout"), " for memory and ",
                            format(rejected.step_time + rejected.first_token),
                            " for latency. TP and EP are tensor and expert parallelism."})},
                   std::move(best));
  if (!dtypes_vary) return;

  Table by_dtypes(columns);
  for (const ServingOption& option : plan.by_dtypes) {
    const ServingDtypes& dtypes = option.layout.dtypes;
    by_dtypes.add_row(cells(option, ""), {{"weight_dtype", dtypes.weights_name()},
                                          {"kv_dtype", name_of(dtypes.kv)},
                                          {"matmul_dtype", name_of(dtypes.matmul)},
                                          {"rank", "1"}});
  }
  report.add_table({"quantisation", concat({"The best for each quantisation", ranking.with_pins()}),
                    "Choose a row to pin its dtypes.", true},
                   std::move(by_dtypes));
  report.add_note("Narrower numbers are always faster here. What they cost in quality is not modelled.");
}

void add_frontier(Report& report, const ServingRequest& request, const ServingPlan& plan, const ServingOption* shown) {
  if (plan.frontier.empty()) return;
  std::vector<Series> series = {{"Best layout tried"}, {"Your limit"}, {"This layout"}};
  for (const FrontierPoint& point : plan.frontier)
    series[0].points.emplace_back(point.step, point.tokens_per_s_per_chip);
  series[1].points = {{request.max_step, 0}, {request.max_step, plan.frontier.back().tokens_per_s_per_chip}};
  if (shown != nullptr) series[2].points = {{shown->step.total, shown->tokens_per_s_per_chip}};
  report.add_plot(
      {"frontier", "Latency against throughput", "Estimates. A longer step allows a larger batch, or fewer chips."},
      {"Step", "s"}, {"Tokens/s a chip", "", false}, series);
}

void add_breakdowns(Report& report, const Chip& chip, const ServingOption& option) {
  const ServingTime<double>& step = option.step;
  const std::vector<Bar> times = {
      {step.weights >= step.math ? "Matmuls, mostly reading weights" : "Matmuls, mostly FLOPs", step.matmuls},
      {"Attention over the KV caches", step.attention},
      {"Elementwise work", step.elementwise},
      {"Communication not hidden", step.communication},
      {"Launches and sampling", step.overhead}};
  report.add_bars({"step", "Where a step goes",
                   concat({"Estimates. Reading the weights (", format(step.weights, kSeconds),
                           ") overlaps the matmuls' FLOPs (", format(step.math, kSeconds), ")."})},
                  times, kSeconds, step.total);
  const double capacity = chip.get(Figure::kHbmCapacity);
  const std::vector<Bar> bytes = {{"Weights", option.memory.weights},
                                  {"KV caches", option.memory.kv_caches},
                                  {"Activations", option.memory.activations},
                                  {"Free", capacity - option.memory.total}};
  report.add_bars({"memory", "Memory on the fullest chip"}, bytes, kBytes, capacity);
}

void credit_constants(Report& report, const Chip& chip) {
  const ServingConstants& constants = serving_constants(chip);
  report.add_constant("", "Share of HBM bandwidth sustained on weights", percent(constants.hbm_efficiency));
  report.add_constant("", "Share of HBM bandwidth sustained on KV caches", percent(constants.kv_efficiency));
  report.add_constant("", "Share of the peak rate in 16-bit matmuls", percent(constants.matmul_efficiency));
  report.add_constant("", "Share of the peak rate in narrower matmuls", percent(constants.narrow_efficiency));
  report.add_constant("", "Share of the peak rate in attention", percent(constants.attention_efficiency));
  report.add_constant("", "Share of the peak rate in a decode step's attention",
                      percent(constants.decode_attention_efficiency));
  report.add_constant("", "Share of a lone collective's bandwidth", percent(constants.link_share));
  report.add_constant("", "Share of a lone collective's latency", percent(constants.latency_share));
  report.add_constant("", "Sampling and the host, each step", format(constants.step_s, kSeconds));
  report.add_constant("", "Launching a layer's kernels", format(constants.layer_s, kSeconds));
  credit_network_constants(report, chip);
}

}  // namespace

void report_serving(Report& report, const ServingSearch& search, const ChosenModel& model, const Ranking& ranking) {
  const ServingRequest& request = search.request();
  const ServingPlan plan = search.plan();
  model.credit_for_estimate(report);
  if (plan.shortfall) {
    report.summarise(ranking.shortfall(plan.shortfall->message));
    add_frontier(report, request, plan, nullptr);
    return;
  }
  const std::size_t shown = std::min(ranking.rank, plan.layouts.size()) - 1;
  const ServingOption& option = plan.layouts[shown];
  report.summarise(concat({shown == 0 ? "The best layout" : concat({"Number ", std::to_string(shown + 1)}),
                           ranking.with_pins(), " is ", hardware_text(request.chip, option.layout.chips),
                           option.layout.chips == 1 ? "" : concat({" with ", sharding_text(option.layout)}),
                           ", serving ", counted(option.batch, "sequence"), " at an estimated ",
                           format(option.step.total, kSeconds), " a token."}));
  const Recording recording;
  add_results(report, request, option);
  if (request.prompt_tokens > request.context_tokens) {
    report.add_note(
        "The prompt is longer than the context. Steps and memory are costed as if only the context were cached.");
  }
  note_weights(report, option.layout.dtypes.served(), model.named);
  add_layouts(report, request, plan, shown, ranking);
  add_frontier(report, request, plan, &option);
  add_breakdowns(report, request.chip, option);
  credit_links(request.chip, option.layout.chips);
  note_chip(report, request.chip, Estimated::kServing, option.layout.chips);
  report.add_working(recording, &request.chip);
  credit_constants(report, request.chip);
}

}  // namespace scaling::calculator
