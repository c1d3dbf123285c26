#include "core/model/import/quantization_pattern.h"

#include <algorithm>
#include <charconv>
#include <system_error>

#include "core/base/text.h"

namespace scaling {
namespace {

constexpr std::size_t kLongestPattern = 2'000;

using Characters = std::bitset<ModulePattern::kLongestName + 1>;

std::size_t ascii_code(char c) { return static_cast<unsigned char>(c) % Characters().size(); }

Characters characters_between(char first, char last) {
  Characters found;
  for (std::size_t code = ascii_code(first); code <= ascii_code(last); ++code) found.set(code);
  return found;
}

std::optional<int> whole_number_in(std::string_view digits) {
  int number = 0;
  const char* const first = digits.data();
  const char* const last = first + digits.size();
  const auto [end, error] = std::from_chars(first, last, number);
  return error == std::errc() && end == last && number >= 0 ? std::optional(number) : std::nullopt;
}

bool is_in_ranges(const std::vector<NumberRange>& ranges, std::string_view digits) {
  const std::optional<int> number = whole_number_in(digits);
  return number && std::ranges::any_of(ranges, [&](NumberRange r) { return r.first <= *number && *number <= r.last; });
}

}  // namespace

std::vector<NumberRange> leading_numbers(std::string_view text) {
  const bool folded = text.starts_with('<') && text.contains('>');
  const std::string_view list =
      folded ? text.substr(1, text.find('>') - 1) : text.substr(0, text.find_first_not_of("0123456789"));
  std::vector<NumberRange> ranges;
  for (const std::string& range : split(list, ',')) {
    const std::size_t dash = range.find('-');
    const std::optional<int> first = whole_number_in(std::string_view(range).substr(0, dash));
    const std::optional<int> last = dash == std::string::npos ? first : whole_number_in(range.substr(dash + 1));
    if (!first || !last) return {};
    ranges.push_back({*first, *last});
  }
  return ranges;
}

std::optional<ModulePattern> ModulePattern::read(std::string_view text) {
  if (text.empty() || text.size() > kLongestPattern) return std::nullopt;
  ModulePattern pattern;
  pattern.regex_ =
      text.starts_with("re:") || text.starts_with(".*") || text.find_first_of("\\()[]{}^$+|") != std::string_view::npos;
  if (text.starts_with("re:")) text.remove_prefix(std::string_view("re:").size());
  if (text.starts_with('^')) text.remove_prefix(1);
  if (!pattern.regex_) {
    if (text.ends_with(".weight")) text.remove_suffix(std::string_view(".weight").size());
    if (text.ends_with('.')) text.remove_suffix(1);
    if (text.starts_with('.')) text.remove_prefix(1);
  }
  while (!text.empty()) {
    if (!(pattern.regex_ ? pattern.take_regex_token(text) : pattern.take_wildcard_token(text))) return std::nullopt;
  }
  return pattern.open_groups_ == 0 && !pattern.steps_.empty() ? std::optional(pattern) : std::nullopt;
}

void ModulePattern::add_letter(char letter) {
  if (steps_.empty() || steps_.back().kind != Kind::kText) steps_.emplace_back();
  steps_.back().text += letter;
}

bool ModulePattern::take_numbers(std::string_view& rest) {
  steps_.push_back({.kind = Kind::kNumber, .numbers = leading_numbers(rest)});
  if (steps_.back().numbers.empty()) return false;
  rest.remove_prefix(rest.find('>') + 1);
  return true;
}

bool ModulePattern::take_wildcard_token(std::string_view& rest) {
  const char token = rest.front();
  if (token == '<') return take_numbers(rest);
  rest.remove_prefix(1);
  if (is_among(token, '*', '?')) {
    steps_.push_back(
        {.kind = Kind::kCharacter, .characters = ~Characters(), .optional = token == '*', .repeats = token == '*'});
  } else {
    add_letter(token);
  }
  return true;
}

bool ModulePattern::take_class(std::string_view& rest) {
  const std::size_t close = rest.find(']');
  if (close == std::string_view::npos) return false;
  std::string_view members = rest.substr(1, close - 1);
  rest.remove_prefix(close + 1);
  const bool negated = members.starts_with('^');
  if (negated) members.remove_prefix(1);
  if (members.contains('\\')) return false;
  Characters characters;
  while (!members.empty()) {
    const std::size_t length = members.size() > 2 && members[1] == '-' ? 3 : 1;
    characters |= characters_between(members.front(), members[length - 1]);
    members.remove_prefix(length);
  }
  steps_.push_back({.kind = Kind::kCharacter, .characters = negated ? ~characters : characters});
  return true;
}

bool ModulePattern::add_escape(char letter) {
  if (!is_letter(letter) && !is_digit(letter)) {
    add_letter(letter);
    return true;
  }
  Characters characters = characters_between('0', '9');
  if (letter == 'w')
    characters |= characters_between('a', 'z') | characters_between('A', 'Z') | characters_between('_', '_');
  steps_.push_back({.kind = Kind::kCharacter, .characters = characters});
  return is_among(letter, 'd', 'w');
}

bool ModulePattern::add_quantifier(char mark) {
  if (steps_.empty()) return false;
  if (steps_.back().kind == Kind::kText) {
    const char last = steps_.back().text.back();
    steps_.back().text.pop_back();
    steps_.push_back({.kind = Kind::kCharacter, .characters = characters_between(last, last)});
  }
  Step& step = steps_.back();
  // A second mark makes the first lazy, which changes where a match ends but not whether there is one.
  if (step.optional || step.repeats) return mark == '?';
  step.optional = mark != '+';
  step.repeats = mark != '?';
  return step.kind == Kind::kCharacter || (step.kind == Kind::kClose && mark == '?');
}

bool ModulePattern::take_regex_token(std::string_view& rest) {
  const char token = rest.front();
  if (token == '<') return take_numbers(rest);
  if (token == '[') return take_class(rest);
  rest.remove_prefix(rest.starts_with("(?:") ? std::string_view("(?:").size() : 1);
  if (is_among(token, '*', '+', '?')) return add_quantifier(token);
  if (token == '\\' && !rest.empty()) {
    const char letter = rest.front();
    rest.remove_prefix(1);
    return add_escape(letter);
  }
  if (is_among(token, '(', '|', ')')) {
    branches_ = true;
    if (token != '|') open_groups_ += token == '(' ? 1 : -1;
    steps_.push_back({.kind = token == '(' ? Kind::kOpen : token == '|' ? Kind::kOr : Kind::kClose});
  } else if (token == '.') {
    steps_.push_back({.kind = Kind::kCharacter, .characters = ~Characters()});
  } else if (token == '$') {
    steps_.push_back({.kind = Kind::kEnd});
  } else {
    add_letter(token);
  }
  return open_groups_ >= 0 && !is_among(token, '{', '^', '\\');
}

ModulePattern::Places ModulePattern::after(const Step& step, const Places& from, std::string_view name) {
  Places to = step.optional ? from : Places();
  for (std::size_t at = 0; at <= name.size(); ++at) {
    if (!from[at] && !(step.repeats && to[at])) continue;
    const std::string_view rest = name.substr(at);
    if (step.kind == Kind::kText && rest.starts_with(step.text)) to.set(at + step.text.size());
    if (step.kind == Kind::kCharacter && !rest.empty() && step.characters[ascii_code(rest.front())]) to.set(at + 1);
    if (step.kind == Kind::kEnd && rest.empty()) to.set(at);
    if (step.kind != Kind::kNumber) continue;
    for (std::size_t digits = 1; digits <= rest.size() && is_digit(rest[digits - 1]); ++digits) {
      if (is_in_ranges(step.numbers, rest.substr(0, digits))) to.set(at + digits);
    }
  }
  return to;
}

ModulePattern::Places ModulePattern::ends(const Places& starts, std::string_view name) const {
  struct Group {
    Places starts;
    Places ends;  // of its earlier alternatives
  };
  std::vector<Group> groups = {{starts, {}}};
  Places places = starts;
  for (const Step& step : steps_) {
    if (step.kind == Kind::kOpen) {
      groups.push_back({places, {}});
    } else if (step.kind == Kind::kOr) {
      groups.back().ends |= places;
      places = groups.back().starts;
    } else if (step.kind == Kind::kClose) {
      places |= groups.back().ends | (step.optional ? groups.back().starts : Places());
      groups.pop_back();
    } else if (places.any()) {
      places = after(step, places, name);
    }
  }
  return places | groups.back().ends;
}

bool ModulePattern::matches(std::string_view name) const {
  const auto is_lacking = [&](const Step& step) { return !name.contains(step.text); };
  if (name.size() > kLongestName || (!branches_ && std::ranges::any_of(steps_, is_lacking))) return false;
  if (regex_) return ends(Places(1), name).any();
  Places part_ends;
  for (std::size_t at = 0; at <= name.size(); ++at) part_ends[at] = at == name.size() || name[at] == '.';
  return (ends((part_ends << 1) | Places(1), name) & part_ends).any();
}

}  // namespace scaling
