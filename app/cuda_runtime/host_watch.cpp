#include "app/cuda_runtime/host_watch.h"

#include <algorithm>
#include <utility>

namespace warpwalk::runtime {
namespace {

using os::PageAccess;

// A harmless access to a closed page takes two signals. Past this many, it leaves the page open instead.
constexpr std::uint64_t kMostSteppedAccesses = 50'000;

thread_local std::vector<Address> stepped_pages;  // Opened for the one instruction that is being stepped.

Stretch pages_around(Stretch stretch) {
  const Address start = stretch.start / os::page_bytes() * os::page_bytes();
  return {start, round_up(stretch.end(), os::page_bytes()) - start};
}

Stretch pages_within(Stretch stretch) {
  return Stretch::between(round_up(stretch.start, os::page_bytes()),
                          stretch.end() / os::page_bytes() * os::page_bytes());
}

}  // namespace

void HostWatch::add(const Span& span) {
  std::erase_if(spans_, [&](const Span& other) {
    return span.stretch.covers(other.stretch) && span.access <= other.access &&
           span.ticket.stream == other.ticket.stream;
  });
  spans_.push_back(span);
}

void HostWatch::watch(const HostBlock& block, const HostWork& work) {
  // A `__managed__` variable shares its page only with the program's own variables, never with the heap.
  const Stretch closable = block.owner == HostBlock::Owner::Pages || block.managed ? pages_around(block.host)
                                                                                   : pages_within(block.host);
  for (const ByteSet* bytes : {&work.touches.read, &work.touches.written, &work.touches.atomic}) {
    Span span{{}, bytes == &work.touches.read ? PageAccess::Read : PageAccess::None, work.ticket, closable};
    bytes->for_each_run(block.host.start, block.host.bytes, [&](Address start, std::uint64_t length) {
      span.stretch = Stretch::between(span.stretch.bytes == 0 ? start : span.stretch.start, start + length);
      return true;
    });
    if (span.stretch.bytes > 0) add(span);
  }
}

void HostWatch::forget(const HostBlock& block) {
  std::erase_if(spans_, [&](const Span& span) { return block.host.holds(span.stretch.start); });
}

void HostWatch::open() {
  if (!std::exchange(closed_, false)) return;
  for (const Span& span : spans_)
    if (const Stretch part = span.stretch.within(span.closable); part.bytes > 0)
      os::set_page_access(part.start, part.bytes, PageAccess::All);
  for (const Copy& copy : std::exchange(copies_, {}))
    for (std::size_t at = 0; at < copy.bytes.size(); ++at)
      if (host_bytes({copy.start + at, 1})[0] != copy.bytes[at] && judge_({copy.start + at, 1}, true)) break;
}

void HostWatch::close(const HostTimeline& timeline) {
  open();
  std::erase_if(spans_, [&](const Span& span) { return timeline.has_waited_for(span.ticket); });
  for (const Span& span : spans_) {
    const Stretch part = span.stretch.within(span.closable);
    const Stretch before = part.bytes == 0 ? span.stretch : Stretch::between(span.stretch.start, part.start);
    for (const Stretch edge :
         {before, Stretch::between(part.bytes == 0 ? span.stretch.end() : part.end(), span.stretch.end())})
      if (edge.bytes > 0) copies_.push_back({edge.start, {host_bytes(edge).begin(), host_bytes(edge).end()}});
  }
  for (const PageAccess access : {PageAccess::Read, PageAccess::None})
    for (const Span& span : spans_)
      if (const Stretch part = span.stretch.within(span.closable); span.access == access && part.bytes > 0)
        os::set_page_access(part.start, part.bytes, access);
  closed_ = true;
}

PageAccess HostWatch::access_to(Stretch stretch) const {
  PageAccess access = PageAccess::All;
  for (const Span& span : spans_)
    if (closed_ && pages_around(span.stretch).within(span.closable).within(stretch).bytes > 0)
      access = std::min(access, span.access);
  return access;
}

// A fault does not say whether it was a write. One that is repeated once the page can be read was.
os::AfterFault HostWatch::on_fault(Address at) {
  const Address page = pages_around({at, 1}).start;
  const bool writes = access_to({at, 1}) == PageAccess::Read || std::ranges::count(stepped_pages, page) > 0;
  const bool is_told = judge_({at, 1}, writes), steps = !is_told && ++steps_ <= kMostSteppedAccesses;
  os::set_page_access(page, 1, steps && !writes ? PageAccess::Read : PageAccess::All);
  if (steps) stepped_pages.push_back(page);
  return stepped_pages.empty() ? os::AfterFault::Retry : os::AfterFault::Step;
}

void HostWatch::after_step() {
  for (const Address page : stepped_pages) os::set_page_access(page, 1, access_to({page, 1}));
  stepped_pages.clear();
}

}  // namespace warpwalk::runtime
