#pragma once

#include <string_view>

#include "core/reader/subject.h"

namespace scaling::calculator {

/// What the number in a box counts and is "per", from box_subjects.json. A box that is not listed takes no such words.
Subject box_subject(std::string_view box);

}  // namespace scaling::calculator
