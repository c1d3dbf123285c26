#include "core/cost/mistakes.h"

#include <utility>

namespace scaling {
namespace {

Assuming*& current() {
  static thread_local Assuming* assuming = nullptr;
  return assuming;
}

}  // namespace

std::optional<Mistake> find_mistake(std::string_view id) {
  for (const MistakeInfo& known : kMistakes) {
    if (known.id == id) return known.mistake;
  }
  return std::nullopt;
}

Assuming::Assuming(MistakeSet made) : outer_(std::exchange(current(), this)), made_(made) {}

Assuming::~Assuming() { current() = outer_; }

bool Assuming::consult(Mistake mistake) {
  Assuming* assuming = current();
  if (assuming == nullptr) return false;
  assuming->consulted_ |= only(mistake);
  return (assuming->made_ & only(mistake)) != 0;
}

}  // namespace scaling
