#include "core/base/json.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/text.h"
#include "core/units/format.h"

namespace scaling {
namespace {

void append_quoted(std::string& out, std::string_view text) {
  constexpr std::string_view kHex = "0123456789abcdef";
  out += '"';
  std::size_t written = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto code = static_cast<unsigned char>(text[at]);
    if (code >= ' ' && code != '"' && code != '\\') continue;
    out += text.substr(written, at - written);
    out += code < ' ' ? concat({"\\u00", kHex.substr(code / 16, 1), kHex.substr(code % 16, 1)}) : "\\";
    written = code < ' ' ? at + 1 : at;
  }
  out += text.substr(written);
  out += '"';
}

}  // namespace

Json::Json() = default;
Json::Json(const Json& other) = default;
Json::Json(Json&& other) noexcept = default;
Json& Json::operator=(const Json& other) = default;
Json& Json::operator=(Json&& other) noexcept = default;
Json::~Json() = default;

Json::Json(double number) : kind_(Kind::kNumber), number_(number) {}
Json::Json(std::string_view text) : kind_(Kind::kText), text_(text) {}
Json::Json(const std::string& text) : Json(std::string_view(text)) {}
Json::Json(const char* text) : Json(std::string_view(text)) {}

Json Json::array() {
  Json result;
  result.kind_ = Kind::kArray;
  return result;
}

Json Json::object(std::initializer_list<Member> members) {
  Json result;
  result.kind_ = Kind::kObject;
  for (const auto& [key, value] : members) result.set(key, value);
  return result;
}

void Json::expect(Kind kind) const {
  constexpr std::array kNames = {"null", "true or false", "a number", "text", "a list", "an object"};
  if (kind_ == kind) return;
  refuse(concat({"This must be ", kNames[static_cast<std::size_t>(kind)], ", but it is ",
                 kNames[static_cast<std::size_t>(kind_)], "."}));
}

bool Json::boolean() const {
  expect(Kind::kBoolean);
  return number_ != 0;
}

double Json::number() const {
  expect(Kind::kNumber);
  return number_;
}

const std::string& Json::text() const {
  expect(Kind::kText);
  return text_;
}

std::span<const Json> Json::items() const {
  expect(Kind::kArray);
  return children_;
}

std::span<const Json> Json::members() const {
  expect(Kind::kObject);
  return children_;
}

const Json* Json::find(std::string_view key) const {
  for (const Json& member : members()) {
    if (member.key_ == key) return member.is(Kind::kNull) ? nullptr : &member;
  }
  return nullptr;
}

const Json& Json::at(std::string_view key) const {
  const Json* member = find(key);
  if (member != nullptr) return *member;
  const std::string field = concat({path_, path_.empty() ? "" : ".", key});
  refuse_field(ErrorCode::kMissing, field, concat({field, ": This field is missing."}));
}

bool Json::boolean_or(std::string_view key, bool fallback) const {
  const Json* member = find(key);
  return member != nullptr ? member->boolean() : fallback;
}

double Json::number_or(std::string_view key, double fallback) const {
  const Json* member = find(key);
  return member != nullptr ? member->number() : fallback;
}

std::string Json::text_or(std::string_view key, std::string_view fallback) const {
  const Json* member = find(key);
  return member != nullptr ? member->text() : std::string(fallback);
}

std::span<const Json> Json::items_of(std::string_view key) const {
  const Json* member = find(key);
  return member != nullptr ? member->items() : std::span<const Json>();
}

void Json::allow_only(std::string_view keys) const {
  const std::vector<std::string> known = split(keys, ' ');
  for (const Json& member : members()) {
    if (std::ranges::find(known, member.key_) != known.end()) continue;
    member.refuse(concat({"There is no such field.", did_you_mean(member.key_, known)}), ErrorCode::kUnknownName);
  }
}

void Json::refuse(std::string_view message, ErrorCode code) const {
  refuse_field(code, path_, concat({path_, path_.empty() ? "" : ": ", message}));
}

Json& Json::set(std::string_view key, Json value) {
  expect(Kind::kObject);
  value.key_ = key;
  const auto found = std::ranges::find(children_, key, &Json::key_);
  return found != children_.end() ? *found = std::move(value) : children_.emplace_back(std::move(value));
}

Json& Json::push(Json value) {
  expect(Kind::kArray);
  return children_.emplace_back(std::move(value));
}

void Json::append_to(std::string& out) const {
  if (is(Kind::kText)) {
    append_quoted(out, text_);
  } else if (is(Kind::kBoolean)) {
    out += number_ != 0 ? "true" : "false";
  } else if (kind_ < Kind::kArray) {
    out += is(Kind::kNumber) && std::isfinite(number_) ? format_plain(number_) : "null";
  } else {
    out += is(Kind::kArray) ? '[' : '{';
    for (const Json& child : children_) {
      if (&child != children_.data()) out += ',';
      if (is(Kind::kObject)) {
        append_quoted(out, child.key_);
        out += ':';
      }
      child.append_to(out);
    }
    out += is(Kind::kArray) ? ']' : '}';
  }
}

std::string Json::dump() const {
  std::string out;
  append_to(out);
  return out;
}

}  // namespace scaling
