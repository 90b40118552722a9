#include "render/stage/parts/stage_context.h"

namespace warpwalk {
namespace {

constexpr std::string_view kRegionPrefix = "stage.";
constexpr int kStageIdShift = 48;

RegionId stage_region(std::uint64_t stage_id, std::string_view name, std::uint64_t index) {
  return {std::string(kRegionPrefix).append(name), stage_id << kStageIdShift | index};
}

}  // namespace

Touch StageContext::touch(std::string_view name, std::uint64_t index, Rect area) const {
  return ui.touch(stage_region(id, name, index), area);
}

void StageContext::explain(std::string_view name, std::uint64_t index, Rect area, Tip tip) const {
  ui.explain(stage_region(id, name, index), area, std::move(tip));
}

bool StageContext::owns(const RegionId& region) const {
  return region.name.starts_with(kRegionPrefix) && region.index >> kStageIdShift == id;
}

bool StageContext::button(const std::string& name, Rect& heading, std::string_view label, Emphasis emphasis,
                          std::string_view hint) const {
  return with_buttons &&
         ui.button({name, id}, heading.cut_right(ui.button_width(label), 10), label, emphasis, hint);
}

void StageContext::select_on_click(const Touch& touched, const Selection& selection, View closer) const {
  if (touched.clicked || touched.double_clicked) send(command::Select{selection});
  if (touched.double_clicked) go_to(closer);
}

void StageContext::offer_dive(Rect area, const Selection& selection, View closer) const {
  if (const Rect pixels = canvas.to_pixels(area); pixels.contains(ui.input().pointer))
    requests.under_pointer = {selection, closer, pixels};
}

bool StageContext::is_on_its_way(const IssueRecord& issue) const {
  return frame.instruction(issue.pc).kind != ptx::Kind::Compute && is_before(issue.done);
}

float StageContext::progress(Cycle from, Cycle until) const {
  const auto start = static_cast<double>(from);
  return static_cast<float>((time - start) / std::max(1.0, static_cast<double>(until) - start));
}

}  // namespace warpwalk
