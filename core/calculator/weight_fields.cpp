#include "core/calculator/weight_fields.h"

#include <string>
#include <vector>

#include "core/base/text.h"
#include "core/cost/roofline.h"
#include "core/cost/weight_bytes.h"

namespace scaling::calculator {
namespace {

std::vector<WeightChoice> weight_choices(bool with_fp32) {
  std::vector<WeightChoice> choices = scaled_weight_choices();
  std::vector<WeightChoice> plain;
  for (const Dtype dtype : kDtypes) {
    if (with_fp32 || dtype != Dtype::kFp32) plain.emplace_back(dtype);
  }
  choices.insert(choices.begin() + 1, plain.begin(), plain.end());
  return choices;
}

std::vector<Option> weight_options(const std::vector<WeightChoice>& choices) {
  std::vector<Option> options;
  for (const WeightChoice& choice : choices)
    options.push_back(
        {std::string(choice.name), std::string(choice.name == kAsReleased ? "As released" : choice.name)});
  return options;
}

std::string_view initial_weights(const NamedModel& model, Dtype usual) {
  return model.quantization.empty() ? name_of(usual) : kAsReleased;
}

}  // namespace

WeightChoice choose_weights(Form& form, std::string_view label, const NamedModel& model, Dtype usual) {
  const std::vector<WeightChoice> choices = weight_choices(true);
  return choices.at(form.choice({.name = "weight_dtype", .label = label, .derived = true}, weight_options(choices),
                                initial_weights(model, usual)));
}

std::optional<WeightChoice> pin_weights(Form& form, std::string_view label, const NamedModel& model, Dtype usual) {
  const std::vector<WeightChoice> choices = weight_choices(false);
  return form
      .pin({.name = "weight_dtype", .label = label, .derived = true}, weight_options(choices),
           initial_weights(model, usual))
      .transform([&](std::size_t index) { return choices.at(index); });
}

void note_weights(Report& report, const ServedWeights& weights, const NamedModel& model) {
  const std::string note = weights_note(weights, model.shape(), model.quantization);
  if (!note.empty()) report.add_note(note);
}

void add_weight_bytes(Report& report, const WeightChoice& choice, const NamedModel& model, const Term& params) {
  const Model shape = model.shape();
  const ServedWeights served = served_weights(choice, shape, model.quantization);
  const Quantization& stored = served.storage.groups;
  const BasicModel<Term> symbols = with_symbols(shape);
  const Term bytes =
      stored.empty() ? element_bytes<Term>(served.dtype) * params
                     : weight_bytes(param_counts(symbols, whole_stack(symbols)), bytes_a_weight<Term>(shape, stored));
  const std::string caption =
      stored.empty() ? concat({"in ", name_of(served.dtype)})
                     : concat({served.storage.released ? "as released, " : "", "with ", stored.main_format()->name});
  report.add_result({"weight_bytes", "Weights", caption}, named("M_served", "the weights as served", bytes));
  note_weights(report, served, model);
}

}  // namespace scaling::calculator
