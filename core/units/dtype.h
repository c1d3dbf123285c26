#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

namespace scaling {

enum class Dtype : std::uint8_t { kFp32, kBf16, kFp16, kFp8, kInt8, kInt4, kFp4 };

inline constexpr std::array kDtypes = {Dtype::kFp32, Dtype::kBf16, Dtype::kFp16, Dtype::kFp8,
                                       Dtype::kInt8, Dtype::kInt4, Dtype::kFp4};

constexpr double bytes_of(Dtype dtype) {
  switch (dtype) {
    case Dtype::kFp32:
      return 4;
    case Dtype::kBf16:
    case Dtype::kFp16:
      return 2;
    case Dtype::kFp8:
    case Dtype::kInt8:
      return 1;
    case Dtype::kInt4:
    case Dtype::kFp4:
      return 0.5;
  }
  std::unreachable();
}

std::string_view name_of(Dtype dtype);

/// Knows the NumPy and HLO spellings too: float32, f32, bfloat16, s8.
std::optional<Dtype> find_dtype(std::string_view name);

/// As find_dtype, but refuses an unknown name.
Dtype dtype_named(std::string_view name);

}  // namespace scaling
