#pragma once

#include <cstddef>

#include "core/reader/sentence/line.h"

// The nouns that say what a number counts, and what it is per. Each check asks unless they agree with the subject.
namespace scaling {

/// Whether "per", "/", "each" or "a" stands at `at` and says that something is for one of many.
bool is_per_mark(const Line& line, std::size_t at);

/// Checks the phrase that starts with such a mark, and returns where it ends.
std::size_t check_per(const Line& line, std::size_t mark);

/// Checks a word that may be one of several rivals, such as a dtype.
void check_rival(const Line& line, std::size_t at);

/// Checks the words that say what the figure is of, such as "attention", wherever they stand in the line.
void check_kinds(const Line& line);

/// Checks a singular noun, which in "hop time" is as good as a "per".
void check_named_thing(const Line& line, std::size_t at);

/// Checks words that may add up what the question wants one share of: "in total", "across 32 chips". `noun` is what
/// they add up over, or "".
void check_total(const Line& line, TokenRange words, std::string_view noun);

/// Checks the nouns within a figure that stands for the answer, and those that follow straight on.
void check_qualifiers(const Line& line, TokenRange figure);

}  // namespace scaling
