#pragma once

#include <optional>
#include <string_view>

#include "core/reader/grammar/cursor.h"

// Words for what is being counted, beyond those that noun_words.json lists.
namespace scaling {

/// Whether the next word, which we do not list, is what the subject counts.
bool is_subjects_noun(const Cursor& in);

/// The scale that is written as one word with tokens or parameters: "ktok", "MTok", "Bparams", "gigatokens".
std::optional<double> scale_of_noun(std::string_view word);

}  // namespace scaling
