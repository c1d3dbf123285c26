#include "core/api/json_writing.h"

namespace scaling {

Json json_object(std::initializer_list<JsonMember> members) {
  Json object = Json::object();
  add_members(object, members);
  return object;
}

void add_members(Json& object, std::initializer_list<JsonMember> members) {
  for (const JsonMember& member : members) member.add_to(object);
}

}  // namespace scaling
