#include "core/api/tools/serving_run.h"

#include "core/api/json_writing.h"
#include "core/api/tools/models.h"
#include "core/api/tools/run_fields.h"
#include "core/base/json.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/hardware/chip_notes.h"
#include "core/model/model_json.h"

namespace scaling {
namespace {

/// A length that the phase can do without may be 0, which says no more than leaving it out.
std::optional<double> find_length(const JsonField& spec, std::string_view key, bool needed) {
  if (!needed && spec.number_or(key, 0) == 0) return std::nullopt;
  return find_amount(spec, key, kLongestSequence);
}

}  // namespace

std::optional<WeightChoice> find_weight_choice(const JsonField& spec) {
  // A suffix only names the variant, as in NVFP4_AWQ.
  const std::string text = lower_case(spec.text_or("weight_dtype"));
  for (const WeightChoice& choice : scaled_weight_choices()) {
    if (text.substr(0, text.find_first_of("_- ")) == choice.name || spelt_alike(text, concat({"as ", choice.name})))
      return choice;
  }
  return find_dtype(spec, "weight_dtype");
}

ServingRun read_serving_run(const JsonField& spec) {
  spec.allow_only({"model", "chip", "chips", "tp", "ep", "phase", "batch", "prompt_tokens", "output_tokens",
                   "context_tokens", "weight_dtype", "kv_dtype", "matmul_dtype", "sharding", "kv_sharding"});
  const NamedModel model = read_model(spec.at("model"));
  StatedServingRun stated{.model = model.shape(),
                          .chip = read_chip(spec.at("chip"), Edition::kMaker),
                          .phase = find_option(spec, "phase", kPhaseNames),
                          .batch = find_count(spec, "batch", kMostSequences),
                          .chips = find_count(spec, "chips", limits::kChips),
                          .tp = find_count(spec, "tp", limits::kChips),
                          .ep = find_count(spec, "ep", limits::kChips),
                          .sharding = find_option(spec, "sharding", kWeightShardingNames),
                          .kv_sharding = find_option(spec, "kv_sharding", kKvShardingNames),
                          .weight_dtype = find_weight_choice(spec),
                          .kv_dtype = find_dtype(spec, "kv_dtype"),
                          .matmul_dtype = find_dtype(spec, "matmul_dtype"),
                          .released = model.quantization};
  const Phase phase = stated.phase.value_or(kUsualPhase);
  stated.prompt_tokens = find_length(spec, "prompt_tokens", phase != Phase::kDecode);
  stated.output_tokens = find_length(spec, "output_tokens", phase == Phase::kEndToEnd);
  stated.context_tokens = find_length(spec, "context_tokens", false);
  return complete_run(stated);
}

Json breakdown_json(const ServingTime<double>& time) {
  return json_object({{"matmuls_s", time.matmuls},
                      {"attention_s", time.attention},
                      {"elementwise_s", time.elementwise},
                      {"communication_s", time.communication},
                      {"overhead_s", time.overhead},
                      {"weights_s", time.weights},
                      {"flops_s", time.math},
                      {"limited_by", time.limited_by()}});
}

Json memory_json(const ServingMemory<double>& memory, const Chip& chip) {
  return json_object({{"weights", memory.weights},
                      {"kv_caches", memory.kv_caches},
                      {"activations", memory.activations},
                      {"total", memory.total},
                      {"capacity", chip.get(Figure::kHbmCapacity)}});
}

Json predict_serving(const JsonField& spec) {
  const ServingRun run = read_serving_run(spec);
  const ServingPrediction<double> prediction = predict_serving<double>(run);
  std::vector<std::string> assumed = run.assumed;
  for (const std::string& note : chip_notes(run.chip, Estimated::kServing, run.layout.chips)) assumed.push_back(note);
  return with_warnings(estimate_warnings(spec),
                       json_object({{"bound_s", prediction.bound},
                                    {"estimate_s", prediction.estimate.total},
                                    {"breakdown", breakdown_json(prediction.estimate)},
                                    {"sharding", name_in(kWeightShardingNames, prediction.estimate.sharding)},
                                    {"memory", memory_json(prediction.memory, run.chip)},
                                    {"fits", prediction.memory.total <= run.chip.get(Figure::kHbmCapacity)},
                                    {"assumed", assumed}}));
}

}  // namespace scaling
