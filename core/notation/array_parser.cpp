#include "core/notation/array_parser.h"

#include "core/base/text.h"

namespace scaling {

ShardedArray ArrayParser::array() {
  used_axes_.clear();
  ShardedArray array;
  array.name = array_name();
  expect("[", "An array is written like A[I_X, J].");
  while (!take("]")) {
    if (!array.dimensions.empty()) expect(",", "A comma or a closing ] is needed here.");
    dimension(array);
  }
  if (take("{")) {
    constexpr std::string_view kForm = "A partial sum is written {U_X}.";
    expect("U", kForm);
    array.unreduced = take("_") ? subscript() : loose_axes();
    if (array.unreduced.empty()) fail(kForm);
    expect("}", kForm);
  }
  return array;
}

bool ArrayParser::take(std::string_view sign) {
  skip_spaces();
  if (!std::string_view(text()).substr(at_).starts_with(sign)) return false;
  at_ += sign.size();
  return true;
}

void ArrayParser::skip_contraction() {
  const std::size_t start = at_;
  if (take("_{")) {
    while (!word().empty() || take(",")) continue;
    expect("}", "A closing } is needed here.");
  } else if (take("_")) {
    const std::size_t first = at_;
    // With no space to end it, as in *_JB[J, K], a subscript is one letter.
    if (word().size() > 1 && is_among(next(), '[', '_')) at_ = first + 1;
  } else {
    // Pasted from a page, it is a capital on its own before the next array's name.
    const std::string letter = word();
    skip_spaces();
    if (letter.size() != 1 || !is_upper(letter[0]) || !is_upper(next())) at_ = start;
  }
}

void ArrayParser::expect_end() {
  // A formula in the book may end its sentence.
  take(".");
  skip_spaces();
  if (at_ < text().size()) fail("Nothing may follow the array.");
}

void ArrayParser::fail(std::string_view message, ErrorCode code) const {
  refuse(code, message, plain_.origin(at_, at_ + 1));
}

void ArrayParser::skip_spaces() {
  while (is_space(next())) ++at_;
}

void ArrayParser::expect(std::string_view sign, std::string_view message) {
  if (!take(sign)) fail(message);
}

std::string ArrayParser::word() {
  skip_spaces();
  const std::size_t start = at_;
  while (is_letter(next()) || is_digit(next())) ++at_;
  return text().substr(start, at_ - start);
}

std::string ArrayParser::array_name() {
  std::string name;
  // A page may be copied with a space after each letter, and before what was a subscript: "W in".
  for (bool goes_on = true; goes_on;) {
    const std::string piece = word();
    name += piece;
    goes_on = piece.size() == 1;
  }
  while (take("_")) {
    const bool braced = take("{");
    name += concat({"_", word()});
    if (braced) expect("}", "A closing } is needed here.");
  }
  while (take("'")) name += '\'';
  return name;
}

void ArrayParser::dimension(ShardedArray& array) {
  constexpr std::size_t kMostDimensions = 32;
  skip_spaces();
  const std::size_t start = at_;
  if (!is_letter(next())) fail("A dimension's name is needed here, such as I.");
  const std::string name = word();
  if (array.find(name) != nullptr) {
    refuse(ErrorCode::kImpossible, concat({"The dimension ", name, " is used twice."}), plain_.origin(start, at_));
  }
  if (array.dimensions.size() == kMostDimensions) fail("This is past the limit of 32 dimensions.", ErrorCode::kLimit);
  array.dimensions.push_back({name, take("_") ? subscript() : loose_axes()});
}

std::string ArrayParser::subscript() {
  const bool braced = take("{");
  refuse_axis_word();
  std::string letters;
  while (is_letter(next()) || (braced && (next() == ',' || is_space(next())))) {
    if (is_letter(next())) letters += use_axis();
    ++at_;
  }
  if (letters.empty()) fail("A mesh axis is needed here, such as X.");
  if (braced) expect("}", "A closing } is needed here.");
  return letters;
}

// Taken letter by letter, "data" would be refused for using A twice.
void ArrayParser::refuse_axis_word() const {
  constexpr std::size_t kShortestWord = 4;
  std::size_t end = at_;
  while (end < text().size() && is_letter(text()[end]) && !is_upper(text()[end])) ++end;
  if (end - at_ < kShortestWord) return;
  refuse(ErrorCode::kSyntax, "A mesh axis is one letter here, such as X, and not a word.", plain_.origin(at_, end));
}

std::string ArrayParser::loose_axes() {
  std::string letters;
  for (skip_spaces(); kUsualAxes.contains(axis_letter(next())); skip_spaces()) {
    letters += use_axis();
    ++at_;
  }
  return letters;
}

char ArrayParser::use_axis() {
  const char axis = axis_letter(next());
  if (used_axes_.contains(axis)) {
    fail(
        concat({"The mesh axis ", {&axis, 1}, " is used twice. An axis is one letter, and splits an array only once."}),
        ErrorCode::kImpossible);
  }
  used_axes_ += axis;
  return axis;
}

}  // namespace scaling
