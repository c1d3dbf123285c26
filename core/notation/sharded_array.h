#pragma once

#include <string>
#include <string_view>
#include <vector>

// The notation of the book's chapter 3, "A unified notation for sharding":
//
//   array     = [name] "[" [dimension {"," dimension}] "]" ["{" "U" axes "}"]
//   dimension = name [axes]
//   axes      = "_" (letters | "{" letters, with or without commas "}") | X, Y and Z after a space
//
// A mesh axis is one letter, in either case. A[I_XY, J] {U_Z} is split over X and Y, and is a partial sum over Z.
// The grammar is of plain notation, so any of the markup in plain_notation.h may stand for it.
namespace scaling {

/// The only letters that are taken for mesh axes without an underscore before them.
inline constexpr std::string_view kUsualAxes = "XYZ";

constexpr char axis_letter(char c) { return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c; }

struct ShardedDimension {
  std::string name;
  std::string axes;  // one capital for each mesh axis, outermost first
};

struct ShardedArray {
  std::string name;
  std::vector<ShardedDimension> dimensions;
  std::string unreduced;

  [[nodiscard]] const ShardedDimension* find(std::string_view dimension) const;
  /// Every mesh axis that splits a dimension.
  [[nodiscard]] std::string split_axes() const;
};

/// Refuses, with the span, bad syntax and a dimension or mesh axis that is used twice. JX is one name here: what
/// people type goes on to lost_subscripts.h.
ShardedArray parse_sharded_array(std::string_view text);

/// What parse_sharded_array reads.
std::string to_text(const ShardedArray& array);

/// Refuses an array that names an axis outside `mesh_axes`.
void check_axes(const ShardedArray& array, std::string_view mesh_axes);

}  // namespace scaling
