#include "core/calculator/sharding_alternatives.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/base/text.h"
#include "core/calculator/network_text.h"
#include "core/units/format.h"

namespace scaling::calculator {
namespace {

constexpr std::size_t kCandidatesPerSlice = 16;
constexpr std::size_t kMostShown = 6;
constexpr std::array kArrays = {&Einsum::left, &Einsum::right, &Einsum::out};

bool is_below(double a, double b) { return a < b * (1 - 1e-9); }

}  // namespace

ShardingAlternatives::ShardingAlternatives(const ProductSetting& setting, Einsum einsum, std::size_t strategy)
    : setting_(&setting), current_{"As it is", std::move(einsum), strategy} {
  for (const char axis : kMeshAxes) {
    if (setting.lengths.axis(axis) > 1) axes_ += axis;
  }
  cost(current_);
}

/// Each axis splits one of the dimensions, or none.
std::size_t ShardingAlternatives::shardings_of(const ShardedArray& array) const {
  std::size_t count = array.unreduced.empty() ? 1 : 0;
  for (std::size_t i = 0; i < axes_.size(); ++i) count *= array.dimensions.size() + 1;
  return count;
}

double ShardingAlternatives::advance() {
  std::size_t total = kStrategies.size();
  for (const auto array : kArrays) total += shardings_of(current_.einsum.*array);
  const std::size_t end = std::min(total, next_ + kCandidatesPerSlice);
  for (; next_ < end; ++next_) try_candidate(next_);
  return static_cast<double>(next_) / static_cast<double>(total);
}

void ShardingAlternatives::try_candidate(std::size_t index) {
  if (index < kStrategies.size()) {
    keep_if_cheaper({concat({"Strategy: ", kStrategies.at(index).label}), current_.einsum, index});
    return;
  }
  index -= kStrategies.size();
  Einsum einsum = current_.einsum;
  std::size_t which = 0;
  while (index >= shardings_of(einsum.*kArrays.at(which))) index -= shardings_of(einsum.*kArrays.at(which++));
  ShardedArray& array = einsum.*kArrays.at(which);
  for (ShardedDimension& dimension : array.dimensions) dimension.axes.clear();
  for (const char axis : axes_) {
    const std::size_t place = index % (array.dimensions.size() + 1);
    index /= array.dimensions.size() + 1;
    if (place < array.dimensions.size()) array.dimensions[place].axes += axis;
  }
  const auto splits_evenly = [&](const ShardedDimension& split) { return setting_->lengths.splits_evenly(split); };
  if (std::ranges::all_of(array.dimensions, splits_evenly))
    keep_if_cheaper({to_text(array), einsum, current_.strategy});
}

void ShardingAlternatives::cost(Candidate& candidate) const {
  const CostedProduct product = cost_product(*setting_, candidate.einsum, kStrategies.at(candidate.strategy).strategy);
  candidate.time = product.time.value;
  candidate.comms = product.comms.value;
  candidate.memory = product.memory.value;
  for (const PlanStep& step : product.steps) {
    if (step.kind != PlanStep::Kind::kCollective) continue;
    candidate.collectives += concat({candidate.collectives.empty() ? "" : ", ", title_of(step.collective)});
  }
}

void ShardingAlternatives::keep_if_cheaper(Candidate candidate) {
  try {
    cost(candidate);
  } catch (const InputError&) {
    return;  // it cannot give the partial sum that is wanted, or needs a link that the catalog has no figure for
  }
  const bool as_fast = !is_below(current_.time, candidate.time);
  if (is_below(candidate.time, current_.time) || (as_fast && is_below(candidate.comms, current_.comms))) {
    cheaper_.push_back(std::move(candidate));
  }
}

void ShardingAlternatives::write(Report& report) const {
  if (cheaper_.empty()) {
    report.add_note("No other strategy is cheaper, and nor is another sharding of any one array.");
    return;
  }
  // Another strategy asks nothing of the arrays' owners, so it is listed first.
  const auto order = [&](const Candidate* one) {
    return std::tuple(one->strategy == current_.strategy, one->time, one->comms, one->memory);
  };
  std::vector<const Candidate*> ranked = {&current_};
  for (const Candidate& candidate : cheaper_) ranked.push_back(&candidate);
  std::ranges::stable_sort(ranked.begin() + 1, ranked.end(), {}, order);
  ranked.resize(std::min(ranked.size(), kMostShown + 1));

  Table table({"Change", "Time", "Communication", "Memory", "Collectives"});
  for (const Candidate* one : ranked) {
    const Inputs inputs = {{"einsum", to_text(one->einsum)}, {"strategy", kStrategies.at(one->strategy).id}};
    table.add_row({one->change, format(one->time, kSeconds), format(one->comms, kSeconds), format(one->memory, kBytes),
                   one->collectives.empty() ? "None" : one->collectives},
                  one == &current_ ? Inputs() : inputs, one == &current_);
  }
  report.add_table({"alternatives", "Cheaper alternatives",
                    "Each changes the strategy or one array's sharding; getting that array into its new layout is not "
                    "counted. Choose one to see it."},
                   std::move(table));
}

}  // namespace scaling::calculator
