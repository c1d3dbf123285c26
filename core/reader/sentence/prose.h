#pragma once

#include "core/reader/sentence/line.h"

namespace scaling {

/// Accounts for every token around the answer, and for the nouns within it. One that is neither listed as harmless
/// nor true of the subject gets a question.
WrittenBound check_prose(const Line& line);

}  // namespace scaling
