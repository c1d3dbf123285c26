#include "core/language/eval/value.h"

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/units/format.h"
#include "core/working/recording.h"

namespace scaling {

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
  if (is_number() || type_->member == nullptr) {
    refuse(ErrorCode::kUnknownName, concat({"This is ", description(), ", which has no ", in_quotes(name), "."}));
  }
  return type_->member(object_.get(), name);
}

std::string Value::description() const {
  return is_number() ? describe(number_.dimension) : std::string(type_->description);
}

std::string Value::text() const {
  if (is_number()) return format(number_.value, number_.dimension);
  return type_->text != nullptr ? type_->text(object_.get()) : description();
}

void Value::refuse_as(std::string_view wanted) const {
  refuse(ErrorCode::kDimension, concat({"This is ", description(), ", where ", wanted, " is needed."}));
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
  refuse(ErrorCode::kUnknownName,
         concat({"There is no result ", in_quotes(name), "; there are ", listed(names, "and"), "."}));
}

std::string ValueTraits<Record>::text(const Record& record) {
  std::string text;
  for (const auto& [field, value] : record.fields)
    text += concat({text.empty() ? "" : "; ", field, ": ", value.text()});
  return text;
}

}  // namespace scaling
