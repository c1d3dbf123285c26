#include "core/reader/tokens/characters.h"

#include <algorithm>
#include <map>

#include "core/base/json_field.h"
#include "core/base/text.h"
#include "core/reader/tokens/characters.json.h"

namespace scaling {
namespace {

enum class Script : std::uint8_t { kOnLine, kRaised, kLowered };

/// What one character becomes.
struct Folding {
  std::string text;
  Sign sign = Sign::kNone;
  Script script = Script::kOnLine;
};

constexpr std::string_view kSignMarkText(&FoldedText::kSignMark, 1);
constexpr char32_t kReplacementCharacter = 0xFFFD;

/// The character at `at`, which is moved past it.
char32_t decode_utf8(std::string_view text, std::uint32_t& at) {
  const auto lead = static_cast<unsigned char>(text[at++]);
  if (lead < 0x80U) return lead;
  const unsigned length = lead >= 0xF0U ? 3 : (lead >= 0xE0U ? 2 : 1);
  char32_t code = lead & (0x3FU >> length);
  for (unsigned i = 0; i < length; ++i) {
    if (at == text.size() || (static_cast<unsigned char>(text[at]) & 0xC0U) != 0x80U) return kReplacementCharacter;
    code = code << 6U | (static_cast<unsigned char>(text[at++]) & 0x3FU);
  }
  return lead < 0xC2U || code < 0x80 ? kReplacementCharacter : code;
}

std::map<char32_t, Folding> read_foldings() {
  const JsonField file = JsonField::parse(kCharactersJson);
  std::map<char32_t, Folding> foldings;
  const auto add = [&](const JsonField& characters, const Folding& folding) {
    for (const JsonField& character : characters.items()) {
      std::uint32_t start = 0;
      foldings.emplace(decode_utf8(character.text(), start), folding);
    }
  };
  for (const JsonField& row : file.at("text").members()) add(row, {std::string(row.key())});
  // The mark keeps the letters that follow out of the command: √N.
  for (const JsonField& row : file.at("commands").members()) add(row, {concat({"\\", row.key(), kSignMarkText})});
  for (const JsonField& row : file.at("signs").members()) add(row, {std::string(kSignMarkText), sign_named_by(row)});
  add(file.at("invisible"), {std::string(kSignMarkText)});
  for (const JsonField& row : file.at("superscripts").members()) {
    add(row, {.text = std::string(row.key()), .script = Script::kRaised});
  }
  for (const JsonField& row : file.at("subscripts").members()) {
    add(row, {.text = std::string(row.key()), .script = Script::kLowered});
  }
  return foldings;
}

/// ASCII for a full-width form, or for a letter of the kind that a copy of rendered math is made of. Otherwise `code`.
char32_t unstyled(char32_t code) {
  constexpr char32_t kFullWidthFirst = U'！';
  constexpr char32_t kFullWidthLast = U'～';
  constexpr char32_t kMathLetters = U'𝐀';  // 13 styles of A-Z and a-z
  if (code >= kFullWidthFirst && code <= kFullWidthLast) return code - kFullWidthFirst + '!';
  if (code < kMathLetters || code >= kMathLetters + 13 * 52) return code;
  const char32_t letter = (code - kMathLetters) % 52;
  return letter < 26 ? 'A' + letter : 'a' + letter - 26;
}

Folding folding_of(char32_t code) {
  if (code < 0x80) return {std::string(1, static_cast<char>(code))};
  static const std::map<char32_t, Folding> kFoldings = read_foldings();
  const auto known = kFoldings.find(code);
  return known != kFoldings.end() ? known->second : Folding{std::string(kSignMarkText), Sign::kUnknown};
}

}  // namespace

FoldedText fold_characters(std::string_view text) {
  if (std::ranges::all_of(text, [](unsigned char c) { return c < 0x80U; })) return {.text = std::string(text)};
  FoldedText result;
  std::string& out = result.text;
  Script script = Script::kOnLine;
  for (std::uint32_t at = 0; at < text.size();) {
    const std::uint32_t start = at;
    const Folding folding = folding_of(unstyled(decode_utf8(text, at)));
    // A run of raised characters is one exponent, and a run of lowered ones one subscript.
    const bool goes_on = folding.script == script;
    script = folding.script;
    if (script == Script::kRaised) {
      if (goes_on) out.pop_back();
      out += concat({goes_on ? "" : "^(", folding.text, ")"});
    } else {
      if (script == Script::kLowered && !goes_on) out += '_';
      out += folding.text;
    }
    result.signs.resize(out.size(), folding.sign);
    result.origins.resize(out.size(), start);
  }
  result.origins.push_back(static_cast<std::uint32_t>(text.size()));
  return result;
}

}  // namespace scaling
