#include "core/hardware/chip.h"

#include <gtest/gtest.h>

namespace scaling {
namespace {

TEST(Chips, HaveTheBooksFigures) {
  struct Row {
    const char* id;
    double flops, hbm, bandwidth;
  };
  for (const Row& row : std::initializer_list<Row>{{"tpu-v3", 1.4e14, 32e9, 9e11},
                                                   {"tpu-v4", 2.75e14, 32e9, 1.2e12},
                                                   {"tpu-v5p", 4.59e14, 96e9, 2.8e12},
                                                   {"tpu-v5e", 1.97e14, 16e9, 8.2e11},
                                                   {"tpu-v6e", 9.2e14, 32e9, 1.6e12},
                                                   {"tpu-7x", 2.3e15, 192e9, 7.4e12},
                                                   {"a100-80gb", 3.1e14, 80e9, 2e12},
                                                   {"h100-sxm", 9.9e14, 80e9, 3.4e12},
                                                   {"h200", 9.9e14, 141e9, 4.8e12},
                                                   {"b200", 2.3e15, 192e9, 8e12}}) {
    const Chip& chip = chip_named(row.id, Edition::kBook);
    EXPECT_EQ(chip.get(Figure::kBf16Flops), row.flops) << row.id;
    EXPECT_EQ(chip.get(Figure::kHbmCapacity), row.hbm) << row.id;
    EXPECT_EQ(chip.get(Figure::kHbmBandwidth), row.bandwidth) << row.id;
  }
}

TEST(Chips, TheMakersFigureComesWithItsOwnSource) {
  const Chip& maker = chip_named("b200", Edition::kMaker);
  EXPECT_EQ(maker.get(Figure::kHbmCapacity), 183359.0 * 1024 * 1024);
  EXPECT_NE(maker.source(Figure::kHbmCapacity), chip_named("b200", Edition::kBook).source(Figure::kHbmCapacity));
}

// TPUs are from JAX's tpu_info.py and Google's pages. GPUs are from their data sheets, and nvidia-smi or rocm-smi.
TEST(Chips, HaveTheMakersFigures) {
  struct Row {
    const char* id;
    double bf16, fp8, int8, capacity, bandwidth;
  };
  constexpr double kMiB = 1024 * 1024;
  for (const Row& row : std::initializer_list<Row>{{"tpu-v3", 123e12, 0, 0, 34.4e9, 900e9},
                                                   {"tpu-v4", 275e12, 0, 275e12, 34.4e9, 1200e9},
                                                   {"tpu-v5p", 459e12, 459e12, 918e12, 103e9, 2765e9},
                                                   {"tpu-v5e", 197e12, 0, 394e12, 17.2e9, 820e9},
                                                   {"tpu-v6e", 920e12, 920e12, 1840e12, 34.4e9, 1640e9},
                                                   {"tpu-7x", 2310e12, 4610e12, 0, 206e9, 7400e9},
                                                   {"v100", 125e12, 0, 0, 32768 * kMiB, 900e9},
                                                   {"a100-40gb", 312e12, 0, 624e12, 40960 * kMiB, 1555e9},
                                                   {"a100-80gb", 312e12, 0, 624e12, 81920 * kMiB, 2039e9},
                                                   {"h100-sxm", 989e12, 1979e12, 1979e12, 81559 * kMiB, 3350e9},
                                                   {"h800", 989e12, 1979e12, 1979e12, 81559 * kMiB, 3350e9},
                                                   {"h200", 989e12, 1979e12, 1979e12, 143771 * kMiB, 4800e9},
                                                   {"b200", 2250e12, 4500e12, 4500e12, 183359 * kMiB, 7700e9},
                                                   {"gb200", 2500e12, 5000e12, 5000e12, 189471 * kMiB, 8000e9},
                                                   {"b300", 2250e12, 4500e12, 153.5e12, 275040 * kMiB, 7750e9},
                                                   {"gb300", 2500e12, 5000e12, 165e12, 284208 * kMiB, 8000e9},
                                                   {"l4", 121e12, 242e12, 242e12, 23034 * kMiB, 300e9},
                                                   {"l40s", 362e12, 733e12, 733e12, 46068 * kMiB, 864e9},
                                                   {"rtx-4090", 165.2e12, 330.3e12, 660.6e12, 24564 * kMiB, 1008e9},
                                                   {"mi300x", 1307e12, 2610e12, 2610e12, 196592 * kMiB, 5300e9}}) {
    const Chip& chip = chip_named(row.id, Edition::kMaker);
    const auto listed = [&](Figure figure) { return chip.has(figure) ? chip.get(figure) : 0; };
    EXPECT_EQ(listed(Figure::kBf16Flops), row.bf16) << row.id;
    EXPECT_EQ(listed(Figure::kFp8Flops), row.fp8) << row.id;
    EXPECT_EQ(listed(Figure::kInt8Flops), row.int8) << row.id;
    EXPECT_EQ(listed(Figure::kHbmCapacity), row.capacity) << row.id;
    EXPECT_EQ(listed(Figure::kHbmBandwidth), row.bandwidth) << row.id;
  }
}

TEST(Chips, TheBookKeepsTheRatesThatTheMakerCorrects) {
  EXPECT_EQ(chip_named("tpu-7x", Edition::kBook).get(Figure::kInt8Flops), 4.61e15);
  EXPECT_EQ(chip_named("h800", Edition::kBook).get(Figure::kFp8Flops), 1.513e15);
  EXPECT_EQ(chip_named("gb200", Edition::kBook).get(Figure::kFp8Flops), 4.5e15);
}

TEST(Chips, ACustomChipChangesOnlyWhatItNames) {
  const Chip chip = read_chip(JsonField::parse(R"({"base": "h100-sxm", "hbm_bandwidth": 2e12})"), Edition::kBook);
  EXPECT_EQ(chip.get(Figure::kHbmBandwidth), 2e12);
  EXPECT_EQ(chip.get(Figure::kHbmCapacity), 80e9);
  for (const char* bad : {R"({"base": "h100-sxm", "hbm_bandwidth": 0})", R"({"base": "h100-sxm", "sms": 1.5})",
                          R"({"base": "h100-sxm", "speed": 1})", R"({"hbm_bandwidth": 1})", "3"}) {
    EXPECT_THROW(read_chip(JsonField::parse(bad), Edition::kBook), InputError) << bad;
  }
}

}  // namespace
}  // namespace scaling
