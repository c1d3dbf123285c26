#include "core/base/text.h"

#include <algorithm>

namespace scaling {
namespace {

constexpr bool is_continuation(char c) { return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U; }

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  for (std::size_t j = 0; j < row.size(); ++j) row[j] = j;
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t above = row[j];
      row[j] = std::min({above + 1, row[j - 1] + 1, diagonal + (letter == b[j - 1] ? 0 : 1)});
      diagonal = above;
    }
  }
  return row.back();
}

}  // namespace

std::string concat(std::initializer_list<std::string_view> pieces) {
  std::size_t size = 0;
  for (const std::string_view piece : pieces) size += piece.size();
  std::string text;
  text.reserve(size);
  for (const std::string_view piece : pieces) text += piece;
  return text;
}

std::string listed(std::span<const std::string> items, std::string_view last_word) {
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) text += i + 1 == items.size() ? concat({" ", last_word, " "}) : ", ";
    text += items[i];
  }
  return text;
}

std::string in_quotes(std::string_view text) {
  std::size_t shown = 60;
  if (text.size() <= shown) return concat({"“", text, "”"});
  while (shown > 0 && is_continuation(text[shown])) --shown;
  return concat({"“", text.substr(0, shown), "…”"});
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = to_lower(c);
  return lower;
}

bool spelt_alike(std::string_view one, std::string_view other) {
  const auto bare = [](std::string_view name) {
    std::string text = lower_case(name);
    std::erase_if(text, [](char c) { return is_space(c) || c == '-' || c == '_'; });
    return text;
  };
  return bare(one) == bare(other);
}

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> pieces;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    const std::string_view piece = trimmed(text.substr(start, end - start));
    if (!piece.empty()) pieces.emplace_back(piece);
    start = end + 1;
  }
  return pieces;
}

void append_escaped(std::string& markup, std::string_view text) {
  for (const char c : text) {
    switch (c) {
      case '&':
        markup += "&amp;";
        break;
      case '<':
        markup += "&lt;";
        break;
      case '>':
        markup += "&gt;";
        break;
      case '"':
        markup += "&quot;";
        break;
      case '\'':
        markup += "&#39;";
        break;
      default:
        markup += c;
    }
  }
}

std::string nearest(std::string_view word, std::span<const std::string> candidates) {
  constexpr std::size_t kLongestName = 64;
  if (word.size() > kLongestName) return {};
  const std::string lower = lower_case(word);
  std::size_t best_distance = (word.size() + 1) / 3 + 1;
  std::string best;
  std::string in_full;
  for (const std::string& candidate : candidates) {
    if (candidate.size() > kLongestName) continue;
    const std::string known = lower_case(candidate);
    const std::size_t distance = edit_distance(lower, known);
    if (distance < best_distance && distance < word.size()) {
      best_distance = distance;
      best = candidate;
    }
    // "h100" is one letter from v100, but it is h100_sxm that is meant.
    const bool shortened = known.starts_with(lower + "_") || known.ends_with("_" + lower);
    if (shortened && word.size() > 2 && in_full.empty()) in_full = candidate;
  }
  return in_full.empty() || best_distance == 0 ? best : in_full;
}

std::string did_you_mean(std::string_view word, std::span<const std::string> candidates) {
  const std::string near = nearest(word, candidates);
  return near.empty() ? near : concat({" Did you mean ", near, "?"});
}

std::uint32_t utf16_offset(std::string_view text, std::uint32_t byte_offset) {
  std::uint32_t units = 0;
  for (const char c : text.substr(0, byte_offset)) {
    if (!is_continuation(c)) units += static_cast<unsigned char>(c) >= 0xF0U ? 2 : 1;
  }
  return units;
}

}  // namespace scaling
