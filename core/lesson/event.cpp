#include "core/lesson/event.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/cancel.h"
#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/session/session.h"

namespace warpwalk {
namespace {

template <Space Where, AccessKind How>
bool accesses(const Issue& issue) {
  return std::ranges::any_of(issue.accesses, [](const Access& access) {
    return access.space == Where && access.kind == How && access.footprint.active.any();
  });
}

template <ptx::Kind Which>
bool is_of_kind(const Issue& issue) {
  return issue.instruction->kind == Which && issue.enabled.any();
}

struct IssueEvent {
  std::string_view name;
  bool (*happens)(const Issue&);
};

constexpr IssueEvent kIssueEvents[] = {
    {"instruction", [](const Issue& issue) { return issue.timing->slots > 0; }},
    {"global load", accesses<Space::Global, AccessKind::Load>},
    {"global store", accesses<Space::Global, AccessKind::Store>},
    {"shared load", accesses<Space::Shared, AccessKind::Load>},
    {"shared store", accesses<Space::Shared, AccessKind::Store>},
    {"local load", accesses<Space::Local, AccessKind::Load>},
    {"local store", accesses<Space::Local, AccessKind::Store>},
    {"constant load", accesses<Space::Constant, AccessKind::Load>},
    {"texture read", is_of_kind<ptx::Kind::Texture>},
    {"atomic", is_of_kind<ptx::Kind::Atomic>},
    {"shuffle", [](const Issue& issue) { return !issue.source_lanes.empty(); }},
    {"divergence", [](const Issue& issue) { return issue.diverges(); }},
    {"call", is_of_kind<ptx::Kind::Call>},
    {"barrier", is_of_kind<ptx::Kind::Barrier>},
};

std::vector<std::string> event_names() {
  std::vector<std::string> names{"start", "end", "finding", "block start", "block end", "barrier release"};
  for (const IssueEvent& event : kIssueEvents) names.emplace_back(event.name);
  return names;
}

void read_event_kind(const yaml::Node& node, LessonEvent& event) {
  const bool is_share = node.text().ends_with('%');
  event.kind = is_share ? "share" : event_names()[node.choice(event_names())];
  event.share = is_share ? read_share(node) : 0;
}

class EventFinder {
 public:
  EventFinder(Session& session, LessonEvent event, const NameReader& read)
      : session_(session), event_(std::move(event)), loaded_(session.frame()->loaded) {
    // A formula may move the session, so all are worked out before the search.
    for (Written* part :
         {&event_.nth, &event_.block, &event_.warp, &event_.line, &event_.opcode, &event_.wait})
      part->text = fill_in(*part, read, Digits::Exact);
  }

  void go() {
    session_.apply(command::Seek{0});
    // A lesson's figures are those of the cycle itself, and not of the last statement that ended.
    session_.apply(command::Select{{.by_instruction = true}});
    if (event_.kind == "finding") return go_to_finding();
    if (event_.kind == "start" || event_.kind == "end" || event_.kind == "share")
      go_to_share();
    else
      go_to_hit();
    const auto frame = session_.frame();
    const Cycle done = event_.until_done && frame->issue ? frame->issue->done : 0;
    session_.apply(command::Seek{std::max(frame->now, done) + whole(event_.wait, "", 0).value_or(0)});
  }

 private:
  // Nothing where the text is `word`, such as "any"; `otherwise` where there is no text.
  static std::optional<std::uint64_t> whole(const Written& written, std::string_view word,
                                            std::uint64_t otherwise) {
    if (written.empty()) return otherwise;
    const std::string& text = written.text;
    if (text == word) return std::nullopt;
    const auto number = parse_number(text);
    if (!number || !number->whole || number->negative || number->magnitude >> 40 != 0)
      throw InputError(written.place, ticked(text) + " must be a whole number" +
                                          (word.empty() ? "" : " or " + ticked(word)));
    return number->magnitude;
  }

  [[noreturn]] void miss() const {
    throw_if_cancelled();
    throw InputError(event_.place, fmt::format("this run on the {} has no such `{}`",
                                               loaded_->plan->preset().name, event_.kind));
  }

  void go_to_share() {
    const auto block = whole(event_.block, "any", 0);
    const auto seat = session_.move_to_hit(
        {.block_start = [&](const Hit& hit) { return hit.block == block.value_or(hit.block); }},
        Direction::Forward, kNever);
    if (!seat) miss();
    select(seat->seat, whole(event_.warp, "any", 0).value_or(0));
    session_.apply(command::Seek{event_.kind == "start" ? 0 : kNever});
    if (event_.kind == "share")
      session_.apply(
          command::Seek{static_cast<Cycle>(event_.share * static_cast<double>(session_.frame()->now))});
  }

  void go_to_finding() {
    session_.finish_work();
    const std::size_t found = session_.frame()->checks->findings.size();
    const std::uint64_t nth = whole(event_.nth, "last", 1).value_or(found);
    if (nth == 0 || nth > found) miss();
    session_.apply(command::GoToFinding{static_cast<std::size_t>(nth - 1)});
  }

  [[nodiscard]] Query query() const {
    const auto block = whole(event_.block, "any", 0), warp = whole(event_.warp, "any", 0);
    const auto of_block = [block](const Hit& hit) { return hit.block == block.value_or(hit.block); };
    if (event_.kind == "block start") return {.block_start = of_block};
    if (event_.kind == "block end") return {.block_end = of_block};
    if (event_.kind == "barrier release") return {.barrier_release = of_block};
    const std::vector<int> lines =
        event_.line.empty() ? std::vector<int>{} : lines_matching(loaded_->lines, event_.line);
    const auto happens = std::ranges::find(kIssueEvents, event_.kind, &IssueEvent::name)->happens;
    return {.issue = [=, this](const Issue& issue, const WarpPast&, Hit& hit) {
      return of_block(hit) && issue.warp == warp.value_or(issue.warp) && happens(issue) &&
             issue.instruction->opcode.starts_with(event_.opcode.text) &&
             (lines.empty() || std::ranges::count(lines, loaded_->line_of(issue.pc)) > 0);
    }};
  }

  void go_to_hit() {
    const Query wanted = query();
    const auto nth = whole(event_.nth, "last", 1);
    std::optional<Hit> hit;
    for (std::uint64_t found = 0; found < nth.value_or(~0ULL); ++found) {
      const auto next = session_.move_to_hit(wanted, Direction::Forward, kNever);
      if (!next && nth) miss();
      if (!next) break;
      hit = next;
    }
    if (!hit) miss();
    select(hit->seat, wanted.issue ? hit->seat.warp : whole(event_.warp, "any", 0).value_or(0));
    session_.apply(command::Seek{hit->position});
  }

  void select(Seat seat, std::uint64_t warp) {
    if (warp >= loaded_->plan->warps_per_block) miss();
    seat.warp = warp;
    session_.apply(command::Select{{.seat = seat, .by_instruction = true}});
  }

  Session& session_;
  LessonEvent event_;
  std::shared_ptr<const Loaded> loaded_;
};

}  // namespace

double read_share(const yaml::Node& node) {
  const std::optional<Number> number = parse_number(before(node.text(), "%"));
  if (!node.text().ends_with('%') || !number || !(number->real >= 0 && number->real <= 100))
    node.fail("must be from 0% to 100%");
  return number->real / 100;
}

LessonEvent read_event(const yaml::Node& node) {
  LessonEvent event{.place = node.place()};
  if (!node.is_map()) {
    read_event_kind(node, event);
    return event;
  }
  node.allow_keys({"event", "nth", "block", "warp", "line", "opcode", "done", "wait"});
  event.kind = "instruction";
  if (const auto kind = node.find("event")) read_event_kind(*kind, event);
  const std::pair<const char*, Written*> parts[] = {{"nth", &event.nth},       {"block", &event.block},
                                                    {"warp", &event.warp},     {"line", &event.line},
                                                    {"opcode", &event.opcode}, {"wait", &event.wait}};
  for (const auto& [key, part] : parts)
    if (const auto value = node.find(key)) *part = {value->text(), value->place()};
  if (const auto done = node.find("done")) event.until_done = done->boolean();
  const bool is_issue = std::ranges::count(kIssueEvents, event.kind, &IssueEvent::name) > 0;
  for (const char* key : {"line", "opcode", "done"})
    if (const auto misplaced = node.find(key); misplaced && !is_issue)
      misplaced->fail("goes only with an event that is an instruction");
  return event;
}

void go_to_event(Session& session, const LessonEvent& event, const NameReader& read) {
  EventFinder(session, event, read).go();
  throw_if_cancelled();
}

std::vector<int> lines_matching(const std::vector<std::string>& lines, const Written& piece) {
  const auto number = std::ranges::all_of(piece.text, is_digit) ? parse_number(piece.text) : std::nullopt;
  std::vector<int> found;
  for (int line = 1; line <= std::ssize(lines); ++line)
    if (number ? number->real == line : contains(lines[line - 1], piece.text)) found.push_back(line);
  if (found.empty())
    throw InputError(piece.place,
                     "the code has no line " + (number ? piece.text : "with " + ticked(piece.text)));
  return found;
}

}  // namespace warpwalk
