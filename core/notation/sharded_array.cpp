#include "core/notation/sharded_array.h"

#include <cstdint>

#include "core/base/input_error.h"
#include "core/base/limits.h"
#include "core/base/text.h"

namespace scaling {
namespace {

class ArrayParser {
 public:
  explicit ArrayParser(std::string_view text) : text_(text) {}

  ShardedArray array() {
    if (text_.size() > limits::kExpressionBytes)
      refuse(ErrorCode::kLimit, "This is past the limit on length, 4,000 bytes.");
    array_.name = word(true);
    expect('[', "An array is written like A[I_X, J].");
    while (!take(']')) {
      if (!array_.dimensions.empty()) expect(',', "A comma or a closing ] is needed here.");
      dimension();
    }
    if (take('{')) {
      constexpr std::string_view kForm = "A partial sum is written {U_X}.";
      expect('U', kForm);
      expect('_', kForm);
      array_.unreduced = axes();
      expect('}', kForm);
    }
    skip_spaces();
    if (at_ < text_.size()) fail("Nothing may follow the array.");
    return array_;
  }

 private:
  void skip_spaces() {
    // Pasted LaTeX comes between dollar signs, and escapes its braces.
    while (is_space(next()) || next() == '$' || text_.substr(at_).starts_with("\\{") ||
           text_.substr(at_).starts_with("\\}"))
      ++at_;
  }

  [[nodiscard]] char next() const { return at_ < text_.size() ? text_[at_] : '\0'; }

  bool take(char sign) {
    skip_spaces();
    if (next() != sign) return false;
    ++at_;
    return true;
  }

  [[noreturn]] void fail(std::string_view message, ErrorCode code = ErrorCode::kSyntax) const {
    std::uint32_t end = at_ + (at_ < text_.size() ? 1 : 0);
    while (end < text_.size() && (static_cast<unsigned char>(text_[end]) & 0xc0U) == 0x80) ++end;
    refuse(code, message, {at_, end});
  }

  void expect(char sign, std::string_view message) {
    if (!take(sign)) fail(message);
  }

  std::string word(bool with_underscores) {
    skip_spaces();
    const std::uint32_t start = at_;
    while (is_letter(next()) || is_digit(next()) || (with_underscores && next() == '_')) ++at_;
    return std::string(text_.substr(start, at_ - start));
  }

  void dimension() {
    constexpr std::size_t kMostDimensions = 32;
    skip_spaces();
    const std::uint32_t start = at_;
    if (!is_letter(next())) fail("A dimension's name is needed here, such as I.");
    const std::string name = word(false);
    if (array_.find(name) != nullptr) {
      refuse(ErrorCode::kImpossible, concat({"The dimension ", name, " is used twice."}), {start, at_});
    }
    if (array_.dimensions.size() == kMostDimensions)
      fail("This is past the limit of 32 dimensions.", ErrorCode::kLimit);
    array_.dimensions.push_back({name, take('_') ? axes() : ""});
  }

  std::string axes() {
    const bool braced = take('{');
    std::string letters;
    while (is_letter(next()) || (braced && (next() == ',' || next() == ' '))) {
      if (is_letter(next())) {
        const char axis = is_upper(next()) ? next() : static_cast<char>(next() - 'a' + 'A');
        if (used_.contains(axis)) {
          fail(concat({"The mesh axis ",
                       {&axis, 1},
                       " is used twice. An axis is one letter, and splits an array only once."}),
               ErrorCode::kImpossible);
        }
        used_ += axis;
        letters += axis;
      }
      ++at_;
    }
    if (letters.empty()) fail("A mesh axis is needed here, such as X.");
    if (braced) expect('}', "A closing } is needed here.");
    return letters;
  }

  std::string_view text_;
  std::uint32_t at_ = 0;
  std::string used_;
  ShardedArray array_;
};

}  // namespace

const ShardedDimension* ShardedArray::find(std::string_view dimension) const {
  for (const ShardedDimension& known : dimensions) {
    if (known.name == dimension) return &known;
  }
  return nullptr;
}

std::string ShardedArray::split_axes() const {
  std::string axes;
  for (const ShardedDimension& dimension : dimensions) axes += dimension.axes;
  return axes;
}

ShardedArray parse_sharded_array(std::string_view text) { return ArrayParser(text).array(); }

std::string to_text(const ShardedArray& array) {
  std::string text = array.name + "[";
  for (const ShardedDimension& dimension : array.dimensions) {
    text +=
        concat({text.ends_with('[') ? "" : ", ", dimension.name, dimension.axes.empty() ? "" : "_", dimension.axes});
  }
  return text + (array.unreduced.empty() ? "]" : concat({"] {U_", array.unreduced, "}"}));
}

void check_axes(const ShardedArray& array, std::string_view mesh_axes) {
  for (const char axis : array.split_axes() + array.unreduced) {
    if (mesh_axes.contains(axis)) continue;
    refuse(ErrorCode::kImpossible,
           concat({to_text(array), " uses the axis ", {&axis, 1}, ", but the mesh has only ", mesh_axes, "."}));
  }
}

}  // namespace scaling
