#include "core/exercise/slips.h"

#include <algorithm>

#include "core/base/text.h"

namespace scaling {

SlipsOfPart::SlipsOfPart(const Instance& instance, const Part& part, const Overrides& overrides) {
  const Assuming nothing(0);
  Sheet(instance, overrides).run(part.answer);
  for (const MistakeInfo& known : kMistakes) {
    if ((nothing.consulted() & only(known.mistake)) == 0) continue;
    common_.push_back({.id = known.id, .message = known.message, .assume = only(known.mistake)});
  }
  for (const std::vector<Variation>* group : {&part.slips, &instance.problem().slips, &std::as_const(common_)}) {
    for (const Variation& slip : *group) all_.push_back(&slip);
  }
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
