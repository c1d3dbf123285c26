#include "core/exercise/problem.h"

#include "core/base/text.h"

namespace scaling {

const Given* Problem::find_given(std::string_view name) const {
  for (const Given& given : givens) {
    if (is_same_name(given.name, name)) return &given;
  }
  return nullptr;
}

const Part& Problem::part(std::string_view part_id) const {
  for (const Part& candidate : parts) {
    if (candidate.id == part_id) return candidate;
  }
  std::vector<std::string> ids;
  ids.reserve(parts.size());
  for (const Part& candidate : parts) ids.emplace_back(candidate.id);
  refuse(ErrorCode::kUnknownName,
         concat({id, " has no part ", in_quotes(part_id), "; it has ", listed(ids, "and"), "."}));
}

const Entry* find_entry(const std::vector<Entry>& entries, std::string_view name) {
  for (const Entry& entry : entries) {
    if (is_same_name(entry.name, name)) return &entry;
  }
  return nullptr;
}

const std::string& option_id(const Json& option) {
  return option.is(Json::Kind::kText) ? option.text() : option.at("id").text();
}

const std::string& option_label(const Json& option) {
  return option.is(Json::Kind::kText) ? option.text() : option.at("label").text();
}

}  // namespace scaling
