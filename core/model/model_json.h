#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/json_field.h"
#include "core/model/quantization.h"
#include "core/model/stated_stack.h"

// The public `model` object. See docs/models.md.
namespace scaling {

struct NamedModel {
  std::string id;  // empty unless it is from the catalog
  std::string name;
  std::string source;
  FlatModel flat;
  std::optional<StatedStack> stack;
  std::vector<std::string> unread;  // keys of its config.json that may change the shape, and were not used
  bool unknown_family = false;
  Quantization quantization = {};

  [[nodiscard]] Model shape() const { return stack ? layered(flat, *stack) : layered(flat); }
};

/// From a catalog id or an object. Refuses an unknown field, and a shape that no model could have.
NamedModel read_model(const JsonField& spec);
/// The same for an object alone, and without its `quantization`, so that a module need carry neither.
NamedModel read_model_object(const JsonField& spec);

/// An object that `read_model` reads back as the same model.
Json to_json(const NamedModel& model);

/// A size of a model: a whole number, no less than `least`, and small enough that no count can overflow.
double read_model_size(const JsonField& field, double least = 1);

}  // namespace scaling
