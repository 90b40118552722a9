// Work that goes on beside the window: a thread on the desktop, and slices of the one thread in a browser.
#pragma once

#include <functional>
#include <memory>

namespace warpwalk {

// Thrown by what cannot wait for its answer, as a compile in a browser cannot. Every SideLoop is poked once
// the answer is there, and the work is then done again from its start. No handler of errors must catch it.
struct NotYet {};

class SideLoop {
 public:
  // After each poke, `turn` is called until it returns false. A turn may outlast the loop, so it must own
  // what it uses.
  explicit SideLoop(std::function<bool()> turn);
  ~SideLoop();

  void poke();

 private:
  class Runner;
  std::shared_ptr<Runner> runner_;
};

// Where there is only one thread, it lends that to the window and other loops if they are due. See
// let_others_work.
void give_way();

}  // namespace warpwalk
