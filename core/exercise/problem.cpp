#include "core/exercise/problem.h"

#include "core/base/text.h"

namespace scaling {

const Part& Problem::part(std::string_view part_id) const {
  for (const Part& candidate : parts) {
    if (candidate.id == part_id) return candidate;
  }
  std::vector<std::string> ids;
  ids.reserve(parts.size());
  for (const Part& candidate : parts) ids.emplace_back(candidate.id);
  refuse(ErrorCode::kUnknownName,
         concat({id(), " has no part ", in_quotes(part_id), "; it has ", listed(ids, "and"), "."}));
}

}  // namespace scaling
