#include "core/notation/lost_subscripts.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "core/base/input_error.h"
#include "core/base/text.h"

namespace scaling {
namespace {

/// What the dimensions, as they were written, say about each other.
class WrittenNames {
 public:
  WrittenNames(std::span<ShardedArray* const> arrays, std::span<const std::string> known) : known_(known) {
    for (const ShardedArray* array : arrays) {
      for (const ShardedDimension& dimension : array->dimensions) {
        names_.push_back(dimension.name);
        if (!dimension.axes.empty()) subscripted_.push_back(dimension.name);
      }
    }
  }

  /// How safe it is to end `name` after `stem`. Empty when that is no reading of it.
  [[nodiscard]] std::optional<Certainty> split(const std::string& name, const std::string& stem) const {
    if (holds(known_, name) || holds(subscripted_, name)) return std::nullopt;
    // Each dimension of a product is in two arrays, so a name that is in one cannot be whole.
    const bool is_alone = std::ranges::count(names_, name) == 1;
    if (holds(known_, stem) || (is_alone && holds(names_, stem))) return Certainty::kCertain;
    // The book's dimensions are single letters. The names dx and idx are nothing like them.
    const bool axes_in_capitals = std::ranges::all_of(name.substr(stem.size()), is_upper);
    if (stem.size() > 1 || !(is_upper(stem[0]) || axes_in_capitals)) return std::nullopt;
    const bool as_pasted = is_upper(stem[0]) && axes_in_capitals && !kUsualAxes.contains(stem) && subscripted_.empty();
    return as_pasted ? Certainty::kLikely : Certainty::kDoubtful;
  }

 private:
  static bool holds(std::span<const std::string> names, const std::string& name) {
    return std::ranges::find(names, name) != names.end();
  }

  std::span<const std::string> known_;
  std::vector<std::string> names_;
  std::vector<std::string> subscripted_;
};

/// Moves axes from the end of the name to its subscript, as many as make a reading: IXY is I_XY even beside an IX.
std::optional<Certainty> restore_axes(ShardedDimension& dimension, const WrittenNames& written) {
  const std::string name = dimension.name;
  std::string capitals = name;
  std::ranges::transform(name, capitals.begin(), axis_letter);
  const std::size_t most_axes = std::min(kUsualAxes.size(), name.size() - 1);
  for (std::size_t end = name.size() - most_axes; end < name.size(); ++end) {
    if (capitals.find_first_not_of(kUsualAxes, end) != std::string::npos) continue;
    const std::optional<Certainty> certainty = written.split(name, name.substr(0, end));
    if (!certainty) continue;
    dimension = {name.substr(0, end), capitals.substr(end)};
    return certainty;
  }
  return std::nullopt;
}

}  // namespace

RestoredName restore_subscripts(std::span<ShardedArray* const> arrays, std::span<const std::string> known) {
  const WrittenNames written(arrays, known);
  RestoredName least_safe;
  for (ShardedArray* array : arrays) {
    for (ShardedDimension& dimension : array->dimensions) {
      const std::string name = dimension.name;
      const std::optional<Certainty> certainty = restore_axes(dimension, written);
      if (certainty && (least_safe.name.empty() || *certainty > least_safe.certainty)) least_safe = {name, *certainty};
    }
    if (least_safe.name.empty()) continue;
    try {
      parse_sharded_array(to_text(*array));
    } catch (const InputError& error) {
      refuse(error.code, concat({"This reads as ", to_text(*array), ". ", error.message}));
    }
  }
  return least_safe;
}

}  // namespace scaling
