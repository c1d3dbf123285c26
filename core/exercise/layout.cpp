#include "core/exercise/layout.h"

#include <algorithm>
#include <array>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/exercise/subject.h"
#include "core/notation/lost_subscripts.h"
#include "core/notation/sharded_array.h"
#include "core/reader/reading.h"
#include "core/units/format.h"

namespace scaling {
namespace {

Span span_in(std::string_view whole, std::string_view piece) {
  const auto start = static_cast<std::uint32_t>(piece.data() - whole.data());
  return {start, start + static_cast<std::uint32_t>(piece.size())};
}

/// A comma ends a line only when `name =` follows, since arrays and numbers hold commas too.
bool ends_line(std::string_view text, std::size_t at) {
  if (at > 0 && text[at - 1] == '\\') return false;  // LaTeX's \; is a space
  if (text[at] != ',') return text[at] == '\n' || text[at] == ';';
  std::size_t next = at + 1;
  while (next < text.size() &&
         (is_letter(text[next]) || is_digit(text[next]) || text[next] == '_' || text[next] == ' ')) {
    ++next;
  }
  return next < text.size() && text[next] == '=';
}

Value read_array(const DesignField& field, std::string_view text) {
  const ShardedArray blank = parse_sharded_array(field.blank_array);
  ShardedArray array = parse_sharded_array(text);
  restore_subscripts(std::array{&array}, names_of(blank.dimensions));
  const auto same = [](const ShardedDimension& a, const ShardedDimension& b) { return a.name == b.name; };
  if (!std::ranges::equal(array.dimensions, blank.dimensions, same)) {
    refuse(ErrorCode::kSyntax, concat({"Keep the dimensions of ", to_text(blank), ", and add mesh axes to them."}));
  }
  array.name = blank.name;
  return to_text(array);
}

Value read_field(const Instance& instance, const DesignField& field, std::string_view text) {
  if (text.empty()) refuse(ErrorCode::kMissing, "Fill this in.");
  if (field.kind == DesignField::Kind::kArray) return read_array(field, text);
  if (field.kind == DesignField::Kind::kChoice) {
    for (const std::string& option : field.options) {
      if (lower_case(option) == lower_case(text)) return option;
    }
    refuse(ErrorCode::kUnknownName, concat({"Choose ", listed(field.options, "or"), "."}));
  }
  Sheet givens(instance, {}, Sheet::Sight::kGivensOnly);
  const double count = read_quantity(text, kCount, givens, subject_of(instance, field)).value.value;
  require(count >= 0 && floor(count) == ceil(count), "This must be a whole number, and not negative.");
  return Term(floor(count));
}

}  // namespace

Overrides read_layout(const Instance& instance, const Part& part, std::string_view text) {
  if (text.size() > limits::kExpressionBytes)
    refuse(ErrorCode::kLimit, "This is past the limit on length, 4,000 bytes.");
  const std::vector<DesignField>& fields = part.design.fields;
  std::vector<std::string_view> values(fields.size(), text.substr(text.size()));
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    for (end = start; end < text.size() && !ends_line(text, end);) ++end;
    const std::string_view line = trimmed(text.substr(start, end - start));
    if (line.empty()) continue;
    const std::size_t equals = line.find('=');
    const DesignField* field = find_by_name(fields, trimmed(line.substr(0, equals)));
    if (field == nullptr || equals == std::string_view::npos) {
      refuse(ErrorCode::kSyntax, concat({"Write name = value for each of ", listed(names_of(fields), "and"), "."}),
             span_in(text, line));
    }
    std::string_view& value = values[static_cast<std::size_t>(field - fields.data())];
    if (!value.empty()) refuse(ErrorCode::kAmbiguous, concat({field->name, " is given twice."}), span_in(text, line));
    const std::string_view written = trimmed(line.substr(equals + 1));
    value = written.empty() ? line.substr(line.size()) : written;
  }

  Overrides layout;
  for (const DesignField& field : fields) {
    const std::string_view value = values[layout.size()];
    try {
      layout.emplace_back(field.name, read_field(instance, field, value));
    } catch (InputError& error) {
      const Span whole = span_in(text, value);
      error.span = error.span ? Span{whole.start + error.span->start, whole.start + error.span->end} : whole;
      error.field = field.name;
      error.message = concat({field.name, ": ", error.message});
      throw;
    }
  }
  return layout;
}

std::string layout_text(const Overrides& layout, std::string_view separator) {
  std::string text;
  for (const auto& [name, value] : layout) {
    text += concat({text.empty() ? "" : separator, name, " = ",
                    value.is_number() ? format_plain(value.number().value) : value.text()});
  }
  return text;
}

}  // namespace scaling
