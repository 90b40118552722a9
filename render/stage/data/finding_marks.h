// The checks' findings, drawn on the cells that they are about.
#pragma once

#include "render/stage/data/array_sheet.h"

namespace warpwalk {

struct FindingMark {
  std::size_t finding = 0;  // Indexes the checks' list.
  std::int64_t cell = 0;    // It may lie outside the array.
  std::string label;        // "race"
};

std::vector<FindingMark> finding_marks(const DataContext& data, dataflow::ArrayId array);
bool has_selected_finding(const DataContext& data, dataflow::ArrayId array);
// A red ring that a click turns into the finding. Its label goes below, unless `taken` holds another there.
void draw_finding_mark(const DataContext& data, const FindingMark& mark, Rect cell, std::vector<Rect>& taken);
void draw_finding_marks(const DataContext& data, const ArraySheet& sheet, bool is_result);

}  // namespace warpwalk
