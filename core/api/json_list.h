#pragma once

#include <ranges>

#include "core/base/json.h"

namespace scaling {

/// An array of `write(item)` for each item.
template <std::ranges::input_range Items, class Write>
Json json_list(const Items& items, const Write& write) {
  Json list = Json::array();
  for (const auto& item : items) list.push_back(write(item));
  return list;
}

}  // namespace scaling
