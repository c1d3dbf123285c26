#pragma once

#include <string>
#include <vector>

#include "core/base/json_field.h"
#include "core/model/import/config_import.h"
#include "core/model/model.h"
#include "core/model/quantization.h"

namespace scaling {

struct ImportedQuantization {
  Quantization quantization;
  std::vector<std::string> unread;       // the paths of keys that were not understood
  std::vector<std::string> assumptions;  // sentences for the reader
};

/// What a whole config.json says of how `model`'s weights are stored. It refuses nothing: see docs/quantization.md.
ImportedQuantization import_quantization(const JsonField& file, const Model& model);

/// The same, added to a model whose shape has been imported from `file`.
void add_quantization(const JsonField& file, ImportedModel& imported);

}  // namespace scaling
