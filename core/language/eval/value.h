#pragma once

#include <concepts>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/units/dtype.h"
#include "core/working/term.h"

namespace scaling {

class Value;

/// Specialise this to let a C++ type be a value in the language. It needs `kDescription` ("a slice"), and may have
/// `static Value member(const T&, std::string_view name)`, `static std::string text(const T&)` and, if its values
/// differ in what they are, `static std::string_view description(const T&)`.
template <class T>
struct ValueTraits;

template <class T>
concept Boxable = requires { ValueTraits<T>::kDescription; };

/// A number with its dimension, or anything that has ValueTraits: text, a dtype, a chip, a slice, a list.
class Value {
 public:
  // NOLINTBEGIN(google-explicit-constructor): a function returns its natural type, which becomes a Value.
  Value(const Term& number = {}) : number_(number) {}
  template <Boxable T>
  Value(T object) : type_(&kType<T>), object_(boxed(std::move(object))) {}
  // NOLINTEND(google-explicit-constructor)

  [[nodiscard]] bool is_number() const { return type_ == nullptr; }
  template <Boxable T>
  [[nodiscard]] bool is() const {
    return type_ == &kType<T>;
  }

  /// These refuse a value of another kind.
  [[nodiscard]] const Term& number() const;
  template <Boxable T>
  [[nodiscard]] const T& as() const {
    if (!is<T>()) refuse_as(ValueTraits<T>::kDescription);
    return *static_cast<const T*>(object_.get());
  }
  void expect(std::string_view description) const;

  /// Where its working starts: a number's own node, or the comparisons that decided any other value.
  [[nodiscard]] NodeId node() const { return number_.node; }
  /// The same value, also decided by a recorded comparison. A number keeps its own working.
  [[nodiscard]] Value because(NodeId comparison) const;

  [[nodiscard]] Value member(std::string_view name) const;
  /// "a time", "a chip".
  [[nodiscard]] std::string description() const;
  /// For a reader: "23.3 µs", "TPU v5e", "bf16".
  [[nodiscard]] std::string text() const;

 private:
  struct Type {
    std::string_view description;
    Value (*member)(const void*, std::string_view) = nullptr;
    std::string (*text)(const void*) = nullptr;
    std::string_view (*own_description)(const void*) = nullptr;
  };

  template <class T>
  static consteval Type type_of() {
    using Traits = ValueTraits<T>;
    Type type{Traits::kDescription};
    if constexpr (requires { &Traits::member; }) {
      type.member = [](const void* object, std::string_view name) -> Value {
        return Traits::member(*static_cast<const T*>(object), name);
      };
    }
    if constexpr (requires { &Traits::text; }) {
      type.text = [](const void* object) { return Traits::text(*static_cast<const T*>(object)); };
    }
    if constexpr (requires { &Traits::description; }) {
      type.own_description = [](const void* object) { return Traits::description(*static_cast<const T*>(object)); };
    }
    return type;
  }

  template <class T>
  static const Type kType;

  template <class T>
  static std::shared_ptr<const void> boxed(T object) {
    return std::make_shared<T>(std::move(object));
  }
  /// Every comparison makes one, so it points at a constant and allocates nothing.
  static std::shared_ptr<const void> boxed(bool truth);

  [[nodiscard]] std::string_view object_description() const;
  [[noreturn]] void refuse_as(std::string_view wanted) const;

  Term number_;
  const Type* type_ = nullptr;
  std::shared_ptr<const void> object_;
};

template <class T>
const Value::Type Value::kType = Value::type_of<T>();

template <>
struct ValueTraits<bool> {
  static constexpr std::string_view kDescription = "true or false";
  static std::string text(bool truth) { return truth ? "true" : "false"; }
};

template <>
struct ValueTraits<std::string> {
  static constexpr std::string_view kDescription = "text";
  static std::string text(const std::string& words) { return words; }
};

template <>
struct ValueTraits<Dtype> {
  static constexpr std::string_view kDescription = "a dtype";
  static std::string text(Dtype dtype) { return std::string(name_of(dtype)); }
  static Value member(Dtype dtype, std::string_view name);
};

struct List {
  std::vector<Value> items;
};

template <>
struct ValueTraits<List> {
  static constexpr std::string_view kDescription = "a list";
  static std::string text(const List& list);
};

/// What a function with several results returns; they are read as `plan.comms_time`.
struct Record {
  std::vector<std::pair<std::string_view, Value>> fields;
};

template <>
struct ValueTraits<Record> {
  static constexpr std::string_view kDescription = "a set of results";
  static Value member(const Record& record, std::string_view name);
  static std::string text(const Record& record);
};

/// These refuse a name after a dot, in a set of results and in any other value.
[[noreturn]] void refuse_result(std::string_view name, std::span<const std::string> known);
[[noreturn]] void refuse_member(std::string_view name, std::string_view known);

}  // namespace scaling
