#include "render/stage/stage.h"

#include <utility>

#include "render/stage/parts.h"

namespace warpwalk {
namespace {

// Views are laid out for at least this much room, and shrink as a whole into less.
constexpr float kLeastWidth = 570, kLeastHeight = 500;
constexpr float kMostZoom = 40;

// Returns where the next closer view lies in this one.
Rect draw_view(Stage stage, View view, Rect room) {
  const Rect inside = room.inset(18, 14);
  switch (view) {
    case View::Chip:
      return draw_chip(stage, inside);
    case View::Multiprocessor:
      return draw_multiprocessor(stage, inside);
    case View::Warp:
      return draw_warp(stage, inside);
    case View::Lane:
      draw_lane(stage, inside);
      break;
    case View::Memory:
      draw_memory(stage, inside);
      break;
    case View::Host:
      draw_host(stage, inside, *stage.host);
      break;
    case View::Spaces:
      draw_spaces(stage, inside);
  }
  return {};
}

Point origin_for(Rect room, Camera camera) {
  return room.centre() - room.at(camera.centre.x, camera.centre.y) * camera.zoom;
}

Rect draw_through(Stage stage, View view, Rect room, Camera camera) {
  const auto clip = camera.zoom > 1 ? stage.canvas.cropped(room) : stage.canvas.clipped(room);
  const auto moved = stage.canvas.transformed(origin_for(room, camera), camera.zoom);
  stage.zoom = camera.zoom;
  return draw_view(stage, view, room);
}

Camera between(Camera from, Camera to, float t) {
  const float zoom = from.zoom * std::pow(to.zoom / from.zoom, t);
  // Moving the centre in step with the visible width keeps the goal from sliding out of sight.
  const float widths = 1 / from.zoom - 1 / to.zoom;
  return {zoom,
          mix(from.centre, to.centre, std::abs(widths) < 1e-4F ? t : (1 / from.zoom - 1 / zoom) / widths)};
}

Camera kept_inside(Camera camera) {
  const float zoom = std::clamp(camera.zoom, 1.F, kMostZoom);
  const float margin = 0.5F / zoom;
  return {zoom,
          {std::clamp(camera.centre.x, margin, 1 - margin), std::clamp(camera.centre.y, margin, 1 - margin)}};
}

// The closer view grows out of its place in the wider one. At `depth` 1 it fills the stage.
void draw_dive(Stage stage, Rect room, View outer, Camera outer_camera, View inner, float depth) {
  Rect place;
  {
    const auto unseen = stage.canvas.hidden();
    place = draw_view(stage, outer, room);
  }
  if (place.empty()) place = room.inset(room.w / 4, room.h / 4);
  const float closeness = std::max(1.5F, std::sqrt(room.w * room.h / (place.w * place.h)));
  const Camera close{closeness, {place.centre().x / room.w, place.centre().y / room.h}};
  const Camera camera = between(outer_camera, close, depth);
  if (depth < 0.85F) {
    const auto fade = stage.canvas.faded(1 - ease((depth - 0.4F) / 0.45F));
    draw_through(stage, outer, room, camera);
  }
  const float size = camera.zoom / closeness;
  const Point middle = origin_for(room, camera) + place.centre() * camera.zoom;
  const auto fade = stage.canvas.faded(ease((depth - 0.2F) / 0.5F));
  const auto moved = stage.canvas.transformed(middle - room.centre() * size, size);
  stage.canvas.box(room, stage.theme.panel, 8);
  draw_view(stage, inner, room);
}

void advance(Ui& ui, StageState& state) {
  constexpr float kTravelSeconds = 0.5F;
  const bool resting = state.travel >= 1 && state.shown_camera == state.camera;
  const auto elapsed = static_cast<float>(resting ? 0.016 : ui.input().seconds - state.seconds);
  state.seconds = ui.input().seconds;
  if (!state.shown) {
    state.shown = state.view;
    state.shown_camera = state.camera;
  } else if (state.shown != state.view) {
    state.leaving = std::exchange(state.shown, state.view);
    state.leaving_camera = state.shown_camera;
    state.camera = state.shown_camera = {};
    state.travel = 0;
  }
  state.travel = std::min(1.F, state.travel + elapsed / kTravelSeconds);
  const Point off = (state.camera.centre - state.shown_camera.centre) * state.camera.zoom;
  const bool near =
      std::abs(state.camera.zoom / state.shown_camera.zoom - 1) + std::hypot(off.x, off.y) < 0.002F;
  state.shown_camera =
      near ? state.camera : between(state.shown_camera, state.camera, 1 - std::exp(-14 * elapsed));
  if (state.travel < 1 || !near) ui.redraw_in();
}

// The wheel zooms about the pointer, and carries on into the part that fills the stage or out of this view.
void steer(Stage& stage, Rect room, StageState& state) {
  Ui& ui = stage.ui;
  const Point pointer = stage.canvas.from_pixels(ui.input().pointer);
  const UiMemory& memory = ui.memory();
  if (ui.input().down && memory.dragged && memory.held.name.starts_with("stage") &&
      memory.held.index >> 48 == state.id) {
    const Point drag = ui.drag();
    state.camera.centre =
        state.camera.centre - Point{drag.x / room.w, drag.y / room.h} * (1 / state.camera.zoom);
    state.shown_camera = state.camera = kept_inside(state.camera);
  }
  const float notches = ui.take_wheel(room).y;
  if (notches == 0) return;
  const auto level = static_cast<int>(state.view);
  if (notches < 0 && state.shown_camera.zoom == 1 && state.view > View::Chip && state.view <= View::Lane) {
    state.view = static_cast<View>(level - 1);
    return;
  }
  if (const auto& part = stage.requests.hovered; notches > 0 && part) {
    const Rect seen = stage.canvas.from_pixels(part->pixels);
    if (seen.w > 0.7F * room.w || seen.h > 0.7F * room.h ||
        (state.view == View::Warp && state.camera.zoom > 2.5F)) {
      stage.select(part->selection);
      state.view = static_cast<View>(level + 1);
      return;
    }
  }
  const Point offset{pointer.x / room.w - 0.5F, pointer.y / room.h - 0.5F};
  const float zoom = std::clamp(state.camera.zoom * std::pow(1.3F, notches), 1.F, kMostZoom);
  state.camera = kept_inside({zoom, state.camera.centre + offset * (1 / state.camera.zoom - 1 / zoom)});
}

}  // namespace

std::vector<Command> draw_stage(Ui& ui, Rect area, const Frame& frame, double time, StageState& state) {
  Canvas& canvas = ui.canvas;
  StageRequests requests;
  Stage stage{ui, canvas, ui.theme, frame, time, requests, state.id, state.with_buttons};
  stage.host = &state.host;
  state.camera = kept_inside(state.camera);
  advance(ui, state);
  canvas.box(area, ui.theme.panel, 8);
  const float shrink = std::min({1.F, area.w / kLeastWidth, area.h / kLeastHeight});
  const Rect room{0, 0, area.w / shrink, area.h / shrink};
  const auto placed = canvas.transformed({area.x, area.y}, shrink);
  if (state.travel >= 1) {
    stage.touch("", 0, room);
    draw_through(stage, *state.shown, room, state.shown_camera);
    if (requests.view) state.view = *requests.view;
    steer(stage, room, state);
    return std::move(requests.commands);
  }
  const auto clip = canvas.cropped(room);
  const float t = ease(state.travel);
  if (std::max(*state.leaving, *state.shown) > View::Lane) {
    const auto fade = canvas.faded(std::abs(2 * t - 1));
    draw_view(stage, t < 0.5F ? *state.leaving : *state.shown, room);
  } else if (state.leaving < state.shown) {
    draw_dive(stage, room, *state.leaving, state.leaving_camera, *state.shown, t);
  } else {
    draw_dive(stage, room, *state.shown, {}, *state.leaving, 1 - t);
  }
  return {};
}

}  // namespace warpwalk
