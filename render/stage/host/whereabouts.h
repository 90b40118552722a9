// Where each buffer's data is at one moment of the host's calls.
#pragma once

#include <string>
#include <vector>

#include "core/session/frame.h"

namespace warpwalk {

// A buffer as one side holds it.
struct Holding {
  enum class Contents : std::uint8_t { Nothing, Input, Result };

  std::string_view state = "empty";  // "arriving", "input", "freed"
  float share = 0;                   // Of it that has arrived.
  Contents contents = Contents::Nothing;
};

struct Whereabouts {
  std::string name;
  std::uint64_t bytes = 0;
  Holding host, device;
};

// Times are in microseconds.
float share_done(const HostCall& call, double now);  // Of its work on the link or the GPU.
std::vector<Whereabouts> whereabouts_at(const Frame& frame, double now);

}  // namespace warpwalk
