#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/exercise/margin.h"
#include "core/exercise/slips.h"

// docs/grading.md has the rules.
namespace scaling {

enum class Verdict : std::uint8_t { kRight, kClose, kWrong, kUnreadable };

/// One line about a costed layout: its memory, what bounds it, and so on.
struct ReportRow {
  std::string label;
  std::string text;
  std::vector<std::string_view> withheld_for = {};  // the unsolved parts whose answers it would show
};

/// What the reader typed for another part.
struct EarlierAnswer {
  std::string part;
  std::string text;
};

struct Grade {
  Verdict verdict = Verdict::kWrong;
  std::string message;
  std::vector<Slip> slips = {};
  std::vector<std::string_view> carried_from = {};
  std::optional<InputError> fault = {};
  std::optional<std::vector<ReportRow>> report = {};  // for a design
};

/// Text that cannot be read is a verdict, not an error. `revealed` lists the parts whose answers the reader has seen.
Grade grade(const Instance& instance, const Part& part, std::string_view text,
            std::span<const EarlierAnswer> earlier = {}, std::span<const std::string> revealed = {});

Grade unreadable(InputError fault);

/// For an answer that is this alternative's: right, or close where the statement rules it out.
Grade grade_as(const Variation& alternative);

}  // namespace scaling
