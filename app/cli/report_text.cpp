#include "app/cli/report_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "app/cli/source_text.h"
#include "app/cli/terminal.h"
#include "app/cli/terms_option.h"
#include "core/base/phrases.h"
#include "core/exec/location.h"
#include "core/scene/layout.h"
#include "core/scene/report_json.h"
#include "core/timing/accuracy.h"

namespace warpwalk::cli {
namespace {

std::string section(const std::string& title, const std::string& body) {
  return body.empty() ? "" : "\n" + styled(Style::Heading, title) + "\n" + body;
}

std::string ratio_text(const Ratio& ratio) {
  return ratio.is_share ? percent(ratio.value) : fmt::format("{:.2f}", ratio.value);
}

std::string summary_table(const Outcome& outcome) {
  const Run& run = outcome.run;
  const Plan& plan = run.plan();
  const Counters counters = run.counters();
  std::vector<Row> rows = {{"Launch", launch_text(plan.launch.grid, plan.launch.block)}};
  if (run.options().mode == Mode::Cycles)
    rows.push_back(
        {"Time", fmt::format("{}, or {} ({})", styled(Style::Heading, counted(run.now(), "cycle")),
                             format_microseconds(static_cast<double>(run.now()) / plan.preset().clock_mhz),
                             model_caveat(plan.preset()))});
  rows.push_back({"Occupancy", occupancy_text(plan.occupancy, plan.preset())});
  rows.push_back(
      {"Resources", fmt::format("{} a thread{}, {} shared memory a block",
                                counted(plan.occupancy.registers_per_thread, "register"),
                                plan.launch.registers ? "" : " (an estimate)",
                                plan.shared_bytes == 0 ? "no" : format_bytes(plan.shared_bytes) + " of")});
  std::string work = counted(counters[Counter::WarpInstructions], "warp instruction");
  if (counters[Counter::Branches] != 0)
    work += fmt::format("; {} of {} branches diverge", with_commas(counters[Counter::DivergentBranches]),
                        with_commas(counters[Counter::Branches]));
  rows.push_back({"Work", work});
  for (Row& row : rows) row = {styled(Style::Faint, row[0]), worded(row[1])};
  return table(rows, "ll");
}

std::string memory_table(const Counters& counters) {
  using enum Counter;
  struct Path {
    const char* name;
    Counter requests, cost;
    const char* unit;
    std::optional<Counter> bytes, used;
  };
  static constexpr Path kPaths[] = {
      {"global loads", GlobalLoadRequests, GlobalLoadTransactions, "transactions", GlobalLoadBytes,
       GlobalLoadBytesUsed},
      {"global stores", GlobalStoreRequests, GlobalStoreTransactions, "transactions", GlobalStoreBytes,
       GlobalStoreBytesUsed},
      {"global atomics", GlobalAtomicRequests, GlobalAtomicPasses, "passes"},
      {"local loads", LocalLoadRequests, LocalLoadTransactions, "transactions", LocalLoadBytes,
       LocalLoadBytesUsed},
      {"local stores", LocalStoreRequests, LocalStoreTransactions, "transactions", LocalStoreBytes,
       LocalStoreBytesUsed},
      {"shared loads", SharedLoadRequests, SharedLoadPasses, "passes"},
      {"shared stores", SharedStoreRequests, SharedStorePasses, "passes"},
      {"shared atomics", SharedAtomicRequests, SharedAtomicPasses, "passes"},
      {"copies to shared", SharedCopyRequests, SharedCopyPasses, "passes"},
      {"shared matrix loads", SharedMatrixRequests, SharedMatrixPasses, "passes"},
      {"constant loads", ConstantRequests, ConstantPasses, "passes"},
      {"texture reads", TextureRequests, TextureTransactions, "transactions"}};
  std::vector<Row> rows = {heading_row({"", "requests", "cost", "", "each", "moved", "used"})};
  for (const Path& path : kPaths) {
    if (counters[path.requests] == 0) continue;
    const auto per = [&](Counter part, Counter whole) {
      return static_cast<double>(counters[part]) / static_cast<double>(counters[whole]);
    };
    Row& row = rows.emplace_back(Row{worded(path.name), with_commas(counters[path.requests]),
                                     with_commas(counters[path.cost]), styled(Style::Faint, path.unit),
                                     fmt::format("{:.1f}", per(path.cost, path.requests))});
    if (path.bytes && counters[*path.bytes] != 0)
      row.insert(row.end(), {format_bytes(counters[*path.bytes]), percent(per(*path.used, *path.bytes))});
  }
  return rows.size() == 1 ? "" : table(rows, "lrrlrrr");
}

std::string ratio_table(const std::vector<Ratio>& ratios) {
  std::vector<Row> rows;
  for (const Ratio& ratio : ratios)
    rows.push_back({worded(ratio.label), ratio_text(ratio),
                    ratio.is_share ? styled(Style::Name, bar(ratio.value, 20)) : ""});
  return table(rows, "lrl");
}

std::string counter_list(const Run& run) {
  const Counters counters = run.counters();
  std::vector<Row> rows;
  for (const CounterInfo& info : counter_table())
    if (run.options().mode == Mode::Cycles || !info.needs_cycles())
      rows.push_back({std::string(info.key), with_commas(counters[info.counter]),
                      styled(Style::Faint, worded(info.label))});
  return table(rows, "lrl");
}

// A pointer reads as the element that it points to, where there is one.
std::string leaf_text(const Outcome& outcome, const Leaf& leaf, const std::byte* at) {
  if (leaf.type->kind != DataType::Kind::Pointer) return format_number(leaf.scalar, at);
  Address pointer = 0;
  std::memcpy(&pointer, at, size_of(leaf.scalar));
  const Location target = locate(outcome.run.plan(), outcome.memory, pointer);
  return target.name.empty() ? format_number(leaf.scalar, at) : "&" + printable(target.text());
}

std::string element_text(const Outcome& outcome, const Buffer& buffer, const Layout& layout,
                         std::uint64_t index) {
  constexpr std::size_t kMostMembers = 8;
  std::vector<std::byte> bytes(layout.bytes);
  std::ignore = outcome.memory.read(buffer.pointer + index * layout.bytes, bytes);
  std::string text;
  for (const Leaf& leaf : std::span(layout.leaves).first(std::min(kMostMembers, layout.leaves.size())))
    text += (text.empty() ? "" : " ") + leaf_text(outcome, leaf, &bytes[leaf.offset]);
  return layout.leaves.size() == 1 ? text : "{" + text + (layout.leaves.size() > kMostMembers ? " …}" : "}");
}

std::string buffer_table(const Outcome& outcome) {
  const std::size_t room = terminal_width() - 45;
  std::vector<Row> rows;
  for (const Buffer& buffer : outcome.prepared.buffers) {
    const Layout layout(*buffer.element);
    const std::string& spelled = buffer.element->name;
    const std::string type = spelled.substr(spelled.starts_with("const ") ? 6 : 0);
    std::string values;
    std::uint64_t shown = 0;
    for (; shown < buffer.count && values.size() < room - 10; ++shown)
      values += element_text(outcome, buffer, layout, shown) + " ";
    if (shown < buffer.count)
      values +=
          (shown + 1 < buffer.count ? "… " : "") + element_text(outcome, buffer, layout, buffer.count - 1);
    rows.push_back({styled(Style::Name, printable(buffer.name)),
                    styled(Style::Faint, fmt::format("{}[{}]", cut_to(printable(type), 20), buffer.count)),
                    cut_to(values, room + 15)});
  }
  return table(rows, "lll");
}

std::string host_table(const Outcome& outcome) {
  constexpr std::size_t kMostCalls = 40, kChart = 30;
  const bool timed = outcome.run.options().mode == Mode::Cycles;
  const double total = std::max(totals_of(outcome.host_calls).microseconds, 1e-9);
  std::vector<Row> rows = {
      heading_row(timed ? Row{"step", "", "stream", "starts", "takes", ""} : Row{"step", "", "stream"})};
  for (const HostCall& call :
       std::span(outcome.host_calls).first(std::min(kMostCalls, outcome.host_calls.size()))) {
    const bool works = call.end > call.start;
    const double start = works ? call.start : call.called, end = works ? call.end : call.returned;
    Row& row = rows.emplace_back(Row{std::string(call_key(call.kind)),
                                     styled(Style::Name, cut_to(printable(call.name), 30)),
                                     blank_if_zero(call.stream)});
    if (!timed) continue;
    constexpr double kThinnest = 0.125 / kChart;  // An eighth of a column.
    const std::string stretch = bar(end > start ? std::max((end - start) / total, kThinnest) : 0, kChart);
    const std::string indent(static_cast<std::size_t>(start / total * kChart), ' ');
    const Style at_work = call.is_copy() ? Style::Caution : Style::Name;
    row.insert(row.end(), {format_microseconds(start), end > start ? format_microseconds(end - start) : "",
                           indent + styled(works ? at_work : Style::Faint, stretch)});
  }
  if (rows.size() == 1) return "";
  std::string text = table(rows, "llrrrl");
  if (outcome.host_calls.size() > kMostCalls)
    text +=
        styled(Style::Faint, "  and " + counted(outcome.host_calls.size() - kMostCalls, "later step") + "\n");
  if (timed) text += paragraph(worded(host_sentence(outcome.host_calls, outcome.run.plan().preset())));
  return text;
}

std::string findings_text(const std::vector<Finding>& findings, const Source& source, bool are_mistakes) {
  std::string text;
  for (const Finding& finding : findings)
    text += (text.empty() ? "" : "\n") + finding_text(finding, source, are_mistakes);
  return text;
}

std::string verdict_list(const std::vector<Verdict>& verdicts) {
  std::string text;
  for (const Verdict& verdict : verdicts)
    text += "  " + (verdict.met ? styled(Style::Good, "met     ") : styled(Style::Bad, "MISSED  ")) +
            wrap(printable(verdict.message), 10) + "\n";
  return text;
}

std::string bottleneck_text(const Run& run) {
  const auto bottleneck = run.bottleneck();
  if (!bottleneck) return "";
  const std::string advice = bottleneck->fix.empty() ? "" : " " + bottleneck->fix;
  return paragraph(worded(printable(bottleneck->message + advice)));
}

}  // namespace

std::string launch_text(Dim3 grid, Dim3 block) {
  const auto sides = [](Dim3 size, std::string_view noun) {
    if (size.y == 1 && size.z == 1) return counted(size.x, noun);
    return fmt::format("{} × {}{} {}s", size.x, size.y, size.z == 1 ? "" : fmt::format(" × {}", size.z),
                       noun);
  };
  return sides(grid, "block") + " of " + sides(block, "thread");
}

std::string occupancy_text(const Occupancy& occupancy, const Preset& preset) {
  return fmt::format("{}: an SM holds {}, or {} of {} warps, limited by {}", percent(occupancy.fraction),
                     counted(occupancy.blocks_per_multiprocessor, "block"),
                     occupancy.warps_per_multiprocessor, preset.occupancy.warp_slots,
                     limiter_name(occupancy.limiter));
}

std::string report_text(const Outcome& outcome, CounterListing listing) {
  const Run& run = outcome.run;
  const Source& source = outcome.prepared.shown_source();
  const Mode mode = run.options().mode;
  std::string text =
      styled(Style::Heading, printable(outcome.prepared.signature.name)) + " on the " +
      printable(run.plan().preset().name) +
      styled(Style::Faint, outcome.prepared.source.language == Language::Ptx
                               ? ""
                               : fmt::format(" ({} build)", build_key(run.plan().launch.kernel->build))) +
      "\n" + summary_table(outcome);
  if (!outcome.output.empty())
    text += section("Output", printable(outcome.output) + (outcome.output.ends_with('\n') ? "" : "\n"));
  text += section("Buffers afterwards", buffer_table(outcome)) + section("Host", host_table(outcome));
  if (mode != Mode::Values)
    text += section("Memory", memory_table(run.counters())) + section("Rates", ratio_table(run.ratios())) +
            section("Counters", listing == CounterListing::All ? counter_list(run) : "") +
            section("Lines", line_table(run, source));
  text += section("Notes", findings_text(outcome.notes, source, false)) +
          section("Findings", outcome.findings.empty() && outcome.checked
                                  ? "  " +
                                        styled(Style::Good, outcome.is_partly_checked()
                                                                ? "None in the part that was checked."
                                                                : "None.") +
                                        "\n"
                                  : findings_text(outcome.findings, source, true)) +
          section("Expectations", verdict_list(outcome.verdicts));
  return text + section("Bottleneck", mode == Mode::Cycles ? bottleneck_text(run) : "");
}

}  // namespace warpwalk::cli
