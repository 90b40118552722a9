// What a file's own `kernel<<<grid, block>>>(...)` says, as far as its text gives it away. Nothing is run,
// and macros' conditions and C++'s scopes are ignored, so all of it is only a hint.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/compile/compile.h"

namespace warpwalk {

struct WrittenLaunch {
  struct Given {
    std::optional<double> value;
    bool is_offset = false;  // Such as `data + RADIUS`.
  };
  std::optional<Dim3> grid, block;
  std::vector<Given> arguments;
};

// The first launch of the kernel, if the source has one.
std::optional<WrittenLaunch> written_launch(const Source& source, std::string_view kernel);

}  // namespace warpwalk
