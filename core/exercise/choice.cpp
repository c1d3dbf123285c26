#include "core/exercise/choice.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/sheet/prose.h"

namespace scaling {
namespace {

/// With a space in front; "" when the option has no reason.
std::string why_not(const Instance& instance, const Part& part, std::string_view id) {
  const std::optional<Wording>& reason = std::ranges::find(part.options, id, &ChoiceOption::id)->why_not;
  Sheet givens(instance, {}, Sheet::Sight::kStatement);
  return reason ? " " + plain_prose(*reason, givens) : "";
}

}  // namespace

std::vector<std::string> option_ids(const Part& part) {
  std::vector<std::string> ids;
  ids.reserve(part.options.size());
  for (const ChoiceOption& option : part.options) ids.push_back(option.id);
  return ids;
}

std::optional<std::string> chosen_option(const Part& part, std::string_view text) {
  for (const ChoiceOption& option : part.options) {
    if (option.id == text) return option.id;
  }
  for (const ChoiceOption& option : part.options) {
    if (spelt_alike(text, option.id) || spelt_alike(text, option.label)) return option.id;
  }
  return std::nullopt;
}

bool gives_option(const std::optional<Value>& answer, std::string_view option) {
  return answer && answer->text() == option;
}

Grade grade_choice(const Instance& instance, const Part& part, std::string_view text) {
  const std::optional<std::string> option = chosen_option(part, text);
  if (!option) {
    const std::vector<std::string> ids = option_ids(part);
    const Span all{0, static_cast<std::uint32_t>(text.size())};
    return unreadable(
        {ErrorCode::kUnknownName, concat({"Choose ", listed(ids, "or"), "."}), all, nearest(text, ids), {}});
  }
  if (gives_option(Sheet(instance).run(part.answer), *option)) return {Verdict::kRight, "Right."};
  std::optional<Grade> ruled_out;
  for (const Variation& alternative : part.alternatives) {
    if (!gives_option(possible_answer(instance, part, alternative), *option)) continue;
    if (!alternative.ruled_out) return grade_as(alternative);
    if (!ruled_out) ruled_out = grade_as(alternative);
  }
  Grade result = ruled_out ? *ruled_out : Grade{Verdict::kWrong, "Wrong." + why_not(instance, part, *option)};
  // Almost any slip can tip a choice, so only those written for it are named.
  for (const Variation& slip : part.slips) {
    if (gives_option(possible_answer(instance, part, slip), *option)) add_slip(result.slips, slip);
  }
  result.message += name_slips(result.slips);
  return result;
}

}  // namespace scaling
