#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/exercise/slips.h"

// docs/grading.md has the rules.
namespace scaling {

enum class Verdict : std::uint8_t { kRight, kClose, kWrong, kUnreadable };

/// One line about a costed layout: its memory, what bounds it, and so on.
struct ReportRow {
  std::string label;
  std::string text;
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

inline constexpr double kRightShare = 0.10;
inline constexpr double kCloseShare = 0.25;
inline constexpr double kMatchShare = 0.05;  // of a slip's value, or of a formula's at each point

/// Whether `value` is within `share` of `target`.
bool within(double value, double target, double share);

/// Text that cannot be read is a verdict, not an error.
Grade grade(const Instance& instance, const Part& part, std::string_view text,
            std::span<const EarlierAnswer> earlier = {});

Grade unreadable(InputError fault);

}  // namespace scaling
