#include "core/calculator/model_fields.h"

#include <optional>
#include <utility>

#include "core/base/text.h"
#include "core/calculator/own_model.h"
#include "core/calculator/shape_editor.h"
#include "core/model/import/config_import.h"
#include "core/model/model_catalog.h"
#include "core/model/model_warnings.h"
#include "core/units/format.h"

namespace scaling::calculator {
namespace {

constexpr std::string_view kFromConfig = "config";

}  // namespace

std::string ChosenModel::name() const {
  if (named.name.empty()) return "This model";
  return edited ? concat({named.name, ", as edited,"}) : named.name;
}

void ChosenModel::credit(Report& report) const {
  if (const std::optional<std::string> guess = guess_warning(named)) report.warn(*guess);
  for (const std::string& assumption : assumptions) report.add_note(concat({"From your config.json: ", assumption}));
  const FlatModel& shape = named.flat;
  const std::string sizes =
      concat({"L = ", format(shape.layers), ", D = ", format(shape.d_model), ", F = ", format(shape.d_ff),
              ", N = ", format(shape.heads), ", V = ", format(shape.vocab)});
  report.add_figure("", "The model's shape", sizes, concat({named.source, edited ? ", with your edits" : ""}));
}

void ChosenModel::credit_for_estimate(Report& report) const {
  credit(report);
  if (const std::optional<std::string> unmeasured = unmeasured_warning(named.shape())) report.warn(*unmeasured);
}

ChosenModel choose_model(Form& form) {
  const std::string_view initial = form.preset().model;
  std::vector<Option> options = {{std::string(kFromConfig), "Your own config.json…"}};
  for (const NamedModel& model : models()) options.push_back({model.id, model.name, "Catalog"});
  // A later release with the same shape has an id, but no entry, of its own.
  const std::string_view typed = trimmed(form.typed("model"));
  if (const NamedModel* same = find_model(typed); same != nullptr && same->id != typed) {
    options.push_back({std::string(typed), std::string(typed), "Catalog"});
  }
  std::optional<ChosenModel> own = add_own_model(form, options);
  const std::size_t index = form.choice({"model", "Model", "Or drop a Hugging Face config.json here."}, options,
                                        form.is_typed("config") ? kFromConfig : initial);
  form.allow({"config"});
  if (own) return std::move(*own);
  if (index > 0) return {model_named(options[index].id)};

  std::optional<ImportedModel> imported = form.file({"config", "config.json"}, [](std::string_view text) {
    if (trimmed(text).empty()) refuse(ErrorCode::kMissing, "Paste the file's text, choose it, or drop it here.");
    return import_config(text);
  });
  if (!imported) return {model_named(initial)};
  imported->model.source =
      imported->family.empty() ? "Your config.json" : concat({"Your config.json, read as ", imported->family});
  return {std::move(imported->model), std::move(imported->assumptions)};
}

void adjust_model(Form& form, ChosenModel& model) {
  form.adjusting_group("Model shape", "model");
  model.edited = edit_shape(form, model.named);
  offer_model(form, model);
}

}  // namespace scaling::calculator
