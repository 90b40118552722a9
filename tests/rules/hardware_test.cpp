// The rules against what a real H100 did, and against NVIDIA's calculator.
#include <gtest/gtest.h>

#include <sstream>

#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/rules/banks.h"
#include "core/rules/coalescing.h"
#include "core/rules/occupancy.h"
#include "tests/rules/cards.h"

namespace warpwalk::test {
namespace {

// Without the heading.
std::vector<std::vector<std::string>> csv_rows(const std::string& file) {
  const std::string text = read_text_file(file);
  std::vector<std::vector<std::string>> rows;
  for (const std::string_view line : lines_of(after(text, "\n"))) {
    const std::vector<std::string_view> cells = split(line, ',');
    rows.emplace_back(cells.begin(), cells.end());
  }
  return rows;
}

TEST(Hardware, EveryPatternMeasuredOnAnH100Holds) {
  const auto rows = csv_rows("tests/data/hardware/patterns.csv");
  ASSERT_EQ(rows.size(), 320U);
  for (const auto& row : rows) {
    Footprint footprint{{}, static_cast<std::uint32_t>(std::stoul(row[1]))};
    std::istringstream elements(row[2]);
    for (int lane = 0, element = 0; elements >> element; ++lane) {
      if (element < 0) continue;
      footprint.active |= LaneMask::only(lane);
      footprint.address[lane] = static_cast<Address>(element) * footprint.bytes;
    }
    const AccessKind kind = row[0].ends_with("load") ? AccessKind::Load : AccessKind::Store;
    Transactions out;
    coalesce(footprint, card("h100").coalescing, kind, out);
    const unsigned cost =
        row[0].starts_with("global") ? out.size() : bank_passes(footprint, card("h100").banks, kind);
    EXPECT_EQ(cost, std::stoul(row[3])) << row[0] << " " << row[1] << ": " << row[2];
  }
}

TEST(Hardware, EveryAnswerOfNvidiasOccupancyCalculatorHolds) {
  const auto rows = csv_rows("tests/data/hardware/occupancy.csv");
  ASSERT_EQ(rows.size(), 200U);
  for (const auto& row : rows) {
    const BlockNeeds needs{std::stoul(row[1]), static_cast<std::uint32_t>(std::stoul(row[2])),
                           std::stoul(row[3])};
    EXPECT_EQ(occupancy(card(row[0]), needs).blocks_per_multiprocessor, std::stoul(row[4]))
        << row[0] << " " << row[1] << " " << row[2] << " " << row[3];
  }
}

}  // namespace
}  // namespace warpwalk::test
