#include "core/exercise/slips.h"

#include <algorithm>

#include "core/base/text.h"

namespace scaling {

SlipsOfPart::SlipsOfPart(const Instance& instance, const Part& part, const Overrides& overrides) {
  const Assuming nothing(0);
  Sheet(instance, overrides).run(part.answer);
  for (std::size_t i = 0; i < kMistakes.size(); ++i) {
    const MistakeSet mistake = only(static_cast<Mistake>(i));
    if ((nothing.consulted() & mistake) != 0)
      common_.push_back({kMistakes[i].id, kMistakes[i].message, {}, {}, mistake});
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
