#include "core/estimate/serving/run.h"

#include "core/base/divisors.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/cost/roofline.h"
#include "core/cost/slice_shapes.h"
#include "core/cost/transformer.h"
#include "core/estimate/run_fields.h"
#include "core/estimate/serving/traffic.h"
#include "core/hardware/calibration.h"
#include "core/model/model_json.h"
#include "core/units/format.h"

namespace scaling {
namespace {

void impossible(std::string_view field, std::initializer_list<std::string_view> message) {
  refuse_field(ErrorCode::kImpossible, field, concat({field, ": ", concat(message)}));
}

/// A field that was not stated takes `value`, and the run says so.
template <class T>
T stated_or(const std::optional<T>& stated, T value, std::string_view field, std::string_view text, ServingRun& run) {
  if (!stated) run.assumed.push_back(concat({field, " is taken to be ", text, "."}));
  return stated.value_or(value);
}

double count_or(const JsonField& spec, std::string_view field, double most, double value, ServingRun& run) {
  return stated_or(find_count(spec, field, most), value, field, format_plain(value), run);
}

void read_degrees(const JsonField& spec, ServingRun& run) {
  ServingLayout& layout = run.layout;
  layout.ep = find_count(spec, "ep", limits::kChips).value_or(1);
  const double one_copy = min(find_count(spec, "tp", limits::kChips).value_or(1) * layout.ep, limits::kChips);
  layout.chips = count_or(spec, "chips", limits::kChips, one_copy, run);
  if (layout.ep > 1 && !has_experts(run.model)) impossible("ep", {"This model has no experts to split."});
  const auto check_divides = [&](std::string_view field, double ways) {
    if (!divides(ways, layout.chips)) {
      impossible(field, {format_plain(ways), " does not divide the ", format_plain(layout.chips), " chips."});
    }
  };
  check_divides("ep", layout.ep);
  layout.tp = count_or(spec, "tp", limits::kChips, layout.chips / layout.ep, run);
  check_divides("tp", layout.tp);
  if (!divides(layout.replica_chips(), layout.chips)) {
    impossible("ep", {"tp × ep is ", format_plain(layout.tp * layout.ep), ", which does not divide the ",
                      format_plain(layout.chips), " chips."});
  }
  if (run.chip.on_torus() && layout.replica_chips() > pod_chips(run.chip)) {
    impossible("chips", {"One replica takes ", format_plain(layout.replica_chips()), " chips, but a ", run.chip.name,
                         " pod has ", format_plain(pod_chips(run.chip)), "."});
  }
}

void read_shardings(const JsonField& spec, ServingRun& run) {
  ServingLayout& layout = run.layout;
  layout.sharding = find_weight_sharding(spec);
  if (layout.sharding && !can_shard(run.model, run.chip, layout.tp, *layout.sharding)) {
    impossible("sharding", {*layout.sharding == WeightSharding::kTwoD
                                ? "2d needs a dense model, and tensor parallelism over two axes of a TPU slice."
                                : "Gathered weights need a dense model, and tp above 1."});
  }
  // All servers copy a latent cache.
  const bool by_batch = serving_constants(run.chip).splits_kv_by_batch && !heads_share_cache(run.model);
  layout.kv_sharding = find_kv_sharding(spec).value_or(by_batch ? KvSharding::kBatch : KvSharding::kHeads);
}

/// Of the dtypes that are no narrower than the weights, the one that the chip multiplies fastest.
Dtype fastest_matmul(const Chip& chip, Dtype weights) {
  Dtype fastest = Dtype::kBf16;
  for (const Dtype dtype : kDtypes) {
    if (bytes_of(dtype) >= bytes_of(weights) && chip.has(rate_figure(dtype)) &&
        flop_rate<double>(chip, dtype) > flop_rate<double>(chip, fastest)) {
      fastest = dtype;
    }
  }
  return fastest;
}

// Sources name one precision for a whole run, even where the chip has to widen it to multiply.
void read_dtypes(const JsonField& spec, ServingRun& run) {
  const auto dtype_or = [&](std::string_view field, const std::optional<Dtype>& stated, Dtype value) {
    return stated_or(stated, value, field, name_of(value), run);
  };
  ServingDtypes& dtypes = run.layout.dtypes;
  std::optional<Dtype> matmul = find_dtype(spec, "matmul_dtype");
  const std::optional<Dtype> kv = find_dtype(spec, "kv_dtype");
  dtypes.weights = dtype_or("weight_dtype", find_dtype(spec, "weight_dtype"), matmul.value_or(Dtype::kBf16));
  if (matmul && !run.chip.has(rate_figure(*matmul))) {
    run.assumed.push_back(concat({"The ", run.chip.name, " has no ", info(rate_figure(*matmul)).name, " figure."}));
    matmul.reset();
  }
  const bool native = run.chip.has(rate_figure(dtypes.weights)) && dtypes.weights != Dtype::kInt4;
  dtypes.matmul = dtype_or("matmul_dtype", matmul, native ? dtypes.weights : Dtype::kBf16);
  dtypes.kv = dtype_or("kv_dtype", kv, Dtype::kBf16);

  // A run with quantised weights may have quantised more than it says, and the bound must hold if it did.
  if (bytes_of(dtypes.weights) >= 2) return;
  ServingDtypes leanest = dtypes;
  const Dtype fastest = fastest_matmul(run.chip, dtypes.weights);
  if (!matmul && flop_rate<double>(run.chip, fastest) > flop_rate<double>(run.chip, dtypes.matmul)) {
    leanest.matmul = fastest;
    run.assumed.push_back(concat({"The bound allows for ", name_of(fastest), " matmuls."}));
  }
  if (!kv) {
    leanest.kv = Dtype::kInt8;
    run.assumed.emplace_back("The bound allows for 8-bit caches.");
  }
  if (leanest != dtypes) run.bound_dtypes = leanest;
}

/// A run whose `tp` chips cannot hold the model must have dealt its experts out, though it does not say so.
void spread_experts(const JsonField& spec, ServingRun& run) {
  if (!has_experts(run.model) || spec.has("ep")) return;
  ServingLayout& layout = run.layout;
  const double weights = bytes_of(layout.dtypes.weights) * total_params(run.model);
  if (weights / layout.tp > run.chip.get(Figure::kHbmCapacity)) {
    for (const double ep : divisors(layout.attention_groups())) {
      if (ep <= divisible_experts(run.model) && (!run.chip.on_torus() || layout.tp * ep <= pod_chips(run.chip)))
        layout.ep = ep;
    }
  }
  run.assumed.push_back(concat({"ep is taken to be ", format_plain(layout.ep), "."}));
}

/// A mean over requests need not be whole. A length that the phase can do without may be 0, which says no more than
/// leaving it out.
std::optional<double> find_length(const JsonField& spec, std::string_view field, bool needed) {
  if (!needed && spec.number_or(field, 0) == 0) return std::nullopt;
  const std::optional<double> length = find_amount(spec, field, kLongestSequence);
  return length ? std::optional(max(1, *length)) : std::nullopt;
}

// A length that is not stated follows from the others: the context is the prompt and half the output.
void read_lengths(const JsonField& spec, ServingRun& run) {
  const std::optional<double> prompt = find_length(spec, "prompt_tokens", run.phase != Phase::kDecode);
  const std::optional<double> output = find_length(spec, "output_tokens", run.phase == Phase::kEndToEnd);
  const std::optional<double> context = find_length(spec, "context_tokens", false);
  const auto length_or = [&](std::string_view field, const std::optional<double>& stated, double implied) {
    return stated_or(stated, max(1, implied), field, format_plain(max(1, implied)), run);
  };
  const auto missing = [](std::string_view field) {
    refuse_field(ErrorCode::kMissing, field, concat({field, ": This phase needs it, and no other length implies it."}));
  };
  const double half_output = output.value_or(0) / 2;
  if (run.phase == Phase::kDecode) {
    run.context_tokens = length_or("context_tokens", context, prompt.value_or(0) + half_output);
    return;
  }
  const double cached = context.value_or(0);
  if (run.phase == Phase::kEndToEnd) {
    if (!output && (!prompt || cached <= *prompt)) missing("output_tokens");
    run.output_tokens = length_or("output_tokens", output, 2 * (cached - prompt.value_or(0)));
  }
  if (!prompt && !context) missing("prompt_tokens");
  run.prompt_tokens = length_or("prompt_tokens", prompt, ceil(cached - run.output_tokens / 2));
}

}  // namespace

std::optional<WeightSharding> find_weight_sharding(const JsonField& spec) {
  const std::optional<std::size_t> place = find_option(spec, "sharding", kWeightShardingNames);
  return place ? std::optional(static_cast<WeightSharding>(*place)) : std::nullopt;
}

std::optional<KvSharding> find_kv_sharding(const JsonField& spec) {
  const std::optional<std::size_t> place = find_option(spec, "kv_sharding", kKvShardingNames);
  return place ? std::optional(static_cast<KvSharding>(*place)) : std::nullopt;
}

std::optional<Dtype> find_matmul_dtype(const JsonField& spec, const Chip& chip) {
  const std::optional<Dtype> dtype = find_dtype(spec, "matmul_dtype");
  if (dtype && !chip.has(rate_figure(*dtype))) {
    spec.at("matmul_dtype")
        .refuse(concat({"The ", chip.name, " has no ", info(rate_figure(*dtype)).name, " figure."}),
                ErrorCode::kMissing);
  }
  return dtype;
}

ServingRun read_serving_run(const JsonField& spec) {
  spec.allow_only({"model", "chip", "chips", "tp", "ep", "phase", "batch", "prompt_tokens", "output_tokens",
                   "context_tokens", "weight_dtype", "kv_dtype", "matmul_dtype", "sharding", "kv_sharding"});
  ServingRun run;
  run.model = read_model(spec.at("model")).shape();
  run.chip = read_chip(spec.at("chip"), Edition::kMaker);
  const std::optional<std::size_t> phase = find_option(spec, "phase", kPhaseNames);
  run.phase = static_cast<Phase>(stated_or(phase, static_cast<std::size_t>(Phase::kDecode), "phase", "decode", run));
  run.batch = count_or(spec, "batch", kMostSequences, 1, run);
  read_degrees(spec, run);
  read_shardings(spec, run);
  read_dtypes(spec, run);
  spread_experts(spec, run);
  read_lengths(spec, run);
  return run;
}

}  // namespace scaling
