#include "core/calculator/einsum_fields.h"

#include <algorithm>
#include <cmath>

#include "core/base/text.h"
#include "core/units/format.h"
#include "core/working/recording.h"

namespace scaling::calculator {
namespace {

constexpr std::size_t kMostDimensions = 12;

/// Lengths that suit the book's letters.
double usual_length(std::string_view name) {
  if (name == "N") return 64;
  if (name == "H") return 128;
  return name == "T" || name == "S" ? 4096 : 1024;
}

/// What NumPy and einops allow, and the parser would put down to a missing name.
void refuse_other_forms(std::string_view text) {
  const std::string_view inputs = text.substr(0, text.find("->"));
  const bool lettered = !text.contains('[');
  if (lettered ? std::ranges::count(inputs, ',') > 1 : inputs != text && std::ranges::count(inputs, '[') > 2) {
    refuse(ErrorCode::kSyntax, "A product has two inputs. Cost a longer chain one pair at a time.");
  }
  if (!lettered || inputs == text || !inputs.contains(',')) return;
  for (const std::string& piece : split(concat({inputs, ",", text.substr(inputs.size() + 2)}), ',')) {
    if (std::ranges::all_of(trimmed(piece), is_letter)) continue;
    refuse(ErrorCode::kSyntax,
           "Give each dimension one letter, with nothing between them, as in bd,df->bf. For longer names, write "
           "X[batch, model] * W[model, ff] -> Z[batch, ff].");
  }
}

Einsum read_einsum(std::string_view text, std::string_view mesh_axes) {
  refuse_other_forms(text);
  Einsum einsum = parse_einsum(text);
  const std::size_t dimensions = all_dimensions(einsum).size();
  require(dimensions > 0, "The arrays need at least one dimension.");
  if (dimensions > kMostDimensions) refuse(ErrorCode::kLimit, "This is past the limit of 12 different dimensions.");
  for (const ShardedArray* array : {&einsum.left, &einsum.right, &einsum.out}) {
    require(!mesh_axes.empty() || (array->split_axes().empty() && array->unreduced.empty()),
            "This calculator is for one chip. Leave out the mesh axes, or use the sharding calculator.");
    check_axes(*array, mesh_axes);
  }
  return einsum;
}

}  // namespace

double Lengths::dimension(std::string_view name) const {
  const auto found = std::ranges::find(dimensions, name, &std::pair<std::string, double>::first);
  return found == dimensions.end() ? usual_length(name) : found->second;
}

double Lengths::ways(std::string_view axes) const {
  double chips = 1;
  for (const char name : axes) chips *= axis(name);
  return chips;
}

bool Lengths::splits_evenly(const ShardedDimension& split) const {
  return std::fmod(dimension(split.name), ways(split.axes)) == 0;
}

Lengths Lengths::with(std::string_view name, double length) const {
  Lengths changed = *this;
  changed.dimensions.emplace(changed.dimensions.begin(), name, length);
  return changed;
}

Einsum choose_einsum(Form& form, const Field& field, std::string_view initial, std::string_view mesh_axes) {
  const auto read = [&](std::string_view text) { return read_einsum(text, mesh_axes); };
  return form.notation(field, initial, read).value_or(parse_einsum(initial));
}

Lengths choose_lengths(Form& form, const Einsum& einsum, std::string_view mesh_axes, const Lengths& initial) {
  form.allow_sizes();
  Lengths lengths;
  for (const ShardedDimension& dimension : all_dimensions(einsum)) {
    const std::string& name = dimension.name;
    const bool is_free = is_upper(name.front()) && (name.size() > 1 || !mesh_axes.contains(name));
    const double length = form.number({concat({is_free ? "" : "size_", name}), concat({"Length of ", name})},
                                      {.most = 1e12, .slider_from = 1, .slider_to = 65536}, initial.dimension(name));
    lengths.dimensions.emplace_back(name, length);
  }
  return lengths;
}

std::string einsum_text(const Einsum& einsum) {
  return concat({to_text(einsum.left), " * ", to_text(einsum.right), " -> ", to_text(einsum.out)});
}

std::string local_shape_text(const ShardedArray& array, Dtype dtype, const Lengths& lengths) {
  const Unrecorded quiet;
  LengthSymbols sizes(lengths);
  std::string text = concat({name_of(dtype), "["});
  for (const ShardedDimension& dimension : array.dimensions) {
    const double length = local_length(dimension, sizes).value;
    text += concat({text.ends_with('[') ? "" : ", ", format_plain(std::round(100 * length) / 100)});
  }
  return text + "]";
}

}  // namespace scaling::calculator
