#include "core/model/import/config_import.h"

#include <algorithm>
#include <cstddef>
#include <optional>

#include "core/base/json.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/model/import/config_assumptions.h"
#include "core/model/import/config_layers.h"
#include "core/model/import/config_reader.h"
#include "core/model/import/quantization_import.h"
#include "core/model/import/unread_keys.h"
#include "core/units/format.h"

namespace scaling {
namespace {

constexpr std::size_t kLongestImportedName = 100;

std::string imported_name(const ConfigReader& config) {
  const std::optional<JsonField> path = config.keys().file().find("_name_or_path");
  // A local path names nothing that a reader knows, and should not travel in a shared link.
  if (path && path->is_text() && std::ranges::count(path->text(), '/') == 1 && is_letter(path->text().front()) &&
      !path->text().ends_with('/') && path->text().size() <= kLongestImportedName) {
    return path->text();
  }
  if (!config.guessing()) return config.family().name();
  const std::string& type = config.family().type();
  return type.empty() || type.size() > kLongestImportedName ? "Imported model" : type;
}

SmallParams imported_small_params(ConfigReader& config) {
  SmallParams small{.norms_per_layer = static_cast<int>(config.size_or("norms_per_layer", 0, 0)),
                    .final_norm = config.flag("final_norm"),
                    .norm_bias = config.flag("norm_bias"),
                    .qkv_bias = config.flag("qkv_bias"),
                    .out_bias = config.flag("out_bias"),
                    .mlp_bias = config.flag("mlp_bias"),
                    .router_bias = config.flag("router_bias"),
                    .shared_expert_gate = config.flag("shared_expert_gate"),
                    .attention_sinks = config.flag("attention_sinks"),
                    .learned_positions = config.size_or("learned_positions", 0)};
  if (config.flag("qk_norm_per_head")) small.qk_norm = QkNorm::kPerHead;
  if (config.flag("qk_norm_all_heads")) small.qk_norm = QkNorm::kAllHeads;
  return small;
}

/// All that is the same in every layer.
FlatModel imported_outline(ConfigReader& config) {
  const auto essential = [&](std::string_view rule) {
    return config.keys().nested() ? config.required(rule) : config.stated(rule);
  };
  const RuleValue layers = essential("layers");
  if (layers.size() > limits::kModelLayers) {
    layers.refuse(concat({"This is past the limit on layers, ", format_plain(limits::kModelLayers), "."}),
                  ErrorCode::kLimit);
  }
  return {.layers = layers.size(),
          .d_model = essential("d_model").size(),
          .vocab = config.required("vocab").size(),
          .gated_mlp = config.flag("gated_mlp"),
          .tied_embeddings = config.flag("tied_embeddings"),
          .parallel_block = config.flag("parallel_block"),
          .small = imported_small_params(config)};
}

}  // namespace

ImportedModel import_config(std::string_view text) {
  const JsonField file = JsonField::parse(text);
  const bool is_our_own = file.has("layers") && file.has("d_model") && file.has("vocab");
  if (is_our_own) return {.model = read_model(file)};

  ConfigReader config(file);
  NamedModel model{
      .name = imported_name(config), .source = "An imported config.json", .flat = imported_outline(config)};
  model.stack = read_config_layers(config, model.flat);
  // Whatever is returned must be a valid `model`, even where a derived size has passed a limit.
  read_model(to_json(model));
  ImportedModel imported{
      .model = model, .family = config.family().name(), .assumptions = config_assumptions(config, model)};
  imported.model.unread = unread_keys(config);
  imported.model.unknown_family = config.guessing();
  add_quantization(file, imported);
  return imported;
}

}  // namespace scaling
