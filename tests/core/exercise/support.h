#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "core/exercise/grade.h"
#include "core/exercise/library.h"
#include "tests/support/problem_file.h"

namespace scaling {

/// Valid until the next call.
inline const Problem& book_problem(const std::string& id) {
  static Library library;
  return library.add(problem_file(id));
}

inline Grade grade_of(const std::string& id, const std::string& part, const std::string& text,
                      const std::vector<GivenChange>& givens = {}, const std::vector<EarlierAnswer>& earlier = {}) {
  const Problem& problem = book_problem(id);
  return grade(Instance(problem, givens), problem.part(part), text, earlier);
}

}  // namespace scaling
