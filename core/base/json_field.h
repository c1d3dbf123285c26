#pragma once

#include <initializer_list>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/input_error.h"

static_assert(NLOHMANN_JSON_VERSION_MAJOR == 3 && NLOHMANN_JSON_VERSION_MINOR == 12 && NLOHMANN_JSON_VERSION_PATCH == 0,
              "The core is built with nlohmann_json 3.12.0; see cmake/dependencies.cmake.");

namespace scaling {

/// Members keep their order: links and exported notes list a problem's givens as its file does, and of several faulty
/// fields the first is named. Finding or adding a member takes time in proportion to their number.
using Json = nlohmann::ordered_json;

/// A JSON value that knows where it stood in its document, so that every refusal names the field at fault.
/// It is read-only, and keeps the document alive; references to its text last as long as any field of that document.
class JsonField {
 public:
  /// JSON's null.
  JsonField();
  /// A whole document.
  JsonField(Json document);  // NOLINT(google-explicit-constructor)
  /// Refuses what `parse_json` does.
  static JsonField parse(std::string_view text);

  [[nodiscard]] const Json& json() const { return *value_; }
  /// Its name in the object that holds it.
  [[nodiscard]] std::string_view key() const { return key_; }
  /// Such as "parts[2].answer".
  [[nodiscard]] const std::string& path() const { return path_; }

  [[nodiscard]] bool is_null() const;
  [[nodiscard]] bool is_boolean() const;
  [[nodiscard]] bool is_number() const;
  [[nodiscard]] bool is_text() const;
  [[nodiscard]] bool is_array() const;
  [[nodiscard]] bool is_object() const;

  // Each of these refuses a value of another kind.
  [[nodiscard]] bool boolean() const;
  [[nodiscard]] double number() const;
  [[nodiscard]] const std::string& text() const;
  [[nodiscard]] std::vector<JsonField> items() const;
  [[nodiscard]] std::vector<JsonField> members() const;

  // To each of these, a member that is null is absent.
  [[nodiscard]] bool has(std::string_view key) const;
  [[nodiscard]] std::optional<JsonField> find(std::string_view key) const;
  /// Refuses an absent member.
  [[nodiscard]] JsonField at(std::string_view key) const;
  [[nodiscard]] bool boolean_or(std::string_view key, bool fallback) const;
  [[nodiscard]] double number_or(std::string_view key, double fallback) const;
  [[nodiscard]] std::string text_or(std::string_view key, std::string_view fallback = {}) const;
  /// Empty when the member is absent.
  [[nodiscard]] std::vector<JsonField> items_of(std::string_view key) const;

  /// Refuses any other member, with a suggestion.
  void allow_only(std::span<const std::string_view> keys) const;
  void allow_only(std::initializer_list<std::string_view> keys) const { allow_only(std::span(keys)); }
  /// Refuses with "path: message".
  [[noreturn]] void refuse(std::string_view message, ErrorCode code = ErrorCode::kFormat) const;

 private:
  [[nodiscard]] JsonField child(const Json& value, std::string_view key, std::string path) const;
  void expect(bool holds, std::string_view kind) const;

  std::shared_ptr<const Json> value_;
  std::string_view key_;
  std::string path_;
};

/// "parts[2]" and "answer" make "parts[2].answer". A long key is cut short.
std::string member_path(std::string_view object_path, std::string_view key);
std::string item_path(std::string_view array_path, std::size_t index);

}  // namespace scaling
