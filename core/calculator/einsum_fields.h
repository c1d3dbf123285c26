#pragma once

#include <array>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/calculator/form.h"
#include "core/cost/arrays.h"
#include "core/cost/matmul_plan.h"
#include "core/notation/named_axes.h"

// The inputs that state a product of two arrays and the lengths of its dimensions.
namespace scaling::calculator {

/// The lengths that a reader gave.
struct Lengths {
  std::vector<std::pair<std::string, double>> dimensions;
  std::array<double, kMaxAxes> mesh = {1, 1, 1};  // by kMeshAxes

  [[nodiscard]] double dimension(std::string_view name) const;
  [[nodiscard]] double axis(char name) const { return mesh.at(kMeshAxes.find(name)); }
  [[nodiscard]] double ways(std::string_view axes) const;
  [[nodiscard]] bool splits_evenly(const ShardedDimension& split) const;
  [[nodiscard]] Lengths with(std::string_view name, double length) const;
};

/// The same for the cost functions, each under its own symbol.
class LengthSymbols : public Sizes {
 public:
  explicit LengthSymbols(Lengths lengths) : lengths_(std::move(lengths)) {}

  Term dimension(const std::string& name) override { return symbol(name, Term(lengths_.dimension(name))); }
  Term axis(char name) override { return symbol({&name, 1}, Term(lengths_.axis(name))); }

 private:
  Lengths lengths_;
};

/// The `einsum` input. Its arrays may be split over `mesh_axes` only. Gives the `initial` one if it cannot be read.
Einsum choose_einsum(Form& form, const Field& field, std::string_view initial, std::string_view mesh_axes);

/// The mesh axes that the input `name` calls otherwise than X, Y and Z.
std::vector<NamedAxis> named_axes(const Form& form, std::string_view name);

/// How a name such as JX was taken in the input `name`, which gave `einsum`. Empty when it has no such name.
std::string subscripts_note(const Form& form, std::string_view name, const Einsum& einsum);

/// An input for each dimension. It has the dimension's name if that starts with a capital and is not a mesh axis, and
/// otherwise `size_` and that name. `initial` overrides the usual lengths.
Lengths choose_lengths(Form& form, const Einsum& einsum, std::string_view mesh_axes, const Lengths& initial);

/// The shape that one chip holds, as "bf16[512, 8192]".
std::string local_shape_text(const ShardedArray& array, Dtype dtype, const Lengths& lengths);

}  // namespace scaling::calculator
