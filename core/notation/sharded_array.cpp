#include "core/notation/sharded_array.h"

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/notation/array_parser.h"

namespace scaling {

const ShardedDimension* ShardedArray::find(std::string_view dimension) const {
  for (const ShardedDimension& known : dimensions) {
    if (known.name == dimension) return &known;
  }
  return nullptr;
}

std::string ShardedArray::split_axes() const {
  std::string axes;
  for (const ShardedDimension& dimension : dimensions) axes += dimension.axes;
  return axes;
}

ShardedArray parse_sharded_array(std::string_view text) {
  ArrayParser in(text);
  ShardedArray array = in.array();
  in.expect_end();
  return array;
}

std::string to_text(const ShardedArray& array) {
  std::string text = array.name + "[";
  for (const ShardedDimension& dimension : array.dimensions) {
    text +=
        concat({text.ends_with('[') ? "" : ", ", dimension.name, dimension.axes.empty() ? "" : "_", dimension.axes});
  }
  return text + (array.unreduced.empty() ? "]" : concat({"] {U_", array.unreduced, "}"}));
}

void check_axes(const ShardedArray& array, std::string_view mesh_axes) {
  for (const char axis : array.split_axes() + array.unreduced) {
    if (mesh_axes.contains(axis)) continue;
    refuse(ErrorCode::kImpossible,
           concat({to_text(array), " uses the axis ", {&axis, 1}, ", but the mesh has only ", mesh_axes, "."}));
  }
}

}  // namespace scaling
