#include "core/notation/plain_notation.h"

#include <algorithm>

#include "core/base/json_field.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/notation/notation_markup.json.h"

namespace scaling {
namespace {

/// The meaning, in notation_markup.json, of a command that only changes how its argument looks.
constexpr std::string_view kFontCommand = "font";

struct MarkupSpelling {
  std::string written;
  std::string plain;
};

const std::vector<MarkupSpelling>& markup_spellings() {
  static const std::vector<MarkupSpelling> kSpellings = [] {
    std::vector<MarkupSpelling> spellings;
    const JsonField table = JsonField::parse(kNotationMarkupJson);
    for (const JsonField& meaning : table.members()) {
      for (const JsonField& written : meaning.items())
        spellings.push_back({written.text(), std::string(meaning.key())});
    }
    return spellings;
  }();
  return kSpellings;
}

/// The longest spelling that `text` starts with, or null. A command must end where its letters do.
const MarkupSpelling* markup_at(std::string_view text) {
  if (is_letter(text[0]) || is_among(text[0], ' ', ',', '[', ']', '_')) return nullptr;
  const MarkupSpelling* longest = nullptr;
  for (const MarkupSpelling& spelling : markup_spellings()) {
    const std::string& written = spelling.written;
    if (!text.starts_with(written) || (longest != nullptr && longest->written.size() > written.size())) continue;
    // No command goes on in capitals, so \cdotB has only lost its space.
    const char after = text.size() > written.size() ? text[written.size()] : ' ';
    if (!is_letter(written.back()) || !is_letter(after) || is_upper(after)) longest = &spelling;
  }
  return longest;
}

constexpr std::size_t kMathLetterBytes = 4;

/// The letter or digit that `text` starts with in one of Unicode's mathematical alphabets, such as 𝐴, or 0.
char mathematical_character(std::string_view text) {
  constexpr unsigned kLetters = 26;
  constexpr unsigned kLettersEnd = 0x2a4;  // these are counted from U+1D400
  constexpr unsigned kDigitsStart = 0x3ce;
  if (text.size() < kMathLetterBytes || !text.starts_with("\xf0\x9d")) return 0;
  const auto payload = [&](std::size_t i) { return static_cast<unsigned char>(text[i]) & 0x3fU; };
  if (payload(2) < 0x10 || payload(2) > 0x1f) return 0;
  const unsigned index = ((payload(2) - 0x10) << 6U) | payload(3);
  if (index >= kDigitsStart) return static_cast<char>('0' + (index - kDigitsStart) % 10);
  if (index >= kLettersEnd) return 0;
  return static_cast<char>((index % (2 * kLetters) < kLetters ? 'A' : 'a') + index % kLetters);
}

class MarkupRemover {
 public:
  explicit MarkupRemover(std::string_view written) : written_(written) {}

  PlainNotation run() {
    // Markdown escapes an array's brackets as LaTeX opens a display, but a display has a bracket of its own inside.
    const std::string_view whole = trimmed(written_);
    std::string_view rest = whole;
    if (whole.starts_with("\\[") && whole.ends_with("\\]") && whole.find('[', 2) < whole.find(']')) {
      rest = whole.substr(2, whole.size() - 4);
    }
    while (!rest.empty()) {
      const auto start = static_cast<std::uint32_t>(rest.data() - written_.data());
      const std::size_t length = take(rest);
      plain_.origins.resize(plain_.text.size(), {start, start + static_cast<std::uint32_t>(length)});
      rest.remove_prefix(length);
    }
    const auto end = static_cast<std::uint32_t>(written_.size());
    plain_.origins.push_back({end, end});
    return std::move(plain_);
  }

 private:
  /// Writes what `rest` starts with, and returns its length.
  std::size_t take(std::string_view rest) {
    const MarkupSpelling* spelling = markup_at(rest);
    if (spelling != nullptr && spelling->plain == kFontCommand) {
      return spelling->written.size() + open_font(rest.substr(spelling->written.size()));
    }
    if (spelling != nullptr) {
      write_spelling(spelling->plain);
      return spelling->written.size();
    }
    in_small_letters_ = false;
    if (const char character = mathematical_character(rest)) {
      plain_.text += character;
      return kMathLetterBytes;
    }
    if (rest[0] == '{') open_braces_ += '{';
    if (rest[0] == '}' && !open_braces_.empty()) {
      const bool closes_font = open_braces_.back() == kFontBrace;
      open_braces_.pop_back();
      if (closes_font) return 1;
    }
    std::size_t length = 1;
    while (length < rest.size() && (static_cast<unsigned char>(rest[length]) & 0xc0U) == 0x80) ++length;
    plain_.text += rest.substr(0, length);
    return length;
  }

  /// A font's braces are dropped, unless they also hold a subscript together, as in W_\text{in}.
  std::size_t open_font(std::string_view argument) {
    if (!argument.starts_with('{') || plain_.text.ends_with('_')) return 0;
    open_braces_ += kFontBrace;
    return 1;
  }

  /// A run of Unicode's subscript letters is one subscript.
  void write_spelling(std::string_view plain) {
    const bool is_small_letter = plain.size() == 2 && plain[0] == '_' && plain[1] != '{';
    plain_.text += plain.substr(is_small_letter && in_small_letters_ ? 1 : 0);
    in_small_letters_ = is_small_letter;
  }

  static constexpr char kFontBrace = 'f';

  std::string_view written_;
  PlainNotation plain_;
  std::string open_braces_;
  bool in_small_letters_ = false;
};

/// KaTeX puts a formula on the clipboard three times: as MathML, as its source, and as drawn. Only the source has
/// subscripts, so the others are blanked.
void keep_source_of_three_copies(std::string& text) {
  std::string marks;
  std::vector<std::size_t> places;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (is_space(text[at]) || is_among(text[at], '_', '{', '}')) continue;
    marks += text[at];
    places.push_back(at);
  }
  const std::size_t third = marks.size() / 3;
  const std::string_view once = std::string_view(marks).substr(0, third);
  if (!once.contains('[') || marks != concat({once, once, once})) return;
  text.resize(places[2 * third]);
  std::fill_n(text.begin(), places[third], ' ');
}

}  // namespace

Span PlainNotation::origin(std::size_t start, std::size_t end) const {
  if (start >= text.size()) return origins.back();
  return {origins[start].start, origins[std::clamp(end, start + 1, text.size()) - 1].end};
}

PlainNotation plain_notation(std::string_view written) {
  if (written.size() > limits::kExpressionBytes) {
    refuse(ErrorCode::kLimit, "This is past the limit on length, 4,000 bytes.");
  }
  PlainNotation plain = MarkupRemover(written).run();
  keep_source_of_three_copies(plain.text);
  return plain;
}

}  // namespace scaling
