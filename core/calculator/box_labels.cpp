#include "core/calculator/box_labels.h"

#include <algorithm>
#include <cstddef>
#include <optional>

#include "core/base/text.h"
#include "core/hardware/chip_figure.h"

namespace scaling::calculator {
namespace {

constexpr std::string_view kOpeningQuote = "“";
constexpr std::string_view kClosingQuote = "”";

bool is_of_a_name(char c) { return is_letter(c) || is_digit(c) || c == '_'; }

/// The first of these that `text` starts with: a quotation, a word, or one byte.
std::string_view first_piece(std::string_view text) {
  if (text.starts_with(kOpeningQuote)) {
    const std::size_t end = text.find(kClosingQuote);
    return end == std::string_view::npos ? text : text.substr(0, end + kClosingQuote.size());
  }
  const auto length = static_cast<std::size_t>(std::ranges::find_if_not(text, is_of_a_name) - text.begin());
  return text.substr(0, std::max<std::size_t>(length, 1));
}

/// Names such as chips and layers are plain words too, but no sentence starts with a plain word in lower case.
bool reads_as_a_name(std::string_view word, bool starts_sentence) {
  const bool is_a_degree = word.size() == 2 && word.back() == 'p';
  return !is_upper(word.front()) && (starts_sentence || is_a_degree || word.contains('_'));
}

}  // namespace

void BoxLabels::add(std::string_view name, std::string_view label) {
  labels_.push_back({std::string(name), std::string(label)});
}

std::string BoxLabels::label_for(std::string_view word, bool starts_sentence) const {
  if (!reads_as_a_name(word, starts_sentence)) return {};
  const auto found = std::ranges::find(labels_, word, &Label::name);
  if (found != labels_.end()) return concat({kOpeningQuote, found->text, kClosingQuote});
  const std::optional<Figure> without_a_box = find_figure(word);
  return without_a_box ? info(*without_a_box).means : "";
}

std::string BoxLabels::worded(std::string_view message) const {
  std::string text;
  while (!message.empty()) {
    const std::string_view piece = first_piece(message);
    message.remove_prefix(piece.size());
    const std::string label = label_for(piece, text.empty() || text.ends_with(". "));
    text += label.empty() ? piece : label;
    // A figure's name may be followed by what it means, which its label has now said.
    const std::optional<Figure> figure = label.empty() ? std::nullopt : find_figure(piece);
    const std::string gloss = figure ? concat({" (", info(*figure).means, ")"}) : "";
    if (message.starts_with(gloss)) message.remove_prefix(gloss.size());
  }
  return text;
}

}  // namespace scaling::calculator
