// The Host view's picture of one moment: what the CPU and the GPU are doing, and where the data is.
#include "core/base/phrases.h"
#include "render/stage/host/host_view.h"
#include "render/stage/parts.h"

namespace warpwalk {
namespace {

// A buffer as one side holds it.
struct Holding {
  std::string state;
  float share = 0;  // Of it that has arrived.
  Color color;
};

struct Whereabouts {
  std::string name;
  std::uint64_t bytes = 0;
  Holding host, device;
};

float share_done(const HostCall& call, double now) {
  return call.end > call.start
             ? static_cast<float>(std::clamp((now - call.start) / (call.end - call.start), 0.0, 1.0))
             : 1;
}

template <class Wanted>
const HostCall* working_at(const HostStory& story, double now, Wanted wanted) {
  const auto found = std::ranges::find_if(
      story.calls, [&](const HostCall& call) { return call.start <= now && now < call.end && wanted(call); });
  return found == story.calls.end() ? nullptr : &*found;
}

std::vector<Whereabouts> whereabouts_at(const Stage& stage, double now) {
  using enum HostCall::Kind;
  const Theme& theme = stage.theme;
  const bool unified = stage.frame.preset().host.unified_memory;
  std::vector<Whereabouts> all;
  const auto entry = [&](const std::string& name) -> Whereabouts& {
    const auto found = std::ranges::find(all, name, &Whereabouts::name);
    return found != all.end() ? *found : all.emplace_back(Whereabouts{name, 0, {"empty"}, {"empty"}});
  };
  const auto add = [&](Holding& holding, float share, std::string_view during, std::string_view after,
                       Color color, bool done) {
    const bool continues = holding.share < 0.999F && holding.color == color;
    holding = {std::string(done ? after : during), std::min(1.F, (continues ? holding.share : 0) + share),
               color};
  };
  for (const HostCall& call : stage.frame.host->calls) {
    const float done = share_done(call, now);
    for (const std::string& name : call.changed) {
      Whereabouts& buffer = entry(name);
      if (call.start <= now) buffer.device = {done < 1 ? "being written" : "result", done, theme.good};
    }
    if (!call.is_copy() && call.kind != Allocate && call.kind != Free && call.kind != Set) continue;
    Whereabouts& buffer = entry(call.name);
    const Buffer* known = find_buffer(stage.frame.loaded->buffers, call.name);
    buffer.bytes = known != nullptr ? known->bytes() : call.bytes;
    const float part =
        done * static_cast<float>(call.bytes) / static_cast<float>(std::max<std::uint64_t>(buffer.bytes, 1));
    if (call.kind == CopyIn && buffer.host.share == 0) buffer.host = {"input", 1, theme.accent};
    if (call.start > now) continue;
    if (call.kind == CopyIn) add(buffer.device, part, "arriving", "input", theme.accent, done == 1);
    if (call.kind == CopyOut && !unified) add(buffer.host, part, "arriving", "result", theme.good, done == 1);
    if (call.kind == Set) add(buffer.device, part, "being set", "set", theme.accent, done == 1);
    if (call.kind == Free && now > call.start) buffer.device = {"freed"};
  }
  return all;
}

void draw_memory_card(const Stage& stage, Rect area, std::string_view title,
                      const std::vector<Whereabouts>& buffers, Holding Whereabouts::* side) {
  Canvas& canvas = stage.canvas;
  canvas.box(area, stage.theme.well, 7);
  area = area.inset(10, 6);
  const Rect header = area.cut_top(18, 2);
  const std::size_t room = std::max<std::size_t>(1, static_cast<std::size_t>(area.h / 23)),
                    shown = std::min(room, buffers.size());
  canvas.text(header,
              shown < buffers.size() ? fmt::format("{} · {} of {} buffers", title, shown, buffers.size())
                                     : std::string(title),
              {12.5F, stage.theme.muted});
  const float height = std::min(34.F, area.h / static_cast<float>(std::max<std::size_t>(shown, 1)));
  for (const Whereabouts& buffer : std::span(buffers).first(shown)) {
    const Holding& holding = buffer.*side;
    const Rect chip = area.cut_top(height).inset(0, 1.5F);
    if (holding.share > 0) canvas.box(chip.part(holding.share), stage.theme.tint(holding.color, 0.38F), 4);
    canvas.outline(chip, holding.share > 0 ? holding.color : stage.theme.line, 4);
    Rect words = chip.inset(8, 0);
    words.cut_left(canvas.text(words.part(0.5F), buffer.name, {13, {}, Face::Mono}), 6);
    canvas.text_if_fits(
        words,
        {buffer.bytes == 0 ? holding.state : format_bytes(buffer.bytes) + " · " + holding.state,
         holding.state},
        {12, holding.share > 0 ? stage.theme.text : stage.theme.muted, Face::Regular, Align::Right});
  }
}

void draw_processor(const Stage& stage, Rect area, std::string_view title, std::string_view detail,
                    const std::string& doing, Color color, bool busy) {
  stage.canvas.card(area, busy ? stage.theme.tint(color) : stage.theme.raised,
                    busy ? color : stage.theme.line);
  const Rect words = area.inset(12, 8);
  Rect top = words.row(0, 2);
  top.cut_left(stage.canvas.text(top, title, {16, {}, Face::Bold}), 10);
  stage.canvas.text_if_fits(top, {detail}, {12.5F, stage.theme.muted, Face::Regular, Align::Right, true});
  const auto clip = stage.canvas.cropped(words);
  const std::string brief = doing.substr(0, doing.rfind('`') + 1);
  const bool fits = brief.empty() || stage.canvas.measure(doing, {13.5F}) <= words.w;
  stage.canvas.text(words.row(1, 2), fits ? doing : brief,
                    {13.5F, busy ? stage.theme.text : stage.theme.muted});
}

void draw_pipe(const Stage& stage, Rect area, const HostCall* copy, bool inwards, double now) {
  constexpr int kPackets = 6;
  Canvas& canvas = stage.canvas;
  const Color color = copy != nullptr ? stage.theme.warning : stage.theme.line;
  const Point from = area.at(inwards ? 0 : 1, 0.7F), to = area.at(inwards ? 1 : 0, 0.7F);
  const float back = inwards ? -11 : 11;
  canvas.line(from, {to.x + back, to.y}, color.faded(0.55F), 5);
  canvas.polygon({to, {to.x + back, to.y - back * 0.7F}, {to.x + back, to.y + back * 0.7F}}, color);
  const Rect words{area.x, from.y - 29, area.w, 18};
  stage.explain(inwards ? "host.in" : "host.out", 0, {words.x, words.y, words.w, 42},
                {"", inwards ? "copy_to_gpu" : "copy_from_gpu"});
  if (copy == nullptr) {
    canvas.text(words, inwards ? "to the GPU: idle" : "to the host: idle",
                {12.5F, stage.theme.muted, Face::Regular, Align::Centre});
    return;
  }
  const float done = share_done(*copy, now);
  for (int packet = 0; packet < kPackets; ++packet)
    draw_traveller(
        stage,
        mix(from, Point{to.x + back, to.y}, std::fmod(3 * done + static_cast<float>(packet) / kPackets, 1.F)),
        true, color);
  const std::string what = ticked(copy->name) + " · " + percent(done);
  canvas.text_if_fits(words, {what + (copy->pinned ? " · pinned" : " · pageable"), what, percent(done)},
                      {13, {}, Face::Regular, Align::Centre});
}

}  // namespace

void draw_host_machines(const Stage& stage, Rect area, double now, Vocabulary vocabulary) {
  const Theme& theme = stage.theme;
  const Preset& preset = stage.frame.preset();
  const HostStory& story = *stage.frame.host;
  const bool unified = preset.host.unified_memory;
  const std::vector<Whereabouts> buffers = whereabouts_at(stage, now);
  Rect middle = area;
  Rect cpu = middle.cut_left(0.36F * area.w, 10), gpu = middle.cut_right(0.36F * area.w, 10);
  const Rect cpu_card = cpu.cut_top(62, 12), gpu_card = gpu.cut_top(62, 12);

  const auto call = std::ranges::find_if(
      story.calls, [&](const HostCall& each) { return each.called <= now && now < each.returned; });
  const bool calling = call != story.calls.end();
  const std::string_view name = calling ? api_name(*call, vocabulary, unified) : "";
  const bool queued = calling && call->is_copy() && call->blocks && now < call->start && !unified;
  const std::string doing = !calling ? "has made all its calls"
                            : queued ? "waits to copy " + ticked(call->name)
                                     : call_phrase(*call, unified);
  draw_processor(stage, cpu_card, "CPU", name.empty() ? "" : "`" + std::string(name) + "`", doing,
                 calling && call->blocks ? theme.waiting : theme.accent, calling);
  const HostCall* work = working_at(story, now, [](const HostCall& each) { return !each.is_copy(); });
  draw_processor(stage, gpu_card, "GPU", preset.name,
                 work == nullptr
                     ? "is idle"
                     : fmt::format("{} {} · {}", work->kind == HostCall::Kind::Launch ? "runs" : "fills",
                                   ticked(work->name), percent(share_done(*work, now))),
                 theme.good, work != nullptr);
  stage.explain("host.cpu", 0, cpu_card, {"", "host"});
  stage.explain("host.gpu", 0, gpu_card, {"", "gpu"});
  for (const Rect card : {cpu_card, gpu_card})
    stage.canvas.line(card.at(0.5F, 1), {card.centre().x, cpu.y}, theme.line, 5);

  const Rect link = middle.cut_top(62, 12).inset(0, 9);
  stage.explain("host.link", 0, link, {"", "host_link"});
  stage.canvas.text(link.row(0, 2), unified ? "No link to cross" : preset.host.kind,
                    {14, {}, Face::Bold, Align::Centre, true});
  if (unified) {
    stage.canvas.text_if_fits(link.row(1, 2), {"both use the same memory", "one memory for both"},
                              {12.5F, theme.muted, Face::Regular, Align::Centre});
    return draw_memory_card(stage, {area.x, cpu.y, area.w, cpu.h}, "Unified memory", buffers,
                            &Whereabouts::device);
  }
  const bool estimated = preset.source_of("host.gigabytes_per_second") == kEstimate;
  stage.canvas.text(
      link.row(1, 2),
      fmt::format("{}{:g} GB/s each way", estimated ? "about " : "", preset.host.gigabytes_per_second),
      {12.5F, theme.muted, Face::Regular, Align::Centre});
  draw_memory_card(stage, cpu, "Host memory", buffers, &Whereabouts::host);
  draw_memory_card(stage, gpu, "GPU memory", buffers, &Whereabouts::device);
  const Rect pipes = middle.with_height(std::min(middle.h, 130.F));
  for (const bool inwards : {true, false})
    draw_pipe(stage, pipes.row(inwards ? 0 : 1, 2),
              working_at(story, now,
                         [&](const HostCall& each) {
                           return each.kind == (inwards ? HostCall::Kind::CopyIn : HostCall::Kind::CopyOut);
                         }),
              inwards, now);
}

}  // namespace warpwalk
