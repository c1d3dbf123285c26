#include "core/language/eval/value.h"

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/units/format.h"
#include "core/working/recording.h"

namespace scaling {
namespace {

[[noreturn]] void refuse_any_member(std::string_view description, std::string_view name) {
  refuse(ErrorCode::kUnknownName, concat({"This is ", description, ", which has no ", in_quotes(name), "."}));
}

}  // namespace

std::shared_ptr<const void> Value::boxed(bool truth) {
  static constexpr bool kTrue = true;
  static constexpr bool kFalse = false;
  return {std::shared_ptr<const void>(), truth ? &kTrue : &kFalse};
}

const Term& Value::number() const {
  if (!is_number()) refuse_as("a number");
  return number_;
}

Value Value::because(NodeId comparison) const {
  Value result = *this;
  Recording* recording = Recording::active();
  if (is_number() || comparison == 0 || recording == nullptr) return result;
  // A sum is never shown by itself, so it serves to tie two reasons together.
  result.number_.node =
      node() == 0 ? comparison : recording->add(Operation::kAdd, {}, number_, Term(0, kCount, comparison));
  return result;
}

Value Value::member(std::string_view name) const {
  if (is_number() || type_->member == nullptr) refuse_any_member(description(), name);
  return type_->member(object_.get(), name);
}

std::string Value::description() const {
  return is_number() ? describe(number_.dimension) : std::string(object_description());
}

std::string_view Value::object_description() const {
  return type_->own_description != nullptr ? type_->own_description(object_.get()) : type_->description;
}

void Value::expect(std::string_view description) const {
  if (is_number() || object_description() != description) refuse_as(description);
}

std::string Value::text() const {
  if (is_number()) return format(number_.value, number_.dimension);
  return type_->text != nullptr ? type_->text(object_.get()) : description();
}

void Value::refuse_as(std::string_view wanted) const {
  refuse(ErrorCode::kDimension, concat({"This is ", description(), ", where ", wanted, " is needed."}));
}

Value ValueTraits<Dtype>::member(Dtype dtype, std::string_view name) {
  if (name != "bits") refuse_any_member(kDescription, name);
  return Term(8 * bytes_of(dtype));
}

std::string ValueTraits<List>::text(const List& list) {
  std::string text;
  for (const Value& item : list.items) text += concat({text.empty() ? "" : ", ", item.text()});
  return concat({"list(", text, ")"});
}

Value ValueTraits<Record>::member(const Record& record, std::string_view name) {
  std::vector<std::string> names;
  for (const auto& [field, value] : record.fields) {
    if (field == name) return value;
  }
  names.reserve(record.fields.size());
  for (const auto& field : record.fields) names.emplace_back(field.first);
  refuse_result(name, names);
}

std::string ValueTraits<Record>::text(const Record& record) {
  std::string text;
  for (const auto& [field, value] : record.fields)
    text += concat({text.empty() ? "" : "; ", field, ": ", value.text()});
  return text;
}

void refuse_result(std::string_view name, std::span<const std::string> known) {
  refuse(ErrorCode::kUnknownName,
         concat({"There is no result ", in_quotes(name), "; there are ", listed(known, "and"), "."}));
}

void refuse_member(std::string_view name, std::string_view known) {
  refuse(ErrorCode::kUnknownName, concat({"There is no ", in_quotes(name), " here; there are ", known, "."}));
}

}  // namespace scaling
