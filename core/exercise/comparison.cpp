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

std::optional<double> TypedFormula::value_at(const Instance& instance, const Part& part,
                                             const Overrides& symbols) const {
  Variables scope;
  for (const auto& [name, value] : constants) scope.set(name, Term(value));
  for (const auto& [name, value] : symbols) scope.set(name, Term(value.number().value));
  try {
    // A constant such as N = G*K moves with the symbols.
    for (const Assignment& constant : part.formula.constants) {
      if (!mentions(expression, constant.name)) continue;
      scope.set(constant.name, Term(Sheet(instance, symbols).number(constant.value).value));
    }
    return evaluate(expression, scope).number().value;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

template <class Move>
Overrides Comparison::moved(const Move& move) const {
  Overrides symbols = typical_;
  for (auto& [name, value] : symbols) {
    if (varies(name)) value = like(value.number(), move(value.number().value));
  }
  return symbols;
}

Comparison::Comparison(const Instance& instance, const Part& part, const TypedFormula& typed, const Overrides& typical,
                       std::span<const std::string> held)
    : instance_(instance), part_(part), typed_(typed), typical_(typical), held_(held) {
  constexpr int kPointsOfEachKind = 10;
  for (const Assignment& identity : part.formula.identities) {
    Sheet sheet(instance, typical);
    const bool holds = within(sheet.find(identity.name)->number().value, sheet.number(identity.value).value, 0);
    if (holds && varies(identity.name)) identities_.push_back(&identity);
  }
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
  if (variation == nullptr) return agrees_with(nullptr, sizes);
  return agrees_with([&](const Overrides& at) { return possible_answer(instance_, part_, *variation, at); }, sizes);
}

bool Comparison::agrees_with(const AnswerAt& other_at, At sizes) const {
  bool compared = false;
  for (const Point& point : points_) {
    if (sizes == At::kRealisticSizes && !point.realistic) continue;
    const std::optional<Value> other = other_at ? other_at(point.symbols) : Term(point.answer);
    if (!other) continue;
    if (!point.typed || !within(*point.typed, other->number().value, kMatchShare)) return false;
    compared = true;
  }
  return compared;
}

std::optional<Miss> Comparison::miss() const {
  if (points_.empty() || !points_[0].typed) return std::nullopt;
  return Miss{.typed = *points_[0].typed,
              .answer = points_[0].answer,
              .symbols = points_[0].symbols,
              .follows = [this](const AnswerAt& slipped) { return agrees_with(slipped); }};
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

Overrides Comparison::tied(Overrides symbols) const {
  for (const Assignment* identity : identities_) {
    const Value value = Sheet(instance_, symbols).run(identity->value);
    std::ranges::find(symbols, identity->name, &Overrides::value_type::first)->second = value;
  }
  return symbols;
}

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

void Comparison::add(const Overrides& untied, bool realistic) {
  const Overrides symbols = tied(untied);
  const std::optional<Value> answer = answer_at(symbols);
  if (answer)
    points_.push_back({symbols, answer->number().value, typed_.value_at(instance_, part_, symbols), realistic});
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
      if (!answer_at(tied(symbols))) break;
      if (std::exchange(last, branches_taken()) == branches_taken()) continue;
      add(symbols, true);
      symbols[i / 2].second = like(typical, symbols[i / 2].second.number().value * (i % 2 == 0 ? 2 : 0.5));
      add(symbols, true);
    }
  }
}

}  // namespace scaling
