#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/exercise/problem.h"

// Marks a reader's working, line by line. docs/marking.md has the method. Each file here uses only those before it:
//
//   figures, arithmetic, written_lines   the reader's lines, as numbers that can be worked again
//   worked_sheet, landmarks              the part's values, rightly worked and under each slip
//   labels, evidence, suspicions         how one line stands to those
//   weights, account                     the likeliest way to understand all the lines together
namespace scaling::marking {

enum class LineVerdict : std::uint8_t {
  kBlank,  // or a comment
  kRight,
  kWrong,
  kFollows,  // soundly worked from a line that is wrong
  kUnjudged,
  kUnreadable,
};

struct MarkedLine {
  LineVerdict verdict = LineVerdict::kBlank;
  std::string message;  // it shows no value that the reader did not write
};

struct MarkedWorking {
  std::optional<std::size_t> first_wrong;  // counted from 1
  std::vector<MarkedLine> lines;
};

/// One mark for each line of `text`. Refuses a part that is not graded.
MarkedWorking mark_working(const Instance& instance, const Part& part, std::string_view text);

}  // namespace scaling::marking
