#include "core/exercise/slips.h"

#include <algorithm>

#include "core/base/text.h"

namespace scaling {
namespace {

const std::vector<Variation>& common_slips() {
  static const std::vector<Variation> kSlips = [] {
    std::vector<Variation> slips;
    for (const MistakeInfo& known : kMistakes) {
      slips.push_back(
          {.id = std::string(known.id), .message = std::string(known.message), .assume = only(known.mistake)});
    }
    return slips;
  }();
  return kSlips;
}

}  // namespace

std::vector<const Variation*> common_slips_among(MistakeSet consulted) {
  std::vector<const Variation*> slips;
  for (const Variation& slip : common_slips()) {
    if ((consulted & slip.assume) != 0) slips.push_back(&slip);
  }
  return slips;
}

SlipsOfPart::SlipsOfPart(const Instance& instance, const Part& part, const Overrides& overrides) {
  for (const Variation& slip : part.slips) all_.push_back(&slip);
  for (const Variation& slip : instance.problem().slips) all_.push_back(&slip);
  const Assuming nothing(0);
  Sheet(instance, overrides).run(part.answer);
  for (const Variation* slip : common_slips_among(nothing.consulted())) all_.push_back(slip);
}

void add_slip(std::vector<Slip>& slips, const Variation& slip) {
  if (std::ranges::find(slips, slip.id, &Slip::id) == slips.end()) slips.push_back({slip.id, slip.message});
}

std::string name_slips(const std::vector<Slip>& slips) {
  std::string text = slips.size() > 1 ? " It looks like one of these." : "";
  for (const Slip& slip : slips) text += concat({" ", slip.message});
  return text;
}

}  // namespace scaling
