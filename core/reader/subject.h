#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/working/term.h"

namespace scaling {

/// What a number is about. Words around it are passed over only if they agree with this, so the default is strict:
/// no bound, no "per", no noun. A box for a price per chip says `{.per = {"chip"}}`, and one for a batch size
/// `{.counts = {"token"}, .question = label}`.
struct Subject {
  /// The inequalities that may stand for the number: "at least 240" is kAbove.
  enum class Bound : std::uint8_t { kNone, kAbove, kBelow, kEither };

  struct Number {
    std::string name;
    Term value;
  };

  Bound bound = Bound::kNone;
  std::vector<std::string> per;     // singular nouns; a synonym needs no entry
  std::vector<std::string> counts;  // what a count or a rate is of; when empty, the nouns of `question`
  std::string question;             // the words that ask for it, or a box's label
  std::string setting;              // the words around the question, with its numbers, chips and dtypes put in
  std::vector<Number> givens;
  bool is_exact = false;       // "nearly 32" is not 32
  bool is_percentage = false;  // so a last % is that of the whole
  bool is_unknown = false;     // nothing is known, so any bound, noun, "per" or setting may be true of it
};

/// The bound that an answer was written as.
struct WrittenBound {
  Subject::Bound side = Subject::Bound::kNone;
  bool is_strict = false;  // it leaves its own figure out
};

inline const Subject kUnknownSubject{.bound = Subject::Bound::kEither, .is_unknown = true};

}  // namespace scaling
