#include "core/cost/roofline.h"

#include <optional>

#include "core/base/text.h"

namespace scaling {

Level level_named(std::string_view name) {
  if (const std::optional<Level> level = find_named(kLevelNames, name)) return *level;
  refuse(ErrorCode::kUnknownName,
         concat({in_quotes(name), " is not one of ", listed(names_in(kLevelNames), "and"), "."}));
}

}  // namespace scaling
