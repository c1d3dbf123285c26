#include "core/cost/arrays.h"

#include <cstdlib>
#include <optional>
#include <string>

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/cost/roofline.h"

namespace scaling {
namespace {

// XLA's type names give their width in bits: s32, bf16, f8e4m3fn. Narrower ones take a byte unless they are packed.
Term type_bytes(const TiledShape& shape) {
  const std::optional<Dtype> dtype = find_dtype(shape.type);
  if (dtype && bytes_of(*dtype) >= 1) return element_bytes<Term>(*dtype);
  if (dtype || shape.type == "pred") return {1, kBytes};
  const long bits = std::strtol(shape.type.substr(1).c_str(), nullptr, 10);
  if (shape.type.find_first_of("sufc") != 0 || bits <= 0 || bits > 128 || (bits & (bits - 1)) != 0) {
    refuse(ErrorCode::kUnknownName, concat({"HLO has no element type ", in_quotes(shape.type), "."}));
  }
  return {max(1, static_cast<double>(bits) / 8), kBytes};
}

Term stored_bytes(const TiledShape& shape) {
  return shape.element_bits > 0 ? Term(shape.element_bits / 8, kBytes) : type_bytes(shape);
}

}  // namespace

Term local_bytes(const ShardedArray& array, Dtype dtype, Sizes& sizes) {
  Term bytes = element_bytes<Term>(dtype);
  for (const ShardedDimension& dimension : array.dimensions) bytes = bytes * sizes.dimension(dimension.name);
  const std::string axes = array.split_axes();
  return axes.empty() ? bytes : per_chip(bytes, sizes.ways(axes));
}

Term einsum_flops(const Einsum& einsum, Sizes& sizes) {
  Term flops = multiply_add_flops<Term>();
  for (const ShardedDimension& dimension : all_dimensions(einsum)) flops = flops * sizes.dimension(dimension.name);
  return flops;
}

// An element that is stored wider than its type, as a pred in 32 bits, is padded; one that is stored narrower is
// packed.
Term logical_bytes(const TiledShape& shape) {
  const Term usual = type_bytes(shape);
  const Term stored = stored_bytes(shape);
  return (stored.value < usual.value ? stored : usual) * logical_elements(shape);
}

Term padded_bytes(const TiledShape& shape) { return stored_bytes(shape) * padded_elements(shape); }

}  // namespace scaling
