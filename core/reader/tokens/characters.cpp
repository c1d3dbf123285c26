#include "core/reader/tokens/characters.h"

#include <algorithm>
#include <array>

#include "core/reader/tokens/token.h"

namespace scaling {
namespace {

constexpr char folded(char sign) { return static_cast<char>(FoldedText::kSignBit | static_cast<unsigned char>(sign)); }

struct Spellings {
  std::u16string_view characters;
  char ascii;
};

constexpr auto kSpellings = std::to_array<Spellings>({
    {u"µμ", 'u'},
    {u"−–‐‑‒", '-'},
    {u"\u00a0\u2002\u2003\u2005\u2007\u2008\u2009\u200a\u202f\u205f\u3000•✓✔✅", ' '},
    {u"\u200b\u200c\u200d\u2060\u2061\u2062\ufe0f\ufeff", folded(0)},
    {u"×✕⨯✖", folded(sign::kCross)},
    {u"·⋅∙", folded(sign::kDot)},
    {u"∗", '*'},
    {u"÷∕⁄", '/'},
    {u"≈≃≅", folded(sign::kApproximately)},
    {u"∼〜", '~'},
    {u"≤⩽≲≦", folded(sign::kLessOrEqual)},
    {u"≥⩾≳≧", folded(sign::kGreaterOrEqual)},
    {u"≪", '<'},
    {u"≫", '>'},
    {u"≠", folded(sign::kNotEqual)},
    {u"→⇒⟹⟶⇔⟺∴", folded(sign::kArrow)},
    {u"±", folded(sign::kPlusOrMinus)},
    {u"⌈", folded(sign::kOpenCeiling)},
    {u"⌉", folded(sign::kCloseCeiling)},
    {u"⌊", folded(sign::kOpenFloor)},
    {u"⌋", folded(sign::kCloseFloor)},
    {u"“”„", '"'},
    {u"‘’", '\''},
    {u"∣", '|'},
    {u"—", ';'},
    {u"。", '.'},
    {u"ℎ", 'h'},
});

struct Phrase {
  char16_t character;
  std::array<char, 8> ascii;
};

constexpr auto kPhrases = std::to_array<Phrase>({{u'√', {"\\sqrt\x80"}},
                                                 {u'α', {"\\alpha\x80"}},
                                                 {u'β', {"\\beta\x80"}},
                                                 {u'½', {"\\frac12"}},
                                                 {u'⅓', {"\\frac13"}},
                                                 {u'⅔', {"\\frac23"}},
                                                 {u'¼', {"\\frac14"}},
                                                 {u'¾', {"\\frac34"}},
                                                 {u'⅛', {"\\frac18"}},
                                                 {u'⅜', {"\\frac38"}}});

constexpr std::u16string_view kSuperscripts = u"⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺";
constexpr std::u16string_view kSubscripts = u"₀₁₂₃₄₅₆₇₈₉ₐₑₕᵢₖₗₘₙₒₚₛₜₓᵧ";
constexpr char32_t kInvalid = 0xFFFD;

char32_t decode(std::string_view text, std::uint32_t& at) {
  const auto lead = static_cast<unsigned char>(text[at++]);
  if (lead < 0x80U) return lead;
  const unsigned length = lead >= 0xF0U ? 3 : (lead >= 0xE0U ? 2 : 1);
  char32_t code = lead & (0x3FU >> length);
  for (unsigned i = 0; i < length; ++i) {
    if (at == text.size() || (static_cast<unsigned char>(text[at]) & 0xC0U) != 0x80U) return kInvalid;
    code = code << 6U | (static_cast<unsigned char>(text[at++]) & 0x3FU);
  }
  return lead < 0xC2U || code < 0x80 ? kInvalid : code;
}

std::size_t place_in(std::u16string_view characters, char32_t code) {
  return code > 0xFFFF ? std::u16string_view::npos : characters.find(static_cast<char16_t>(code));
}

void append_folded(std::string& out, char32_t code) {
  constexpr char32_t kMathLetters = 0x1D400;  // 13 styles of A-Z and a-z; a copy of rendered math is made of these
  constexpr char32_t kMathMu = 0x1D707;
  if (code >= 0xFF01 && code <= 0xFF5E) code -= 0xFEE0;  // full-width forms
  if (code == kMathMu) code = 'u';
  if (code >= kMathLetters && code < kMathLetters + 13 * 52) {
    const char32_t letter = (code - kMathLetters) % 52;
    code = letter < 26 ? 'A' + letter : 'a' + letter - 26;
  }
  char ascii = code < 0x80 ? static_cast<char>(code) : folded(sign::kUnknown);
  for (const Spellings& spellings : kSpellings) {
    if (code >= 0x80 && place_in(spellings.characters, code) != std::u16string_view::npos) ascii = spellings.ascii;
  }
  const auto phrase = std::ranges::find(kPhrases, code, &Phrase::character);
  if (phrase == kPhrases.end()) {
    out += ascii;
  } else {
    out += phrase->ascii.data();
  }
}

}  // namespace

FoldedText fold_characters(std::string_view text) {
  if (std::ranges::all_of(text, [](unsigned char c) { return c < 0x80U; })) return {std::string(text), {}};
  FoldedText result;
  std::string& out = result.text;
  result.origins.reserve(text.size() + 8);
  bool raised = false;
  bool lowered = false;
  for (std::uint32_t at = 0; at < text.size();) {
    const std::uint32_t start = at;
    const char32_t code = decode(text, at);
    const std::size_t superscript = code < 0x80 ? std::u16string_view::npos : place_in(kSuperscripts, code);
    const std::size_t subscript = code < 0x80 ? std::u16string_view::npos : place_in(kSubscripts, code);
    if (superscript != std::u16string_view::npos) {
      if (raised) out.pop_back();
      out.append(raised ? "" : "^(").append({"0123456789-+"[superscript], ')'});
    } else if (subscript != std::u16string_view::npos) {
      out.append(lowered ? "" : "_").push_back("0123456789aehiklmnopstxy"[subscript]);
    } else if (code < 0x80) {
      out += static_cast<char>(code);
    } else {
      append_folded(out, code);
    }
    raised = superscript != std::u16string_view::npos;
    lowered = subscript != std::u16string_view::npos;
    while (result.origins.size() < out.size()) result.origins.push_back(start);
  }
  result.origins.push_back(static_cast<std::uint32_t>(text.size()));
  return result;
}

}  // namespace scaling
