#include "render/stage/data/data_view.h"

#include <fmt/core.h>

#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/dataflow/launch_steps.h"
#include "render/stage/data/pictures.h"
#include "render/stage/parts/frame_queries.h"

namespace warpwalk {
namespace {

constexpr std::array<std::string_view, 4> kPictureNames{"Flow", "Steps", "Owners", "Reuse"};

// A row of pills at the right end of `row`, from which it takes its room.
bool draw_choice(const StageContext& stage, const std::string& name, Rect& row,
                 std::span<const std::string_view> labels, int& chosen) {
  const auto width_of = [&](std::string_view label) {
    return button_width(stage.canvas, label) - gap::kSnug;
  };
  float width = -gap::kTight;
  for (const std::string_view label : labels) width += width_of(label) + gap::kTight;
  if (width > row.w) return false;
  const std::string own = stage.id == 0 ? name : fmt::format("{}.{}", name, stage.id);
  const int before = chosen;
  Rect room = row.cut_right(width, gap::kWide);
  for (int i = 0; i < std::ssize(labels); ++i)
    if (stage.control(room.cut_left(width_of(labels[i]), gap::kTight),
                      {{own, static_cast<std::uint64_t>(i)},
                       std::string(labels[i]),
                       {},
                       i == before ? Emphasis::Strong : Emphasis::Plain}))
      chosen = i;
  return chosen != before;
}

void draw_waiting(const StageContext& stage, Rect area) {
  const DataStory* story = stage.frame.data.get();
  const bool cancelled = story != nullptr && story->cancelled;
  const std::string task = story == nullptr || story->task.empty() ? "Following the values" : story->task;
  Rect middle = area.with_height(50).with_width(std::min(area.w, 420.F));
  stage.canvas.text(middle.cut_top(30, 10),
                    cancelled ? "Cancelled. Open this view again to start over." : task + "…",
                    {font::kLead, stage.theme.muted, Face::Regular, Align::Centre});
  if (!cancelled && story != nullptr)
    stage.canvas.meter(middle.with_height(6).with_width(220), story->progress, stage.theme.accent);
}

// "‹ block (1, 0) ›" from the left of `row`. Returns the way that the user wants to go, or 0.
int draw_stepper(const StageContext& stage, const std::string& name, Rect& row, const std::string& label) {
  const TextStyle style{font::kBody, stage.theme.muted, Face::Regular, Align::Centre};
  const float width = stage.canvas.measure(label, style) + 10;
  if (width + 48 > row.w) return 0;
  const bool back =
      stage
          .control(row.cut_left(24),
                   {.id = {name + ".before", stage.id}, .icon = Icon::StepBack, .hint = "The one before"})
          .has_value();
  stage.canvas.text(row.cut_left(width), label, style);
  const bool on =
      stage
          .control(row.cut_left(24, 14),
                   {.id = {name + ".after", stage.id}, .icon = Icon::StepForward, .hint = "The next"})
          .has_value();
  return static_cast<int>(on) - static_cast<int>(back);
}

void draw_subject_steppers(const DataContext& data, Rect& row) {
  const Frame& frame = data.frame;
  const std::uint64_t launches = dataflow::launches_in(frame.loaded->setup.scene),
                      launch = data.subject.launch;
  if (const int by = launches > 1 ? draw_stepper(data.stage, "data.launch", row,
                                                 fmt::format("launch {} of {}", launch + 1, launches))
                                  : 0) {
    auto setup = std::make_shared<Setup>(frame.loaded->setup);
    setup->scene.shown_launch = (launch + launches + by) % launches;
    data.stage.send(command::Load{std::move(setup), false});
  }
  const std::uint64_t blocks = frame.plan().launch.grid.volume();
  if (const int by = blocks > 1 ? draw_stepper(data.stage, "data.block", row, data.block_name()) : 0) {
    data.stage.send(command::Select{{.seat = frame.selection.seat, .lane = frame.selection.lane}});
    data.stage.send(command::GoToBlock{(data.graph.block + blocks + by) % blocks});
    data.look.picked.reset();
  }
  const std::uint32_t threads = data.graph.threads;
  if (data.subject.picture == DataPicture::Flow || data.subject.picture == DataPicture::Owners)
    if (const int by = draw_stepper(data.stage, "data.thread", row, data.thread_name(data.subject.thread)))
      data.select_thread((data.subject.thread + threads + by) % threads);
}

void draw_answer_buttons(const DataContext& data, Rect& row) {
  const dataflow::Spot spot = *data.subject.selected;
  const dataflow::Answer* answer = data.subject.story.answer.get();
  const bool on_device = data.arrays[spot.array].is_on_device();
  if (on_device && answer != nullptr && !answer->readers.empty() &&
      data.stage.button("data.first_read", row, "Go to its first read"))
    data.go_to_moment(answer->readers[0].block, answer->readers[0].when);
  const bool is_written = on_device ? answer != nullptr && answer->written && data.census->timed
                                    : data.block.write_of(spot, kNever) != dataflow::kNoNode;
  if (is_written && data.stage.button("data.write", row, "Go to its write", Emphasis::Strong))
    data.go_to_write();
}

void draw_controls(const DataContext& data, Rect row) {
  const DataStory& story = data.subject.story;
  if (!story.task.empty()) {
    Rect progress = row.cut_right(std::min(250.F, row.w * 0.4F), gap::kWide);
    data.stage.canvas.meter(progress.cut_right(60, gap::kUsual).with_height(5), story.progress,
                            data.theme.accent);
    data.canvas.text_if_fits(progress, {story.task + "…", "Working…"},
                             {font::kSmall, data.theme.muted, Face::Regular, Align::Right});
  }
  if (data.subject.selected && !data.look.picked) {
    draw_answer_buttons(data, row);
  } else if (data.subject.picture == DataPicture::Owners) {
    constexpr std::array<std::string_view, 3> kGrains{"By block", "By warp", "By thread"};
    if (int grain = static_cast<int>(data.look.grain);
        draw_choice(data.stage, "data.grain", row, kGrains, grain))
      data.look.grain = static_cast<OwnerGrain>(grain);
  } else if (data.subject.picture == DataPicture::Steps && story.launches && !story.launches->rows.empty()) {
    constexpr std::array<std::string_view, 2> kTables{"One block", "All launches"};
    if (int table = data.subject.steps.of_launches ? 1 : 0;
        draw_choice(data.stage, "data.table", row, kTables, table)) {
      data.look.of_launches = table == 1;
      data.look.picked.reset();
    }
  }
  draw_subject_steppers(data, row);
}

ptx::Pc draw_picture(const DataContext& data, Rect area) {
  const auto clip = data.canvas.cropped(data.window);
  if (data.subject.picture == DataPicture::Flow) return draw_flow_picture(data, area);
  if (data.subject.picture == DataPicture::Steps) return draw_steps_picture(data, area);
  if (data.census != nullptr)
    return data.subject.picture == DataPicture::Owners ? draw_owners_picture(data, area)
                                                       : draw_reuse_picture(data, area);
  draw_waiting(data.stage, area);
  return ptx::kNoPc;
}

}  // namespace

void draw_data_view(const StageContext& stage, Rect area, DataLook& look, LineageMemory& lineage,
                    const Camera& camera, Rect room) {
  const std::optional<DataSubject> subject = subject_of(stage.frame, look);
  if (!subject) return draw_waiting(stage, area);
  Rect heading = area.cut_top(tall::kControl, gap::kWide);
  const Rect controls = stage.with_buttons ? area.cut_bottom(24, gap::kUsual) : Rect{};
  if (subject->block.graph.cut_short)
    stage.canvas.text(area.cut_bottom(18, gap::kTight),
                      "This block does more than can be followed, so only its start is shown.",
                      {font::kBody, stage.theme.warning, Face::Regular, Align::Centre});
  const DataContext data{stage,
                         stage.canvas,
                         stage.theme,
                         stage.frame,
                         *subject,
                         subject->arrays,
                         subject->block,
                         subject->block.graph,
                         subject->story.census.get(),
                         look,
                         lineage.of(*subject),
                         camera.origin(room),
                         camera.zoom,
                         area.inset(-14, -5)};
  const ptx::Pc pc = draw_picture(data, area);
  if (int chosen = static_cast<int>(subject->picture);
      stage.with_buttons && draw_choice(stage, "data.picture", heading, kPictureNames, chosen))
    look.picture = static_cast<DataPicture>(chosen);
  if (!stage.with_buttons)
    stage.canvas.text(heading.cut_right(70, gap::kUsual),
                      kPictureNames[static_cast<std::size_t>(subject->picture)],
                      {font::kLead, stage.theme.accent, Face::Bold, Align::Right});
  if (stage.with_buttons) draw_controls(data, controls);
  const std::string_view statement = pc == ptx::kNoPc ? "" : source_of(stage.frame, pc);
  const auto clip = stage.canvas.cropped(heading);
  const std::string_view title = statement.empty() ? stage.frame.plan().launch.kernel->name : statement;
  TextStyle style{font::kTitle, {}, Face::Mono, Align::Left, true};
  style.size = std::clamp(style.size * heading.w / stage.canvas.measure(title, style), 14.F, style.size);
  stage.canvas.text(heading, title, style);
}

}  // namespace warpwalk
