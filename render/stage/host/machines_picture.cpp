#include "render/stage/host/machines_picture.h"

#include <fmt/core.h>

#include "core/base/phrases.h"
#include "render/stage/host/call_names.h"
#include "render/stage/host/whereabouts.h"

namespace warpwalk {
namespace {

template <class Wanted>
const HostCall* working_at(const HostStory& story, double now, Wanted wanted) {
  const auto found = std::ranges::find_if(
      story.calls, [&](const HostCall& call) { return call.start <= now && now < call.end && wanted(call); });
  return found == story.calls.end() ? nullptr : &*found;
}

void draw_holding(const StageContext& stage, Rect chip, const Whereabouts& buffer, const Holding& holding) {
  Canvas& canvas = stage.canvas;
  const Theme& theme = stage.theme;
  const bool any = holding.share > 0;
  const Color color = holding.contents == Holding::Contents::Result ? theme.good : theme.accent;
  if (any) canvas.box(chip.part(holding.share), theme.tint(color, 0.38F), corner::kRow);
  canvas.outline(chip, any ? color : theme.line, corner::kRow);
  Rect words = chip.inset(gap::kUsual, 0);
  words.cut_left(canvas.text(words.part(0.5F), buffer.name, {font::kBody, {}, Face::Mono}), gap::kSnug);
  const std::string sized = fmt::format("{} · {}", format_bytes(buffer.bytes), holding.state);
  canvas.text_if_fits(words, {buffer.bytes == 0 ? holding.state : sized, holding.state},
                      {font::kSmall, any ? theme.text : theme.muted, Face::Regular, Align::Right});
}

void draw_memory_card(const StageContext& stage, Rect area, std::string title,
                      std::span<const Whereabouts> buffers, Holding Whereabouts::* side) {
  constexpr float kLeastRow = 23, kTallestRow = 34;
  stage.canvas.box(area, stage.theme.well, 7);
  area = area.inset(10, gap::kSnug);
  const Rect header = area.cut_top(18, gap::kHair);
  const std::size_t shown =
      std::min(buffers.size(), static_cast<std::size_t>(std::max(1.F, area.h / kLeastRow)));
  if (shown < buffers.size()) title += fmt::format(" · {} of {} buffers", shown, buffers.size());
  stage.canvas.text(header, title, {font::kSmall, stage.theme.muted});
  const float height = std::min(kTallestRow, area.h / static_cast<float>(std::max<std::size_t>(shown, 1)));
  for (const Whereabouts& buffer : buffers.first(shown))
    draw_holding(stage, area.cut_top(height).inset(0, 1.5F), buffer, buffer.*side);
}

struct Processor {
  std::string title, detail, doing;
  std::optional<Color> busy;  // Its colour, unless it is idle.
};

Processor cpu_at(const StageContext& stage, double now, Vocabulary vocabulary) {
  const Preset& preset = stage.frame.preset();
  const std::vector<HostCall>& calls = stage.frame.host->calls;
  const auto call = std::ranges::find_if(
      calls, [&](const HostCall& each) { return each.called <= now && now < each.returned; });
  if (call == calls.end()) return {"CPU", "", "has made all its calls"};
  const std::string_view name = api_name(*call, vocabulary, preset);
  const bool queued = call->is_copy() && call->blocks && now < call->start && !preset.host.unified_memory;
  return {"CPU", name.empty() ? "" : fmt::format("`{}`", name),
          queued ? "waits to copy " + ticked(call->name) : call_phrase(*call, preset),
          call->blocks ? stage.theme.waiting : stage.theme.accent};
}

Processor gpu_at(const StageContext& stage, double now) {
  const std::string& name = stage.frame.preset().name;
  const HostCall* work =
      working_at(*stage.frame.host, now, [](const HostCall& each) { return !each.is_copy(); });
  if (work == nullptr) return {"GPU", name, "is idle"};
  const std::string_view verb = work->kind == HostCall::Kind::Launch ? "runs" : "fills";
  return {"GPU", name, fmt::format("{} {} · {}", verb, ticked(work->name), percent(share_done(*work, now))),
          stage.theme.good};
}

void draw_processor(const StageContext& stage, Rect area, const Processor& processor) {
  Canvas& canvas = stage.canvas;
  const Theme& theme = stage.theme;
  canvas.card(area, processor.busy ? theme.tint(*processor.busy) : theme.raised,
              processor.busy.value_or(theme.line));
  const Rect words = area.inset(gap::kWide, gap::kUsual);
  Rect top = words.row(0, 2);
  top.cut_left(canvas.text(top, processor.title, {font::kLarge, {}, Face::Bold}), 10);
  canvas.text_if_fits(top, {processor.detail},
                      verbatim({font::kSmall, theme.muted, Face::Regular, Align::Right}));
  const auto clip = canvas.cropped(words);
  const TextStyle style{font::kBody, processor.busy ? theme.text : theme.muted};
  const std::string to_last_name = processor.doing.substr(0, processor.doing.rfind('`') + 1);
  const bool whole = to_last_name.empty() || canvas.measure(processor.doing, style) <= words.w;
  canvas.text(words.row(1, 2), whole ? processor.doing : to_last_name, style);
}

void draw_link(const StageContext& stage, Rect area) {
  const Preset& preset = stage.frame.preset();
  const TextStyle detail{font::kSmall, stage.theme.muted, Face::Regular, Align::Centre};
  stage.explain("host.link", 0, area, {"", "host_link"});
  stage.canvas.text(area.row(0, 2), preset.host.unified_memory ? "No link to cross" : preset.host.kind,
                    verbatim({font::kLead, {}, Face::Bold, Align::Centre}));
  if (preset.host.unified_memory) {
    stage.canvas.text_if_fits(area.row(1, 2), {"both use the same memory", "one memory for both"}, detail);
    return;
  }
  const bool estimated = preset.source_of("host.gigabytes_per_second") == kEstimate;
  stage.canvas.text(
      area.row(1, 2),
      fmt::format("{}{:g} GB/s each way", estimated ? "about " : "", preset.host.gigabytes_per_second),
      detail);
}

// An arrow for the copies of one direction, with packets on it during one.
void draw_pipe(const StageContext& stage, Rect area, HostCall::Kind direction, double now) {
  constexpr int kPackets = 6;
  constexpr float kLaps = 3, kArrowHead = 11;
  Canvas& canvas = stage.canvas;
  const bool inwards = direction == HostCall::Kind::CopyIn;
  const HostCall* copy =
      working_at(*stage.frame.host, now, [&](const HostCall& each) { return each.kind == direction; });
  const Color color = copy != nullptr ? stage.theme.warning : stage.theme.line;
  const Point from = area.at(inwards ? 0 : 1, 0.7F), tip = area.at(inwards ? 1 : 0, 0.7F);
  const float back = inwards ? -kArrowHead : kArrowHead;
  const Point neck = tip + Point{back, 0}, barb{0, back * 0.7F};
  canvas.line(from, neck, color.faded(0.55F), 5);
  canvas.polygon({tip, neck - barb, neck + barb}, color);
  const Rect words{area.x, from.y - 29, area.w, 18};
  stage.explain(inwards ? "host.in" : "host.out", 0, {words.x, words.y, words.w, 42},
                {"", inwards ? "copy_to_gpu" : "copy_from_gpu"});
  if (copy == nullptr) {
    canvas.text(words, inwards ? "to the GPU: idle" : "to the host: idle",
                {font::kSmall, stage.theme.muted, Face::Regular, Align::Centre});
    return;
  }
  const float done = share_done(*copy, now);
  for (int packet = 0; packet < kPackets; ++packet)
    canvas.glow(mix(from, neck, std::fmod(kLaps * done + static_cast<float>(packet) / kPackets, 1.F)), 4.5F,
                color);
  const std::string what = ticked(copy->name) + " · " + percent(done);
  canvas.text_if_fits(words, {what + (copy->pinned ? " · pinned" : " · pageable"), what, percent(done)},
                      {font::kBody, {}, Face::Regular, Align::Centre});
}

}  // namespace

void draw_host_machines(const StageContext& stage, Rect area, double now, Vocabulary vocabulary) {
  const auto in_thirds = [side = 0.36F * area.w](Rect row) {
    const Rect left = row.cut_left(side, 10), right = row.cut_right(side, 10);
    return std::array{left, row, right};
  };
  const auto [cpu, link, gpu] = in_thirds(area.cut_top(62, gap::kWide));
  draw_processor(stage, cpu, cpu_at(stage, now, vocabulary));
  draw_processor(stage, gpu, gpu_at(stage, now));
  stage.explain("host.cpu", 0, cpu, {"", "host"});
  stage.explain("host.gpu", 0, gpu, {"", "gpu"});
  for (const Rect card : {cpu, gpu})
    stage.canvas.line(card.at(0.5F, 1), {card.centre().x, area.y}, stage.theme.line, 5);
  draw_link(stage, link.inset(0, 9));

  const std::vector<Whereabouts> buffers = whereabouts_at(stage.frame, now);
  if (stage.frame.preset().host.unified_memory)
    return draw_memory_card(stage, area, "Unified memory", buffers, &Whereabouts::device);
  const auto [host_memory, between, gpu_memory] = in_thirds(area);
  draw_memory_card(stage, host_memory, "Host memory", buffers, &Whereabouts::host);
  draw_memory_card(stage, gpu_memory, "GPU memory", buffers, &Whereabouts::device);
  const Rect pipes = between.with_height(std::min(between.h, 130.F));
  draw_pipe(stage, pipes.row(0, 2), HostCall::Kind::CopyIn, now);
  draw_pipe(stage, pipes.row(1, 2), HostCall::Kind::CopyOut, now);
}

}  // namespace warpwalk
