#include "core/estimate/training/job.h"

#include "core/base/divisors.h"
#include "core/base/json.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/cost/slice_shapes.h"
#include "core/estimate/run_fields.h"
#include "core/units/format.h"

namespace scaling {
namespace {

constexpr double kMostSeqLen = 1e9;
constexpr double kMostSequences = 1e9;
constexpr double kMostTotalTokens = 1e21;
constexpr double kUsualTotalTokens = 15e12;  // LLaMA 3's

// Other frameworks' names, each costed as the nearest of ours. In the order of Remat and of Zero.
constexpr std::array<std::string_view, kRematNames.size()> kRematAliases = {
    "off everything_saveable",
    "selective selective_op core_attn attn_only minimal_flash minimal_offloaded minimal_with_context "
    "minimal_with_quantization dots_saveable checkpoint_dots dots_with_no_batch_dims_saveable",
    "",
    "block uniform nothing_saveable custom qkv_proj_offloaded save_qkv_proj save_out_proj save_dot_except_mlp "
    "save_dot_except_mlpwi save_dot_with_context_except_mlp"};
constexpr std::array<std::string_view, kZeroNames.size()> kZeroAliases = {
    "zero0 ddp no_shard", "distributed_optimizer", "shard_grad_op hsdp hybrid_shard", "zero3 fsdp2 full_shard"};

void require_field(bool holds, std::string_view field, std::initializer_list<std::string_view> message) {
  if (!holds) refuse_field(ErrorCode::kImpossible, field, concat({field, ": ", concat(message)}));
}

/// One of `names`, or of the words in the same place of `aliases`.
template <typename Option>
std::optional<Option> read_option(const JsonField& request, std::string_view key,
                                  std::span<const std::string_view> names, std::span<const std::string_view> aliases) {
  for (std::size_t i = 0; i < aliases.size(); ++i) {
    for (const std::string& alias : split(aliases[i], ' ')) {
      if (!alias.empty() && spelt_alike(alias, request.text_or(key))) return static_cast<Option>(i);
    }
  }
  const std::optional<std::size_t> place = find_option(request, key, names);
  return place ? std::optional(static_cast<Option>(*place)) : std::nullopt;
}

std::optional<Remat> read_remat(const JsonField& request) {
  // Many configs have only a switch for activation checkpointing.
  if (const std::optional<JsonField> field = request.find("remat"); field && field->is_boolean()) {
    return field->boolean() ? Remat::kBlock : Remat::kNone;
  }
  return read_option<Remat>(request, "remat", kRematNames, kRematAliases);
}

void read_batch(const JsonField& request, TrainingJob& job) {
  const std::optional<double> sequences = find_count(request, "batch_sequences", kMostSequences);
  const std::optional<double> tokens = find_count(request, "batch_tokens", kMostSequences * kMostSeqLen);
  const bool implied = sequences && tokens && !request.has("seq_len");
  job.seq_len = implied ? std::ceil(*tokens / *sequences) : count_at(request, "seq_len", kMostSeqLen);
  if (!sequences && !tokens) {
    refuse_field(ErrorCode::kMissing, "batch_tokens", "batch_tokens: State this, or batch_sequences.");
  }
  job.batch_tokens = tokens ? *tokens : sequences.value_or(1) * job.seq_len;
  job.sequences = std::ceil(job.batch_tokens / job.seq_len);
  require_field(job.batch_tokens >= job.seq_len, "batch_tokens",
                {"A batch holds at least one sequence, and seq_len is ", format(job.seq_len), "."});
  if (job.sequences > kMostSequences) {
    refuse_field(ErrorCode::kLimit, "batch_tokens", "batch_tokens: This is past the limit of 1e9 sequences.");
  }
  require_field(!sequences || *sequences == job.sequences, "batch_sequences",
                {"batch_tokens and seq_len make ", format(job.sequences), " sequences."});
}

TrainingPins read_pins(const JsonField& request) {
  const auto count = [&](std::string_view key) { return find_count(request, key, limits::kChips); };
  return {.slices = count("slices"),
          .dp = count("dp"),
          .tp = count("tp"),
          .pp = count("pp"),
          .cp = count("cp"),
          .ep = count("ep"),
          .microbatch = find_count(request, "microbatch_sequences", kMostSequences),
          .interleave = count("pipeline_interleave"),
          .remat = read_remat(request),
          .zero = read_option<Zero>(request, "dp_sharding", kZeroNames, kZeroAliases),
          .even_splits = request.boolean_or("even_splits", false)};
}

void check_pins_against_model(const TrainingPins& pins, const Model& model) {
  require_field(divides(pins.tp.value_or(1), divisible_heads(model)), "tp",
                {"This must divide the model's ", format(divisible_heads(model)), " heads."});
  require_field(pins.pp.value_or(1) <= model.layers, "pp",
                {"The model has only ", format(model.layers), " layers to share among the stages."});
  const double stage_layers = std::ceil(model.layers / pins.pp.value_or(1));
  require_field(pins.interleave.value_or(1) <= stage_layers, "pipeline_interleave",
                {"A stage has only ", format(stage_layers), " layers to interleave."});
  if (pins.ep.value_or(1) == 1) return;
  require_field(has_experts(model), "ep", {"The model has no experts, so this must be 1."});
  const double experts = divisible_experts(model);
  require_field(divides(pins.ep.value_or(1), experts), "ep",
                {"This must divide the model's ", format(experts), " experts."});
}

void check_pins_against_batch(const TrainingJob& job) {
  const TrainingPins& pins = job.pins;
  require_field(pins.dp.value_or(1) <= job.sequences, "dp",
                {"The batch has only ", format(job.sequences), " sequences. Use cp to split a sequence."});
  require_field(pins.cp.value_or(1) <= job.seq_len, "cp", {"A sequence has only ", format(job.seq_len), " tokens."});
  const double sequences = std::ceil(job.sequences / pins.dp.value_or(1));
  require_field(pins.microbatch.value_or(1) <= sequences, "microbatch_sequences",
                {"A replica has only ", format(sequences), " sequences."});
}

void check_pins_against_chips(const TrainingJob& job) {
  const TrainingPins& pins = job.pins;
  const double product = pins.dp.value_or(1) * pins.tp.value_or(1) * pins.pp.value_or(1) * pins.cp.value_or(1);
  const bool all_stated = pins.dp && pins.tp && pins.pp && pins.cp;
  require_field(all_stated ? product == job.chips : product <= job.chips && divides(product, job.chips), "chips",
                {"dp × tp × pp × cp must make all ", format(job.chips), " chips, but those stated make ",
                 format(product), ".", pins.ep.value_or(1) > 1 ? " ep is carved out of dp, not multiplied in." : ""});
  const double slices = pins.slices.value_or(1);
  require_field(job.chip.on_torus() || slices == 1, "slices", {"GPUs form one cluster, so this must be 1."});
  require_field(divides(slices, job.chips / (pins.tp.value_or(1) * pins.cp.value_or(1))), "slices",
                {"Only data parallelism and pipelining cross slices, so this must divide dp × pp."});
  if (job.chip.on_torus() && pins.slices) {
    require_field(job.chips / slices <= pod_chips(job.chip), "slices",
                  {"A ", job.chip.name, " slice has at most ", format(pod_chips(job.chip)), " chips."});
  }
  require_field(divides(pins.ep.value_or(1), job.chips / pins.pp.value_or(1)), "ep",
                {"This must divide the chips of one pipeline stage."});
}

}  // namespace

TrainingJob read_training_job(const JsonField& request) {
  request.allow_only({"model",
                      "chip",
                      "chips",
                      "seq_len",
                      "batch_tokens",
                      "batch_sequences",
                      "dtype",
                      "total_tokens",
                      "limit",
                      "slices",
                      "dp",
                      "tp",
                      "pp",
                      "cp",
                      "ep",
                      "dp_sharding",
                      "microbatch_sequences",
                      "pipeline_interleave",
                      "remat",
                      "even_splits"});
  TrainingJob job;
  job.model_spec = request.at("model");
  job.chip_spec = request.at("chip");
  job.model = read_model(job.model_spec).shape();
  job.chip = read_chip(job.chip_spec, Edition::kMaker);
  job.efficiency = training_efficiency(job.chip);
  job.dtype = find_dtype(request, "dtype").value_or(Dtype::kBf16);
  require_field(job.chip.has(rate_figure(job.dtype)), "dtype",
                {"The catalog has no ", info(rate_figure(job.dtype)).name, " for the ", job.chip.name, "."});
  job.chips = count_at(request, "chips", limits::kChips);
  job.total_tokens = find_amount(request, "total_tokens", kMostTotalTokens).value_or(kUsualTotalTokens);
  read_batch(request, job);
  job.pins = read_pins(request);
  check_training_pins(job);
  return job;
}

void check_training_pins(const TrainingJob& job) {
  check_pins_against_model(job.pins, job.model);
  check_pins_against_batch(job);
  check_pins_against_chips(job);
}

Json run_json(const TrainingJob& job, const TrainingLayout& layout) {
  const Mesh& mesh = layout.mesh;
  Json run = Json::object({{"model", job.model_spec.json()},
                           {"chip", job.chip_spec.json()},
                           {"chips", job.chips},
                           {"slices", mesh.slices},
                           {"dp", mesh.dp},
                           {"tp", mesh.tp},
                           {"pp", mesh.pp},
                           {"cp", mesh.cp},
                           {"ep", mesh.ep},
                           {"dp_sharding", kZeroNames[static_cast<std::size_t>(layout.zero)]},
                           {"microbatch_sequences", layout.microbatch},
                           {"pipeline_interleave", layout.interleave},
                           {"batch_sequences", job.sequences},
                           {"seq_len", job.seq_len},
                           {"batch_tokens", job.batch_tokens},
                           {"remat", kRematNames[static_cast<std::size_t>(layout.remat)]},
                           {"dtype", name_of(job.dtype)}});
  if (job.total_tokens != kUsualTotalTokens) run["total_tokens"] = job.total_tokens;
  return run;
}

double replicas_per_slice(const Mesh& mesh) { return mesh.dp / common_factor(mesh.dp, mesh.slices); }

}  // namespace scaling
