#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/reader/words/word_list.h"

namespace scaling {

/// One of several things that exclude each other, as dtypes do. Its spellings share a `member`.
struct Rival {
  std::size_t family = 0;
  std::size_t member = 0;
};

/// The English that stands around a number. The lists are in harmless_words.json, noun_words.json and
/// vocabulary.json. Those marked * may hold phrases.
struct Vocabulary {
  // Harmless wherever they stand.
  WordList hedges;             // * say nothing of the number: "about", "I think", "needed"
  WordList expression_hedges;  // the few that the scratchpad takes
  WordList topics;             // * name or describe an answer: "latency", "all gather"
  WordList modifiers;          // the same, and may stand among its units: "KV", "bf16"
  WordList headings;           // have a number of their own: "Part 2"

  // Harmless if they agree with the subject.
  WordList nouns;          // what can be counted: "token"; a plural in -s needs no entry
  WordList near_bounds;    // * hedges that an exact count cannot have: "just under"
  WordList lower_bounds;   // * "at least"
  WordList upper_bounds;   // * "at most"
  WordList strict_bounds;  // * those that leave their own figure out: "more than"
  WordList extremes;       // bounds that may also be labels or calls: "max"
  WordList totals;         // deny that an answer is one chip's share: "altogether"
  WordList wholes;         // do the same by naming all the chips: "slice"
  WordList comparatives;   // follow a ratio: "2x faster"
  WordList decreases;      // those that make a percentage a fall, and may turn a ratio over
  WordList quickenings;    // those that turn a ratio of times over: "faster"
  WordList multipliers;    // name a plain number: "factor"
  WordList negations;      // may deny a topic, after the answer: "no wraparound"

  // These give a line its shape.
  WordList copulas;              // stand where "=" could: "is", "takes"
  WordList consequences;         // stand where "⇒" could: "so"
  WordList roundings;            // stand where "⇒" could in "7.3, rounded up to 8"
  WordList rounding_directions;  // the "up" of "rounded up"
  WordList conditions;           // start a remark that may have numbers of its own: "for", "assuming"
  WordList opening_conditions;   // those that may start a line: "if B = 32, 14 ms"
  WordList dividing_conditions;  // those that may be arithmetic: "over", "of"
  WordList reasons;              // those whose numbers are working: "because"
  WordList spreads;              // those that may add up chips: "across"
  WordList exclusions;           // cannot lead into an answer: "without"
  WordList separators;           // can part two answers
  WordList articles;             // "an hour"
  WordList singles;              // mean "per" before a noun: "for one layer"
  WordList distributives;        // divide by what follows: "$2 an hour"
  WordList determiners;          // stand between "each" and its noun
  WordList conversions;          // ask the scratchpad for a unit: "in ms"

  // A question's own words may be used in its answer, but never these.
  WordList changers;                  // "other", "wrong"
  WordList corrections;               // take the answer back: "sorry"
  WordTable<std::string> operations;  // the same, with the arithmetic that is offered for each: "doubled"

  WordList bound_cues;             // * show that a question asks for a threshold
  WordList time_names;             // are the unknown, where a time is asked for
  WordList batch_names;            // the same, where a threshold is
  WordList parameter_names;        // follow the figure of a rule of thumb: "6N", "6ND"
  WordList regime_endings;         // the "bound" of "compute-bound"
  WordList compute_regimes;        // stand before one, and hold at large batches
  WordList traffic_regimes;        // the same, at small ones
  WordList bandwidth_names;        // stand for a formula's only bandwidth
  std::vector<WordList> synonyms;  // nouns for one thing
  WordTable<WordList> counted_in;  // what a question that names no plural counts: a batch is of tokens
  WordTable<Rival> rivals;         // settings, of which one holds: dtypes, chips
  WordTable<Rival> kinds;          // what a figure may be of, where a problem has several: "attention", "MLP"
  WordList broad_kinds;            // those that can be said of any of their family: "weights"
};

const Vocabulary& vocabulary();

/// Whether the list has the word, or its singular.
bool has_singular(const WordList& words, std::string_view word);

bool is_countable(std::string_view word);
bool is_plural(std::string_view word);

/// Whether it may stand among a number's units: a countable noun, or a modifier.
bool is_noun(std::string_view word);

/// Whether it may name or describe an answer: a noun, or a topic.
bool is_descriptive(std::string_view word);

/// Whether it only joins or hedges other words.
bool is_connective(std::string_view word);

std::optional<Rival> kind_of(std::string_view word);

bool is_changer(std::string_view word);

/// Whether two nouns name one thing, in the singular or the plural.
bool is_same_noun(std::string_view one, std::string_view other);

}  // namespace scaling
