// The Chip view: blocks fly from the dispatcher to multiprocessors, and requests travel to the caches and
// DRAM.
#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/exec/location.h"
#include "render/stage/chip/floor_plan.h"
#include "render/stage/chip/tile.h"

namespace warpwalk {
namespace {

constexpr float kChipLabelWidth = 138;

class ChipView {
 public:
  ChipView(const Stage& stage, Rect area)
      : stage_(stage),
        canvas_(stage.canvas),
        theme_(stage.theme),
        frame_(stage.frame),
        plan_(plan_floor(frame_.preset(), area)),
        slots_(slots_in_use(frame_, frame_.seating().multiprocessors > 16 ? 1 : 3)),
        blocks_(frame_.plan().launch.grid.volume()) {
    Rect queue = plan_.dispatcher.inset(12, 7);
    queue.cut_left(dispatcher_label_width() + 14);
    queue_ = queue;
    if (blocks_ <= kMostBlocksDrawn) {
      queue_cells_ = square_cells(queue.with_height(std::min(queue.h, blocks_ <= 24 ? 36.F : 99.F)), blocks_);
      queue_cells_.area.x = queue.right() - queue_cells_.area.w;
      if (blocks_ <= 24) queue_cells_.gap = 4;
    }
    place_buffers();
  }

  Rect draw() {
    draw_wires();
    draw_dispatcher();
    draw_field();
    for (const auto& cache : plan_.chip_caches) draw_cache(cache);
    draw_dram();
    if (!frame_.ended()) draw_requests();
    draw_arrivals();
    // Last, so that blocks fly under their names.
    draw_group_caches();
    draw_cluster_names();
    return plan_.multiprocessors[frame_.selection.seat.multiprocessor];
  }

 private:
  static constexpr std::uint64_t kMostBlocksDrawn = 128;

  struct BufferPlace {
    std::string name;
    Space space;
    Address start;
    std::uint64_t bytes;
    Rect area;
  };

  [[nodiscard]] float dispatcher_label_width() const {
    return std::max(kChipLabelWidth, canvas_.measure("Block dispatcher", {14, {}, Face::Bold}));
  }

  void place_buffers() {
    constexpr std::size_t kMostBuffers = 7;
    for (const Allocation& buffer : frame_.device.memory.allocations())
      if (!buffer.freed && buffer.bytes != 0 && buffers_.size() < kMostBuffers &&
          buffer.name.find_first_of("$.") == std::string::npos)
        buffers_.push_back({buffer.name, buffer.space, buffer.physical, buffer.bytes});
    const Counters& all = frame_.survey->counters;
    if (all[Counter::LocalLoadRequests] + all[Counter::LocalStoreRequests] > 0)
      buffers_.push_back({"local", Space::Local});
    Rect room = plan_.dram.inset(10, 9);
    room.cut_left(kChipLabelWidth + 12);
    float total = 0;
    for (const BufferPlace& buffer : buffers_) total += static_cast<float>(buffer.bytes);
    const auto count = static_cast<float>(buffers_.size());
    const float width = room.w - 5 * (count - 1);
    for (BufferPlace& buffer : buffers_)
      buffer.area = room.cut_left(
          width * (total == 0 ? 1 / count : 0.65F / count + 0.35F * static_cast<float>(buffer.bytes) / total),
          5);
  }

  void draw_label(Rect bar, std::string_view title, std::string_view detail, float width = kChipLabelWidth) {
    const Rect label = Rect{bar.x + 13, bar.y, width, bar.h}.with_height(std::min(bar.h - 8, 39.F));
    canvas_.text(label.row(0, 2), title, {14, {}, Face::Bold});
    canvas_.text_if_fits(label.row(1, 2),
                         {detail, detail.substr(0, detail.find(" · ")), detail.substr(0, detail.rfind(' '))},
                         {12, theme_.muted});
  }

  [[nodiscard]] Rect queue_place(std::uint64_t block) const {
    if (blocks_ <= kMostBlocksDrawn) return queue_cells_.cell(block);
    return Rect::around(
        queue_.at(static_cast<float>(frame_.device.blocks_started) / static_cast<float>(blocks_), 0.8F), 6,
        6);
  }

  void draw_queue_bar() {
    const Device& device = frame_.device;
    const auto share = [&](std::uint64_t count) {
      return static_cast<float>(count) / static_cast<float>(blocks_);
    };
    Rect room = queue_;
    const Rect bar = room.cut_bottom(10, 3);
    canvas_.box(bar, theme_.accent, 5);
    canvas_.box(bar.part(share(device.blocks_started)), theme_.good, 5);
    canvas_.box(bar.part(share(device.blocks_finished)), theme_.line, 5);
    canvas_.text(room, with_commas(device.blocks_finished) + " done", {12.5F, theme_.muted});
    canvas_.text(room, with_commas(device.blocks_started - device.blocks_finished) + " running",
                 {12.5F, theme_.good, Face::Regular, Align::Centre});
    canvas_.text(room, with_commas(blocks_ - device.blocks_started) + " waiting",
                 {12.5F, theme_.accent, Face::Regular, Align::Right});
  }

  void draw_dispatcher() {
    canvas_.box(plan_.dispatcher, theme_.raised, 8);
    stage_.explain("dispatcher", 0, plan_.dispatcher, {"", "block scheduler"});
    const Dim3 grid = frame_.plan().launch.grid;
    draw_label(plan_.dispatcher, "Block dispatcher",
               fmt::format("grid of {} block{}", extent_text(grid), blocks_ == 1 ? "" : "s"),
               dispatcher_label_width());
    if (blocks_ > kMostBlocksDrawn) return draw_queue_bar();
    enum class State : std::uint8_t { Waiting, Running, Done };
    std::vector<State> states(blocks_);
    for (std::uint64_t turn = 0; turn < frame_.device.blocks_started; ++turn)
      states[frame_.plan().block_at_turn(turn)] = State::Done;
    for (const auto& block : frame_.blocks)
      if (block) states[*block] = State::Running;
    for (std::uint64_t block = 0; block < blocks_; ++block) {
      const Rect cell = queue_place(block);
      const Color color = theme_.nth(block);
      const float radius = cell.h / 6;
      const State state = states[block];
      canvas_.box(cell, state == State::Waiting ? color : theme_.well, radius);
      if (state == State::Running) canvas_.outline(cell, color, radius, cell.h > 12 ? 1.4F : 1);
      if (state == State::Done && cell.h > 9)
        canvas_.icon(Icon::Check, cell.centre(), cell.h * 0.36F, theme_.faint);
      if (state != State::Done && cell.h >= 17)
        canvas_.text_if_fits(
            cell, {std::to_string(block)},
            {cell.h > 24 ? 13.F : 11.F, state == State::Waiting ? theme_.on_accent : theme_.text,
             state == State::Waiting ? Face::Bold : Face::Regular, Align::Centre});
      const Touch touch = stage_.touch("block", block, cell);
      if (touch.hovered || frame_.block_at(frame_.selection.seat) == block)
        canvas_.outline(cell.inset(-2), theme_.text, radius + 2, 1);
      if (touch.clicked) stage_.requests.commands.emplace_back(command::GoToBlock{block});
      if (touch.hovered)
        stage_.ui.tip(touch,
                      {fmt::format("Block {}. Click to go to it.", position_text(grid, block)), "block"});
    }
  }

  // Whether a request from the same die or cluster is being served by this cache, or is passing through it.
  [[nodiscard]] bool is_busy(const FloorPlan::CachePlace& cache) const {
    const std::vector<Rect>& groups = cache.level == Level::L2 ? plan_.dies : plan_.clusters;
    const auto group =
        std::ranges::find_if(groups, [&](Rect area) { return area.contains(cache.area.centre()); });
    for (std::size_t i = 0; i < plan_.multiprocessors.size() && !frame_.ended(); ++i) {
      if (group != groups.end() && !group->contains(plan_.multiprocessors[i].centre())) continue;
      for (const RequestTrip& request : frame_.recent.requests[i])
        if (stage_.time < static_cast<double>(request.done) &&
            (request.level == cache.level || (request.missed >> static_cast<unsigned>(cache.level) & 1) != 0))
          return true;
    }
    return false;
  }

  void draw_field() {
    const Preset& preset = frame_.preset();
    for (std::size_t i = 0; i < plan_.dies.size(); ++i) {
      canvas_.card(plan_.dies[i], theme_.dark ? theme_.well : theme_.raised, theme_.line, 6);
      stage_.explain("die", i, plan_.dies[i], {fmt::format("Die {} of {}.", i, plan_.dies.size())});
    }
    for (std::size_t i = 0; i < plan_.clusters.size() && plan_.dies.empty(); ++i) {
      const Rect area = plan_.clusters[i];
      canvas_.outline(area, theme_.line, 6, 1);
      stage_.explain("cluster", i, area, {"", preset.cluster_name});
    }
    for (std::uint32_t i = 0; i < plan_.multiprocessors.size(); ++i) {
      const Rect tile = plan_.multiprocessors[i];
      if (!canvas_.visible(tile)) continue;
      // A tile is laid out at its size on screen, so zooming in unfolds detail rather than enlarging it.
      const float unfold = std::max(1.F, std::min(stage_.zoom, 260 / std::max(tile.w, tile.h)));
      const auto placed = canvas_.transformed({tile.x, tile.y}, 1 / unfold);
      draw_tile(stage_, {0, 0, tile.w * unfold, tile.h * unfold}, i, slots_);
    }
  }

  void draw_group_caches() {
    const Preset& preset = frame_.preset();
    for (std::size_t i = 0; i < plan_.group_caches.size(); ++i) {
      const auto& [level, area] = plan_.group_caches[i];
      const Color color = level == Level::Texture ? theme_.texture : theme_.accent;
      const std::string name = level_name(preset, level);
      canvas_.box(area, theme_.tint(color), 4);
      if (is_busy(plan_.group_caches[i])) canvas_.outline(area, color, 4, 1.5F);
      canvas_.text_if_fits(area,
                           {fmt::format("{} · {}", name, format_bytes(spec_of(preset, level).bytes)), name},
                           {11, color, Face::Regular, Align::Centre});
      stage_.explain("near", i, area, {"", level == Level::L2 ? "L2 cache" : name});
    }
  }

  void draw_cluster_names() {
    const TextStyle style{.size = 11, .color = theme_.muted, .verbatim = true};
    for (std::size_t i = 0; i < plan_.clusters.size() && plan_.dies.empty(); ++i) {
      const std::string name = fmt::format("{} {}", frame_.preset().cluster_name, i);
      const Rect place{plan_.clusters[i].x + 7, plan_.clusters[i].y + 3, canvas_.measure(name, style), 14};
      if (place.w > plan_.clusters[i].w - 12) continue;
      canvas_.box(place.inset(-4, -1), theme_.panel, 4);
      canvas_.text(place, name, style);
    }
  }

  void draw_cache(const FloorPlan::CachePlace& cache) {
    canvas_.card(cache.area, theme_.raised, theme_.accent.faded(0.8F));
    std::string name = level_name(frame_.preset(), cache.level);
    if (name.size() <= 3) name += " cache";
    const std::string hits = plan_.bypasses_caches ? "textures only" : hits_text(frame_, cache.level);
    const std::string size = format_bytes(spec_of(frame_.preset(), cache.level).bytes);
    draw_label(cache.area, capitalised(name), hits.empty() ? size : size + " · " + hits,
               std::min(kChipLabelWidth, cache.area.w - 20));
    Rect cells = cache.area.inset(10, 7);
    cells.cut_left(kChipLabelWidth + 14);
    if (cells.w < 60) cells = {};
    draw_cache_cells(stage_, cells, frame_.cache(cache.level), theme_.accent);
    stage_.explain("cache", static_cast<unsigned>(cache.level), cache.area,
                   {percent(frame_.cache(cache.level).share()) + " of its lines are in use.",
                    cache.level == Level::L2 ? "L2 cache" : name});
  }

  void draw_dram() {
    const Preset& preset = frame_.preset();
    canvas_.card(plan_.dram, theme_.raised, theme_.accent.faded(0.8F));
    stage_.explain(
        "dram", 0, plan_.dram,
        {fmt::format("{} of {}.", format_bytes(preset.dram.bytes), preset.dram.kind), "device memory"});
    draw_label(plan_.dram, preset.host.unified_memory ? "Unified memory" : "Device memory",
               fmt::format("{} · {} GB/s", preset.dram.kind,
                           with_commas(std::llround(preset.dram.gigabytes_per_second))));
    const auto& cell = frame_.selection.cell;
    for (const BufferPlace& buffer : buffers_) {
      const Color color = color_of(theme_, buffer.space);
      canvas_.box(buffer.area, theme_.tint(color, 0.26F), 5);
      if (cell && cell->space != Space::Shared && cell->address - buffer.start < buffer.bytes)
        canvas_.outline(buffer.area, theme_.text, 5);
      const auto clip = canvas_.cropped(buffer.area);
      canvas_.text(buffer.area.inset(4, 0), buffer.name, {13, color, Face::Mono, Align::Centre});
    }
  }

  // Where the wire from a port meets a bar below the field.
  [[nodiscard]] Point landing(std::size_t port, Rect bar) const {
    if (plan_.bypasses_caches) return {plan_.ports[port].x, bar.y};
    return {bar.inset(bar.w * 0.04F, 0).column(port, plan_.ports.size()).centre().x, bar.y};
  }
  [[nodiscard]] static Curve drop(Rect from, Point to) {
    return Curve::vertical({std::clamp(to.x, from.x + 24, from.right() - 24), from.bottom()}, to);
  }
  [[nodiscard]] Point dram_door(const BufferPlace* buffer) const {
    return {buffer == nullptr ? plan_.dram.centre().x : buffer->area.centre().x, plan_.dram.y};
  }

  void draw_wires() {
    const auto wire = [&](const Curve& curve) { canvas_.curve(curve, theme_.line, 4); };
    for (std::size_t port = 0; port < plan_.ports.size(); ++port) {
      wire(Curve::vertical(
          plan_.ports[port],
          landing(port, plan_.bypasses_caches ? plan_.dram : plan_.chip_caches.front().area)));
      for (std::size_t i = 1; i < plan_.chip_caches.size(); ++i)
        wire(drop(plan_.chip_caches[i - 1].area, landing(port, plan_.chip_caches[i].area)));
    }
    if (plan_.chip_caches.empty()) return;
    const Rect last = plan_.chip_caches.back().area;
    if (plan_.bypasses_caches)
      return wire({{last.centre().x, plan_.field.bottom()},
                   last.centre(),
                   last.centre(),
                   {last.centre().x, plan_.dram.y}});
    if (buffers_.empty()) wire(drop(last, dram_door(nullptr)));
    for (const BufferPlace& buffer : buffers_) wire(drop(last, dram_door(&buffer)));
  }

  // The wires that a request follows outwards; none if it is served inside the field.
  [[nodiscard]] std::vector<Curve> route_of(const RequestTrip& request, std::size_t port) const {
    std::vector<Curve> route;
    const Rect* above = nullptr;
    for (const auto& [level, area] : plan_.chip_caches) {
      if (level != request.level && (request.missed >> static_cast<unsigned>(level) & 1) == 0 &&
          (plan_.bypasses_caches || level > request.level))
        continue;
      if (plan_.bypasses_caches)
        route.push_back(Curve::vertical({area.centre().x, plan_.field.bottom()}, area.at(0.5F, 0)));
      else
        route.push_back(above == nullptr ? Curve::vertical(plan_.ports[port], landing(port, area))
                                         : drop(*above, landing(port, area)));
      above = &area;
    }
    if (request.level != Level::Dram) return route;
    const auto buffer = std::ranges::find_if(buffers_, [&](const BufferPlace& place) {
      return request.space == Space::Local ? place.space == Space::Local
                                           : request.address - place.start < place.bytes;
    });
    if (above == nullptr)
      route.push_back(Curve::vertical(plan_.ports[port], landing(port, plan_.dram)));
    else
      route.push_back(drop(*above, plan_.bypasses_caches
                                       ? above->at(0.5F, 0) + Point{0, plan_.dram.y - above->y}
                                       : dram_door(buffer != buffers_.end() ? &*buffer
                                                   : buffers_.empty()       ? nullptr
                                                                            : &buffers_.front())));
    return route;
  }

  void draw_requests() {
    const std::size_t count = plan_.multiprocessors.size();
    const std::size_t each = std::clamp<std::size_t>(160 / count, 1, Recent::kRequestsKept);
    for (std::size_t multiprocessor = 0; multiprocessor < count; multiprocessor += 1 + count / 160) {
      for (const RequestTrip& request : std::span(frame_.recent.requests[multiprocessor]).first(each)) {
        const float t = stage_.progress(request.start, request.done);
        if (t <= 0 || t >= 1 || request.done == 0) continue;
        const std::vector<Curve> route = route_of(request, plan_.port_of(multiprocessor));
        if (route.empty()) continue;
        const bool stores = request.kind == AccessKind::Store;
        const float out = (stores ? t : 1 - std::abs(2 * t - 1)) * static_cast<float>(route.size());
        const std::size_t leg = std::min(static_cast<std::size_t>(out), route.size() - 1);
        draw_traveller(stage_, route[leg].at(out - static_cast<float>(leg)), stores || t > 0.5F,
                       color_of(theme_, request.space), count > 16 ? 3 : 4.5F);
      }
    }
  }

  void draw_arrivals() {
    const auto above = canvas_.raised();
    for (Seat seat; seat.multiprocessor < plan_.multiprocessors.size(); ++seat.multiprocessor) {
      for (seat.slot = 0; seat.slot < slots_; ++seat.slot) {
        const auto block = frame_.block_at(seat);
        const float t = block ? arrival_of(stage_, seat) : 1;
        if (t >= 1) continue;
        const Rect from = queue_place(*block);
        const Rect to = TileLayout(plan_.multiprocessors[seat.multiprocessor], slots_, frame_.seating().warps)
                            .slots.cell(seat.slot);
        const Curve path = Curve::vertical(from.at(0.5F, 1), to.centre());
        const Color color = theme_.nth(*block);
        const float side = std::clamp(to.h * stage_.zoom, 6.F, 28.F) / stage_.zoom;
        const Rect card = Rect::around(path.at(ease(t)), side * 1.35F, side);
        if (plan_.multiprocessors.size() <= 16)
          canvas_.curve(path, color.faded(plan_.multiprocessors.size() <= 4 ? 0.5F : 0.5F * (1 - t)), 1.5F,
                        ease(t));
        canvas_.box(card, color, side / 5);
        const auto own_layer = canvas_.raised();
        canvas_.text_if_fits(card, {std::to_string(*block)},
                             {13 / stage_.zoom, theme_.on_accent, Face::Bold, Align::Centre});
      }
    }
  }

  const Stage& stage_;
  Canvas& canvas_;
  const Theme& theme_;
  const Frame& frame_;
  FloorPlan plan_;
  std::uint32_t slots_;
  std::uint64_t blocks_;
  Rect queue_;
  Grid queue_cells_;
  std::vector<BufferPlace> buffers_;
};

}  // namespace

Rect draw_chip(const Stage& stage, Rect area) {
  draw_legend(stage, area.cut_bottom(14, 11));
  return ChipView(stage, area).draw();
}

}  // namespace warpwalk
