#pragma once

#include <string_view>

#include "core/reader/words/word_list.h"

namespace scaling {

/// The English that stands around a number. The lists are in vocabulary.json.
struct Vocabulary {
  WordList hedges;               // may stand before an answer, and leave it as it is: "about", "at least"
  WordList expression_hedges;    // the few that the scratchpad takes
  WordList labels;               // name an answer from before it: "latency"
  WordList extremes;             // hedges that are calls when a bracket follows
  WordList copulas;              // stand where "=" could: "is", "takes"
  WordList consequences;         // stand where "⇒" could: "so"
  WordList roundings;            // stand where "⇒" could in "7.3, rounded up to 8"
  WordList rounding_directions;  // the "up" of "rounded up"
  WordList conditions;           // start a remark that may have numbers of its own: "for", "assuming"
  WordList opening_conditions;   // those that may start a line: "if B = 32, 14 ms"
  WordList dividing_conditions;  // those that may be part of the figure: "per", "of"
  WordList shares;               // make a share of two numbers: "1 in 4"
  WordList afterthoughts;        // start any other remark: "total", "faster"
  WordList comparatives;         // make a percentage a change: "20% faster"
  WordList separators;           // can part two answers
  WordList articles;             // "an hour"
  WordList distributives;        // divide by what follows: "$2 an hour"
  WordList conversions;          // ask the scratchpad for a unit: "in ms"
  WordList arithmetic;           // change a number: "squared"
  WordList nouns;                // name or describe what is counted: "token", "KV"; a plural in -s needs no entry
  WordList not_nouns;            // end in s, and would otherwise be taken for plural nouns
};

const Vocabulary& vocabulary();

bool is_noun(std::string_view word);

/// Whether it changes a number, so that it must never be passed over: "twice", "squared", "million".
bool is_arithmetic(std::string_view word);

/// Whether it is known to be something other than a noun.
bool has_meaning(std::string_view word);

}  // namespace scaling
