#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/model/model_json.h"

namespace scaling {

struct ImportedModel {
  NamedModel model;
  std::string family;                    // empty when it is unknown
  std::vector<std::string> assumptions;  // sentences for the reader: whatever the file itself did not settle
};

/// From the text of a Hugging Face config.json. See docs/models.md.
ImportedModel import_config(std::string_view text);

}  // namespace scaling
