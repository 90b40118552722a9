// A program's calls with their real data, and how they become a scene with steps.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "core/base/array_file.h"
#include "core/scene/scene.h"

namespace warpwalk::runtime {

struct Recording {
  struct Buffer {
    std::string name;  // Empty until a kernel's parameter gives it one.
    std::uint64_t bytes = 0;
    DataTypePtr element;  // Of the first parameter that points at it, where that is not inside a struct.
    Scalar scalar = Scalar::U8;
    bool is_variable = false, pinned = false;
  };

  // By the address in decimal, which stands in for the name in `steps` until the scene is written.
  std::map<std::string, Buffer> buffers;
  std::vector<std::string> order;  // The keys of those that are not variables, as they were first used.
  std::vector<HostStep> steps;
  std::vector<NumberArray> arrays;  // A fill's file is a position in this.
  std::vector<const Source*> sources;
  std::string cut_short;  // Why it ends before the program does, if it does.
};

// Whether an OpenCL program compiles as one text with those before it.
bool can_join(std::vector<const Source*> earlier, const Source& source, const Limits& limits);

using FileWriter = std::function<void(const std::string& file, std::string_view bytes)>;
// The data goes into a folder beside `file`. Throws InputError.
void write_scene(const Recording& recording, const std::string& file, const std::string& preset,
                 const FileWriter& write);

}  // namespace warpwalk::runtime
