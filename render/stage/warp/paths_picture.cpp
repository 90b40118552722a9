#include "render/stage/warp/paths_picture.h"

#include <fmt/core.h>

#include "render/stage/parts/lanes.h"

namespace warpwalk {
namespace {

constexpr float kPathLabelWidth = 206, kPathCountWidth = 24;

struct PathRow {
  std::uint32_t path = 0;
  unsigned depth = 0;
  std::size_t parent_row = 0;
  Rect area;  // Empty if there is no room for it.
};

struct PathLook {
  Color color;
  Icon icon;
  float height;
};

class PathTree {
 public:
  PathTree(const StageContext& stage, Rect area, const Warp& warp)
      : stage_(stage), warp_(warp), top_(area.y) {
    add_children(Path::kRoot, 0, 0);
    place_rows(area);
  }

  std::vector<PathRow> rows;

  [[nodiscard]] LaneMask lanes_of(const PathRow& row) const { return warp_.lanes_at(row.path); }
  [[nodiscard]] static Rect strip_of(PathRow row) {
    row.area.cut_left(kPathLabelWidth, gap::kSnug);
    row.area.cut_right(kPathCountWidth, gap::kSnug);
    return row.area;
  }

  [[nodiscard]] PathLook look(const PathRow& row) const {
    const Theme& theme = stage_.theme;
    const Path::State state = warp_.paths[row.path].state;
    if (state == Path::State::AwaitsChildren) return {theme.accent, Icon::Diamond, 0.55F};
    if (state != Path::State::Running) return {theme.barrier, Icon::Pause, 0.55F};
    return row.path == warp_.current ? PathLook{theme.good, Icon::Play, 1}
                                     : PathLook{theme.warning, Icon::Pause, 0.55F};
  }

  // All but the lanes themselves.
  void draw_frame() const {
    Canvas& canvas = stage_.canvas;
    const unsigned width = stage_.frame.plan().warp_width;
    for (const PathRow& row : rows) {
      if (row.area.empty()) continue;
      const auto [color, icon, height] = look(row);
      Rect room = row.area;
      const Point knot{room.x + indent(row.depth), room.centre().y};
      if (const Rect above = rows[row.parent_row].area; row.depth > 0) {
        const Point parent{room.x + indent(row.depth - 1), above.empty() ? top_ : above.centre().y + 7};
        canvas.curve({parent, {parent.x, knot.y}, {parent.x, knot.y}, knot - Point{7, 0}}, stage_.theme.faint,
                     1.5F);
      }
      canvas.icon(icon, knot, 10, color);
      Rect label = room.cut_left(kPathLabelWidth);
      label.cut_left(indent(row.depth) + 12);
      canvas.text(label, status_of(row.path), {font::kBody, icon == Icon::Play ? color : stage_.theme.text});
      canvas.text(room.cut_right(kPathCountWidth), std::to_string(lanes_of(row).count()),
                  {font::kSmall, color, Face::Bold, Align::Right});
      draw_empty_lanes(canvas, strip_of(row), width, stage_.theme.raised);
      draw_lanes(canvas, strip_of(row), width, {}, warp_.paths[row.path].lanes - lanes_of(row), color,
                 height);
    }
  }

 private:
  static float indent(unsigned depth) { return 7 + 16 * static_cast<float>(std::min(depth, 4U)); }

  void add_children(std::uint32_t parent, unsigned depth, std::size_t parent_row) {
    for (std::uint32_t i = 0; i < warp_.paths.size(); ++i) {
      if (warp_.paths[i].parent != parent) continue;
      rows.push_back({i, depth, parent_row});
      add_children(i, depth + 1, rows.size() - 1);
    }
  }

  // With too many rows for the area, it shows those up to the one after the running path.
  void place_rows(Rect area) {
    constexpr float kLeastRow = 16, kTallestRow = 42;
    const std::size_t shown =
        std::min(rows.size(), static_cast<std::size_t>(std::max(1.F, area.h / kLeastRow)));
    const std::size_t current = std::ranges::find(rows, warp_.current, &PathRow::path) - rows.begin();
    const std::size_t first = std::clamp(current + 2, shown, rows.size()) - shown;
    area.h = std::min(area.h, shown == 1 ? kLonePathHeight : kTallestRow * static_cast<float>(shown));
    for (std::size_t i = 0; i < shown; ++i) rows[first + i].area = area.row(i, shown, shown > 5 ? 3 : 8);
  }

  [[nodiscard]] std::string place_name(ptx::Pc pc) const {
    if (pc == ptx::kNoPc) return "the end";
    const int line = stage_.frame.loaded->line_of(pc);
    return line == 0 ? "another file" : fmt::format("line {}", line);
  }

  [[nodiscard]] std::string status_of(std::uint32_t index) const {
    const Path& path = warp_.paths[index];
    const std::string line = place_name(path.pc);
    switch (path.state) {
      case Path::State::AwaitsChildren:
        return (warp_.lanes_at(index).any() ? "waits to join, " : "joins at ") + line;
      case Path::State::AtBarrier:
        return "at the barrier";
      case Path::State::AtExchange:
        return "waits to exchange";
      default:
        if (rows.size() == 1) return "together, on to " + line;
        return (index == warp_.current ? "runs " : "waits at ") + line;
    }
  }

  const StageContext& stage_;
  const Warp& warp_;
  float top_;
};

}  // namespace

void draw_paths(const StageContext& stage, Rect area, const Warp& from, const Warp& to, float t) {
  const unsigned width = stage.frame.plan().warp_width;
  const PathTree before(stage, area, from), after(stage, area, to);
  if (from.paths.size() == to.paths.size() && from.current == to.current) {
    after.draw_frame();
  } else {
    const auto fade = stage.canvas.faded(dip(t));
    (t < 0.5F ? before : after).draw_frame();
  }
  for (const PathRow& goal : after.rows) {
    if (goal.area.empty()) continue;
    const PathLook next = after.look(goal);
    LaneMask rest = after.lanes_of(goal);
    for (const PathRow& start : before.rows) {
      const LaneMask lanes = rest & before.lanes_of(start);
      if (start.area.empty() || lanes.none()) continue;
      const PathLook last = before.look(start);
      draw_lanes(stage.canvas, mix(PathTree::strip_of(start), PathTree::strip_of(goal), t), width, lanes, {},
                 mix(last.color, next.color, t), mix(last.height, next.height, t));
      rest = rest - lanes;
    }
    draw_lanes(stage.canvas, PathTree::strip_of(goal), width, rest, {}, next.color.faded(t), next.height);
  }
}

}  // namespace warpwalk
