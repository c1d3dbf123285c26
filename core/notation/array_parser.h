#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "core/notation/plain_notation.h"
#include "core/notation/sharded_array.h"

namespace scaling {

/// Reads arrays, and the signs between them, by the grammars of sharded_array.h and einsum.h. Spans are in the text as
/// it was written.
class ArrayParser {
 public:
  explicit ArrayParser(std::string_view written) : plain_(plain_notation(written)) {}

  ShardedArray array();
  /// Moves past `sign` if it comes next.
  bool take(std::string_view sign);
  /// Moves past the contracted dimension that the book writes under a product's sign. The arrays say it anyway.
  void skip_contraction();
  void expect_end();
  /// Marks the next character.
  [[noreturn]] void fail(std::string_view message, ErrorCode code = ErrorCode::kSyntax) const;

  [[nodiscard]] const PlainNotation& plain() const { return plain_; }

 private:
  [[nodiscard]] const std::string& text() const { return plain_.text; }
  [[nodiscard]] char next() const { return at_ < text().size() ? text()[at_] : '\0'; }
  void skip_spaces();
  void expect(std::string_view sign, std::string_view message);
  std::string word();
  std::string array_name();
  void dimension(ShardedArray& array);
  std::string subscript();
  void refuse_axis_word() const;
  std::string loose_axes();
  char use_axis();

  PlainNotation plain_;
  std::size_t at_ = 0;
  std::string used_axes_;  // by the array being read
};

}  // namespace scaling
