#include "render/stage/parts/unit_banks.h"

#include <fmt/core.h>

#include <array>

namespace warpwalk {
namespace {

constexpr float kBankGap = 3;

Color bank_color(const Theme& theme, Work work) {
  const std::array colors{theme.series[2], theme.good,    theme.series[4], theme.constant, theme.warning,
                          theme.texture,   theme.barrier, theme.shared,    theme.accent};
  return colors[static_cast<std::size_t>(work)];
}

bool is_arithmetic(const UnitBank& bank) { return bank.does[0] <= Work::Fp64; }

void draw_bank_cells(Canvas& canvas, Rect area, const UnitBank& bank, Color color) {
  constexpr std::uint32_t kMatrixSide = 4;
  const Grid grid =
      Grid::filled(area, bank.count, 1.3F,
                   std::clamp(std::sqrt(area.w * area.h / static_cast<float>(bank.count)) / 7, 1.F, 6.F));
  for (std::uint32_t i = 0; i < bank.count; ++i) {
    if (bank.does[0] != Work::Matrix || area.h < 24) {
      canvas.box(grid.cell(i), color, 1.5F);
      continue;
    }
    const Grid matrix{grid.cell(i).inset(1), kMatrixSide, kMatrixSide, 1};
    for (std::uint32_t cell = 0; cell < kMatrixSide * kMatrixSide; ++cell)
      canvas.box(matrix.cell(cell), color, 1);
  }
}

void draw_bank(Canvas& canvas, Rect area, const UnitBank& bank, bool lit) {
  const Theme& theme = canvas.theme();
  const Color color = bank_color(theme, bank.does[0]);
  canvas.box(area, lit ? theme.tint(color, 0.24F) : theme.well, corner::kRow);
  canvas.outline(area, lit ? color : theme.line.faded(0.6F), corner::kRow, lit ? 1.25F : 1);
  const TextStyle style{10.6F, lit ? color : theme.muted, Face::Bold, Align::Centre};
  area = area.inset(1.5F, 0);
  const std::string counted_name =
      bank.count > 1 ? fmt::format("{}{} × {}", bank.is_estimate ? "~" : "", bank.count, bank.name)
                     : bank.name;
  const bool has_cells = area.h >= 27;
  canvas.text_if_fits(has_cells ? area.cut_top(15).moved(0, 1) : area,
                      {counted_name + bank.remark, counted_name, bank.name, bank.brief_name}, style);
  if (has_cells)
    draw_bank_cells(canvas, area.inset(gap::kHair, 0).moved(0, -1).inset(0, 2.5F), bank,
                    lit ? color : theme.line);
}

}  // namespace

UnitBanks::UnitBanks(const Preset& preset) {
  const MultiprocessorSpec& spec = preset.multiprocessor;
  const auto add = [&](UnitBank bank, bool is_shared = false) {
    if (bank.count == 0) return;
    bank.is_estimate = preset.source_of(fmt::format("multiprocessor.{}", bank.field)) == kEstimate;
    if (is_shared || bank.count % spec.schedulers != 0) return shared.push_back(std::move(bank));
    bank.count /= spec.schedulers;
    of_partition.push_back(std::move(bank));
  };
  const FloorSpec& floor = preset.floor;
  UnitBank floats{{Work::Fp32}, spec.fp32_lanes, "FP32", "FP32", "alu", "fp32_lanes"};
  if (spec.separate_int_lanes) {
    add({{Work::Int}, spec.int_lanes, "INT32", "INT", "alu", "int_lanes"});
  } else {
    if (2 * spec.int_lanes == spec.fp32_lanes) {  // Only half of the lanes can do both.
      floats.count = spec.int_lanes;
      add(floats);
    }
    floats = {{Work::Fp32, Work::Int}, floats.count, "FP32/INT", "ALU", "alu", "fp32_lanes"};
  }
  if (spec.fp64_lanes > 0 && !floor.own_fp64_lanes) {
    floats.does.push_back(Work::Fp64);
    floats.remark = spec.fp64_lanes >= spec.fp32_lanes
                        ? "/FP64"
                        : fmt::format(", FP64 at 1/{}", spec.fp32_lanes / spec.fp64_lanes);
  }
  if (!floor.own_special_lanes) floats.does.push_back(Work::Special);
  if (spec.tensor_units == 0) floats.does.push_back(Work::Matrix);
  add(floats);
  if (floor.own_fp64_lanes) add({{Work::Fp64}, spec.fp64_lanes, "FP64", "FP64", "double_unit", "fp64_lanes"});
  add({{Work::Matrix}, spec.tensor_units, "Tensor core", "Matrix", "matrix_unit", "tensor_units"});
  add({{Work::Scalar}, spec.scalar_units, "Scalar unit", "Scalar", "scalar_unit", "scalar_units"});
  add({{Work::LoadStore}, spec.load_store_lanes, "LD/ST", "LSU", "load_store_unit", "load_store_lanes"},
      floor.shared_load_store);
  if (floor.own_special_lanes)
    add({{Work::Special}, spec.special_lanes, "SFU", "SFU", "special_function_unit", "special_lanes"});
  add({{Work::BulkCopy},
       preset.has(Feature::BulkCopies) ? 1U : 0U,
       "Tensor Memory Accelerator",
       "TMA",
       "bulk_copy"},
      true);
  add({{Work::Texture}, spec.texture_units, "Texture", "Tex", "texture_unit", "texture_units"}, true);
}

std::string partition_name(const Preset& preset) {
  return preset.floor.partition_name.empty() ? "Warp scheduler" : preset.floor.partition_name;
}

void draw_bank_row(Canvas& canvas, Rect area, std::span<const UnitBank> banks, const BankVisitor& visit) {
  const auto weight = [](const UnitBank& bank) {
    return bank.does[0] == Work::Matrix ? 1.65F : bank.does[0] == Work::Special ? 0.8F : 1.F;
  };
  float total = 0;
  for (const UnitBank& bank : banks) total += weight(bank);
  const float each = (area.w - kBankGap * static_cast<float>(banks.size() - 1)) / total;
  for (const UnitBank& bank : banks) {
    const Rect place = area.cut_left(each * weight(bank), kBankGap);
    draw_bank(canvas, place, bank, visit(bank, place));
  }
}

void draw_partition_banks(Canvas& canvas, Rect area, std::span<const UnitBank> banks,
                          const BankVisitor& visit) {
  const auto lanes = static_cast<std::size_t>(std::ranges::count_if(banks, is_arithmetic));
  if (lanes > 0 && lanes < banks.size()) {
    const float lower = area.h < 60 ? (area.h - kBankGap) / 2 : std::max(28.F, area.h * 0.38F);
    draw_bank_row(canvas, area.cut_bottom(lower, kBankGap), banks.subspan(lanes), visit);
    banks = banks.first(lanes);
  }
  draw_bank_row(canvas, area, banks, visit);
}

}  // namespace warpwalk
