#include "core/cost/roofline.h"

#include "core/base/text.h"

namespace scaling {

Level level_named(std::string_view name) {
  for (std::size_t i = 0; i < kLevelNames.size(); ++i) {
    if (name == kLevelNames[i]) return static_cast<Level>(i);
  }
  refuse(ErrorCode::kUnknownName, concat({in_quotes(name), " is not one of hbm, vmem, pcie, ici and dcn."}));
}

}  // namespace scaling
