#include "core/reader/grammar/names.h"

#include <algorithm>
#include <limits>

#include "core/base/text.h"
#include "core/reader/words/vocabulary.h"

namespace scaling {
namespace {

/// One way to read the start of some letters.
struct Match {
  std::string_view name;
  std::size_t length = 0;
  std::size_t cost = std::numeric_limits<std::size_t>::max() / 2;  // of this and all that follows; by default, no way
};

// The best reading changes the case of the fewest letters, and after that has the fewest names.
constexpr std::size_t kNameCost = 1;
constexpr std::size_t kCaseCost = 4;
constexpr std::size_t kShortenedCost = 16;

Match match(std::string_view letters, std::string_view symbol) {
  Match found{symbol, 0, kNameCost};
  for (const char wanted : symbol) {
    const char typed = found.length < letters.size() ? letters[found.length] : '\0';
    if (typed != wanted && wanted == '_') continue;
    if (to_lower(typed) != to_lower(wanted)) return {};
    // Only the first letter counts, so that W_HBM costs no more than W_hbm.
    if (typed != wanted && found.length == 0) found.cost += kCaseCost;
    ++found.length;
  }
  return found;
}

std::string_view without_subscript(std::string_view symbol) { return symbol.substr(0, symbol.find('_')); }

bool is_times_letter(std::string_view word, std::size_t at) {
  return word[at] == 'x' && at + 1 < word.size() && is_upper(word[at + 1]);
}

}  // namespace

Names::Names(std::span<const std::string> symbols, const Subject& subject) : subject_(&subject), symbols_(symbols) {
  if (subject.is_unknown) return;
  const auto is_bandwidth = [](const std::string& symbol) { return without_subscript(symbol) == "W"; };
  if (std::ranges::count(symbols, "W") > 0) {
    bandwidth_ = "W";
  } else if (std::ranges::count_if(symbols, is_bandwidth) == 1) {
    bandwidth_ = *std::ranges::find_if(symbols, is_bandwidth);
  }
}

/// The symbol that "BW", "bandwidth" or "BW_ici" stands for, or "".
std::string_view Names::as_bandwidth(std::string_view word) const {
  const std::string_view base = without_subscript(word);
  if (bandwidth_.empty() || (base != "W" && !vocabulary().bandwidth_names.contains(base))) return {};
  const std::string respelt = concat({"W", word.substr(base.size())});
  std::string_view found = bandwidth_;
  for (const std::string& symbol : symbols_) {
    if (same_in_any_case(symbol, word)) return symbol;
    if (same_in_any_case(symbol, respelt)) found = symbol;
  }
  // Where there are several bandwidths, a subscript that is none of theirs may mean any of them.
  const auto has_subscript = [](const std::string& symbol) { return symbol.starts_with("W_"); };
  if (found == bandwidth_ && base != word && std::ranges::count_if(symbols_, has_subscript) > 1) return {};
  // The Y of "W_iciY" is a symbol of its own.
  return found == bandwidth_ && base != word && !split_symbols(word).empty() ? "" : found;
}

std::vector<std::string_view> Names::split(std::string_view word) const {
  if (scope_ == nullptr) {
    const std::string_view bandwidth = as_bandwidth(word);
    return bandwidth.empty() ? split_symbols(word) : std::vector{bandwidth};
  }
  if (scope_->find(word)) return {word};
  std::vector<std::string_view> letters;
  for (std::size_t i = 0; i < word.size() && word.size() > 1; ++i) {
    const bool times = i > 0 && is_times_letter(word, i);
    if (!times && !dimension(word.substr(i, 1))) return {};
    letters.push_back(times ? kTimesLetter : word.substr(i, 1));
  }
  // "ab" is more likely a misspelt variable than a product; the book's symbols are capitals.
  if (std::ranges::none_of(word, is_upper)) return {};
  return letters;
}

std::vector<std::string_view> Names::split_symbols(std::string_view word) const {
  std::vector<Match> best(word.size() + 1);
  best.back().cost = 0;
  for (std::size_t at = word.size(); at-- > 0;) {
    const auto consider = [&](Match candidate, std::size_t extra) {
      if (candidate.length == 0) return;
      candidate.cost += extra + best[at + candidate.length].cost;
      if (candidate.cost < best[at].cost) best[at] = candidate;
    };
    if (at > 0 && is_times_letter(word, at)) consider({kTimesLetter, 1, kNameCost}, kNameCost);
    if (!bandwidth_.empty() && word.substr(at).starts_with("BW")) consider({bandwidth_, 2, kNameCost}, kShortenedCost);
    for (const std::string& symbol : symbols_) {
      consider(match(word.substr(at), symbol), 0);
      // W will do for W_ici where there is no other W.
      const std::string_view base = without_subscript(symbol);
      Match shortened = base.size() < symbol.size() ? match(word.substr(at), base) : Match{};
      shortened.name = symbol;
      const auto shares_base = [&](const std::string& other) { return without_subscript(other) == base; };
      if (shortened.length > 0 && std::ranges::count_if(symbols_, shares_base) == 1) {
        consider(shortened, kShortenedCost);
      }
    }
  }
  std::vector<std::string_view> names;
  for (std::size_t at = 0; best[at].length > 0; at += best[at].length) names.push_back(best[at].name);
  return names;
}

std::optional<Dimension> Names::dimension(std::string_view name) const {
  if (scope_ == nullptr) return knows(name) ? std::optional(kCount) : std::nullopt;
  const std::optional<Value> value = scope_->find(name);
  if (!value || !value->is_number()) return std::nullopt;
  return value->number().dimension;
}

void Names::refuse_symbol(std::string_view word, Span span) const {
  const std::string_view base = without_subscript(word);
  const std::string suggestion = knows(base) ? std::string(base) : nearest(word, symbols_);
  refuse(ErrorCode::kUnknownName,
         concat({in_quotes(word), " is not made of this formula’s symbols",
                 symbols_.empty() ? "; it has none" : ", which are ", listed(symbols_, "and"), "."}),
         span, suggestion);
}

}  // namespace scaling
