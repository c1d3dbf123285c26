#pragma once

#include <initializer_list>
#include <ranges>
#include <utility>

#include "core/base/json.h"

namespace scaling {

/// A key, and a reference to what will become its value. It lives only as an argument of the functions below.
class JsonMember {
 public:
  template <class T>
  JsonMember(const char* key, const T& value)
      : key_(key), value_(&value), convert_([](const void* held) { return Json(*static_cast<const T*>(held)); }) {}
  JsonMember(const char* key, const char* text)
      : key_(key), value_(text), convert_([](const void* held) { return Json(static_cast<const char*>(held)); }) {}
  JsonMember(const char* key, Json&& tree) : key_(key), tree_(&tree) {}

  void add_to(Json& object) const { object[key_] = tree_ != nullptr ? std::move(*tree_) : convert_(value_); }

 private:
  const char* key_;
  const void* value_ = nullptr;
  Json (*convert_)(const void*) = nullptr;
  Json* tree_ = nullptr;  // a temporary, which is moved in
};

/// As `Json::object`, which builds and destroys an array for each member, and so costs each caller several times the
/// code.
Json json_object(std::initializer_list<JsonMember> members);
void add_members(Json& object, std::initializer_list<JsonMember> members);

/// An array of `write(item)` for each item.
template <std::ranges::input_range Items, class Write>
Json json_list(const Items& items, const Write& write) {
  Json list = Json::array();
  for (const auto& item : items) list.push_back(write(item));
  return list;
}

}  // namespace scaling
