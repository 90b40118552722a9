#include "render/stage/host/whereabouts.h"

#include <algorithm>

namespace warpwalk {
namespace {

// A buffer may be filled in several calls, so a part adds to an unfinished one of the same contents.
void add_part(Holding& holding, const Holding& part) {
  const bool continues = holding.share < 0.999F && holding.contents == part.contents;
  holding = {part.state, std::min(1.F, (continues ? holding.share : 0) + part.share), part.contents};
}

void apply_call(Whereabouts& buffer, const HostCall& call, double now, const Preset& preset) {
  using enum HostCall::Kind;
  using enum Holding::Contents;
  if (call.kind == CopyIn && buffer.host.share == 0) buffer.host = {"input", 1, Input};
  if (call.start > now) return;
  const float done = share_done(call, now);
  const float part =
      done * static_cast<float>(call.bytes) / static_cast<float>(std::max<std::uint64_t>(buffer.bytes, 1));
  if (call.kind == CopyIn) add_part(buffer.device, {done < 1 ? "arriving" : "input", part, Input});
  if (call.kind == CopyOut && !preset.host.unified_memory)
    add_part(buffer.host, {done < 1 ? "arriving" : "result", part, Result});
  if (call.kind == Set) add_part(buffer.device, {done < 1 ? "being set" : "set", part, Input});
  if (call.kind == Free && now > call.start) buffer.device = {"freed"};
}

}  // namespace

float share_done(const HostCall& call, double now) {
  if (call.end <= call.start) return 1;
  return static_cast<float>(std::clamp((now - call.start) / (call.end - call.start), 0.0, 1.0));
}

std::vector<Whereabouts> whereabouts_at(const Frame& frame, double now) {
  using enum HostCall::Kind;
  std::vector<Whereabouts> all;
  const auto entry = [&](const std::string& name) -> Whereabouts& {
    const auto found = std::ranges::find(all, name, &Whereabouts::name);
    return found != all.end() ? *found : all.emplace_back(Whereabouts{name});
  };
  for (const HostCall& call : frame.host->calls) {
    for (const std::string& name : call.changed) {
      Whereabouts& buffer = entry(name);
      const float done = share_done(call, now);
      if (call.start <= now)
        buffer.device = {done < 1 ? "being written" : "result", done, Holding::Contents::Result};
    }
    if (!call.is_copy() && call.kind != Allocate && call.kind != Free && call.kind != Set) continue;
    Whereabouts& buffer = entry(call.name);
    const Buffer* known = find_buffer(frame.loaded->buffers, call.name);
    buffer.bytes = known != nullptr ? known->bytes() : call.bytes;
    // The host has what the scene fills in, whether or not it ever copies it.
    if (known != nullptr && known->filled && buffer.host.state == Holding{}.state)
      buffer.host = {"input", 1, Holding::Contents::Input};
    apply_call(buffer, call, now, frame.preset());
  }
  return all;
}

}  // namespace warpwalk
