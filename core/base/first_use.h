#pragma once

namespace scaling {

/// scripts/build/split.js finds these by name.
template <class Work>
auto run_on_first_use(const Work& work) {
  return work();
}

/// Runs `work`, whose code a page downloads only when it is first needed. Until then the whole call from JavaScript is
/// unwound here, and is made again later, so it must not yet have changed anything that lasts.
template <class Work>
auto on_first_use(const Work& work) {
  // No optimiser can inline through this pointer.
  auto* volatile run = &run_on_first_use<Work>;
  return run(work);
}

}  // namespace scaling
