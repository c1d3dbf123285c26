#include "core/passage/checking.h"

#include <algorithm>

#include "core/base/first_use.h"
#include "core/exercise/validation.h"
#include "core/passage/setup.h"
#include "core/passage/view.h"
#include "core/sheet/pictures/pictures.h"

namespace scaling {
namespace {

/// Sides that are for other givens may have no value at these, but must be well written.
void check_sides(const Passage& passage, const GivenValues& usual) {
  Sheet sheet(usual);
  for (const Side& side : passage.sides) {
    why_impossible([&] { return side.only_if && sheet.holds(*side.only_if); });
    why_impossible([&] { return plain_prose(side.label, sheet) + inline_html(side.text, sheet); });
  }
  if (!passage.sides.empty() && passage.sides.back().only_if) {
    passage.file.at("sides").refuse("The last side is for all other givens, so it has no only_if.");
  }
}

void check_every_frame(const Passage& passage, const GivenValues& usual) {
  const PictureSet pictures = read_pictures(passage.file);
  const std::size_t frames = show_pictures(pictures, usual, 0).captions.size();
  for (std::size_t frame = 1; frame < frames; ++frame) show_pictures(pictures, usual, frame);
}

/// A set-up that does not apply is no fault, but a name that does not exist is.
void check_fittings(const Passage& passage) {
  for (const Chip& chip : chips(Edition::kBook)) fit_setup(passage, {.chip = CustomChip{chip, {}}});
  FlatModel flat{
      .layers = 32, .d_model = 4096, .d_ff = 16384, .heads = 32, .kv_heads = 8, .head_dim = 128, .vocab = 32768};
  fit_setup(passage, {.model = reader_model({.flat = flat})});
  flat.moe = {.experts = 64, .experts_per_token = 8, .expert_d_ff = 2048};
  fit_setup(passage, {.model = reader_model({.flat = flat})});
}

}  // namespace

Passage load_passage(std::string_view json_text) {
  try {
    const WorkBudget one_for_the_file;
    Passage passage = read_passage(json_text);
    const GivenValues usual(passage.sheet());
    const PassageView view = view_passage(passage, usual);
    if (view.suggested.size() != passage.suggestion.set.size()) {
      passage.file.at("try").refuse("The passage cannot be worked at the givens that this sets.",
                                    ErrorCode::kImpossible);
    }
    check_problem(passage.problem);
    check_sides(passage, usual);
    on_first_use<SetupPart>([&] { check_fittings(passage); });
    on_first_use<PicturesPart>([&] { check_every_frame(passage, usual); });
    return passage;
  } catch (InputError& error) {
    refuse_file(std::move(error));
  }
}

}  // namespace scaling
