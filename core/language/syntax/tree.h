#pragma once

#include <optional>
#include <string_view>

#include "core/language/syntax/expression.h"

// Builds Expressions, and keeps them shallow enough to walk by recursion.
namespace scaling {

/// Refuses a text past the limit on the length of an expression.
void check_length(std::string_view text);
[[noreturn]] void refuse_nesting(Span span);
[[noreturn]] void refuse_too_large(Span span);

Expression number_node(double number, Dimension dimension, Span span);
Expression named_node(Expression::Kind kind, std::string_view text, Span span);

/// Refuses a tree that grows past the limit on nesting.
void add_operand(Expression& parent, Expression&& operand);

/// Each of these puts an operation on top of `tree`.
void wrap(Expression& tree, Expression::Kind kind, Span span, std::string_view text = {});
void combine(Expression& tree, Expression::Kind kind, Expression&& right);

/// A number takes the unit into itself; anything else becomes a product. `span` covers the tree and its unit.
void multiply_by_unit(Expression& tree, double factor, Dimension dimension, Span span);

/// Extends a + b - c ... or a * b / c ... from the left. A long one is grouped as (a + b ...) + (x - y ...), so that
/// thousands of terms make a tree only a hundred or so high.
class Chain {
 public:
  explicit Chain(Expression& tree) : tree_(tree) {}

  void add(Expression::Kind kind, Expression&& operand);
  /// Makes the tree whole.
  void finish();
  /// The same, for a tree that is then worked on and extended again.
  void restart();

 private:
  Expression& tree_;
  int length_ = 0;
  std::optional<Expression> group_;
  Expression::Kind group_kind_ = Expression::Kind::kAdd;
};

}  // namespace scaling
