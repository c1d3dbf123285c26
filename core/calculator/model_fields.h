#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/named.h"
#include "core/calculator/form.h"
#include "core/calculator/report.h"
#include "core/cost/transformer.h"
#include "core/model/model_json.h"

// The inputs that choose a model, from the catalog or a config.json, and edit its shape.
namespace scaling::calculator {

/// What each Remat policy saves.
inline constexpr auto kRematLabels = std::to_array<Named<Remat>>({{Remat::kNone, "Everything"},
                                                                  {Remat::kMatmuls, "Matmul outputs"},
                                                                  {Remat::kMlp, "MLP outputs"},
                                                                  {Remat::kBlock, "Layer inputs"}});

struct ChosenModel {
  NamedModel named;
  std::vector<std::string> assumptions = {};  // whatever a config.json did not settle
  bool edited = false;

  [[nodiscard]] std::string name() const;
  /// Says where the shape came from, and what was assumed.
  void credit(Report& report) const;
  /// The same for a report that estimates times.
  void credit_for_estimate(Report& report) const;
};

/// The `model` and `config` inputs. Pass the result to `adjust_model` once the main inputs have been read.
ChosenModel choose_model(Form& form);

/// An input for each size, named as in the public `model` object.
void adjust_model(Form& form, ChosenModel& model);

}  // namespace scaling::calculator
