#include "core/working/recording.h"

#include <utility>

#include "core/base/input_error.h"

namespace scaling {
namespace {

Recording*& current() {
  static thread_local Recording* recording = nullptr;
  return recording;
}

}  // namespace

Recording::Recording() : outer_(std::exchange(current(), this)), nodes_(1), labels_(1) {}

Recording::~Recording() { current() = outer_; }

Recording* Recording::active() { return current(); }

NodeId Recording::push(const Node& node) {
  constexpr std::size_t kMostNodes = 200'000;
  if (nodes_.size() >= kMostNodes) refuse(ErrorCode::kLimit, "The working is past the limit of 200,000 operations.");
  nodes_.push_back(node);
  return static_cast<NodeId>(nodes_.size() - 1);
}

NodeId Recording::id_of(const Term& term) {
  if (term.node != 0 && term.node < nodes_.size()) return term.node;
  return push({.result = term});
}

NodeId Recording::add(Operation operation, const Term& result, const Term& left, const Term& right) {
  const NodeId first = id_of(left);
  const NodeId second = is_unary(operation) ? 0 : id_of(right);
  return push({.operation = operation, .result = result, .left = first, .right = second});
}

Term Recording::name(Operation operation, const BasicLabel<std::string_view>& label, const Term& definition) {
  NodeId defined_as = operation == Operation::kStep ? id_of(definition) : 0;
  // Naming what was named a moment ago replaces that line, rather than adding one that says "a = b".
  if (defined_as + 1 == nodes_.size() && nodes_[defined_as].operation == Operation::kStep) {
    defined_as = nodes_[defined_as].left;
  }
  labels_.push_back(
      {std::string(label.symbol), std::string(label.means), std::string(label.name), std::string(label.source)});
  const auto index = static_cast<std::uint32_t>(labels_.size() - 1);
  const NodeId id = push({.operation = operation, .result = definition, .left = defined_as, .label = index});
  return {definition.value, definition.dimension, id};
}

void Recording::print_as(const Term& named_term, std::string_view unit) {
  if (named_term.node >= nodes_.size() || !is_named(nodes_[named_term.node].operation)) return;
  if (unit == "Hz") nodes_[named_term.node].unit = "Hz";
  if (unit == "%") nodes_[named_term.node].unit = "%";
}

Unrecorded::Unrecorded(Recording* instead) : suspended_(std::exchange(current(), instead)) {}

Unrecorded::~Unrecorded() { current() = suspended_; }

}  // namespace scaling
