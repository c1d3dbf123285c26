#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Tables that give an enum's values their names. Each row says which value it is for, so their order is free.
namespace scaling {

template <class Enum>
struct Named {
  Enum value;
  std::string_view name;
};

/// Throws std::out_of_range if the table has no row for `value`, which is a bug of ours.
template <class Enum, std::size_t kRows>
constexpr std::string_view name_in(const std::array<Named<Enum>, kRows>& table, Enum value) {
  return table.at(std::ranges::find(table, value, &Named<Enum>::value) - table.begin()).name;
}

template <class Enum, std::size_t kRows>
constexpr std::optional<Enum> find_named(const std::array<Named<Enum>, kRows>& table, std::string_view name) {
  const auto row = std::ranges::find(table, name, &Named<Enum>::name);
  return row == table.end() ? std::nullopt : std::optional(row->value);
}

template <class Enum, std::size_t kRows>
std::vector<std::string> names_in(const std::array<Named<Enum>, kRows>& table) {
  std::vector<std::string> names;
  names.reserve(kRows);
  for (const Named<Enum>& row : table) names.emplace_back(row.name);
  return names;
}

}  // namespace scaling
