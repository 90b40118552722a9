#include "render/stage/data/array_sheet.h"

#include <fmt/core.h>

#include <set>

#include "core/base/phrases.h"
#include "core/narration/data_caption.h"
#include "render/stage/data/finding_marks.h"

namespace warpwalk {
namespace {

using dataflow::Array;
using dataflow::ArrayId;

constexpr float kLargestCell = 46;

// Where the chosen thread has last been in the array, or will first be.
std::uint64_t cell_in_focus(const DataContext& data, ArrayId array) {
  if (data.subject.selected && data.subject.selected->array == array) return data.subject.selected->cell;
  std::optional<std::uint64_t> cell;
  for (const dataflow::NodeId id : data.block.accesses[data.subject.thread])
    if (data.graph.nodes[id].array == array && (!cell || data.graph.event_of(id).when < data.subject.now))
      cell = data.graph.nodes[id].cell;
  const auto& uses = data.block.reaches[array].uses;
  return cell.value_or(uses.empty() ? 0 : uses.front().cell);
}

// A proposed scene has to guess lengths, and a long tail that no thread touches is only that guess.
std::uint64_t cells_worth_showing(const DataContext& data, ArrayId id, std::uint64_t cells_to_a_row) {
  const std::uint64_t all = data.arrays[id].cells();
  if (!data.frame.loaded->setup.scene.proposed) return all;
  const auto& uses = data.block.reaches[id].uses;
  const bool is_counted = data.census != nullptr && data.arrays[id].is_on_device();
  const bool is_dynamic =
      data.arrays[id].space == Space::Shared && data.frame.plan().launch.dynamic_shared_bytes > 0;
  const std::uint64_t used = is_counted                    ? data.census->arrays[id].cells_used
                             : is_dynamic && !uses.empty() ? uses.back().cell + 1
                                                           : all;
  return used > 0 && 2 * used <= all ? std::min(all, round_up(used, cells_to_a_row)) : all;
}

std::vector<std::uint32_t> row_lengths_to_offer(const DataContext& data, const ArraySheet& sheet) {
  constexpr std::size_t kMostOffered = 22;
  const std::uint64_t items = sheet.shape.items_in(data.arrays[sheet.id]);
  std::vector<std::uint32_t> divisors;
  for (std::uint64_t length = 1; length * length <= items; ++length)
    if (items % length == 0)
      divisors.insert(divisors.end(),
                      {static_cast<std::uint32_t>(length), static_cast<std::uint32_t>(items / length)});
  std::ranges::reverse(divisors);  // The squarest first.
  std::set<std::uint32_t> lengths{0, data.subject.story.shapes[sheet.id].columns, sheet.shape.columns};
  for (const std::uint32_t length : divisors)
    if (lengths.size() < kMostOffered && length > 1 && length < items) lengths.insert(length);
  for (std::uint32_t length = 4; length < items && lengths.size() < kMostOffered / 2; length *= 2)
    lengths.insert(length);
  return {lengths.begin(), lengths.end()};
}

// The shape's own words are its menu's button.
void offer_shapes(const DataContext& data, const ArraySheet& sheet, Rect words, std::uint64_t copy) {
  if (!data.stage.with_buttons) return;
  const Array& array = data.arrays[sheet.id];
  const std::string name = fmt::format("data.shape.{}.{}.{}", data.stage.id, copy, array.name);
  const std::vector<std::uint32_t> lengths = row_lengths_to_offer(data, sheet);
  std::vector<MenuItem> items;
  for (const std::uint32_t length : lengths)
    items.push_back({length == 0 ? "One dimension" : shape_text(array, {sheet.shape.parts, length}),
                     length == data.subject.story.shapes[sheet.id].columns ? "its own" : "",
                     length == sheet.shape.columns});
  if (const auto chosen =
          data.stage.control(words.inset(-gap::kTight, gap::kHair),
                             {.id = {name}, .hint = "Click to change the shape", .items = std::move(items)}))
    data.look.columns[array.name] = lengths[*chosen];
}

void draw_slice_buttons(const DataContext& data, const ArraySheet& sheet, Rect& row, std::uint64_t copy) {
  if (sheet.slices == 1 || !data.stage.with_buttons || row.w < 44) return;
  for (const int by : {-1, 1})
    if (data.stage.control(row.cut_left(tall::kRow, gap::kHair).with_height(18),
                           {.id = {by < 0 ? "data.slice.before" : "data.slice.after",
                                   data.stage.id << 32 | copy << 16 | sheet.id},
                            .icon = by < 0 ? Icon::StepBack : Icon::StepForward,
                            .hint = "Show another slice"}))
      data.look.slices[data.arrays[sheet.id].name] = (sheet.slice + sheet.slices + by) % sheet.slices;
}

std::string tip_for(const DataContext& data, const ArraySheet& sheet, std::uint64_t cell) {
  const Array& array = data.arrays[sheet.id];
  const dataflow::Spot spot{sheet.id, static_cast<std::uint32_t>(cell)};
  std::string text = ticked(array.name_of_cell(cell));
  if (!sheet.is_flat && array.sides.empty())
    text += fmt::format(", in row {} and column {}", cell / sheet.parts / sheet.row_length,
                        cell / sheet.parts % sheet.row_length);
  if (array.is_on_device()) {
    const bool holds_value = array.filled || data.is_written(spot);
    return fmt::format(
        "{}: {}{}.", text,
        dataflow::number_text(array.scalar_of(cell), array.bits_in(data.frame.device.memory, cell)),
        holds_value ? "" : ", but no thread has written it yet");
  }
  const dataflow::NodeId write = data.block.write_of(spot, data.subject.now);
  const bool is_set = write != dataflow::kNoNode && data.graph.event_of(write).when < data.subject.now;
  return fmt::format("{}: {}.", text, is_set ? data.graph.nodes[write].text() : "not written yet");
}

// Once the camera has left a sheet's title behind, a tag says which part of the array this is.
void draw_bearings(const DataContext& data, const ArraySheet& sheet) {
  const Rect seen = sheet.area.within(data.window);
  if (seen.w < 200 || seen.h < 40 ||
      data.window.contains({sheet.area.x, sheet.area.y - kSheetTitleHeight / 2}))
    return;
  const auto first = sheet.cell_at({seen.x + 1, seen.y + 1});
  if (!first) return;
  const std::uint64_t item = *first / sheet.parts;
  const dataflow::Array& array = data.arrays[sheet.id];
  const std::string text = sheet.is_flat ? "from " + ticked(array.name_of_cell(*first))
                                         : fmt::format("{} from row {}, column {}", ticked(array.name),
                                                       item / sheet.row_length, item % sheet.row_length);
  const auto above = data.canvas.raised();
  const Rect tag{seen.x + 6, seen.y + 6, std::min(seen.w - 12, data.canvas.measure(text, {font::kLead}) + 16),
                 24};
  data.canvas.card(tag, data.theme.panel, data.theme.line, corner::kCard);
  data.canvas.text(tag, text, {font::kLead, {}, Face::Regular, Align::Centre});
}

// An image samples its cells, and might miss the few that are lit.
void draw_tiny_lineage(const DataContext& data, const ArraySheet& sheet) {
  constexpr std::size_t kMostDots = 4096;
  const float side = 2 * data.canvas.pixel();
  if (!data.lineage || sheet.pitch().x > side) return;
  const auto cells = std::ranges::equal_range(data.lineage->cells, sheet.id, {}, &dataflow::Spot::array);
  for (std::size_t at = 0; at < cells.size(); at += divide_up(cells.size(), kMostDots))
    if (sheet.shows(cells[at].cell))
      data.canvas.box(Rect::around(sheet.rect_of(cells[at].cell).centre(), side, side), data.theme.text);
}

}  // namespace

ArraySheet sheet_for(const DataContext& data, ArrayId id) {
  const Array& array = data.arrays[id];
  ArraySheet sheet;
  sheet.id = id;
  sheet.shape = data.subject.story.shapes[id];
  if (const auto chosen = data.look.columns.find(array.name);
      chosen != data.look.columns.end() && chosen->second != sheet.shape.columns)
    sheet.shape = {sheet.shape.parts, chosen->second};
  sheet.parts = sheet.shape.parts;
  sheet.is_flat = sheet.shape.columns == 0;
  sheet.stacks_parts = !sheet.is_flat && (sheet.parts == 3 || sheet.parts == 4) &&
                       (array.scalar_of(0) == Scalar::U8 || array.space == Space::Texture);
  const std::uint64_t row = std::uint64_t{std::max(sheet.shape.columns, 1U)} * sheet.parts;
  sheet.cells = cells_worth_showing(data, id, row);
  if (const std::uint64_t slice = row * sheet.shape.rows; slice > 0 && slice < sheet.cells) {
    const auto chosen = data.look.slices.find(array.name);
    sheet.slices = divide_up(sheet.cells, slice);
    sheet.slice = std::min<std::uint64_t>(sheet.slices - 1, chosen != data.look.slices.end()
                                                                ? chosen->second
                                                                : cell_in_focus(data, id) / slice);
    sheet.first = sheet.slice * slice;
    sheet.cells = std::min(slice, sheet.cells - sheet.first);
  }
  sheet.columns = sheet.row_length = row / sheet.parts;
  sheet.rows = std::max<std::uint64_t>(1, divide_up(sheet.cells, row));
  return sheet;
}

void place_sheet(const DataContext& data, ArraySheet& sheet, Rect box, std::uint64_t places) {
  sheet.box = data.zoomed(box);
  box.cut_top(kSheetTitleHeight);
  sheet.fit(box, data.frame.plan().launch.block.x, kLargestCell, places);
  sheet.area = data.zoomed(sheet.area);
  // Small cells look uneven unless each takes a whole number of pixels.
  constexpr float kEvenEnough = 22, kLeastEven = 4, kOverhang = 1.03F;
  const float pixel = data.canvas.pixel();
  const Point pitch = sheet.pitch() * (1 / pixel);
  if (data.zoom != 1 || std::min(pitch.x, pitch.y) < kLeastEven || pitch.y > kEvenEnough) return;
  const Rect even = Rect::around(sheet.area.centre(),
                                 std::floor(pitch.x * kOverhang) * pixel * static_cast<float>(sheet.columns),
                                 std::floor(pitch.y * kOverhang) * pixel * static_cast<float>(sheet.rows));
  const Rect pixels = data.canvas.to_pixels(even);
  sheet.area = even.moved((std::floor(pixels.x) + 0.25F - pixels.x) * pixel,
                          (std::floor(pixels.y) + 0.25F - pixels.y) * pixel);
}

float height_wanted(const ArraySheet& sheet, float width) {
  const auto cells = static_cast<float>(sheet.cells);
  if (sheet.is_upright) return kSheetTitleHeight + std::max(cells * 30, 30.F);
  const float across =
      static_cast<float>(sheet.columns) * static_cast<float>(sheet.stacks_parts ? 1 : sheet.parts);
  const float height = sheet.is_flat
                           ? std::min(width, std::ceil(cells / std::floor(width / 36 + 1)) * 36)
                           : static_cast<float>(sheet.rows) * std::min(kLargestCell, width / across);
  return kSheetTitleHeight + std::clamp(height, 30.F, 1.5F * width);
}

void draw_sheet_title(const DataContext& data, const ArraySheet& sheet, Color color, std::string_view remark,
                      std::uint64_t copy, bool is_essential) {
  const Array& array = data.arrays[sheet.id];
  const TextStyle name_style{font::kLarge, color, Face::MonoBold, Align::Left, true},
      plain{13, data.theme.muted};
  std::string size = array.is_one_value && array.elements == 1 ? "" : shape_text(array, sheet.shape);
  if (sheet.slices > 1)
    size = fmt::format("slice {} of {}", sheet.slice, size);
  else if (sheet.is_stretch)
    size = fmt::format("{}–{} of {}", with_commas(sheet.first / sheet.parts),
                       with_commas((sheet.first + sheet.cells) / sheet.parts - 1), size);
  else if (sheet.cells < array.cells())
    size = sheet.is_flat ? fmt::format("first {} of {}", with_commas(sheet.cells / sheet.parts), size)
                         : fmt::format("first {} of {}", with_commas(sheet.rows), size);
  std::string members;
  for (const Leaf& leaf :
       sheet.parts == array.leaves.size() && sheet.parts > 1 ? array.leaves : std::vector<Leaf>{})
    members += (members.empty() ? "" : " ") + leaf.path;
  if (remark.empty() && members.starts_with('.')) remark = members = ticked(members);
  // A remark may be all that tells two sheets apart, and then the size of a whole array gives way to it.
  const auto width_of = [&](std::string_view words) { return data.canvas.measure(words, plain) + 10; };
  if (const float room = sheet.box.w - data.canvas.measure(array.name, name_style) - 9;
      !remark.empty() && sheet.cells == array.cells() && width_of(size) + width_of(remark) > room &&
      width_of(remark) <= room + 10 && is_essential)
    size.clear();
  // It starts at the sheet's edge, unless it needs more room than that leaves.
  const float needed = data.canvas.measure(array.name, name_style) + data.canvas.measure(size, plain) +
                       (remark.empty() ? 0 : data.canvas.measure(remark, plain) + 12) +
                       (sheet.slices > 1 ? 62 : 10);
  const float left = std::max(sheet.box.x, std::min(sheet.area.x, sheet.box.right() - needed));
  Rect row{left, sheet.area.y - kSheetTitleHeight, sheet.box.right() - left, kSheetTitleHeight - 2};
  row.cut_left(data.canvas.text(row, array.name, name_style), 9);
  if (const float width = data.canvas.measure(size, plain);
      !size.empty() && data.canvas.text_if_fits(row, {size}, plain))
    offer_shapes(data, sheet, row.cut_left(width, 10), copy);
  draw_slice_buttons(data, sheet, row, copy);
  data.canvas.text_if_fits(row, {remark}, plain);
}

void finish_sheet(const DataContext& data, const ArraySheet& sheet, std::uint64_t copy) {
  const bool is_local = data.arrays[sheet.id].space == Space::Local;
  draw_tiny_lineage(data, sheet);
  const Touch touch = data.stage.touch("array", copy << 16 | sheet.id, sheet.area);
  if (const auto cell = sheet.cell_at(touch.pointer); cell && (touch.hovered || touch.clicked) && !is_local) {
    draw_ring(data.canvas, sheet.rect_of(*cell), data.theme.muted, 1);
    data.stage.surface.tip(touch, {tip_for(data, sheet, *cell)});
    if (touch.clicked) data.click({sheet.id, static_cast<std::uint32_t>(*cell)});
  }
  if (const auto selected = data.subject.selected;
      selected && selected->array == sheet.id && sheet.shows(selected->cell))
    draw_ring(data.canvas, sheet.rect_of(selected->cell), data.theme.text, 2.5F);
  draw_finding_marks(data, sheet, copy == 1);
  if (data.zoom > 1) draw_bearings(data, sheet);
}

std::vector<ArrayId> fold_arrays(const DataContext& data, std::vector<ArrayId>& arrays, std::size_t most) {
  if (arrays.size() <= most) return {};
  const auto urgency = [&](ArrayId id) {
    const auto unfolded = std::ranges::find(data.look.unfolded, data.arrays[id].name);
    const bool is_selected = data.subject.selected && data.subject.selected->array == id;
    return std::tuple(!is_selected && !has_selected_finding(data, id), unfolded - data.look.unfolded.begin());
  };
  std::ranges::stable_sort(arrays, {}, urgency);
  std::vector<ArrayId> folded(arrays.begin() + static_cast<std::ptrdiff_t>(most), arrays.end());
  arrays.resize(most);
  std::ranges::sort(arrays);
  std::ranges::sort(folded);
  return folded;
}

void draw_folded(const DataContext& data, Rect& area, const std::vector<ArrayId>& folded) {
  if (folded.empty()) return;
  const Rect strip = data.zoomed(area.cut_bottom(24, gap::kTight));
  std::vector<MenuItem> items;
  std::string names;
  for (const ArrayId id : folded) {
    items.push_back({.label = data.arrays[id].name, .verbatim = true});
    names += (names.empty() ? "" : ", ") + ticked(data.arrays[id].name);
  }
  const Rect words = strip.with_height(24);
  data.canvas.box(words, data.theme.raised, corner::kCard);
  data.canvas.text_if_fits(words.inset(gap::kSnug, 0),
                           {"Folded: " + names, fmt::format("{} more", folded.size())},
                           {font::kSmall, data.theme.muted, Face::Regular, Align::Centre});
  if (!data.stage.with_buttons) return;
  const std::string name = fmt::format("data.folded.{}.{}", data.stage.id, folded.front());

  if (const auto chosen = data.stage.control(words, {.id = {name}, .items = std::move(items)})) {
    std::erase(data.look.unfolded, data.arrays[folded[*chosen]].name);
    data.look.unfolded.insert(data.look.unfolded.begin(), data.arrays[folded[*chosen]].name);
  }
}

void Shading::add(double number) {
  if (!std::isfinite(number)) return;
  low_ = std::min(low_, number);
  high_ = std::max(high_, number);
  has_fractions_ |= number != std::floor(number);
}

void Shading::add_sample(const Array& array, const Sheet& sheet, const DeviceMemory& memory) {
  constexpr std::uint64_t kSamples = 1024;
  for (std::uint64_t at = 0; at < sheet.cells; at += sheet.cells / kSamples | 1)
    add(dataflow::number_from(array.scalar_of(sheet.first + at), array.bits_in(memory, sheet.first + at)));
}

float Shading::of(double number) const {
  return high_ > low_ && std::isfinite(number)
             ? static_cast<float>(std::clamp((number - low_) / (high_ - low_), 0.0, 1.0))
             : 1;
}

std::size_t Shading::characters() const {
  if (high_ < low_) return 1;
  return has_fractions_ ? 3 : std::min<std::size_t>(3, std::max(characters_of(low_), characters_of(high_)));
}

}  // namespace warpwalk
