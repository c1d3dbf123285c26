#include "core/calculator/einsum_fields.h"

#include <algorithm>
#include <cmath>

#include "core/base/text.h"
#include "core/notation/plain_notation.h"
#include "core/units/format.h"
#include "core/working/recording.h"

namespace scaling::calculator {
namespace {

constexpr std::size_t kMostDimensions = 12;
constexpr std::string_view kSizePrefix = "size_";

/// Lengths that suit the book's letters.
double usual_length(std::string_view name) {
  if (name == "N") return 64;
  if (name == "H") return 128;
  return name == "T" || name == "S" ? 4096 : 1024;
}

/// What NumPy and einops allow, and the parser would put down to a missing name. `text` is plain notation.
void refuse_other_forms(std::string_view text) {
  const std::string_view inputs = text.substr(0, text.find("->"));
  const bool lettered = !text.contains('[');
  if (lettered ? std::ranges::count(inputs, ',') > 1 : std::ranges::count(text, '[') > 3) {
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

/// The names of several letters that the reader has given a length.
std::vector<std::string> names_with_lengths(const Form& form) {
  std::vector<std::string> names;
  for (const Input& input : form.inputs()) {
    const std::string name = input.name.substr(input.name.starts_with(kSizePrefix) ? kSizePrefix.size() : 0);
    if (name.size() > 1 && form.is_typed(input.name)) names.push_back(name);
  }
  return names;
}

/// Reads a product on a mesh, where JX may be J_X. The caller shows how it was read.
Einsum read_on_mesh(std::string_view text, std::span<const std::string> known) {
  const auto [einsum, restored] = parse_pasted_einsum(text, known);
  if (restored.certainty != Certainty::kDoubtful) return einsum;
  refuse(ErrorCode::kAmbiguous,
         concat({"Has ", restored.name,
                 " lost a subscript? If it is one dimension, give it a name that does not end in ", "X, Y or Z."}),
         {0, static_cast<std::uint32_t>(text.size())}, to_text(einsum));
}

Einsum read_einsum(std::string_view text, std::string_view mesh_axes, std::span<const std::string> known) {
  refuse_other_forms(plain_notation(text).text);
  Einsum einsum = mesh_axes.empty() ? parse_einsum(text) : read_on_mesh(text, known);
  const std::size_t dimensions = all_dimensions(einsum).size();
  require(dimensions > 0, "The arrays need at least one dimension.");
  if (dimensions > kMostDimensions) refuse(ErrorCode::kLimit, "This is past the limit of 12 different dimensions.");
  for (const ShardedArray* array : {&einsum.left, &einsum.right, &einsum.out}) {
    require(!mesh_axes.empty() || (array->split_axes().empty() && array->unreduced.empty()),
            "This calculator is for one chip, and what follows an underscore is a mesh axis. Leave out the mesh axes, "
            "or use the sharding calculator.");
    check_axes(*array, mesh_axes);
  }
  return einsum;
}

Einsum read_with_named_axes(std::string_view text, std::string_view mesh_axes, std::span<const std::string> known) {
  const LetteredText lettered = letter_axes(text);
  try {
    return read_einsum(lettered.text, mesh_axes, known);
  } catch (InputError& error) {
    if (lettered.names.empty()) throw;
    // The fault was found in the plain text, which has no markup.
    if (error.span) error.span = plain_notation(text).origin(error.span->start, error.span->end);
    if (!mesh_axes.empty()) error.message += concat({" As a mesh axis, ", to_text(lettered.names), "."});
    throw;
  }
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
  const std::vector<std::string> known = names_with_lengths(form);
  const auto read = [&](std::string_view text) { return read_with_named_axes(text, mesh_axes, known); };
  const std::optional<Einsum> einsum = form.notation(field, initial, read);
  if (einsum) form.show_reading(to_text(*einsum));
  return einsum.value_or(parse_einsum(initial));
}

std::vector<NamedAxis> named_axes(const Form& form, std::string_view name) {
  try {
    return letter_axes(form.typed(name)).names;
  } catch (const InputError&) {
    return {};  // the input has its fault already
  }
}

std::string subscripts_note(const Form& form, std::string_view name, const Einsum& einsum) {
  RestoredName restored;
  try {
    restored = parse_pasted_einsum(letter_axes(form.typed(name)).text, {}).restored;
  } catch (const InputError&) {
    return {};  // it is blank, or can be read only with its names whole
  }
  if (restored.name.empty()) return {};
  if (einsum.left.find(restored.name) != nullptr || einsum.right.find(restored.name) != nullptr) {
    return concat({restored.name, " is read as one dimension, since it has a length. To split a dimension, write an ",
                   "underscore before the mesh axes."});
  }
  return concat({restored.name, " seems to have lost a subscript, so the product is read as ", to_text(einsum),
                 ". If it is one dimension, give it a name that does not end in X, Y or Z."});
}

Lengths choose_lengths(Form& form, const Einsum& einsum, std::string_view mesh_axes, const Lengths& initial) {
  form.allow_sizes();
  Lengths lengths;
  for (const ShardedDimension& dimension : all_dimensions(einsum)) {
    const std::string& name = dimension.name;
    const bool is_free = is_upper(name.front()) && (name.size() > 1 || !mesh_axes.contains(name));
    const double length = form.number({.name = concat({is_free ? "" : kSizePrefix, name}),
                                       .label = concat({"Length of ", name}),
                                       .subject = "length"},
                                      {.most = 1e12, .slider_from = 1, .slider_to = 65536}, initial.dimension(name));
    lengths.dimensions.emplace_back(name, length);
  }
  return lengths;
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
