#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>
#include <functional>
#include <string>
#include <vector>

#include "core/base/input_error.h"

namespace scaling {

/// One line of a table in cases/: the text, a tab, and what it means. "[x]" starts a section and "## " a comment. For
/// text that is refused, the meaning is "!code", then tabs and the marked text and any suggestion. "⏎" is a new line.
struct Case {
  std::string section;
  std::string text;
  std::vector<std::string> expected;
};

inline std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> pieces(1);
  for (const char c : text) {
    if (c == separator) {
      pieces.emplace_back();
    } else {
      pieces.back() += c;
    }
  }
  return pieces;
}

inline std::vector<Case> read_cases(const std::string& name) {
  std::ifstream file("tests/core/reader/cases/" + name + ".tsv");
  std::vector<Case> cases;
  std::string section;
  for (std::string line; std::getline(file, line);) {
    if (line.empty() || line.starts_with("## ")) continue;
    const std::string new_line = "⏎";
    while (line.contains(new_line)) line.replace(line.find(new_line), new_line.size(), "\n");
    const std::vector<std::string> fields = split(line, '\t');
    if (fields.size() == 1) {
      section = line.substr(1, line.size() - 2);
    } else {
      cases.push_back({section, fields[0], {fields.begin() + 1, fields.end()}});
    }
  }
  return cases;
}

/// Runs `read` on every row of a table. It returns "" if the row holds, and otherwise what it saw.
inline void expect_cases(const std::string& name, const std::function<std::string(const Case&)>& read) {
  const std::vector<Case> cases = read_cases(name);
  ASSERT_FALSE(cases.empty()) << name;
  for (const Case& row : cases) {
    std::string seen;
    try {
      seen = read(row);
    } catch (const InputError& error) {
      const Span span = error.span.value_or(Span{});
      std::vector<std::string> fault = {"!" + std::string(name_of(error.code)),
                                        row.text.substr(span.start, span.end - span.start), error.suggestion};
      const std::string all = testing::PrintToString(fault);
      fault.resize(row.expected.size());
      if (fault != row.expected) seen = all + " " + error.message;
    }
    if (!seen.empty())
      ADD_FAILURE() << "[" << row.section << "] " << row.text << "  is not  " << row.expected[0] << "  but  " << seen;
  }
}

inline std::string unless_near(double value, const std::string& expected) {
  const double wanted = std::strtod(expected.c_str(), nullptr);
  const bool near = !expected.starts_with('!') && std::abs(value - wanted) <= 1e-12 * std::abs(wanted);
  return near ? "" : testing::PrintToString(value);
}

}  // namespace scaling
