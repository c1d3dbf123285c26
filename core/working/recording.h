#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/working/term.h"

namespace scaling {

enum class Operation : std::uint8_t {
  kLiteral,
  kSymbol,  // a given
  kFigure,  // a number from the catalog
  kStep,    // a named result; `left` is its definition
  kAdd,
  kSubtract,
  kMultiply,
  kDivide,
  kPower,
  kMax,
  kMin,
  kCompare,
  kNegate,
  kSqrt,
  kLog2,
  kCeil,
  kFloor,
};

/// Whether a node of this kind stands for a value by name.
constexpr bool is_named(Operation operation) {
  return operation == Operation::kSymbol || operation == Operation::kFigure || operation == Operation::kStep;
}

/// Whether it is written as one number or name, and not as arithmetic on operands.
constexpr bool is_leaf(Operation operation) { return operation == Operation::kLiteral || is_named(operation); }

constexpr bool is_unary(Operation operation) {
  return operation == Operation::kNegate || operation == Operation::kSqrt || operation == Operation::kLog2 ||
         operation == Operation::kCeil || operation == Operation::kFloor;
}

template <class Text>
struct BasicLabel {
  Text symbol;
  Text means;
  Text name;    // for a figure: what to type to get it
  Text source;  // for a figure: where it was published
};
using Label = BasicLabel<std::string>;

struct Node {
  Operation operation = Operation::kLiteral;
  Term result;
  NodeId left = 0;
  NodeId right = 0;
  std::uint32_t label = 0;
  std::string_view unit;  // "Hz" or "%", when the dimension alone does not say how to print it
};

/// While one is alive, arithmetic on Terms adds to it. Recordings nest; a Term belongs to the one that made it.
class Recording {
 public:
  Recording();
  ~Recording();
  Recording(const Recording&) = delete;
  Recording& operator=(const Recording&) = delete;

  static Recording* active();

  /// A term that was not recorded is added as a literal.
  NodeId id_of(const Term& term);
  NodeId add(Operation operation, const Term& result, const Term& left, const Term& right);
  Term name(Operation operation, const BasicLabel<std::string_view>& label, const Term& definition);
  /// Has a named term printed as "Hz" or "%". Any other unit is ignored.
  void print_as(const Term& named_term, std::string_view unit);

  [[nodiscard]] const Node& node(NodeId id) const { return nodes_[id]; }
  [[nodiscard]] const Label& label(const Node& node) const { return labels_[node.label]; }
  [[nodiscard]] std::span<const Node> nodes() const { return nodes_; }

 private:
  NodeId push(const Node& node);

  Recording* outer_;
  std::vector<Node> nodes_;
  std::vector<Label> labels_;
};

/// Suspends the active Recording, for work that a reader has no need to see.
class Unrecorded {
 public:
  /// With a recording, that one is active meanwhile.
  explicit Unrecorded(Recording* instead = nullptr);
  ~Unrecorded();
  Unrecorded(const Unrecorded&) = delete;
  Unrecorded& operator=(const Unrecorded&) = delete;

 private:
  Recording* suspended_;
};

}  // namespace scaling
