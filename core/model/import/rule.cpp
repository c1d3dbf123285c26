#include "core/model/import/rule.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>

#include "core/base/json.h"
#include "core/base/text.h"

namespace scaling {
namespace {

struct RuleOperator {
  std::string_view text;
  Rule::Op op;
  int tightness;
};

constexpr auto kRuleOperators = std::to_array<RuleOperator>({
    {"??", Rule::Op::kOrElse, 0},
    {"||", Rule::Op::kOr, 1},
    {"&&", Rule::Op::kAnd, 2},
    {"==", Rule::Op::kEqual, 3},
    {"!=", Rule::Op::kUnequal, 3},
    {"<", Rule::Op::kLess, 3},
    {">=", Rule::Op::kAtLeast, 3},
    {"in ", Rule::Op::kIn, 3},
    {"+", Rule::Op::kPlus, 4},
    {"-", Rule::Op::kMinus, 4},
    {"*", Rule::Op::kTimes, 5},
    {"/", Rule::Op::kQuotient, 5},
    {"%", Rule::Op::kRemainder, 5},
});

template <class... Operands>
Rule rule_of(Rule::Op op, Operands... operands) {
  Rule rule{.op = op};
  (rule.operands.push_back(std::move(operands)), ...);
  return rule;
}

// NOLINTBEGIN(misc-no-recursion): rules are our own data, and nest a few deep.
class RuleParser {
 public:
  explicit RuleParser(const JsonField& written) : written_(written), rest_(written.text()) {}

  ParsedRule run() && {
    Rule root = choice();
    if (!trimmed(rest_).empty()) refuse_rest();
    return {.root = std::move(root), .keys = std::move(keys_)};
  }

 private:
  [[noreturn]] void refuse_rest() const {
    written_.refuse(concat({"This rule cannot be read from ", in_quotes(rest_), "."}), ErrorCode::kSyntax);
  }

  bool next_is(std::string_view text) {
    rest_ = trimmed(rest_);
    return rest_.starts_with(text);
  }

  bool take(std::string_view text) {
    if (!next_is(text)) return false;
    rest_.remove_prefix(text.size());
    return true;
  }

  void expect(std::string_view text) {
    if (!take(text)) refuse_rest();
  }

  std::string take_first(std::size_t length) {
    const std::string_view text = rest_.substr(0, length);
    if (text.empty()) refuse_rest();
    rest_.remove_prefix(text.size());
    return std::string(text);
  }

  std::string name() {
    rest_ = trimmed(rest_);
    const auto in_name = [](char c) { return is_letter(c) || is_digit(c) || is_among(c, '_', '.'); };
    return take_first(static_cast<std::size_t>(std::ranges::find_if_not(rest_, in_name) - rest_.begin()));
  }

  std::string word() {
    expect("'");
    std::string text = take_first(rest_.find('\''));
    expect("'");
    return text;
  }

  Rule closed_by(std::string_view bracket) {
    Rule rule = choice();
    expect(bracket);
    return rule;
  }

  Rule choice() {
    Rule condition = binary(0);
    if (!take("?")) return condition;
    Rule then = closed_by(":");
    return rule_of(Rule::Op::kChoice, std::move(condition), std::move(then), choice());
  }

  Rule binary(int loosest) {
    Rule left = unary();
    while (true) {
      const auto found = std::ranges::find_if(
          kRuleOperators, [&](const RuleOperator& each) { return each.tightness >= loosest && take(each.text); });
      if (found == kRuleOperators.end()) return left;
      left = rule_of(found->op, std::move(left), binary(found->tightness + 1));
    }
  }

  Rule unary() {
    if (take("!")) return rule_of(Rule::Op::kNot, unary());
    Rule rule = operand();
    while (take("[")) rule = rule_of(Rule::Op::kEntry, std::move(rule), closed_by("]"));
    return rule;
  }

  Rule operand() {
    if (take("(")) return closed_by(")");
    if (take("len(")) return rule_of(Rule::Op::kLength, closed_by(")"));
    if (take("$")) return {.op = Rule::Op::kRule, .names = {name()}};
    if (take("[")) return words();
    if (next_is("'")) return {.constant = JsonField(Json(word()))};
    const std::string first = name();
    if (first == "layer") return {.op = Rule::Op::kLayer};
    if (is_digit(first.front()) || first == "true" || first == "false" || first == "null") {
      return {.constant = JsonField::parse(first)};
    }
    return key(first);
  }

  Rule words() {
    Json list = Json::array();
    list.push_back(word());
    while (take(",")) list.push_back(word());
    expect("]");
    return {.constant = JsonField(std::move(list))};
  }

  Rule key(const std::string& first) {
    Rule rule{.op = Rule::Op::kKey, .names = {first}};
    while (!next_is("||") && take("|")) rule.names.push_back(name());
    keys_.insert(keys_.end(), rule.names.begin(), rule.names.end());
    return rule;
  }

  JsonField written_;
  std::string_view rest_;
  std::vector<std::string> keys_;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

ParsedRule parse_rule(const JsonField& written) {
  if (written.is_text()) return RuleParser(written).run();
  return {.root = {.constant = written}};
}

}  // namespace scaling
