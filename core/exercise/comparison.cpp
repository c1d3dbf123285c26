#include "core/exercise/comparison.h"

#include <algorithm>
#include <cmath>

#include "core/base/random.h"
#include "core/exercise/grade.h"

namespace scaling {
namespace {

/// A symbol that is a count stays one, and at least 2.
Term like(const Term& typical, double value) {
  const bool counted = typical.dimension == kCount && typical.value >= 1 && typical.value == std::floor(typical.value);
  return {counted ? std::fmax(2, std::rint(value)) : value, typical.dimension};
}

}  // namespace

bool mentions(const Expression& expression, std::string_view name) {
  return expression.text == name ||
         std::ranges::any_of(expression.operands, [&](const Expression& operand) { return mentions(operand, name); });
}

template <class Move>
Overrides Comparison::moved(const Move& move) const {
  Overrides symbols = typical_;
  for (auto& [name, value] : symbols) {
    if (varies(name)) value = like(value.number(), move(value.number().value));
  }
  return symbols;
}

Comparison::Comparison(const Instance& instance, const Part& part, Typed typed, const Overrides& typical,
                       std::span<const std::string> held)
    : instance_(instance),
      part_(part),
      typed_(typed.formula),
      typed_scope_(&typed.constants),
      typical_(typical),
      held_(held) {
  constexpr int kPointsOfEachKind = 10;
  Random random(1);
  add(typical_, true);
  add(moved([](double /*usual*/) { return 2.0; }), false);
  for (int i = 0; i < kPointsOfEachKind; ++i) {
    add(moved([&](double usual) { return usual * std::exp2(2 * random.next() - 1); }), true);
    add(moved([&](double /*usual*/) { return static_cast<double>(2 + random.below(i < 3 ? 2 : 9)); }), false);
    add(moved([&](double usual) { return usual * std::exp2(20 * random.next() - 10); }), false);
  }
  add_other_branches();
}

bool Comparison::agrees(const Variation* variation, At sizes) const {
  bool compared = false;
  for (const Point& point : points_) {
    if (sizes == At::kRealisticSizes && !point.realistic) continue;
    const std::optional<Value> other =
        variation != nullptr ? possible_answer(instance_, part_, *variation, point.symbols) : Term(point.answer);
    if (!other) continue;
    if (!point.typed || !within(*point.typed, other->number().value, kMatchShare)) return false;
    compared = true;
  }
  return compared;
}

std::string_view Comparison::direction() const {
  bool high = true;
  bool low = true;
  for (const Point& point : points_) {
    if (!point.realistic) continue;
    high = high && point.typed && *point.typed >= point.answer;
    low = low && point.typed && *point.typed <= point.answer;
  }
  if (high == low) return "it does not follow the answer as the sizes change.";
  return high ? "too high." : "too low.";
}

bool Comparison::varies(std::string_view name) const { return std::ranges::find(held_, name) == held_.end(); }

std::optional<Value> Comparison::answer_at(const Overrides& symbols) {
  try {
    if (part_.formula.where && !Sheet(instance_, symbols).holds(*part_.formula.where)) return std::nullopt;
  } catch (const InputError& error) {
    if (!is_down_to_numbers(error)) throw;
    return std::nullopt;
  }
  branches_taken() = 0;
  return possible_answer(instance_, part_, {}, symbols);
}

void Comparison::add(const Overrides& symbols, bool realistic) {
  const std::optional<Value> answer = answer_at(symbols);
  if (!answer) return;
  Point& point = points_.emplace_back(Point{symbols, answer->number().value, std::nullopt, realistic});
  for (const auto& [name, value] : symbols) typed_scope_.set(name, Term(value.number().value));
  try {
    // A constant such as N = G*K moves with the symbols.
    for (const Assignment& constant : part_.formula.constants) {
      if (!mentions(typed_, constant.name)) continue;
      typed_scope_.set(constant.name, Term(Sheet(instance_, symbols).number(constant.value).value));
    }
    point.typed = evaluate(typed_, typed_scope_).number().value;
  } catch (const InputError&) {
    point.typed.reset();
  }
}

// Moves each symbol alone until a max or min changes sides. Such a point is realistic, and near the crossing, where
// a sum differs most from a max.
void Comparison::add_other_branches() {
  constexpr int kFurthestDoublings = 12;
  answer_at(typical_);
  const std::uint32_t usual = branches_taken();
  for (std::size_t i = 0; usual != 0 && i < 2 * typical_.size(); ++i) {
    Overrides symbols = typical_;
    const Term& typical = typical_[i / 2].second.number();
    if (!varies(typical_[i / 2].first)) continue;
    std::uint32_t last = usual;
    for (int doublings = 2; doublings <= kFurthestDoublings; doublings += 2) {
      symbols[i / 2].second = like(typical, std::ldexp(typical.value, i % 2 == 0 ? doublings : -doublings));
      if (!answer_at(symbols)) break;
      if (std::exchange(last, branches_taken()) == branches_taken()) continue;
      add(symbols, true);
      symbols[i / 2].second = like(typical, symbols[i / 2].second.number().value * (i % 2 == 0 ? 2 : 0.5));
      add(symbols, true);
    }
  }
}

}  // namespace scaling
