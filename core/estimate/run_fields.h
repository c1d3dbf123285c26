#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

#include "core/base/json_field.h"
#include "core/units/dtype.h"

// Reads the fields of a run or of a planner's request. A field that is absent or null is "not stated"; one that is
// impossible is refused by name.
namespace scaling {

/// A whole number from 1 to `most`.
std::optional<double> find_count(const JsonField& object, std::string_view key, double most);

/// As find_count, but the field must be stated.
double count_at(const JsonField& object, std::string_view key, double most);

/// A number above zero, up to `most`.
std::optional<double> find_amount(const JsonField& object, std::string_view key, double most);

/// The place of the field's text among `options`, by `spelt_alike`.
std::optional<std::size_t> find_option(const JsonField& object, std::string_view key,
                                       std::span<const std::string_view> options);

std::optional<Dtype> find_dtype(const JsonField& object, std::string_view key);

}  // namespace scaling
