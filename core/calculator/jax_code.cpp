#include "core/calculator/jax_code.h"

#include <algorithm>
#include <array>
#include <vector>

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/units/format.h"

namespace scaling::calculator {
namespace {

std::string with_commas(const std::vector<std::string>& items) {
  std::string text;
  for (const std::string& item : items) text += concat({text.empty() ? "" : ", ", item});
  return text;
}

std::string tuple_of(const std::vector<std::string>& items) {
  return concat({"(", with_commas(items), items.size() == 1 ? ",)" : ")"});
}

std::vector<std::string> axis_names(std::string_view axes, std::span<const NamedAxis> named) {
  std::vector<std::string> names;
  for (const char axis : axes) {
    const auto own = std::ranges::find(named, axis, &NamedAxis::letter);
    names.push_back(concat({"'", own == named.end() ? std::string(1, axis) : own->name, "'"}));
  }
  return names;
}

/// "bd,df->bf". A dimension takes its own first letter where that is free.
std::string subscripts(const Einsum& einsum) {
  const std::vector<ShardedDimension> dimensions = all_dimensions(einsum);
  std::string letters;
  for (const ShardedDimension& dimension : dimensions) {
    const std::string choices = lower_case(dimension.name.substr(0, 1)) + "abcdefghijklmnopqrstuvwxyz";
    letters += choices[choices.find_first_not_of(letters)];
  }
  const auto spelled = [&](const ShardedArray& array) {
    std::string text;
    for (const ShardedDimension& dimension : array.dimensions) {
      text += letters[static_cast<std::size_t>(std::ranges::find(dimensions, dimension.name, &ShardedDimension::name) -
                                               dimensions.begin())];
    }
    return text;
  };
  return concat({spelled(einsum.left), ",", spelled(einsum.right), "->", spelled(einsum.out)});
}

std::string zeros(std::string_view variable, const ShardedArray& array, const ProductSetting& setting,
                  std::span<const NamedAxis> named) {
  constexpr auto kJaxNames = std::to_array<Named<Dtype>>({
      {Dtype::kFp32, "float32"},
      {Dtype::kBf16, "bfloat16"},
      {Dtype::kFp16, "float16"},
      {Dtype::kFp8, "float8_e4m3fn"},
      {Dtype::kInt8, "int8"},
      {Dtype::kInt4, "int4"},
      {Dtype::kFp4, "float4_e2m1fn"},
  });
  std::vector<std::string> shape;
  for (const ShardedDimension& dimension : array.dimensions) {
    shape.push_back(std::to_string(static_cast<long long>(setting.lengths.dimension(dimension.name))));
  }
  return concat({variable, " = jnp.zeros(", tuple_of(shape), ", jnp.", name_in(kJaxNames, setting.dtype),
                 ", device=on(", partition_spec(array, named), "))\n"});
}

/// The lines that make `mesh`, which has these `axes`.
std::string mesh_code(const ProductSetting& setting, std::string_view axes, std::span<const NamedAxis> named) {
  const Chip& chip = setting.chip;
  const double devices = chip.has(Figure::kDevices) ? chip.get(Figure::kDevices) : 1;
  const std::vector<std::string> names = axis_names(axes, named);
  std::vector<std::string> lengths;
  for (const char axis : axes)
    lengths.push_back(format_plain(setting.lengths.axis(axis) * (axis == axes.back() ? devices : 1)));
  const std::string shape = tuple_of(lengths);
  const std::string rest =
      concat({tuple_of(names), ", axis_types=(AxisType.Auto,) * ", std::to_string(axes.size()), ")\n"});
  if (!chip.on_torus()) return concat({"mesh = jax.make_mesh(", shape, ", ", rest});
  // On most TPUs, make_mesh refuses an axis that is not a product of the slice's own, such as 8 on a 4x4x4 slice.
  const std::string doubled = concat({"# JAX sees each chip as ", format_plain(devices), " devices, so ", names.back(),
                                      " is that many times as long.\n"});
  return concat({devices > 1 ? doubled : "", "devices = mesh_utils.create_device_mesh(\n    ", shape,
                 ", jax.devices()[:", format_plain(devices * setting.lengths.ways(axes)),
                 "], allow_split_physical_axes=True)\n", "mesh = jax.sharding.Mesh(devices, ", rest});
}

}  // namespace

std::string partition_spec(const ShardedArray& array, std::span<const NamedAxis> named) {
  std::vector<std::string> entries;
  for (const ShardedDimension& dimension : array.dimensions) {
    const std::vector<std::string> names = axis_names(dimension.axes, named);
    if (names.size() > 1) {
      entries.push_back(tuple_of(names));
    } else {
      entries.push_back(names.empty() ? "None" : names.front());
    }
  }
  if (!array.unreduced.empty())
    entries.push_back(concat({"unreduced={", with_commas(axis_names(array.unreduced, named)), "}"}));
  return concat({"P(", with_commas(entries), ")"});
}

std::string jax_code(const ProductSetting& setting, const Einsum& einsum, std::span<const NamedAxis> named) {
  std::string used;
  for (const ShardedArray* array : {&einsum.left, &einsum.right, &einsum.out})
    used += array->split_axes() + array->unreduced;
  std::string axes;
  for (const char axis : kMeshAxes) {
    if (axis == 'X' || setting.lengths.axis(axis) > 1 || used.contains(axis)) axes += axis;
  }
  return concat({"import jax\nimport jax.numpy as jnp\n",
                 setting.chip.on_torus() ? "from jax.experimental import mesh_utils\n" : "",
                 "from jax.sharding import AxisType, NamedSharding, PartitionSpec as P\n\n",
                 mesh_code(setting, axes, named), "on = lambda spec: NamedSharding(mesh, spec)\n\n",
                 zeros("lhs", einsum.left, setting, named), zeros("rhs", einsum.right, setting, named),
                 "product = lambda a, b: jnp.einsum('", subscripts(einsum), "', a, b)\n",
                 "out = jax.jit(product, out_shardings=on(", partition_spec(einsum.out, named), "))(lhs, rhs)\n"});
}

}  // namespace scaling::calculator
