#include "core/model/model_catalog.h"

#include <algorithm>
#include <vector>

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/model/models.json.h"

namespace scaling {
namespace {

struct Catalog {
  JsonField aliases;
  std::vector<NamedModel> models;
};

const Catalog& catalog() {
  static const Catalog loaded = [] {
    const JsonField file = JsonField::parse(kModelsJson);
    Catalog result{.aliases = file.at("aliases")};
    for (const JsonField& entry : file.at("models").items()) result.models.push_back(read_model(entry));
    return result;
  }();
  return loaded;
}

}  // namespace

std::span<const NamedModel> models() { return catalog().models; }

const NamedModel* find_model(std::string_view id) {
  const auto found = std::ranges::find(catalog().models, catalog().aliases.text_or(id, id), &NamedModel::id);
  return found != catalog().models.end() ? &*found : nullptr;
}

const NamedModel& model_named(std::string_view id) {
  const NamedModel* model = find_model(id);
  if (model == nullptr) refuse_field(ErrorCode::kUnknownName, "model", unknown_model_message(id));
  return *model;
}

std::string unknown_model_message(std::string_view id) {
  std::vector<std::string> ids;
  for (const NamedModel& model : models()) ids.push_back(model.id);
  return concat({"The catalog has no model ", in_quotes(id), ".", did_you_mean(id, ids)});
}

}  // namespace scaling
