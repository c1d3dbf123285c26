#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/reader/subject.h"
#include "core/reader/words/vocabulary.h"

// Whether a word or a number is true of a subject.
namespace scaling {

bool is_per(const Subject& subject, std::string_view noun);
bool is_count_of(const Subject& subject, std::string_view noun);

/// Whether the question asks for what each of several has, so that their total is another number.
bool is_share(const Subject& subject);

/// Whether the question has this word, or a synonym.
bool asks_about(const Subject& subject, std::string_view word);

/// Whether the subject has this noun anywhere.
bool speaks_of(const Subject& subject, std::string_view noun);

/// Whether it is one of the subject's own terms, which an answer may then use.
bool is_own_word(const Subject& subject, std::string_view word);

/// Whether the subject names a rival of this word instead: int8 where it says bf16.
bool is_contradicted(const Subject& subject, std::string_view word);

/// Whether the question is about another of this kind's family: attention, where this is the MLP.
bool asks_about_another(const Subject& subject, Rival kind);

/// The kind that the question counts: "prefill" in "How many prefill servers".
std::optional<Rival> counted_kind(const Subject& subject);

/// Whether the subject speaks of this many of `noun`.
bool is_stated(const Subject& subject, double count, std::string_view noun);

/// Whether it is one of the givens. A plain number may be any of them, in its base unit.
bool is_given(const Subject& subject, const Term& number);

/// Whether two numbers differ by no more than 8k does from 8,192.
bool is_same_setting(double one, double other);

/// For a subject that has only its question: the nouns after "each", "per" or "one", and whether it has a cue such as
/// "at least".
std::vector<std::string> guess_per(std::string_view question);
Subject::Bound guess_bound(std::string_view question);

}  // namespace scaling
