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
  return surface.touch(stage_region(id, name, index), area);
}

void StageContext::explain(std::string_view name, std::uint64_t index, Rect area, Tip tip) const {
  surface.explain(stage_region(id, name, index), area, std::move(tip));
}

bool StageContext::owns(const RegionId& region) const {
  return region.name.starts_with(kRegionPrefix) && region.index >> kStageIdShift == id;
}

std::optional<std::size_t> StageContext::control(Rect area, WantedControl wanted) const {
  if (!with_buttons || !canvas.visible(area)) return std::nullopt;
  const bool was_used =
      used && used->id == wanted.id && used->item < std::max<std::size_t>(wanted.items.size(), 1);
  wanted.pixels = canvas.to_pixels(area);
  wanted.unit = 1 / canvas.pixel();
  requests.controls.push_back(std::move(wanted));
  return was_used ? std::optional(used->item) : std::nullopt;
}

bool StageContext::button(const std::string& name, Rect& heading, std::string_view label, Emphasis emphasis,
                          std::string_view hint) const {
  return with_buttons && control(heading.cut_right(button_width(canvas, label), gap::kWide),
                                 {{name, id}, std::string(label), {}, emphasis, std::string(hint)});
}

void StageContext::select_on_click(const Touch& touched, const Selection& selection, View closer) const {
  if (touched.clicked || touched.double_clicked) send(command::Select{selection});
  if (touched.double_clicked) go_to(closer);
}

void StageContext::offer_dive(Rect area, const Selection& selection, View closer) const {
  if (const Rect pixels = canvas.to_pixels(area); pixels.contains(surface.input().pointer))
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
