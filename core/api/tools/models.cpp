#include "core/api/tools/models.h"

#include <cmath>
#include <optional>
#include <string>
#include <utility>

#include "core/base/json.h"
#include "core/cost/transformer.h"
#include "core/cost/weight_bytes.h"
#include "core/model/import/config_import.h"
#include "core/model/model_catalog.h"
#include "core/model/model_warnings.h"

namespace scaling {

Json summarise(const NamedModel& model) {
  Json json = Json::object();
  if (const std::optional<std::string> guess = guess_warning(model)) json["warnings"] = Json::array({*guess});
  json.update(to_json(model));
  const Model shape = model.shape();
  json["params"] = total_params(shape);
  json["active_params"] = active_params(shape);
  json["weight_bytes"] = std::round(stored_bytes(shape, model.quantization));
  json["kv_bytes_per_token"] = kv_bytes_per_token(shape, Dtype::kBf16);
  const CacheGrowth growth = cache_growth(shape, Dtype::kBf16);
  json["growing_bytes_per_token"] = growth.bytes_per_token;
  json["fixed_state_bytes"] = growth.fixed_bytes;
  return json;
}

Json describe_model(const JsonField& spec) { return summarise(read_model(spec)); }

Json list_models(const JsonField& /*unused*/) {
  Json list = Json::array();
  for (const NamedModel& model : models()) list.push_back(summarise(model));
  return list;
}

Json import_model(std::string_view config_text) {
  const ImportedModel imported = import_config(config_text);
  Json json = summarise(imported.model);
  json["family"] = imported.family.empty() ? Json() : Json(imported.family);
  json["assumptions"] = imported.assumptions;
  json["unread"] = imported.model.unread;
  return json;
}

std::vector<std::string> estimate_warnings(const JsonField& request) {
  const NamedModel model = read_model(request.at("model"));
  std::vector<std::string> warnings;
  for (const std::optional<std::string>& warning : {guess_warning(model), unmeasured_warning(model.shape())}) {
    if (warning) warnings.push_back(*warning);
  }
  return warnings;
}

Json with_warnings(const std::vector<std::string>& warnings, Json result) {
  Json led = Json::object();
  led["warnings"] = warnings;
  for (const auto& member : result.items()) led[member.key()] = std::move(member.value());
  return led;
}

}  // namespace scaling
