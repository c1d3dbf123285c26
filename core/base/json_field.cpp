#include "core/base/json_field.h"

#include <algorithm>
#include <utility>

#include "core/base/json.h"
#include "core/base/text.h"

namespace scaling {
namespace {

std::string_view kind_of(const Json& value) {
  if (value.is_boolean()) return "true or false";
  if (value.is_number()) return "a number";
  if (value.is_string()) return "text";
  if (value.is_array()) return "a list";
  return value.is_object() ? "an object" : "null";
}

}  // namespace

JsonField::JsonField() : JsonField(Json()) {}

JsonField::JsonField(Json document) : value_(std::make_shared<const Json>(std::move(document))) {}

JsonField JsonField::parse(std::string_view text) { return parse_json(text); }

JsonField JsonField::child(const Json& value, std::string_view key, std::string path) const {
  JsonField field = *this;
  field.value_ = {value_, &value};
  field.key_ = key;
  field.path_ = std::move(path);
  return field;
}

bool JsonField::is_null() const { return value_->is_null(); }
bool JsonField::is_boolean() const { return value_->is_boolean(); }
bool JsonField::is_number() const { return value_->is_number(); }
bool JsonField::is_text() const { return value_->is_string(); }
bool JsonField::is_array() const { return value_->is_array(); }
bool JsonField::is_object() const { return value_->is_object(); }

void JsonField::expect(bool holds, std::string_view kind) const {
  if (!holds) refuse(concat({"This must be ", kind, ", but it is ", kind_of(*value_), "."}));
}

bool JsonField::boolean() const {
  expect(is_boolean(), "true or false");
  return value_->get<bool>();
}

double JsonField::number() const {
  expect(is_number(), "a number");
  return value_->get<double>();
}

const std::string& JsonField::text() const {
  expect(is_text(), "text");
  return value_->get_ref<const std::string&>();
}

std::vector<JsonField> JsonField::items() const {
  expect(is_array(), "a list");
  std::vector<JsonField> fields;
  fields.reserve(value_->size());
  for (const Json& item : value_->get_ref<const Json::array_t&>()) {
    fields.push_back(child(item, {}, item_path(path_, fields.size())));
  }
  return fields;
}

std::vector<JsonField> JsonField::members() const {
  expect(is_object(), "an object");
  std::vector<JsonField> fields;
  fields.reserve(value_->size());
  for (const auto& [key, value] : value_->get_ref<const Json::object_t&>()) {
    fields.push_back(child(value, key, member_path(path_, key)));
  }
  return fields;
}

bool JsonField::has(std::string_view key) const { return find(key).has_value(); }

std::optional<JsonField> JsonField::find(std::string_view key) const {
  expect(is_object(), "an object");
  const auto& object = value_->get_ref<const Json::object_t&>();
  const auto found = std::ranges::find(object, key, &Json::object_t::value_type::first);
  if (found == object.end() || found->second.is_null()) return std::nullopt;
  return child(found->second, found->first, member_path(path_, key));
}

JsonField JsonField::at(std::string_view key) const {
  if (std::optional<JsonField> member = find(key)) return std::move(*member);
  const std::string path = member_path(path_, key);
  refuse_field(ErrorCode::kMissing, path, concat({path, ": This field is missing."}));
}

bool JsonField::boolean_or(std::string_view key, bool fallback) const {
  const std::optional<JsonField> member = find(key);
  return member ? member->boolean() : fallback;
}

double JsonField::number_or(std::string_view key, double fallback) const {
  const std::optional<JsonField> member = find(key);
  return member ? member->number() : fallback;
}

std::string JsonField::text_or(std::string_view key, std::string_view fallback) const {
  const std::optional<JsonField> member = find(key);
  return member ? member->text() : std::string(fallback);
}

std::vector<JsonField> JsonField::items_of(std::string_view key) const {
  const std::optional<JsonField> member = find(key);
  return member ? member->items() : std::vector<JsonField>();
}

void JsonField::allow_only(std::span<const std::string_view> keys) const {
  expect(is_object(), "an object");
  for (const auto& [key, value] : value_->get_ref<const Json::object_t&>()) {
    if (std::ranges::find(keys, key) != keys.end()) continue;
    const std::vector<std::string> known(keys.begin(), keys.end());
    child(value, key, member_path(path_, key))
        .refuse(concat({"There is no such field.", did_you_mean(key, known)}), ErrorCode::kUnknownName);
  }
}

void JsonField::refuse(std::string_view message, ErrorCode code) const {
  refuse_field(code, path_, concat({path_, path_.empty() ? "" : ": ", message}));
}

std::string member_path(std::string_view object_path, std::string_view key) {
  constexpr std::size_t kLongestShown = 40;
  const std::string_view dot = object_path.empty() ? "" : ".";
  return key.size() > kLongestShown ? concat({object_path, dot, in_quotes(key)}) : concat({object_path, dot, key});
}

std::string item_path(std::string_view array_path, std::size_t index) {
  return concat({array_path, "[", std::to_string(index), "]"});
}

}  // namespace scaling
