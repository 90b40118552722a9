#include "app/course/task_arrays.h"

#include <fmt/core.h>

#include "core/base/phrases.h"
#include "render/stage/data/array_sheet.h"

namespace warpwalk {
namespace {

constexpr float kCaseCell = 40, kCaseTitleWidth = 128;

struct CaseSheet {
  std::string_view role;
  Color color;
  const TaskArray* array = nullptr;
  const BufferNumbers* numbers = nullptr;
  const std::vector<Fate>* fates = nullptr;  // Only of the learner's own.
  Sheet sheet;
  Rect title;
};

std::vector<CaseSheet> case_sheets(const Theme& theme, const TaskData& data) {
  std::vector<CaseSheet> all;
  for (const TaskArray& input : data.inputs) all.push_back({"given", theme.accent, &input, &input.numbers});
  for (const TaskResult& result : data.results) {
    all.push_back({"wanted", theme.good, &result.wanted, &result.wanted.numbers});
    if (!result.got.empty()) all.push_back({"yours", theme.text, &result.wanted, &result.got, &result.fates});
  }
  for (CaseSheet& each : all) {
    const std::uint64_t items = each.numbers->size() / each.array->members, columns = each.array->columns;
    each.sheet = {.cells = each.numbers->size(),
                  .parts = each.array->members,
                  .row_length = columns,
                  .columns = columns,
                  .rows = columns == 0 ? 1 : divide_up(items, columns),
                  .is_flat = columns == 0};
  }
  return all;
}

// One above another, like elements line up under each other, and the titles stand at the left. Returns the
// height of the smallest cells.
float arrange(std::vector<CaseSheet>& sheets, Rect area, std::size_t across) {
  const Grid grid{area, across, lines_for(sheets.size(), across), across == 1 ? gap::kTight : gap::kLoose};
  const auto place_all = [&](float largest) {
    float smallest = largest;
    for (std::size_t at = 0; at < sheets.size(); ++at) {
      Rect box = grid.cell(at);
      Sheet& sheet = sheets[at].sheet;
      sheets[at].title = across == 1 ? box.cut_left(kCaseTitleWidth) : box.cut_top(kSheetTitleHeight);
      sheet.fit(box, 8, largest);
      if (across == 1) sheet.area.x = box.x;
      if (across > 1) sheet.area = {box.x, box.y, sheet.area.w, sheet.area.h};
      smallest = std::min({smallest, sheet.cell_size().y, sheet.cell_size().x});
    }
    return smallest;
  };
  constexpr float kLeastCommonCell = 22;  // A short array need not shrink with a long one.
  const float smallest = place_all(kCaseCell);
  place_all(std::max(smallest, kLeastCommonCell));
  return smallest;
}

std::string cell_tip(const CaseSheet& each, std::uint64_t cell) {
  const std::string name = fmt::format("`{}[{}]`", each.array->name, cell / each.array->members);
  const Fate fate = each.fates == nullptr ? Fate::Right : (*each.fates)[cell];
  const std::string holds =
      fate == Fate::Unwritten ? "was never written" : fmt::format("is {:.7g}", (*each.numbers)[cell]);
  return fate == Fate::Right
             ? fmt::format("{} {}.", name, holds)
             : fmt::format("{} {}, but should be {:.7g}.", name, holds, each.array->numbers[cell]);
}

void draw_case_sheet(Surface& surface, CaseSheet each, std::size_t index) {
  Canvas& canvas = surface.canvas;
  const Theme& theme = canvas.theme();
  {
    const auto cut = canvas.cropped(each.title);
    const TextStyle role{font::kLead, theme.muted};
    each.title.cut_left(canvas.text(each.title, each.role, role), gap::kSnug);
    canvas.text(each.title, each.array->name, verbatim({font::kLarge, each.color, Face::MonoBold}));
  }
  Shading shading;
  for (const double number : each.array->numbers) shading.add(number);
  const Color hue = each.fates == nullptr ? each.color : theme.good;
  const auto fate_of = [&](std::uint64_t cell) {
    return each.fates == nullptr ? Fate::Right : (*each.fates)[cell];
  };
  draw_cells(canvas, each.sheet, each.sheet.area, [&](std::uint64_t cell) {
    const double number = (*each.numbers)[cell];
    if (fate_of(cell) == Fate::Unwritten) return Paint{theme.tint(theme.bad, 0.45F)};
    return Paint{
        fate_of(cell) == Fate::Right ? theme.tint(hue, 0.16F + 0.2F * shading.of(number)) : theme.bad,
        number};
  });
  // Colour alone would not tell everyone which are wrong.
  if (const Point size = each.sheet.cell_size(); each.fates != nullptr && std::min(size.x, size.y) >= 12)
    for (std::uint64_t cell = 0; cell < each.sheet.cells; ++cell) {
      const Rect face = cell_face(canvas, each.sheet.rect_of(cell));
      if (fate_of(cell) == Fate::Unwritten) canvas.hatch(face, theme.bad);
      if (fate_of(cell) != Fate::Right) canvas.outline(face, theme.text, 3);
    }
  const Touch touch = surface.touch({"task.array", index}, each.sheet.area);
  if (const auto cell =
          touch.hovered ? each.sheet.cell_at(canvas.from_pixels(surface.input().pointer)) : std::nullopt)
    surface.tip(touch, {cell_tip(each, *cell)});
}

}  // namespace

void draw_task_arrays(Surface& surface, Rect area, const TaskData& data) {
  constexpr float kWorthTheChange = 1.15F;
  std::vector<CaseSheet> sheets = case_sheets(surface.canvas.theme(), data);
  std::size_t best = 1;
  float largest = 0;
  for (std::size_t across = 1; across <= sheets.size(); ++across)
    if (const float size = arrange(sheets, area, across); size > largest * kWorthTheChange) {
      largest = size;
      best = across;
    }
  if (!sheets.empty()) arrange(sheets, area, best);
  for (std::size_t at = 0; at < sheets.size(); ++at) draw_case_sheet(surface, sheets[at], at);
}

}  // namespace warpwalk
