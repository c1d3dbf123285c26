#include "core/exercise/choice.h"

#include "core/base/text.h"

namespace scaling {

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
    std::vector<std::string> ids;
    ids.reserve(part.options.size());
    for (const ChoiceOption& known : part.options) ids.push_back(known.id);
    const Span all{0, static_cast<std::uint32_t>(text.size())};
    return unreadable(
        {ErrorCode::kUnknownName, concat({"Choose ", listed(ids, "or"), "."}), all, nearest(text, ids), {}});
  }
  if (gives_option(Sheet(instance).run(part.answer), *option)) return {Verdict::kRight, "Right."};
  for (const Variation& alternative : part.alternatives) {
    if (!gives_option(possible_answer(instance, part, alternative), *option)) continue;
    return {Verdict::kRight, concat({"Right, ", alternative.message, "."})};
  }
  // Almost any slip can tip a choice, so only those written for it are named.
  Grade result{Verdict::kWrong, "Wrong."};
  for (const Variation& slip : part.slips) {
    if (gives_option(possible_answer(instance, part, slip), *option)) add_slip(result.slips, slip);
  }
  result.message += name_slips(result.slips);
  return result;
}

}  // namespace scaling
