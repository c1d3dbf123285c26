#include "core/model/import/config_text.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>

#include "core/base/input_error.h"
#include "core/base/limits.h"
#include "core/base/text.h"

namespace scaling {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

// Text is blanked rather than cut, so that a syntax error is still reported at the reader's own line.
void append_blanked(std::string& out, std::string_view text) {
  for (const char c : text) out += c == '\n' ? c : ' ';
}

std::size_t string_length(std::string_view rest) {
  std::size_t end = 1;
  while (end < rest.size() && rest[end] != '"') end += rest[end] == '\\' ? 2 : 1;
  return std::min(end + 1, rest.size());
}

/// The length of the comment or no-break space that starts `rest`, or 0.
std::size_t filler_length(std::string_view rest) {
  if (rest.starts_with("\xC2\xA0")) return 2;
  if (rest.starts_with("//")) return std::min(rest.find('\n'), rest.size());
  if (!rest.starts_with("/*")) return 0;
  const std::size_t end = rest.find("*/", 2);
  return end == kNowhere ? rest.size() : end + 2;
}

std::string_view non_finite_at(std::string_view rest) {
  constexpr std::array<std::string_view, 3> kWords = {"Infinity", "-Infinity", "NaN"};
  const auto found = std::ranges::find_if(kWords, [&](std::string_view word) { return rest.starts_with(word); });
  return found != kWords.end() ? *found : "";
}

void append_as_strict_json(std::string& out, std::string_view rest) {
  std::size_t last_comma = kNowhere;
  while (!rest.empty()) {
    std::size_t length = filler_length(rest);
    if (length > 0 || is_space(rest[0])) {
      length = std::max<std::size_t>(length, 1);
      append_blanked(out, rest.substr(0, length));
    } else {
      if (last_comma != kNowhere && (rest[0] == '}' || rest[0] == ']')) out[last_comma] = ' ';
      last_comma = rest[0] == ',' ? out.size() : kNowhere;
      // As text, a non-finite number is harmless in a field that we skip, and refused in one that we read.
      const std::string_view word = non_finite_at(rest);
      length = rest[0] == '"' ? string_length(rest) : std::max<std::size_t>(word.size(), 1);
      out += word.empty() ? std::string(rest.substr(0, length)) : concat({"\"", word, "\""});
    }
    rest.remove_prefix(length);
  }
}

/// The length of the object that starts `rest`, or all of `rest` if it is never closed.
std::size_t object_length(std::string_view rest) {
  std::size_t end = 0;
  for (int depth = 0; end < rest.size() && (depth > 0 || end == 0);) {
    depth += static_cast<int>(rest[end] == '{') - static_cast<int>(rest[end] == '}');
    end += rest[end] == '"' ? string_length(rest.substr(end)) : 1;
  }
  return end;
}

}  // namespace

std::string shorten_config(std::string_view text) {
  constexpr std::string_view kKey = "\"quantization_config\"";
  constexpr std::size_t kLongestKept = 10'000;
  if (text.size() > limits::kConfigBytes) refuse(ErrorCode::kLimit, "This file is past the limit on size, 16 MB.");
  std::string plain(text);
  std::erase(plain, '\0');
  std::string shortened;
  std::string_view rest = plain;
  for (std::size_t key = rest.find(kKey); key != kNowhere; key = rest.find(kKey)) {
    const std::size_t value = std::min(rest.find_first_not_of(": \t\r\n", key + kKey.size()), rest.size());
    shortened += rest.substr(0, value);
    rest.remove_prefix(value);
    const std::string_view object = rest.substr(0, rest.starts_with('{') ? object_length(rest) : 0);
    shortened += object.size() > kLongestKept && object.size() < rest.size() ? "{}" : object;
    rest.remove_prefix(object.size());
  }
  return shortened += rest;
}

JsonField parse_config(std::string_view text) {
  const std::string plain = shorten_config(text);
  if (plain.size() > limits::kFileBytes) refuse(ErrorCode::kLimit, "This file is past the limit on size, 1 MB.");

  const std::size_t start = plain.find_first_of("{[\"");
  if (start == kNowhere || plain[start] != '{') {
    refuse(ErrorCode::kFormat, "This is not a config.json, which holds one JSON object and so starts with {.");
  }
  std::string_view object = std::string_view(plain).substr(start);
  const std::size_t last = object.find_last_of("}\":");
  if (last != kNowhere && object[last] == '}') object = object.substr(0, last + 1);

  std::string strict;
  append_blanked(strict, std::string_view(plain).substr(0, start));
  append_as_strict_json(strict, object);
  return JsonField::parse(strict);
}

}  // namespace scaling
