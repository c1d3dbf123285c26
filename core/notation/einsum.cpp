#include "core/notation/einsum.h"

#include <array>
#include <utility>

#include "core/base/input_error.h"
#include "core/base/text.h"

namespace scaling {
namespace {

/// The first of `signs` in `text`, as its position and length.
std::pair<std::size_t, std::size_t> find_sign(std::string_view text, std::initializer_list<std::string_view> signs) {
  for (const std::string_view sign : signs) {
    if (text.contains(sign)) return {text.find(sign), sign.size()};
  }
  refuse(ErrorCode::kSyntax, "Write a product like A[I, J] * B[J, K] -> C[I, K], or like ij,jk->ik.");
}

/// The book writes the contracted dimension under the product's sign, as in ·_J. The arrays say it anyway.
std::string_view past_subscript(std::string_view text) {
  if (!text.starts_with('_')) return text;
  const std::size_t end = text.starts_with("_{") ? text.find('}') : text.find(' ');
  return end == std::string_view::npos ? text : text.substr(end + 1);
}

ShardedArray parse_operand(std::string_view whole, std::string_view piece, std::string_view name) {
  const auto start = static_cast<std::uint32_t>(piece.data() - whole.data());
  const bool lettered = !whole.contains('[');
  try {
    std::string written(piece);
    if (lettered) {
      written = "[";
      for (const char c : trimmed(piece)) {
        if (written.size() > 1) written += ',';
        written += is_letter(c) && !is_upper(c) ? static_cast<char>(c - 'a' + 'A') : c;
      }
      written += ']';
    }
    ShardedArray array = parse_sharded_array(written);
    if (array.name.empty()) array.name = name;
    return array;
  } catch (InputError& error) {
    const Span within = error.span && !lettered ? *error.span : Span{0, static_cast<std::uint32_t>(piece.size())};
    error.span = {start + within.start, start + within.end};
    throw;
  }
}

}  // namespace

Einsum make_einsum(ShardedArray left, ShardedArray right, ShardedArray out) {
  const std::array arrays = {&left, &right, &out};
  for (std::size_t i = 0; i < arrays.size(); ++i) {
    for (const ShardedDimension& dimension : arrays[i]->dimensions) {
      if (arrays[(i + 1) % 3]->find(dimension.name) != nullptr || arrays[(i + 2) % 3]->find(dimension.name) != nullptr)
        continue;
      refuse(ErrorCode::kImpossible, concat({"The dimension ", dimension.name, " is only in ", to_text(*arrays[i]),
                                             "; each must be in two arrays."}));
    }
  }
  return {std::move(left), std::move(right), std::move(out)};
}

Einsum parse_einsum(std::string_view text) {
  const auto [arrow, arrow_length] = find_sign(text, {"->", "→", "\\rightarrow", "\\to"});
  const std::string_view inputs = text.substr(0, arrow);
  const auto [times, times_length] =
      text.contains('[') ? find_sign(inputs, {"*", "@", "·", "⋅", "×", "\\cdot", "\\times"}) : find_sign(inputs, {","});
  ShardedArray left = parse_operand(text, inputs.substr(0, times), "A");
  ShardedArray right = parse_operand(text, past_subscript(inputs.substr(times + times_length)), "B");
  return make_einsum(std::move(left), std::move(right), parse_operand(text, text.substr(arrow + arrow_length), "C"));
}

std::vector<ShardedDimension> all_dimensions(const Einsum& einsum) {
  std::vector<ShardedDimension> dimensions = einsum.left.dimensions;
  for (const ShardedDimension& dimension : einsum.right.dimensions) {
    if (einsum.left.find(dimension.name) == nullptr) dimensions.push_back(dimension);
  }
  return dimensions;
}

}  // namespace scaling
