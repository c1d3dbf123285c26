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

/// From a Hugging Face config.json as plain JSON, which wasm/config-file.ts makes of it. See docs/importing.md.
ImportedModel import_config(std::string_view text);

}  // namespace scaling
