#include "core/notation/einsum.h"

#include <array>
#include <utility>

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/notation/array_parser.h"

namespace scaling {
namespace {

constexpr std::string_view kProductForm = "Write a product like A[I, J] * B[J, K] -> C[I, K], or like ij,jk->ik.";

/// One array of NumPy's form, which runs from `start` up to `end`.
ShardedArray lettered_array(const PlainNotation& plain, std::size_t start, std::size_t end) {
  std::string written = "[";
  for (const char c : trimmed(std::string_view(plain.text).substr(start, end - start))) {
    if (written.size() > 1) written += ',';
    written += axis_letter(c);
  }
  try {
    return parse_sharded_array(written + "]");
  } catch (InputError& error) {
    error.span = plain.origin(start, end);
    throw;
  }
}

Einsum lettered_product(const PlainNotation& plain) {
  const std::size_t comma = plain.text.find(',');
  const std::size_t arrow = plain.text.find("->");
  if (arrow == std::string::npos || comma > arrow) refuse(ErrorCode::kSyntax, kProductForm);
  return {lettered_array(plain, 0, comma), lettered_array(plain, comma + 1, arrow),
          lettered_array(plain, arrow + 2, plain.text.size())};
}

Einsum bracketed_product(ArrayParser& in) {
  Einsum product;
  product.left = in.array();
  const bool output_is_first = in.take("=");
  if (output_is_first) product.out = std::exchange(product.left, in.array());
  if (!in.take("*")) in.fail(kProductForm);
  in.skip_contraction();
  product.right = in.array();
  if (!output_is_first) {
    if (!in.take("->") && !in.take("=")) in.fail(kProductForm);
    product.out = in.array();
  }
  in.expect_end();
  return product;
}

/// The three arrays, each with a name, before they are checked against each other.
Einsum written_product(std::string_view text) {
  ArrayParser in(text);
  Einsum product = in.plain().text.contains('[') ? bracketed_product(in) : lettered_product(in.plain());
  if (product.left.name.empty()) product.left.name = "A";
  if (product.right.name.empty()) product.right.name = "B";
  if (product.out.name.empty()) product.out.name = "C";
  return product;
}

/// The subscript of the product's sign is lost with the others, and joins the next name: ⋅DWin[D, F].
void drop_contraction_from_name(Einsum& product) {
  std::string& name = product.right.name;
  const std::string first = name.substr(0, 1);
  const bool is_contracted = product.right.find(first) != nullptr && product.out.find(first) == nullptr;
  if (is_contracted && name.size() > 1 && (is_upper(name[1]) || name[1] == 'd')) name.erase(0, 1);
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
  Einsum product = written_product(text);
  return make_einsum(std::move(product.left), std::move(product.right), std::move(product.out));
}

PastedEinsum parse_pasted_einsum(std::string_view text, std::span<const std::string> known) {
  Einsum product = written_product(text);
  RestoredName restored = restore_subscripts(std::array{&product.left, &product.right, &product.out}, known);
  if (!restored.name.empty()) drop_contraction_from_name(product);
  return {make_einsum(std::move(product.left), std::move(product.right), std::move(product.out)), std::move(restored)};
}

std::string to_text(const Einsum& einsum) {
  return concat({to_text(einsum.left), " * ", to_text(einsum.right), " -> ", to_text(einsum.out)});
}

std::vector<ShardedDimension> all_dimensions(const Einsum& einsum) {
  std::vector<ShardedDimension> dimensions = einsum.left.dimensions;
  for (const ShardedDimension& dimension : einsum.right.dimensions) {
    if (einsum.left.find(dimension.name) == nullptr) dimensions.push_back(dimension);
  }
  return dimensions;
}

}  // namespace scaling
