// The sheets of the Owners picture, and where they stand.
#pragma once

#include <unordered_set>

#include "render/stage/data/array_sheet.h"

namespace warpwalk {

inline constexpr float kOwnersNoteHeight = 24, kOwnersColumnGap = 34;

struct OwnersSheet : ArraySheet {
  bool is_output = false;
  std::uint64_t thread_columns = 0, thread_rows = 0;  // Of the grid, where it lies straight on this array.
  std::unordered_set<std::uint64_t> threads_cells;    // What the chosen thread or result uses or writes here.
};

// What the selected element is made from; null if there is none, or that is not known yet.
const dataflow::Answer* selected_result(const DataContext& data);
OwnersSheet owners_sheet(const DataContext& data, dataflow::ArrayId id, bool is_output);
// In the number of columns that makes the smallest cells the largest. Strips stand one above another.
void arrange_sheets(const DataContext& data, std::vector<OwnersSheet>& sheets, Rect area);

}  // namespace warpwalk
