#pragma once

#include <optional>
#include <string_view>

// The English that stands around a number. Letter case never matters.
namespace scaling {

/// Whether `word` is one of `words`, which are in lower case, each with a space on either side.
bool is_one_of(std::string_view word, const char* words);

/// Which of them it is, from 0, or -1.
int place_among(std::string_view word, const char* words);

/// May stand before an answer and leaves it as it is: "about", "at least", "I think".
bool is_hedge(std::string_view word);
/// Stands where "=" could: "is", "takes".
bool is_copula(std::string_view word);
/// Stands where "⇒" could: "so", "therefore".
bool is_consequence(std::string_view word);
/// Starts a remark that may have numbers of its own: "for", "assuming".
bool is_condition(std::string_view word);
/// Starts any other remark: "total", "each", "faster".
bool is_afterthought(std::string_view word);
/// Names or describes what is being counted: "tokens", "chips", "KV".
bool is_noun(std::string_view word);
/// Changes a number, so that it must never be passed over: "twice", "squared", "million".
bool is_arithmetic(std::string_view word);

/// Whether it is any of the above but a noun, or a number.
bool has_meaning(std::string_view word);

/// "zero" to "nineteen", and the tens.
std::optional<double> small_number(std::string_view word);
/// "million", "bn", "dozen", "giga", "half", "thirds".
std::optional<double> scale_word(std::string_view word);

}  // namespace scaling
