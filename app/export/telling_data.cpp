#include "app/export/telling_data.h"

namespace warpwalk {
namespace {

// Of the blocks that read the most, the one nearest to a place inside the grid and off its diagonal.
std::uint64_t telling_block(const Plan& plan, const dataflow::Census& census) {
  const auto rank = [&](std::uint64_t block) {
    return std::pair(census.blocks[block].reads,
                     -dataflow::distance_from_telling_place(plan.launch.grid, block));
  };
  std::uint64_t best = 0;
  for (std::uint64_t block = 1; block < census.blocks.size(); ++block)
    if (rank(block) > rank(best)) best = block;
  return best;
}

// Late in the thread's longest loop for Flow, and otherwise when the block's last values have arrived.
Cycle telling_cycle(const Frame& frame, const DataSubject& subject) {
  const dataflow::Graph& graph = subject.block.graph;
  if (subject.picture == DataPicture::Steps && subject.steps.of_launches) return kNever;
  if (subject.picture > DataPicture::Steps || graph.events.empty()) return kNever;
  std::vector<Cycle> longest;
  for (const dataflow::Sink& sink : subject.block.sinks) {
    std::vector<Cycle> turns;
    for (const std::uint32_t event : sink.events)
      if (graph.events[event].warp == subject.thread / graph.warp_width)
        turns.push_back(graph.events[event].when);
    const bool is_threads_own =
        sink.holder.is_track || subject.arrays[sink.holder.index].space == Space::Local;
    if (is_threads_own && turns.size() > longest.size()) longest = std::move(turns);
  }
  if (subject.picture == DataPicture::Flow && longest.size() > 1)
    return longest[longest.size() * 13 / 16] + 1;
  return graph.events.back().when + frame.preset().dram.latency / 4 + 1;
}

}  // namespace

void go_to_telling_data(AppState& state) {
  const auto act = [&](const Command& command) {
    state.apply(command);
    state.tick(0);
  };
  state.tick(0);
  // Steps that span launches are whole only after the last, unless the scene asks for another.
  const Scene& scene = state.frame().loaded->setup.scene;
  if (const DataSubject first = *subject_of(state.frame(), state.look().data);
      first.picture == DataPicture::Steps && first.steps.of_launches && scene.shown_launch == 0 &&
      !first.selected) {
    auto setup = std::make_shared<Setup>(state.frame().loaded->setup);
    setup->scene.shown_launch = first.steps.rows.back().launch;
    act(command::Load{std::move(setup), false});
  }
  Selection selection = state.frame().selection;
  if (!selection.followed_block && !selection.cell)
    selection.followed_block = subject_of(state.frame(), state.look().data)->picture == DataPicture::Steps
                                   ? state.frame().data->block->graph.block
                                   : telling_block(state.frame().plan(), *state.frame().data->census);
  act(command::Select{selection});
  const std::uint64_t block = state.frame().data->block->graph.block;
  if (!selection.lane && selection.seat.warp == 0) {
    const std::uint32_t thread = state.frame().data->block->telling_thread,
                        width = state.frame().plan().warp_width;
    selection.seat.warp = thread / width;
    selection.lane = thread % width;
  }
  // The selection moves to where the block runs, so that the other panels tell of the same thread.
  act(command::GoToBlock{block});
  selection.seat = {state.frame().selection.seat.multiprocessor, state.frame().selection.seat.slot,
                    selection.seat.warp};
  selection.followed_block = block;
  act(command::Select{selection});
  const Cycle cycle = telling_cycle(state.frame(), *subject_of(state.frame(), state.look().data));
  act(command::Seek{selection.cell ? kNever : cycle});
}

}  // namespace warpwalk
