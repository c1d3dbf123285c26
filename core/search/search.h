#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <numeric>
#include <vector>

#include "core/base/json.h"

// What the planners' searches have in common.
namespace scaling {

inline constexpr double kUsualLayouts = 20;
inline constexpr double kMostLayouts = 1'000'000;

/// A search that runs a slice at a time, so that a page with no Worker stays responsive.
class Search {
 public:
  Search() = default;
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;
  virtual ~Search() = default;

  /// Goes on for about a millisecond. Returns the share that is done, which is 1 only at the end.
  virtual double advance() = 0;
  /// The planner's answer, once `advance` has returned 1.
  [[nodiscard]] virtual Json result() const = 0;

  void finish() {
    while (advance() < 1) {
    }
  }
};

/// Rising. The work grows with the square root of `number`.
inline std::vector<double> divisors(double number) {
  const auto whole = static_cast<std::uint64_t>(number);
  std::vector<double> found;
  for (std::uint64_t divisor = 1; divisor * divisor <= whole; ++divisor) {
    if (whole % divisor == 0) found.push_back(static_cast<double>(divisor));
  }
  for (std::size_t i = found.size(); i-- > 0;) {
    if (found[i] * found[i] != number) found.push_back(number / found[i]);
  }
  return found;
}

constexpr bool divides(double part, double whole) {
  return static_cast<std::uint64_t>(whole) % static_cast<std::uint64_t>(part) == 0;
}

constexpr double common_factor(double a, double b) {
  return static_cast<double>(std::gcd(static_cast<std::uint64_t>(a), static_cast<std::uint64_t>(b)));
}

/// Keeps the `limit` items of lowest score. Of two that tie, the one offered first ranks higher.
template <class Item>
class Lowest {
 public:
  explicit Lowest(std::size_t limit) : limit_(limit) {}

  /// Whether `offer` would keep an item of this score. Cheap, so ask before building the item.
  [[nodiscard]] bool wants(double score) const { return score < cutoff_; }

  void offer(double score, const Item& item) {
    if (!wants(score)) return;
    if (heap_.size() == limit_) {
      std::pop_heap(heap_.begin(), heap_.end());
      heap_.pop_back();
    }
    heap_.push_back({score, offered_++, item});
    std::push_heap(heap_.begin(), heap_.end());
    if (heap_.size() == limit_) cutoff_ = heap_.front().score;
  }

  /// Lowest first.
  [[nodiscard]] std::vector<Item> ranked() const {
    std::vector<Entry> entries = heap_;
    std::sort_heap(entries.begin(), entries.end());
    std::vector<Item> items;
    items.reserve(entries.size());
    for (const Entry& entry : entries) items.push_back(entry.item);
    return items;
  }

 private:
  struct Entry {
    double score;
    std::uint64_t order;
    Item item;

    bool operator<(const Entry& other) const {
      return score != other.score ? score < other.score : order < other.order;
    }
  };

  std::size_t limit_;
  std::uint64_t offered_ = 0;
  double cutoff_ = std::numeric_limits<double>::infinity();
  std::vector<Entry> heap_;
};

}  // namespace scaling
