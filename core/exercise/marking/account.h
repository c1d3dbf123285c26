#pragma once

#include <span>
#include <vector>

#include "core/exercise/marking/evidence.h"

namespace scaling::marking {

struct Finding {
  Standing standing = Standing::kUnknown;     // of the line's value, once it and those before it are mended
  std::vector<const Misstep*> missteps = {};  // empty unless the line has a slip
  bool vouched = false;                       // something right comes of it
};

/// One way to understand a whole working: which lines have slips, and what each comes to without them.
struct Account {
  std::vector<Finding> findings;
  std::vector<double> results;
  int weight = 0;
};

/// Whether line `at` uses one that matches none of the part's values.
bool has_unplaced_input(const Evidence& evidence, const Account& account, std::size_t at);

/// The account that is easiest to believe, by weights.h. Of two that are level, the one that blames a later line.
Account likeliest_account(const Evidence& evidence, std::span<const Misstep> missteps);

}  // namespace scaling::marking
