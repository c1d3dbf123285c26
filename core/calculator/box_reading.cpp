#include "core/calculator/box_reading.h"

#include <cstdint>
#include <optional>
#include <string>

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/reader/reading.h"
#include "core/units/format.h"
#include "core/working/recording.h"

namespace scaling::calculator {
namespace {

double read_figure(std::string_view text, Dimension dimension, const Subject& subject) {
  Scope no_names;
  if (dimension != kDollarRate) return read_quantity(text, dimension, no_names, subject).value.value;
  constexpr double kHour = 3600;
  InputError as_dollars;
  try {
    return read_quantity(text, kDollars, no_names, subject).value.value / kHour;
  } catch (const InputError& error) {
    as_dollars = error;
  }
  try {
    return read_quantity(text, dimension, no_names, subject).value.value;
  } catch (const InputError& error) {
    // Plain dollars are allowed, so it is the words beside them that are in question.
    if (error.code != ErrorCode::kDimension || as_dollars.code == ErrorCode::kDimension) throw;
    as_dollars.message += " A price is by the hour, unless it is written like $60/day.";
    throw InputError(as_dollars);
  }
}

/// "$60 a day" is $60 per day.
std::optional<double> spoken_price(std::string_view text, const Subject& subject) {
  for (const std::string_view article : {" a ", " an "}) {
    const std::size_t at = text.find(article);
    if (at == std::string_view::npos) continue;
    try {
      return read_figure(concat({text.substr(0, at), " per ", text.substr(at + article.size())}), kDollarRate, subject);
    } catch (const InputError&) {
      return std::nullopt;
    }
  }
  return std::nullopt;
}

/// Prices and sizes are often quoted for a whole machine: "$32/hr for 8". The share of one is then the likely figure.
std::optional<std::string> share_of_one(std::string_view text, Dimension dimension, const Subject& subject) {
  constexpr std::string_view kFor = " for ";
  const std::size_t at = text.find(kFor);
  if (at == std::string_view::npos || subject.per.empty()) return std::nullopt;
  try {
    const Subject members{.counts = {subject.per.front()}, .setting = subject.setting};
    const double count = read_figure(text.substr(at + kFor.size()), kCount, members);
    std::string share = concat({"(", trimmed(text.substr(0, at)), ") / ", format_plain(count)});
    // Only what can be read is offered.
    read_figure(share, dimension, subject);
    return share;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

double read_box(std::string_view text, Dimension dimension, const Subject& subject) {
  const Unrecorded unrecorded;
  try {
    return read_figure(text, dimension, subject);
  } catch (const InputError&) {
    if (const std::optional<double> price = dimension == kDollarRate ? spoken_price(text, subject) : std::nullopt)
      return *price;
    const std::optional<std::string> share = share_of_one(text, dimension, subject);
    if (!share) throw;
    refuse(ErrorCode::kAmbiguous,
           concat({"Is this for them all together? The box is for one ", subject.per.front(), "."}),
           {0, static_cast<std::uint32_t>(text.size())}, *share);
  }
}

}  // namespace scaling::calculator
