#include "core/model/import/quantization_modules.h"

#include <algorithm>
#include <iterator>

#include "core/base/text.h"

namespace scaling {
namespace {

/// Characters of rules, summed over the names that each is tried on.
constexpr double kMostMatchingWork = 1e8;
/// What making a name counts for.
constexpr std::size_t kWorkOfAName = 100;

/// A wildcard may scan a whole name, unless it ends the rule.
std::size_t work_of_rule(std::string_view rule) {
  const auto is_wildcard = [](char c) { return c == '*' || c == '+'; };
  const auto scans = std::ranges::count_if(rule.substr(0, rule.size() - 1), is_wildcard);
  return rule.size() + static_cast<std::size_t>(scans) * kWorkOfAName;
}

/// Without numbers, and without a regular expression's own letters.
std::vector<std::string> module_words(std::string_view text) {
  if (text.starts_with("re:")) text.remove_prefix(text.find(':'));
  std::string spaced;
  char before = ' ';
  for (const char c : text) {
    const bool in_word = before != '\\' && (is_letter(c) || c == '_' || (is_digit(c) && !spaced.ends_with(' ')));
    spaced += in_word ? c : ' ';
    before = c;
  }
  return split(spaced, ' ');
}

/// Such as a norm, a router, or a part of an image encoder.
bool names_uncounted_module(std::string_view pattern) {
  return std::ranges::any_of(quantization_names().at("uncounted_stems").items(),
                             [&](const JsonField& stem) { return pattern.contains(stem.text()); });
}

std::vector<NumberRange> experts_named(std::string_view pattern) {
  for (const std::string_view lead : {"experts.", "experts\\."}) {
    if (pattern.contains(lead)) return leading_numbers(pattern.substr(pattern.find(lead) + lead.size()));
  }
  return {};
}

}  // namespace

ModuleRules::ModuleRules(const std::vector<ModuleRule>& rules, std::string_view model_type) {
  std::set<std::string> used_words;
  for (const ModuleRule& rule : rules) {
    rules_.push_back({.rule = &rule, .pattern = ModulePattern::read(rule.pattern)});
    for (const std::string& word : module_words(rule.pattern)) used_words.insert(word);
    for (const NumberRange range : experts_named(rule.pattern))
      expert_cuts_.insert({static_cast<double>(range.first), range.last + 1.0});
  }
  for (const JsonField& family : quantization_names().at("families").items()) {
    const auto is_this = [&](const JsonField& type) { return type.text() == model_type; };
    if (std::ranges::none_of(family.at("model_types").items(), is_this)) continue;
    for (const JsonField& part : family.at("spellings").members()) add_spellings(part, used_words);
  }
  for (const JsonField& part : quantization_names().at("spellings").members()) add_spellings(part, used_words);
}

void ModuleRules::add_spellings(const JsonField& part, const std::set<std::string>& used_words) {
  if (spellings_.contains(part.key())) return;
  Names& kept = spellings_[std::string(part.key())];
  std::vector<std::string> usual;
  const auto is_telling = [&](const std::string& word) {
    return used_words.contains(word) && std::ranges::find(usual, word) == usual.end();
  };
  for (const JsonField& spelling : part.items()) {
    const std::vector<std::string> words = module_words(spelling.text());
    known_words_.insert(words.begin(), words.end());
    if (kept.empty()) usual = words;
    if (kept.empty() || std::ranges::any_of(words, is_telling)) kept.push_back(spelling.text());
  }
}

ModuleRules::Names ModuleRules::within(const Names& outer, std::string_view part) const {
  const Names& spellings = spellings_.at(std::string(part));
  if (outer.empty()) return spellings;
  Names names;
  for (const std::string& start : outer) {
    for (const std::string& spelling : spellings) names.push_back(concat({start, ".", spelling}));
  }
  return names;
}

std::vector<double> ModuleRules::expert_runs(double experts) const {
  std::vector<double> firsts(expert_cuts_.begin(), expert_cuts_.lower_bound(experts));
  firsts.push_back(experts);
  return firsts;
}

const Scheme* ModuleRules::scheme_of(const Names& names) {
  const Scheme* first = nullptr;
  work_ += static_cast<double>(names.size() * kWorkOfAName);
  for (ReadRule& read : rules_) {
    work_ += static_cast<double>(names.size() * work_of_rule(read.rule->pattern));
    if (work_ > kMostMatchingWork) refuse_field(ErrorCode::kLimit, read.rule->key, "This list is too long to read.");
    if (!read.pattern || (first != nullptr && read.matched)) continue;
    if (std::ranges::none_of(names, [&](const std::string& name) { return read.pattern->matches(name); })) continue;
    read.matched = true;
    if (first == nullptr) first = &read.rule->scheme;
  }
  return first;
}

// A rule that has only known words is about a layer that the model lacks, as a multi-token-prediction layer is.
std::vector<const ModuleRule*> ModuleRules::not_understood() const {
  const auto is_known = [&](const std::string& word) { return known_words_.contains(word) || word == "weight"; };
  std::vector<const ModuleRule*> found;
  for (const ReadRule& read : rules_) {
    const std::string& text = read.rule->pattern;
    const bool understood = read.pattern && (read.matched || names_uncounted_module(text) ||
                                             std::ranges::all_of(module_words(text), is_known));
    if (!understood) found.push_back(read.rule);
  }
  return found;
}

}  // namespace scaling
