#include "core/narration/data_caption.h"

#include <fmt/core.h>

#include <set>

#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/dataflow/answer_words.h"
#include "core/dataflow/flow.h"
#include "core/exec/location.h"
#include "core/narration/data_words.h"
#include "core/narration/words.h"

namespace warpwalk {
namespace {

using dataflow::ArrayId;

// `most` is the count of the cell that is read most.
std::string times_on_average(std::uint64_t reads, std::uint64_t cells, std::uint64_t most) {
  if (reads == most * cells) return dataflow::times_text(most);
  return fmt::format("{:.{}f} times on average", static_cast<double>(reads) / static_cast<double>(cells),
                     reads % cells == 0 ? 0 : 1);
}

class DataNarrator {
 public:
  DataNarrator(const Frame& frame, const DataSubject& subject)
      : plan_(frame.plan()),
        subject_(subject),
        arrays_(subject.arrays),
        block_(subject.block),
        block_name_(block_name(plan_, subject)) {}

  [[nodiscard]] std::string of_picture(DataPicture picture) const {
    if (picture == DataPicture::Flow) return flow();
    if (picture == DataPicture::Steps) return steps_caption(plan_, subject_);
    if (!subject_.story.census)
      return subject_.story.cancelled
                 ? "This picture needs the whole launch, and following that was cancelled."
                 : "This picture needs the whole launch, which is being followed.";
    return picture == DataPicture::Owners ? owners() : reuse();
  }

  [[nodiscard]] std::string overview() const {
    return fmt::format(
        "{} reads {}, and writes {}.",
        block_.graph.cut_short ? "As far as it was followed, " + block_name_ : capitalised(block_name_),
        touched(&dataflow::Reach::cells_read), touched(&dataflow::Reach::cells_written));
  }

 private:
  // Shared memory is named only where the block would otherwise seem to touch nothing.
  [[nodiscard]] std::string touched(std::uint64_t dataflow::Reach::* cells) const {
    std::vector<std::string> on_device, shared;
    for (ArrayId id = 0; id < arrays_.size(); ++id) {
      const std::uint64_t count = block_.reaches[id].*cells;
      if (count == 0 || arrays_[id].space == Space::Local ||
          (cells == &dataflow::Reach::cells_read && !block_.reaches[id].has_plain_reads))
        continue;
      std::vector<std::string>& found = arrays_[id].is_on_device() ? on_device : shared;
      found.push_back(fmt::format("{} of {}", found.empty() ? counted(count, "number") : with_commas(count),
                                  ticked(arrays_[id].name)));
    }
    if (!on_device.empty()) return joined_phrases(on_device);
    return shared.empty() ? "nothing" : joined_phrases(shared) + " in shared memory";
  }

  [[nodiscard]] std::string flow() const {
    const dataflow::Flow now = flow_at(plan_, arrays_, block_, subject_.thread, subject_.now);
    std::vector<std::string> copies;
    std::uint64_t reads = 0, writes = 0, most = 0;
    bool has_begun = false, on_their_way = false;
    for (const dataflow::Stream& stream : now.streams) {
      if (stream.first >= subject_.now) continue;
      has_begun = true;
      if (stream.from.is_track || stream.to.is_track) continue;
      const dataflow::Array &from = arrays_[stream.from.index], &to = arrays_[stream.to.index];
      std::set<std::uint32_t> places;
      for (const dataflow::Move& move : stream.moves) places.insert(move.to);
      if (stream.form == dataflow::Stream::Form::Scatter)
        return fmt::format(
            "Each value of {} chooses the element of {} that its thread changes: in {}, {} go to {}.",
            ticked(from.name), ticked(to.name), block_name_, counted(stream.moves.size(), "value"),
            counted(places.size(), "element"));
      if (!stream.is_copy || !from.is_on_device() || to.space != Space::Shared) continue;
      copies.push_back(fmt::format(
          "{} of {} into {}", copies.empty() ? counted(places.size(), "number") : with_commas(places.size()),
          ticked(from.name), ticked(to.name)));
      on_their_way |= stream.last >= subject_.now;
      const dataflow::Reach& tile = block_.reaches[stream.to.index];
      const auto is_copy = [&](dataflow::NodeId id) {
        return block_.graph.nodes[block_.graph.nodes[id].from[0]].kind != dataflow::Node::Kind::Compute;
      };
      if (!std::ranges::all_of(tile.writes, is_copy)) continue;
      const std::uint64_t refills = tile.writes.size() / tile.cells_written;
      for (const dataflow::Reach::Use& use : tile.uses) {
        if (use.first_write == kNever) continue;  // A cell that nothing was put in is no copy.
        most = std::max<std::uint64_t>(most, divide_up(use.reads, refills));
        reads += use.reads;
      }
      writes += tile.writes.size();
    }
    if (!has_begun || copies.empty()) return overview();
    return fmt::format(
        "{} {} {}.{}", capitalised(block_name_), on_their_way ? "is copying" : "has copied",
        joined_phrases(copies),
        reads == 0 ? "" : fmt::format(" Each copy is read {}.", times_on_average(reads, writes, most)));
  }

  [[nodiscard]] std::string owners() const {
    const dataflow::Census& census = *subject_.story.census;
    const Launch& launch = plan_.launch;
    const auto sized = [](Dim3 size, std::string_view noun) {
      return size.volume() == size.x ? counted(size.x, noun) : fmt::format("{} {}s", extent_text(size), noun);
    };
    const std::string grid =
        fmt::format("The grid is {} of {}.", sized(launch.grid, "block"), sized(launch.block, "thread"));
    const auto most = std::ranges::max_element(census.arrays, {}, &dataflow::ArrayCensus::cells_written);
    if (most == census.arrays.end() || most->cells_written == 0)
      return grid + " No thread writes to global memory.";
    const dataflow::Array& array = arrays_[most - census.arrays.begin()];
    const bool whole = most->cells_written == array.cells();
    return fmt::format(
        "{} They write {} {} of {}{}.", grid, whole ? "all" : with_commas(most->cells_written) + " of the",
        counted(array.cells(), "number"), ticked(array.name),
        census.idle_threads == 0
            ? ""
            : fmt::format(", and {} fall{} outside the data", counted(census.idle_threads, "thread"),
                          census.idle_threads == 1 ? "s" : ""));
  }

  [[nodiscard]] std::string reuse() const {
    const dataflow::Census& census = *subject_.story.census;
    std::map<std::string, std::vector<std::string>> by_habit;
    for (ArrayId id = 0; id < arrays_.size(); ++id) {
      const dataflow::ArrayCensus& counts = census.arrays[id];
      if (counts.cells_read == 0) continue;
      const std::uint64_t copies = counts.reads_by_level[0];
      by_habit[fmt::format(
                   "{} from {} memory{}",
                   times_on_average(counts.direct_reads(), counts.cells_read, counts.most_direct_reads),
                   arrays_[id].space == Space::Constant ? "constant" : "global",
                   copies == 0 ? ""
                               : fmt::format(", and {} from its copies in shared memory",
                                             times_on_average(copies, counts.cells_read,
                                                              counts.most_reads_of_copies)))]
          .push_back(ticked(arrays_[id].name));
    }
    std::string text;
    for (std::size_t told = 0; const auto& [habit, names] : by_habit)
      if (++told <= 2)
        text += fmt::format("{}Each number of {} is read {}.", text.empty() ? "" : " ", joined_phrases(names),
                            habit);
    return text.empty() ? "No thread reads from global memory." : text;
  }

  const Plan& plan_;
  const DataSubject& subject_;
  const dataflow::Arrays& arrays_;
  const dataflow::BlockStory& block_;
  std::string block_name_;
};

}  // namespace

std::string joined_phrases(std::vector<std::string> phrases) {
  constexpr std::size_t kMost = 3;
  if (phrases.size() > kMost) {
    phrases[kMost - 1] = fmt::format("{} more", phrases.size() - kMost + 1);
    phrases.resize(kMost);
  }
  std::string text;
  for (std::size_t at = 0; at < phrases.size(); ++at)
    text += (at == 0 ? "" : at + 1 == phrases.size() ? " and " : ", ") + phrases[at];
  return text;
}

std::string block_name(const Plan& plan, const DataSubject& subject) {
  return "block " + position_text(plan.launch.grid, subject.block.graph.block);
}

std::string_view space_word(Space space) {
  return std::array{"global", "shared", "local", "constant", "texture"}[static_cast<std::size_t>(space)];
}

std::string shape_text(const dataflow::Array& array, const dataflow::ArrayShape& shape) {
  const std::uint64_t items = shape.items_in(array);
  const std::string parts = shape.parts > array.leaves.size() ? fmt::format(" × {}", shape.parts) : "";
  if (shape.columns == 0) return with_commas(items) + parts;
  const std::uint64_t rows = divide_up(items, shape.columns);
  if (shape.rows == 0) return fmt::format("{} × {}{}", with_commas(rows), with_commas(shape.columns), parts);
  return fmt::format("{} × {} × {}{}", divide_up(rows, shape.rows), shape.rows, shape.columns, parts);
}

std::string data_caption(const Frame& frame, const DataLook& look) {
  const std::optional<DataSubject> subject = subject_of(frame, look);
  if (!subject) return "The values are being followed through the run.";
  const DataNarrator narrator(frame, *subject);
  if (subject->picture == DataPicture::Steps && look.picked &&
      look.picked->row < subject->steps.rows.size() &&
      subject->steps.rows[look.picked->row].value_at(look.picked->column) != nullptr)
    return step_value_caption(frame.plan(), *subject, *look.picked);
  return subject->selected ? element_caption(frame.plan(), *subject) : narrator.of_picture(subject->picture);
}

std::string data_description(const Frame& frame, const DataLook& look) {
  constexpr std::size_t kMostSteps = 64;
  const std::optional<DataSubject> subject = subject_of(frame, look);
  if (!subject) return "";
  const DataNarrator narrator(frame, *subject);
  std::string text = "The arrays:\n";
  for (ArrayId id = 0; id < subject->arrays.size(); ++id)
    if (const dataflow::Array& array = subject->arrays[id]; !subject->block.reaches[id].uses.empty())
      text += fmt::format("{} is {}, in {} memory.\n", ticked(array.name),
                          shape_text(array, subject->story.shapes[id]), space_word(array.space));
  text += fmt::format("\nFlow. {}\n\nSteps.\n", narrator.overview());
  const std::vector<dataflow::StepRow>& rows = subject->steps.rows;
  for (std::size_t row = 0, told = 0; row < rows.size(); ++row) {
    if (rows[row].is_input) continue;
    if (++told > kMostSteps) {
      text += fmt::format("And {}.\n", counted(rows.size() - row, "more step"));
      break;
    }
    text += fmt::format("{}. {}{}.\n", told, step_phrase(*subject, row),
                        rows[row].label.empty() ? "" : " (" + rows[row].label + ")");
  }
  text += fmt::format("\nOwners. {}\n\nReuse. {}\n", narrator.of_picture(DataPicture::Owners),
                      narrator.of_picture(DataPicture::Reuse));
  return subject->selected ? text + "\n" + element_caption(frame.plan(), *subject) + "\n" : text;
}

}  // namespace warpwalk
