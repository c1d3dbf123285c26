#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// String helpers. The core avoids <iostream>, <format> and <regex>, each of which would cost tens of kB of WASM.
namespace scaling {

std::string concat(std::initializer_list<std::string_view> pieces);

/// "a", "a or b", "a, b or c" when `last_word` is "or".
std::string listed(std::span<const std::string> items, std::string_view last_word);

/// The text in quotation marks, cut short when it is long.
std::string in_quotes(std::string_view text);

std::string lower_case(std::string_view text);
std::string_view trimmed(std::string_view text);

/// Whether two names differ only in case, hyphens, underscores and spaces, as ZeRO-1 and zero1 do.
bool spelt_alike(std::string_view one, std::string_view other);

/// The pieces between separators, trimmed, without the empty ones.
std::vector<std::string> split(std::string_view text, char separator);

/// Appends `text` so that it stays text inside HTML or MathML, attributes included.
void append_escaped(std::string& markup, std::string_view text);

/// The candidate that `word` is most likely a misspelling of, or "" when none is near.
std::string nearest(std::string_view word, std::span<const std::string> candidates);

/// " Did you mean x?" for the nearest candidate, or "".
std::string did_you_mean(std::string_view word, std::span<const std::string> candidates);

/// Turns a byte offset in UTF-8 text into the offset that JavaScript would use.
std::uint32_t utf16_offset(std::string_view text, std::uint32_t byte_offset);

/// As `==`, but most names differ in their first letter, which spares a call for each one that a look-up passes.
[[gnu::always_inline]] inline bool is_same_name(std::string_view a, std::string_view b) {
  return a.size() == b.size() && (a.empty() || a[0] == b[0]) && a == b;
}

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_letter(char c) { return is_upper(c) || (c >= 'a' && c <= 'z'); }
constexpr char to_lower(char c) { return is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c; }
constexpr bool is_among(char c, std::same_as<char> auto... characters) { return ((c == characters) || ...); }
constexpr bool is_space(char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r'; }

}  // namespace scaling
