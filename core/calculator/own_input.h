#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/json_field.h"

namespace scaling::calculator {

/// A chip or a model that is not just one from the catalog, and that the reader may therefore keep.
struct OwnInput {
  std::string input;                        // "chip" or "model"
  JsonField definition;                     // whole, with any edits, as that input takes it
  bool is_edited = false;                   // the boxes change what the input chose
  bool is_usable = true;                    // those boxes could all be read
  std::string note = {};                    // for the report
  std::vector<std::string> clearable = {};  // the inputs that still have the base's figure, and can be "none"
};

/// The heading in a menu of the option that stands for a definition.
inline constexpr std::string_view kOwnOptions = "Yours";

/// Whether the text of a `chip` or `model` input is a JSON object, and not an id.
inline bool is_definition(std::string_view trimmed_text) { return trimmed_text.starts_with('{'); }

}  // namespace scaling::calculator
