#include "app/web/side_loops.h"

#include <emscripten.h>
#include <emscripten/stack.h>

#include <map>
#include <utility>

#include "app/web/bridge.h"
#include "core/base/side_loop.h"

extern "C" {
// Returns in a later task of the browser's, where that can suspend WebAssembly, and otherwise at once.
[[clang::import_module("page"), clang::import_name("suspend")]] void suspend_turn();
void _emscripten_stack_restore(
    std::uintptr_t
        top);  // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
}

namespace warpwalk {
namespace {

constexpr double kSliceSeconds = 0.008;

struct LoopEntry {
  std::function<bool()> turn;
  bool is_poked = false;
};

std::map<int, std::shared_ptr<LoopEntry>> all_loops;
std::optional<double> slice_ends;  // Only while a turn has the thread.

void poke_loop(int id) {
  if (!std::exchange(all_loops.at(id)->is_poked, true)) web::tell("poke", {{"loop", id}});
}

}  // namespace

class SideLoop::Runner {
 public:
  explicit Runner(std::function<bool()> turn) {
    all_loops[id] = std::make_shared<LoopEntry>(std::move(turn));
  }
  Runner(const Runner&) = delete;
  ~Runner() { all_loops.erase(id); }

  static inline int count = 0;
  const int id = ++count;
};

SideLoop::SideLoop(std::function<bool()> turn) : runner_(std::make_shared<Runner>(std::move(turn))) {}
SideLoop::~SideLoop() = default;
void SideLoop::poke() { poke_loop(runner_->id); }

void give_way() {
  if (!slice_ends || web::seconds_now() < *slice_ends) return;
  slice_ends.reset();
  const std::uintptr_t own_stack = emscripten_stack_get_current();
  suspend_turn();
  _emscripten_stack_restore(own_stack);
  slice_ends = web::seconds_now() + kSliceSeconds;
}

void web::poke_all_loops() {
  for (const auto& [id, loop] : all_loops) poke_loop(id);
}

extern "C" EMSCRIPTEN_KEEPALIVE void take_turns(int id) {
  if (!all_loops.contains(id)) return;
  const std::shared_ptr<LoopEntry> loop = all_loops[id];
  loop->is_poked = false;
  const double until = web::seconds_now() + kSliceSeconds;
  slice_ends = until;
  bool has_more = true;
  while (has_more && all_loops.contains(id) && web::seconds_now() < until) has_more = loop->turn();
  slice_ends.reset();
  if (has_more && all_loops.contains(id)) poke_loop(id);
}

}  // namespace warpwalk
