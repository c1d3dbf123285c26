#include "core/reader/tokens/markup.h"

#include <array>
#include <cstring>

#include "core/base/text.h"
#include "core/language/builtins/functions.h"
#include "core/reader/tokens/token.h"
#include "core/reader/words/vocabulary.h"

namespace scaling {
namespace {

struct Meaning {
  char meaning;
  const char* commands;
  const char* words;  // these need no backslash
};

constexpr auto kMeanings = std::to_array<Meaning>({
    {sign::kCross, " ", " times "},
    {sign::kDot, " cdotp ast ", " dot cdot "},
    {'/', " slash ", " div "},
    {'+', " ", " plus "},
    {'-', " ", " minus "},
    {sign::kApproximately, " simeq cong approxeq thickapprox doteq ", " approx "},
    {'~', " sim textasciitilde ", " tilde "},
    {'=', " equiv coloneqq ", " "},
    {'<', " ll ", " lt "},
    {'>', " gg ", " gt "},
    {sign::kLessOrEqual, " le leq leqslant lesssim lessapprox ", " "},
    {sign::kGreaterOrEqual, " ge geq geqslant gtrsim gtrapprox ", " "},
    {sign::kNotEqual, " ne neq ", " "},
    {sign::kArrow, " to rightarrow longrightarrow implies iff leftrightarrow therefore ", " arrow "},
    {sign::kPlusOrMinus, " pm ", " "},
    {sign::kOpenCeiling, " lceil ", " "},
    {sign::kCloseCeiling, " rceil ", " "},
    {sign::kOpenFloor, " lfloor ", " "},
    {sign::kCloseFloor, " rfloor ", " "},
    {'(', " lbrace lbrack ", " "},
    {')', " rbrace rbrack ", " "},
    {'|', " lvert rvert vert ", " "},
    {markup::kNothing, " left right big bigl bigr bigg biggl biggr displaystyle textstyle rm bf it ", " "},
    {markup::kSpace, " qquad thinspace enspace ", " quad thin thick space "},
    {markup::kWrapper,
     " text textrm textbf textit texttt textsf textnormal mathrm mathbf mathit mathsf mathtt boldsymbol bm mbox emph "
     "operatorname boxed fbox underline ensuremath num si unit ",
     " upright bold "},
    {markup::kTwoWrappers, " qty ", " "},
    {markup::kWithArgument, " begin end hspace color textcolor label tag ", " "},
    {markup::kModule, " ", " math np jnp numpy "},
});

}  // namespace

char markup_meaning(std::string_view word, bool command) {
  // Most words are units and names, and these few tests pass nearly all of them by.
  if (!command && (word.size() < 2 || word.size() > 7 || is_upper(word[1]) || word[1] == 's' || word[1] == 'y'))
    return markup::kWord;
  if (command && word == "SI") return markup::kTwoWrappers;
  for (const Meaning& row : kMeanings) {
    if (is_one_of(word, row.words) || (command && is_one_of(word, row.commands))) return row.meaning;
  }
  return markup::kWord;
}

std::string_view function_spelling(std::string_view word) {
  // Each row starts with our name.
  for (const char* row : {" max maximum ", " min minimum ", " frac dfrac tfrac cfrac nicefrac ", " sqrt ",
                          " log2 log_2 ", " ceil ceiling ", " floor int ", " pow ", " float float64 "}) {
    if (is_one_of(word, row)) return {row + 1, std::strchr(row + 1, ' ')};
  }
  return word;
}

bool is_callable(std::string_view name) { return is_function(name) || is_one_of(name, " frac pow float "); }

}  // namespace scaling
