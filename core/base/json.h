#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/input_error.h"

namespace scaling {

/// A JSON value that knows where it stood in its file, so that every refusal names the field at fault.
/// nlohmann_json does the parsing; its own tree would cost the WASM module some 20 kB more.
class Json {
 public:
  enum class Kind : std::uint8_t { kNull, kBoolean, kNumber, kText, kArray, kObject };
  using Member = std::pair<std::string_view, Json>;

  Json();
  Json(const Json& other);
  Json(Json&& other) noexcept;
  Json& operator=(const Json& other);
  Json& operator=(Json&& other) noexcept;
  ~Json();

  // NOLINTBEGIN(google-explicit-constructor): so that an object can be written as a list of names and values.
  Json(double number);
  Json(std::string_view text);
  Json(const std::string& text);
  Json(const char* text);
  template <std::integral T>
  Json(T number) : Json(static_cast<double>(number)) {
    if (std::same_as<T, bool>) kind_ = Kind::kBoolean;
  }
  // NOLINTEND(google-explicit-constructor)

  /// Refuses bad syntax (naming line and column), a repeated key, and a text past the limits on size or depth.
  static Json parse(std::string_view text);
  static Json array();
  static Json object(std::initializer_list<Member> members = {});

  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] bool is(Kind kind) const { return kind_ == kind; }
  /// Its name in the object that holds it.
  [[nodiscard]] const std::string& key() const { return key_; }
  /// Such as "parts[2].answer".
  [[nodiscard]] const std::string& path() const { return path_; }

  // Each of these refuses a value of another kind.
  [[nodiscard]] bool boolean() const;
  [[nodiscard]] double number() const;
  [[nodiscard]] const std::string& text() const;
  [[nodiscard]] std::span<const Json> items() const;
  [[nodiscard]] std::span<const Json> members() const;

  /// Null when the member is absent or is JSON's null.
  [[nodiscard]] const Json* find(std::string_view key) const;
  /// Refuses when `find` would give null.
  [[nodiscard]] const Json& at(std::string_view key) const;
  [[nodiscard]] bool boolean_or(std::string_view key, bool fallback) const;
  [[nodiscard]] double number_or(std::string_view key, double fallback) const;
  [[nodiscard]] std::string text_or(std::string_view key, std::string_view fallback = {}) const;
  /// Empty when the member is absent.
  [[nodiscard]] std::span<const Json> items_of(std::string_view key) const;

  /// Refuses a member that is not one of the space-separated `keys`, with a suggestion.
  void allow_only(std::string_view keys) const;
  /// Refuses with "path: message".
  [[noreturn]] void refuse(std::string_view message, ErrorCode code = ErrorCode::kFormat) const;

  /// Adds or replaces a member, and returns it.
  Json& set(std::string_view key, Json value);
  Json& push(Json value);
  /// A number that is not finite is written as null.
  [[nodiscard]] std::string dump() const;

 private:
  friend class JsonBuilder;

  void expect(Kind kind) const;
  void append_to(std::string& out) const;

  Kind kind_ = Kind::kNull;
  double number_ = 0;
  std::string text_;
  std::string key_;
  std::string path_;
  std::vector<Json> children_;
};

}  // namespace scaling
