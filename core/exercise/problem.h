#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/json.h"
#include "core/cost/mistakes.h"
#include "core/language/syntax/expression.h"

// A problem file, parsed. Expressions are held ready to run; wording is read from `json` when it is needed.
// docs/writing-problems.md describes each field.
namespace scaling {

inline constexpr int kProblemFormat = 1;

/// An expression, and where in the file it came from.
struct Code {
  Expression expression;
  const Json* json = nullptr;

  explicit operator bool() const { return json != nullptr; }
};

/// A name or a label, with an expression: a step, a constraint, a row of a report.
struct Entry {
  std::string_view name;
  Code code;
  const Json* json = nullptr;
};

struct Given {
  enum class Kind : std::uint8_t { kNumber, kChip, kDtype };

  std::string_view name;
  Kind kind = Kind::kNumber;
  const Json* usual = nullptr;
  Code practice;
  const Json* json = nullptr;
};

/// The sheet under another assumption: a slip, or an accepted alternative.
struct Variation {
  std::string_view id;
  std::string_view message;
  Code answer;
  std::vector<Entry> set;
  MistakeSet assume = 0;
  Code written;  // for an alternative to a formula
};

enum class PartKind : std::uint8_t { kQuantity, kFormula, kChoice, kDesign, kPlot, kHandsOn };

struct Part {
  std::string_view id;
  PartKind kind = PartKind::kQuantity;
  std::string unit;
  bool exact = false;
  Code answer;  // for a design, its objective
  std::vector<Variation> alternatives;
  std::vector<Variation> slips;

  std::vector<Entry> symbols;  // formula: each with its typical value; design: the fields, with their candidates
  std::vector<Entry> constants;
  std::vector<Entry> steps;
  std::vector<Entry> constraints;
  std::vector<Entry> rows;  // a design's report, or a plot's series
  Code written;             // formula: the answer as a person would write it
  Code condition;           // formula: where it holds; design: what is good enough
  Code from;
  Code to;
  const Json* json = nullptr;
};

struct Problem {
  std::unique_ptr<const Json> json;
  std::string_view id;
  std::vector<Given> givens;
  std::vector<Entry> constraints;
  std::vector<Code> premise;
  std::vector<Entry> steps;
  std::vector<Variation> slips;
  std::vector<Part> parts;

  [[nodiscard]] const Given* find_given(std::string_view name) const;
  /// Refuses an unknown id.
  [[nodiscard]] const Part& part(std::string_view part_id) const;
};

/// Refuses a file of the wrong shape, naming the field. It evaluates nothing; `load_problem` does.
Problem read_problem(std::string_view json_text);

/// As `==`, but most names differ in their first letter, which spares a call for each one that a look-up passes.
[[gnu::always_inline]] inline bool is_same_name(std::string_view a, std::string_view b) {
  return a.size() == b.size() && (a.empty() || a[0] == b[0]) && a == b;
}

const Entry* find_entry(const std::vector<Entry>& entries, std::string_view name);

/// A choice's option is its id alone, or `{ id, label }`.
const std::string& option_id(const Json& option);
const std::string& option_label(const Json& option);

}  // namespace scaling
