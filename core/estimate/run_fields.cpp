#include "core/estimate/run_fields.h"

#include <array>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "core/units/format.h"

namespace scaling {
namespace {

/// Formats and quantisation methods that published runs give as their dtype. Their scales are not counted.
constexpr auto kDtypeFormats = std::to_array<std::pair<std::string_view, Dtype>>({
    {"e4m3", Dtype::kFp8},
    {"e5m2", Dtype::kFp8},
    {"mxfp8", Dtype::kFp8},
    {"nvfp4", Dtype::kFp4},
    {"mxfp4", Dtype::kFp4},
    {"nf4", Dtype::kInt4},
    {"awq", Dtype::kInt4},
    {"gptq", Dtype::kInt4},
    {"half", Dtype::kFp16},
    {"float", Dtype::kFp32},
});

}  // namespace

std::optional<double> find_amount(const JsonField& object, std::string_view key, double most) {
  const std::optional<JsonField> field = object.find(key);
  if (!field) return std::nullopt;
  const double amount = field->number();
  if (!(amount > 0)) field->refuse("This must be above zero.", ErrorCode::kImpossible);
  if (amount > most) field->refuse(concat({"This is past the limit of ", format_plain(most), "."}), ErrorCode::kLimit);
  return amount;
}

std::optional<double> find_count(const JsonField& object, std::string_view key, double most) {
  const std::optional<double> count = find_amount(object, key, most);
  if (count && *count != std::floor(*count))
    object.at(key).refuse("This must be a whole number.", ErrorCode::kImpossible);
  return count;
}

double count_at(const JsonField& object, std::string_view key, double most) {
  const JsonField field = object.at(key);
  return find_count(object, key, most).value_or(field.number());
}

std::optional<std::size_t> find_option(const JsonField& object, std::string_view key,
                                       std::span<const std::string_view> options) {
  const std::optional<JsonField> field = object.find(key);
  if (!field) return std::nullopt;
  for (std::size_t i = 0; i < options.size(); ++i) {
    if (spelt_alike(options[i], field->text())) return i;
  }
  const std::vector<std::string> names(options.begin(), options.end());
  field->refuse(concat({in_quotes(field->text()), " is not one of ", listed(names, "or"), "."}),
                ErrorCode::kUnknownName);
}

std::optional<Dtype> find_dtype(const JsonField& object, std::string_view key) {
  const std::optional<JsonField> field = object.find(key);
  if (!field) return std::nullopt;
  // A suffix only names the variant, as in fp8_e4m3 or INT4-AWQ, and so does the prefix of amp_bf16.
  std::string text = lower_case(field->text());
  if (text.starts_with("amp_")) text.erase(0, text.find('_') + 1);
  const std::string name = text.substr(0, text.find_first_of("_- "));
  if (const std::optional<Dtype> dtype = find_dtype(name)) return dtype;
  for (const auto& [format_name, dtype] : kDtypeFormats) {
    if (format_name == name) return dtype;
  }
  field->refuse(concat({in_quotes(field->text()), " is not a dtype, such as bf16, fp8 or int8."}),
                ErrorCode::kUnknownName);
}

}  // namespace scaling
