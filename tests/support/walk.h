// A session that tests drive through the bundled examples.
#pragma once

#include <gtest/gtest.h>

#include <string>

#include "core/session/session.h"

namespace warpwalk::test {

inline constexpr Direction kBack = Direction::Back, kForward = Direction::Forward;

inline command::Open example(const std::string& name, const std::string& preset = "") {
  return {"assets/examples/" + name + ".yaml", preset};
}

class Walk : public testing::Test {
 protected:
  const Frame& act(const Command& command) {
    session.apply(command);
    session.finish_work();
    frame = session.frame();
    EXPECT_TRUE(frame->errors.empty()) << frame->errors.front().cause;
    return *frame;
  }
  [[nodiscard]] int line() const { return frame->loaded->line_of(frame->current_pc()); }
  [[nodiscard]] Cell cell(const char* name, std::uint64_t index) const {
    const Buffer& buffer = *find_buffer(frame->loaded->buffers, name);
    return {Space::Global, frame->device.memory.origin_of(buffer.pointer)->physical + 4 * index, 4};
  }

  // Few checkpoints, close together, so that thinning and replaying are both exercised.
  Session session{{.least_spacing = 1, .checkpoints = 6}};
  std::shared_ptr<const Frame> frame;
};

}  // namespace warpwalk::test
