#include "core/api/models.h"

#include <string>

#include "core/cost/transformer.h"
#include "core/model/import/config_import.h"
#include "core/model/model_catalog.h"

namespace scaling {

Json summarise(const NamedModel& model) {
  Json json = to_json(model);
  json.set("params", total_params(model.shape()));
  json.set("active_params", active_params(model.shape()));
  json.set("kv_bytes_per_token", kv_bytes_per_token(model.shape(), Dtype::kBf16));
  return json;
}

Json describe_model(const Json& spec) { return summarise(read_model(spec)); }

Json list_models(const Json& /*unused*/) {
  Json list = Json::array();
  for (const NamedModel& model : models()) list.push(summarise(model));
  return list;
}

Json import_model(std::string_view config_text) {
  const ImportedModel imported = import_config(config_text);
  Json json = summarise(imported.model);
  json.set("family", imported.family.empty() ? Json() : Json(imported.family));
  Json& assumptions = json.set("assumptions", Json::array());
  for (const std::string& sentence : imported.assumptions) assumptions.push(sentence);
  return json;
}

}  // namespace scaling
