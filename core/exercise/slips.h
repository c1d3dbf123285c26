#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/exercise/variation.h"

namespace scaling {

struct Slip {
  std::string_view id;
  std::string_view message;
};

/// The common slips whose mistakes some arithmetic has consulted.
std::vector<const Variation*> common_slips_among(MistakeSet consulted);

/// Every slip that could be made on a part: its own, the problem's, and the common ones that its arithmetic meets.
class SlipsOfPart {
 public:
  SlipsOfPart(const Instance& instance, const Part& part, const Overrides& overrides = {});

  [[nodiscard]] const std::vector<const Variation*>& all() const { return all_; }

 private:
  std::vector<const Variation*> all_;
};

/// Adds the slip unless one of its id is there.
void add_slip(std::vector<Slip>& slips, const Variation& slip);

/// Sentences that name them, with a space in front; "" when there are none.
std::string name_slips(const std::vector<Slip>& slips);

}  // namespace scaling
