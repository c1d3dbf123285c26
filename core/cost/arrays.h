#pragma once

#include "core/notation/einsum.h"
#include "core/notation/sizes.h"
#include "core/notation/tiled_shape.h"
#include "core/units/dtype.h"

// The bytes and FLOPs of what core/notation describes.
namespace scaling {

/// What one chip holds. Shards may be fractional: the book does not pad.
Term local_bytes(const ShardedArray& array, Dtype dtype, Sizes& sizes);

/// Of the whole product: a multiply-add for every combination of the dimensions.
Term einsum_flops(const Einsum& einsum, Sizes& sizes);

/// Without and with the padding to whole tiles. Each refuses an element type that HLO lacks.
Term logical_bytes(const TiledShape& shape);
Term padded_bytes(const TiledShape& shape);

}  // namespace scaling
