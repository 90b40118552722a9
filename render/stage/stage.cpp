#include "render/stage/stage.h"

#include <utility>

#include "render/stage/chip/chip_view.h"
#include "render/stage/data/data_view.h"
#include "render/stage/host/host_view.h"
#include "render/stage/memory/memory_view.h"
#include "render/stage/memory/spaces_view.h"
#include "render/stage/multiprocessor/multiprocessor_view.h"
#include "render/stage/warp/lane_view.h"
#include "render/stage/warp/warp_view.h"

namespace warpwalk {
namespace {

// Views are laid out for at least this much room, and shrink as a whole into less.
constexpr float kLeastWidth = 570, kLeastHeight = 500;

constexpr float kMostZoomOnHardware = 40;

// Whether a view is one of the ever closer looks, from the chip to a lane.
bool is_nested(View view) { return view <= View::Lane; }

// Draws views into one room, and the journeys between them.
struct Projector {
  StageContext stage;
  Rect room;
  HostViewState& host;
  DataLook& data;
  LineageMemory& lineage;
  Camera data_camera;  // The Data view zooms its arrays, and leaves its words as they are.

  // Returns where the next closer view lies in this one.
  Rect draw(View view) const {
    const Rect inside = room.inset(18, 14);
    switch (view) {
      case View::Chip:
        return draw_chip_view(stage, inside);
      case View::Multiprocessor:
        return draw_multiprocessor_view(stage, inside);
      case View::Warp:
        return draw_warp_view(stage, inside);
      case View::Lane:
        draw_lane_view(stage, inside);
        break;
      case View::Memory:
        draw_memory_view(stage, inside);
        break;
      case View::Spaces:
        draw_spaces_view(stage, inside);
        break;
      case View::Data:
        draw_data_view(stage, inside, data, lineage, data_camera, room);
        break;
      case View::Host:
        draw_host_view(stage, inside, host);
    }
    return {};
  }

  void draw_through(const Camera& camera, View view) const {
    if (view == View::Data) {
      Projector looking = *this;
      looking.data_camera = camera;
      looking.draw(view);
      return;
    }
    const auto clip = camera.zoom > 1 ? stage.canvas.cropped(room) : stage.canvas.clipped(room);
    const auto moved = stage.canvas.transformed(camera.origin(room), camera.zoom);
    Projector zoomed = *this;
    zoomed.stage.zoom = camera.zoom;
    zoomed.draw(view);
  }

  [[nodiscard]] Rect place_of_closer_view(View view) const {
    const auto unseen = stage.canvas.hidden();
    const Rect place = draw(view);
    return place.empty() ? room.inset(room.w / 4, room.h / 4) : place;
  }

  // The closer view grows out of its place in the wider one. At `depth` 1 it fills the stage.
  void draw_dive(View outer, Camera outer_camera, View inner, float depth) const {
    const Rect place = place_of_closer_view(outer);
    const float closeness = std::max(1.5F, std::sqrt(room.w * room.h / (place.w * place.h)));
    const Camera close{closeness, {place.centre().x / room.w, place.centre().y / room.h}};
    const Camera camera = mix(outer_camera, close, depth);
    if (const float opacity = 1 - ease((depth - 0.4F) / 0.45F); opacity > 0) {
      const auto fade = stage.canvas.faded(opacity);
      draw_through(camera, outer);
    }
    const float size = camera.zoom / closeness;
    const Point middle = camera.origin(room) + place.centre() * camera.zoom;
    const auto fade = stage.canvas.faded(ease((depth - 0.2F) / 0.5F));
    const auto moved = stage.canvas.transformed(middle - room.centre() * size, size);
    stage.canvas.box(room, stage.theme.panel, corner::kPanel);
    draw(inner);
  }

  void draw_travel(View from, Camera from_camera, View to, float t) const {
    const auto clip = stage.canvas.cropped(room);
    if (!is_nested(from) || !is_nested(to)) {
      const auto fade = stage.canvas.faded(dip(t));
      draw(t < 0.5F ? from : to);
    } else if (from < to) {
      draw_dive(from, from_camera, to, t);
    } else {
      draw_dive(to, {}, from, 1 - t);
    }
  }
};

// Moves what is shown towards the view and the camera that are wanted.
void advance(Surface& surface, StageState& state) {
  constexpr float kTravelSeconds = 0.5F, kCameraRate = 14;
  constexpr double kOnePicture = 0.016;  // At rest nothing is drawn, so the last picture may be long ago.
  const bool resting = state.travel >= 1 && state.shown_camera == state.camera;
  const auto elapsed = static_cast<float>(resting ? kOnePicture : surface.input().seconds - state.seconds);
  state.seconds = surface.input().seconds;
  if (!state.shown) {
    state.shown = state.view;
    state.shown_camera = state.camera;
  } else if (state.shown != state.view) {
    state.leaving = std::exchange(state.shown, state.view);
    state.leaving_camera = state.shown_camera;
    if (state.camera == state.shown_camera) state.camera = {};  // Or else it was asked for with the view.
    state.shown_camera = {};
    state.travel = 0;
  }
  state.travel = std::min(1.F, state.travel + elapsed / kTravelSeconds);
  const bool near = state.camera.is_near(state.shown_camera);
  state.shown_camera =
      near ? state.camera : mix(state.shown_camera, state.camera, 1 - std::exp(-kCameraRate * elapsed));
  if (state.travel < 1 || !near) surface.redraw_in();
}

// A lane is too slim ever to fill the stage, so there the zoom decides.
bool is_close_enough(const StageContext& stage, Rect room, const StageRequests::Dive& dive, float zoom) {
  constexpr float kShareOfStage = 0.7F, kLaneZoom = 2.5F;
  const Rect seen = stage.canvas.from_pixels(dive.pixels);
  return seen.w > kShareOfStage * room.w || seen.h > kShareOfStage * room.h ||
         (dive.view == View::Lane && zoom > kLaneZoom);
}

// The wheel zooms about the pointer, and carries on into the part that fills the stage or out of this view.
void steer(const StageContext& stage, Rect room, StageState& state) {
  constexpr float kZoomPerNotch = 1.3F;
  Surface& surface = stage.surface;
  const auto share_of_room = [&](Point point) { return Point{point.x / room.w, point.y / room.h}; };
  if (const RegionId* dragged = surface.dragged_region(); dragged != nullptr && stage.owns(*dragged))
    state.shown_camera = state.camera = state.camera.dragged(share_of_room(surface.drag()));

  const float notches = surface.take_wheel(room).y;
  if (notches == 0) return;
  const auto& dive = stage.requests.under_pointer;
  if (notches < 0 && state.shown_camera.zoom == 1 && is_nested(state.view) && state.view != View::Chip) {
    state.view = static_cast<View>(static_cast<int>(state.view) - 1);
  } else if (notches > 0 && dive && dive->view > state.view &&
             is_close_enough(stage, room, *dive, state.camera.zoom)) {
    stage.send(command::Select{dive->selection});
    state.view = dive->view;
  } else {
    const Point pointer = stage.canvas.from_pixels(surface.input().pointer);
    const float most = state.view == View::Data ? INFINITY : kMostZoomOnHardware / state.camera.zoom;
    state.camera =
        state.camera.zoomed(std::min(most, std::pow(kZoomPerNotch, notches)), share_of_room(pointer));
  }
}

}  // namespace

StageRequests draw_stage(Surface& surface, Rect area, const Frame& frame, double time, StageState& state,
                         const std::optional<ControlUse>& used) {
  if (state.view != View::Data) state.camera.zoom = std::min(state.camera.zoom, kMostZoomOnHardware);
  state.camera = state.camera.clamped();
  advance(surface, state);
  surface.canvas.box(area, surface.theme.panel, corner::kPanel);
  const float shrink = std::min({1.F, area.w / kLeastWidth, area.h / kLeastHeight});
  const Rect room{0, 0, area.w / shrink, area.h / shrink};
  const auto placed = surface.canvas.transformed({area.x, area.y}, shrink);

  StageRequests requests;
  const StageContext stage{surface,  surface.canvas, surface.theme,      frame, time,
                           requests, state.id,       state.with_buttons, used};
  const Projector projector{stage, room, state.host, state.data, state.lineage};
  if (state.travel < 1) {
    projector.draw_travel(*state.leaving, state.leaving_camera, *state.shown, ease(state.travel));
    return {};
  }
  const std::optional<DataPicture> picture = state.data.picture;
  stage.touch("", 0, room);
  projector.draw_through(state.shown_camera, *state.shown);
  if (state.data.picture != picture) state.camera = state.shown_camera = {};
  if (requests.view) state.view = *requests.view;
  steer(stage, room, state);
  if (state.view != state.shown) state.camera = {};
  return requests;
}

void draw_still_stage(Canvas& canvas, Rect area, const Frame& frame, double time, StageState state) {
  SurfaceMemory untouched;
  Surface deaf(canvas, untouched, {});
  state.with_buttons = false;
  draw_stage(deaf, area, frame, time, state);
}

}  // namespace warpwalk
