#pragma once

#include <span>
#include <string>

#include "core/calculator/sharded_product.h"
#include "core/notation/named_axes.h"

namespace scaling::calculator {

/// `P('X', None)`, or `P(('X', 'Y'), None)` for a dimension that two axes split.
std::string partition_spec(const ShardedArray& array, std::span<const NamedAxis> named);

/// A Python program that runs the product with these shardings.
std::string jax_code(const ProductSetting& setting, const Einsum& einsum, std::span<const NamedAxis> named);

}  // namespace scaling::calculator
