#include "core/language/syntax/tree.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/limits.h"

namespace scaling {
namespace {

using Kind = Expression::Kind;

constexpr int kGroupLength = 48;
constexpr int kTallestTree = 300;  // the deepest brackets around the longest chain are well within this

Kind opposite(Kind kind) {
  if (kind == Kind::kAdd || kind == Kind::kSubtract) return kind == Kind::kAdd ? Kind::kSubtract : Kind::kAdd;
  return kind == Kind::kMultiply ? Kind::kDivide : Kind::kMultiply;
}

}  // namespace

void check_length(std::string_view text) {
  if (text.size() > limits::kExpressionBytes) {
    refuse(ErrorCode::kLimit, "This is past the limit on the length of an expression, 4,000 bytes.");
  }
}

void refuse_nesting(Span span) { refuse(ErrorCode::kLimit, "This is past the limit on nesting, 100 levels.", span); }

void refuse_too_large(Span span) { refuse(ErrorCode::kImpossible, "This number is too large.", span); }

Expression number_node(double number, Dimension dimension, Span span) {
  if (!std::isfinite(number)) refuse_too_large(span);
  Expression node;
  node.number = number;
  node.dimension = dimension;
  node.span = span;
  return node;
}

Expression named_node(Kind kind, std::string_view text, Span span) {
  Expression node;
  node.kind = kind;
  node.span = span;
  if (!text.empty()) node.text = text;
  return node;
}

void add_operand(Expression& parent, Expression&& operand) {
  if (operand.height >= kTallestTree) refuse_nesting(operand.span);
  parent.height = std::max(parent.height, static_cast<std::uint16_t>(operand.height + 1));
  parent.operands.push_back(std::move(operand));
}

void wrap(Expression& tree, Kind kind, Span span, std::string_view text) {
  if (tree.height >= kTallestTree) refuse_nesting(tree.span);
  std::vector<Expression> operands;
  operands.reserve(2);
  operands.push_back(std::move(tree));
  // NOLINTBEGIN(bugprone-use-after-move): reusing the node saves making and moving another.
  tree.operands.swap(operands);
  tree.kind = kind;
  tree.span = span;
  ++tree.height;
  if (kind == Kind::kCall || kind == Kind::kMember) tree.text = text;
  // NOLINTEND(bugprone-use-after-move)
}

void combine(Expression& tree, Kind kind, Expression&& right) {
  wrap(tree, kind, {std::min(tree.span.start, right.span.start), std::max(tree.span.end, right.span.end)});
  add_operand(tree, std::move(right));
}

void multiply_by_unit(Expression& tree, double factor, Dimension dimension, Span span) {
  if (tree.kind == Kind::kNumber) {
    tree = number_node(tree.number * factor, tree.dimension * dimension, span);
  } else if (factor != 1 || dimension != kCount) {
    combine(tree, Kind::kMultiply, number_node(factor, dimension, span));
  }
}

void Chain::add(Kind kind, Expression&& operand) {
  if (++length_ < kGroupLength) {
    combine(tree_, kind, std::move(operand));
  } else if (length_ % kGroupLength == 0) {
    finish();
    group_ = std::move(operand);
    group_kind_ = kind;
  } else if (group_) {
    const bool inverted = group_kind_ == Kind::kSubtract || group_kind_ == Kind::kDivide;
    combine(*group_, inverted ? opposite(kind) : kind, std::move(operand));
  }
}

void Chain::finish() {
  if (group_) combine(tree_, group_kind_, std::move(*group_));
  group_.reset();
}

void Chain::restart() {
  finish();
  length_ = 0;
}

}  // namespace scaling
