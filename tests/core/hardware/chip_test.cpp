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
  EXPECT_EQ(maker.get(Figure::kHbmCapacity), 180e9);
  EXPECT_NE(maker.source(Figure::kHbmCapacity), chip_named("b200", Edition::kBook).source(Figure::kHbmCapacity));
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
