#pragma once

namespace scaling {

/// Long work that runs a slice at a time, so that a page with no Worker stays responsive.
class SlicedWork {
 public:
  SlicedWork() = default;
  SlicedWork(const SlicedWork&) = delete;
  SlicedWork& operator=(const SlicedWork&) = delete;
  virtual ~SlicedWork() = default;

  /// Goes on for about a millisecond. Returns the share that is done, which is 1 only at the end.
  virtual double advance() = 0;

  void finish() {
    while (advance() < 1) {
    }
  }
};

}  // namespace scaling
