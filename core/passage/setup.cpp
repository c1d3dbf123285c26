#include "core/passage/setup.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/exercise/practice.h"
#include "core/hardware/own_chip.h"
#include "core/passage/view.h"
#include "core/sheet/prose.h"

namespace scaling {
namespace {

const Given* chip_given(const SheetDefinition& sheet) {
  const auto found = std::ranges::find(sheet.givens, Given::Kind::kChip, &Given::kind);
  return found == sheet.givens.end() ? nullptr : &*found;
}

/// Builds up the changes, each worked out with those before it in place.
class Fitter {
 public:
  Fitter(const Passage& passage, std::vector<GivenChange> earlier)
      : passage_(passage), usual_(passage.sheet()), changes_(std::move(earlier)) {
    for (const GivenChange& change : changes_) know(change);
  }

  void offer(std::string_view name, Value value) { known_.emplace_back(name, std::move(value)); }

  void set(const std::string& name, WrittenGiven written) {
    const GivenChange change{name, std::move(written)};
    know(change);
    changes_ = overlaid(std::move(changes_), {&change, 1});
  }

  void check(const Fitting& fitting) const {
    Sheet sheet(usual_, known_);
    for (const Constraint& rule : fitting.requirements) {
      if (!sheet.holds(rule.holds)) refuse(ErrorCode::kImpossible, plain_prose(rule.message, sheet));
    }
  }

  void apply(const Fitting& fitting) {
    for (const Assignment& setting : fitting.set) {
      set(setting.name, written_given(Sheet(usual_, known_).run(setting.value)));
    }
  }

  /// Refuses changes at which the passage cannot be shown.
  std::vector<GivenChange> finish() && {
    require_showable(passage_, GivenValues(passage_.sheet(), changes_));
    return std::move(changes_);
  }

 private:
  void know(const GivenChange& change) {
    const Given& given = given_named(passage_.sheet(), change.name);
    offer(given.name, given_value(given, change.written));
  }

  const Passage& passage_;
  GivenValues usual_;
  std::vector<GivenChange> changes_;
  Overrides known_;
};

std::vector<GivenChange> with_chip(const Passage& passage, const CustomChip& stated) {
  Fitter fitter(passage, {});
  fitter.offer("chip", stated.chip);
  if (passage.for_chip) fitter.check(*passage.for_chip);
  if (const Given* given = chip_given(passage.sheet())) {
    fitter.set(given->name, stated.spec.is_object() ? WrittenGiven(stated) : written_given(stated.chip));
  }
  if (passage.for_chip) fitter.apply(*passage.for_chip);
  return std::move(fitter).finish();
}

std::vector<GivenChange> with_model(const Passage& passage, const Fitting& fitting, const ReaderModel& model,
                                    std::vector<GivenChange> earlier) {
  Fitter fitter(passage, std::move(earlier));
  fitter.offer("model", model);
  fitter.check(fitting);
  fitter.apply(fitting);
  return std::move(fitter).finish();
}

std::string inheritance(const Chip& chip) {
  std::string text = concat({"Your chip still takes these from the ", base_name(chip), ": "});
  for (const Figure figure : inherited_figures(chip)) text += concat({info(figure).means, ", "});
  return text + "fabric and any other figure that you have not set.";
}

template <class Work>
SetupUse tried(std::string_view name, const Work& work) {
  const std::optional<InputError> fault = why_impossible(work);
  if (fault) return {std::string(name), SetupUse::Outcome::kKept, fault->message};
  return {std::string(name), SetupUse::Outcome::kUsed};
}

}  // namespace

FittedSetup fit_setup(const Passage& passage, const Setup& setup) {
  FittedSetup fitted;
  if (setup.chip) {
    const CustomChip& stated = *setup.chip;
    SetupUse use = passage.for_chip || chip_given(passage.sheet()) != nullptr
                       ? tried(stated.chip.name, [&] { fitted.givens = with_chip(passage, stated); })
                       : SetupUse{std::string(stated.chip.name)};
    if (use.outcome == SetupUse::Outcome::kUsed && is_own_chip(stated.chip)) use.why = inheritance(stated.chip);
    fitted.chip = std::move(use);
  }
  if (setup.model) {
    const ReaderModel& model = *setup.model;
    const Fitting* fitting = passage.for_model ? &*passage.for_model : nullptr;
    fitted.model = fitting != nullptr
                       ? tried(model.name, [&] { fitted.givens = with_model(passage, *fitting, model, fitted.givens); })
                       : SetupUse{model.name};
    if (fitted.model->outcome == SetupUse::Outcome::kUsed) fitted.model->why = setup.model_warning;
  }
  return fitted;
}

std::vector<GivenChange> overlaid(std::vector<GivenChange> first, std::span<const GivenChange> over) {
  for (const GivenChange& change : over) {
    std::erase_if(first, [&](const GivenChange& old) { return old.name == change.name; });
    first.push_back(change);
  }
  return first;
}

}  // namespace scaling
