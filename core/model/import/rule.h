#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/json_field.h"

// A rule says how a config.json gives one fact about a model. Rules are our own data; docs/importing.md lists them.
//
//   rule    = binary [ "?" rule ":" rule ]
//   binary  = unary { operator unary }      loosest first:  ??  ||  &&  == != < >= in  + -  * / %
//   unary   = "!" unary | operand { "[" rule "]" }
//   operand = number | 'word' | true | false | null | "[" 'word' { "," 'word' } "]" | "(" rule ")"
//           | "len(" rule ")" | "layer" | "$" rule's name | key { "|" key }
namespace scaling {

struct Rule {
  enum class Op : std::uint8_t {
    kConstant,
    kKey,   // `names` are its spellings
    kRule,  // `names` holds the other rule's
    kLayer,
    kEntry,
    kLength,
    kNot,
    kChoice,
    kOrElse,
    kOr,
    kAnd,
    kEqual,
    kUnequal,
    kLess,
    kAtLeast,
    kIn,
    kPlus,
    kMinus,
    kTimes,
    kQuotient,
    kRemainder,
  };

  Op op = Op::kConstant;
  JsonField constant;
  std::vector<std::string> names;
  std::vector<Rule> operands;
};

struct ParsedRule {
  Rule root;
  std::vector<std::string> keys;  // every one that it names
};

/// Text is parsed. Any other JSON value is a constant.
ParsedRule parse_rule(const JsonField& written);

}  // namespace scaling
