#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/hardware/chip.h"
#include "core/passage/passage.h"
#include "core/passage/reader_model.h"

namespace scaling {

/// The chip and the model that a reader has chosen for all passages.
struct Setup {
  std::optional<CustomChip> chip;  // the catalog's, unless its `spec` is an object
  std::optional<ReaderModel> model;
  std::string model_warning = {};
};

/// What a passage made of one half of a set-up.
struct SetupUse {
  enum class Outcome : std::uint8_t {
    kUsed,
    kNotNeeded,  // no figure of the passage depends on it
    kKept,       // it does not apply, so the book's is kept
  };

  std::string name;
  Outcome outcome = Outcome::kNotNeeded;
  std::string why = {};  // it was kept, or what to beware of if it was used
};

struct FittedSetup {
  std::vector<GivenChange> givens;
  std::optional<SetupUse> chip;
  std::optional<SetupUse> model;
};

/// As much of the set-up as the passage can be worked at.
FittedSetup fit_setup(const Passage& passage, const Setup& setup);

/// `first`, but with `over` in place of any change to the same given.
std::vector<GivenChange> overlaid(std::vector<GivenChange> first, std::span<const GivenChange> over);

}  // namespace scaling
