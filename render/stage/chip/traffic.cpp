#include "render/stage/chip/traffic.h"

#include "render/stage/parts/levels.h"
#include "render/stage/parts/looks.h"
#include "render/stage/parts/marks.h"

namespace warpwalk {
namespace {

// From the foot of a bar, as nearly straight down as its ends allow.
Curve wire_down(Rect from, Point to) {
  constexpr float kMargin = 24;
  return Curve::vertical({std::max(from.x + kMargin, std::min(to.x, from.right() - kMargin)), from.bottom()},
                         to);
}

}  // namespace

// Where the wire from a port meets a bar below the field.
Point Traffic::landing(std::size_t port, Rect bar) const {
  if (floor_.bypasses_caches) return {floor_.ports[port].x, bar.y};
  return {bar.inset(bar.w * 0.04F, 0).column(port, floor_.ports.size()).centre().x, bar.y};
}

Curve Traffic::wire_from_port(std::size_t port, Rect bar) const {
  return Curve::vertical(floor_.ports[port], landing(port, bar));
}

Curve Traffic::wire_into_dram(Rect cache, const BufferPlace* buffer) const {
  if (floor_.bypasses_caches) return wire_down(cache, {cache.centre().x, floor_.dram.y});
  return wire_down(cache, {(buffer == nullptr ? floor_.dram : buffer->area).centre().x, floor_.dram.y});
}

// One that is not shown borrows the first one's wire.
const BufferPlace* Traffic::buffer_of(const RequestTrip& request) const {
  for (const BufferPlace& buffer : buffers_)
    if (request.space == Space::Local ? buffer.space == Space::Local : buffer.holds(request.address))
      return &buffer;
  return buffers_.empty() ? nullptr : &buffers_.front();
}

void Traffic::draw_wires() const {
  const auto draw = [&](const Curve& wire) { stage_.canvas.curve(wire, stage_.theme.line, 4); };
  const auto& caches = floor_.chip_caches;
  for (std::size_t port = 0; port < floor_.ports.size(); ++port) {
    draw(wire_from_port(port, floor_.bypasses_caches ? floor_.dram : caches.front().area));
    for (std::size_t i = 1; i < caches.size(); ++i)
      draw(wire_down(caches[i - 1].area, landing(port, caches[i].area)));
  }
  if (caches.empty()) return;
  const Rect last = caches.back().area;
  if (floor_.bypasses_caches) {
    const float x = last.centre().x;
    return draw(Curve::vertical({x, floor_.field.bottom()}, {x, floor_.dram.y}));
  }
  if (buffers_.empty()) draw(wire_into_dram(last, nullptr));
  for (const BufferPlace& buffer : buffers_) draw(wire_into_dram(last, &buffer));
}

std::vector<Curve> Traffic::route_of(const RequestTrip& request, std::size_t port) const {
  std::vector<Curve> route;
  std::optional<Rect> above;
  for (const auto& [level, area] : floor_.chip_caches) {
    // Where the wires lead through the caches, a request passes even one that it does not ask.
    const bool on_the_way = !floor_.bypasses_caches && level < request.level;
    if (!on_the_way && !reaches(request, level)) continue;
    if (floor_.bypasses_caches)
      route.push_back(Curve::vertical({area.centre().x, floor_.field.bottom()}, area.at(0.5F, 0)));
    else
      route.push_back(above ? wire_down(*above, landing(port, area)) : wire_from_port(port, area));
    above = area;
  }
  if (request.level == Level::Dram)
    route.push_back(above ? wire_into_dram(*above, buffer_of(request)) : wire_from_port(port, floor_.dram));
  return route;
}

// A large chip shows a sample of them.
void Traffic::draw_requests() const {
  constexpr std::size_t kMostDrawn = 160;
  const std::size_t count = floor_.multiprocessors.size();
  const std::size_t each = std::clamp<std::size_t>(kMostDrawn / count, 1, Recent::kRequestsKept);
  for (std::size_t multiprocessor = 0; multiprocessor < count; multiprocessor += 1 + count / kMostDrawn) {
    for (const RequestTrip& request : std::span(stage_.frame.recent.requests[multiprocessor]).first(each)) {
      const float t = stage_.progress(request.start, request.done);
      if (t <= 0 || t >= 1 || request.done == 0) continue;
      const std::vector<Curve> route = route_of(request, floor_.port_of(multiprocessor));
      if (route.empty()) continue;
      const Journey journey = journey_at(request.kind, t);
      const float legs = journey.outwards * static_cast<float>(route.size());
      const std::size_t leg = std::min(static_cast<std::size_t>(legs), route.size() - 1);
      draw_request(stage_.canvas, route[leg].at(legs - static_cast<float>(leg)), journey,
                   color_of(stage_.theme, request.space), floor_.is_crowded() ? 3 : 4.5F);
    }
  }
}

}  // namespace warpwalk
