#include "core/exercise/marking/account.h"

#include <algorithm>
#include <map>
#include <utility>

#include "core/exercise/marking/suspicions.h"
#include "core/exercise/marking/weights.h"

namespace scaling::marking {
namespace {

bool is_on_the_way(Standing standing) { return standing >= Standing::kOnTheWay; }

int weight_as_ending(const Evidence& evidence, Standing standing, double value) {
  if (standing == Standing::kAnswer) {
    if (evidence.ends_right() && evidence.exact_standing(evidence.last, value) != standing) return weight::kRoughAnswer;
    return evidence.needs_an_alternative(value) ? weight::kByAnAlternative : 0;
  }
  if (evidence.answers_in_another_unit(evidence.last, value)) return weight::kInAnotherUnit;
  if (evidence.ending == Ending::kAnswers) return is_on_the_way(standing) ? weight::kUnfinished : weight::kWrongAnswer;
  if (is_on_the_way(standing)) return weight::kOnTheWay;
  const bool stands_alone = lines_used(evidence.lines[evidence.last].arithmetic).empty();
  return stands_alone ? weight::kUnknown + weight::kUnvouched : weight::kUnfinished;
}

/// The account with one more line, whose result is `value`.
Account extended(const Evidence& evidence, Account account, double value, Standing standing) {
  const std::size_t at = account.results.size();
  if (evidence.is_ending(at)) {
    account.weight += weight_as_ending(evidence, standing, value);
  } else if (standing < Standing::kStep) {
    account.weight += is_on_the_way(standing) ? weight::kOnTheWay : weight::kUnknown;
  }
  account.results.push_back(value);
  account.findings.push_back({standing});
  return account;
}

/// A line's result without the reader's roundings, unless they made it better, as rounding up a count of chips does.
double result_as_it_stands(const Evidence& evidence, const Account& account) {
  const std::size_t at = account.results.size();
  const WrittenLine& line = evidence.lines[at];
  const double unrounded = replay(line.arithmetic, account.results).back();
  const auto has_slip = [](const Finding& finding) { return !finding.missteps.empty(); };
  if (std::ranges::any_of(account.findings, has_slip)) return unrounded;
  const double typed = line.number().value;
  return evidence.standing(at, typed) > evidence.standing(at, unrounded) ? typed : unrounded;
}

void add_continuations(const Evidence& evidence, std::span<const Misstep> missteps, const Account& account,
                       std::vector<Account>& next) {
  std::vector<const Misstep*> made;
  for (const Finding& finding : account.findings) {
    made.insert(made.end(), finding.missteps.begin(), finding.missteps.end());
  }
  const std::size_t at = account.results.size();
  const SoFar so_far{account.results, made, has_unplaced_input(evidence, account, at)};
  std::vector<Suspicion> suspicions = suspicions_of(evidence, missteps, at, so_far);
  const double value = result_as_it_stands(evidence, account);
  Standing standing = evidence.standing(at, value);
  // To be near a right value counts for nothing beside being a slip's to the digit.
  const bool passes = standing == Standing::kAnswer && !evidence.needs_an_alternative(value);
  if (!passes && std::ranges::any_of(suspicions, &Suspicion::is_exact)) {
    standing = evidence.exact_standing(at, value);
  }
  Account& innocent = next.emplace_back(extended(evidence, account, value, standing));
  if (!is_on_the_way(standing) && std::ranges::any_of(suspicions, &Suspicion::is_plain)) {
    innocent.weight += weight::kPlainlyAmiss;
  }
  for (Suspicion& suspicion : suspicions) {
    Account blamed = extended(evidence, account, suspicion.mended, evidence.standing(at, suspicion.mended));
    // A slip in the last line explains nothing unless mending it gives the answer, or the step that the line is.
    const bool mends = blamed.weight - account.weight < weight::kUnfinished &&
                       (suspicion.is_whole || blamed.findings.back().standing == Standing::kAnswer ||
                        evidence.answers_in_another_unit(at, suspicion.mended));
    if (evidence.is_ending(at) && !mends) continue;
    blamed.weight += suspicion.weight;
    blamed.findings.back().missteps = std::move(suspicion.missteps);
    next.push_back(std::move(blamed));
  }
}

/// The operands of a max or a min in the line that are right.
std::vector<std::size_t> sound_pieces(const Evidence& evidence, const Account& account, std::size_t at) {
  const std::vector<double> values = replay(evidence.lines[at].arithmetic, account.results);
  std::vector<std::size_t> sound;
  for (const Piece& piece : evidence.lines[at].arithmetic) {
    if (!is_choice(piece)) continue;
    for (const std::size_t operand : {piece.left, piece.right}) {
      if (is_on_the_way(evidence.standing(at, values[operand]))) sound.push_back(operand);
    }
  }
  return sound;
}

/// Weighs the lines that match nothing, now that it is known what came of them.
void vouch(const Evidence& evidence, Account& account) {
  for (std::size_t at = account.findings.size(); at-- > 0;) {
    Finding& finding = account.findings[at];
    if (!evidence.lines[at].is_number()) continue;
    const bool ends = evidence.is_ending(at);
    if (!finding.missteps.empty() && evidence.is_used(at) && !finding.vouched) account.weight += weight::kUnconfirmed;
    const bool converted = ends && evidence.answers_in_another_unit(at, account.results[at]);
    // To be merely near one of the many values on the way bears out nothing.
    const bool is_sound =
        finding.standing >= Standing::kStep || is_on_the_way(evidence.exact_standing(at, account.results[at]));
    if (finding.vouched || converted || is_sound) {
      for (const std::size_t earlier :
           lines_that_count(evidence.lines[at].arithmetic, sound_pieces(evidence, account, at))) {
        account.findings[earlier].vouched = true;
      }
    } else if (!ends && !is_on_the_way(finding.standing)) {
      account.weight += finding.standing == Standing::kUnknown ? weight::kUnvouched : weight::kOnTheWay;
    }
  }
}

/// Those of equal weight keep their order, in which an account that blames a line comes after one that does not.
std::vector<Account> lightest(std::vector<Account> accounts, std::size_t most) {
  std::multimap<int, std::size_t> by_weight;
  for (std::size_t i = 0; i < accounts.size(); ++i) by_weight.emplace(accounts[i].weight, i);
  std::vector<char> kept(accounts.size());
  for (auto next = by_weight.begin(); next != by_weight.end() && most > 0; ++next, --most) kept[next->second] = 1;
  std::vector<Account> survivors;
  for (std::size_t i = 0; i < accounts.size(); ++i) {
    if (kept[i] != 0) survivors.push_back(std::move(accounts[i]));
  }
  return survivors;
}

}  // namespace

bool has_unplaced_input(const Evidence& evidence, const Account& account, std::size_t at) {
  return std::ranges::any_of(lines_used(evidence.lines[at].arithmetic),
                             [&](std::size_t earlier) { return !is_on_the_way(account.findings[earlier].standing); });
}

Account likeliest_account(const Evidence& evidence, std::span<const Misstep> missteps) {
  // A long working is followed along fewer accounts, which bounds the work.
  constexpr std::size_t kMostPiecesFollowed = 4'000;
  std::size_t pieces = 1;
  for (const WrittenLine& line : evidence.lines) pieces += line.arithmetic.size();
  const std::size_t followed = std::clamp<std::size_t>(kMostPiecesFollowed / pieces, 1, 64);
  std::vector<Account> accounts(1);
  for (const WrittenLine& line : evidence.lines) {
    std::vector<Account> next;
    for (Account& account : accounts) {
      if (line.is_number()) {
        add_continuations(evidence, missteps, account, next);
        continue;
      }
      account.results.push_back(0);
      account.findings.emplace_back();
      next.push_back(std::move(account));
    }
    accounts = lightest(std::move(next), followed);
  }
  for (Account& account : accounts) vouch(evidence, account);
  return lightest(std::move(accounts), 1)[0];
}

}  // namespace scaling::marking
