// From PTX text to a kernel that is ready to run on one GPU. What cannot be loaded throws InputError.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/base/limits.h"
#include "core/compile/compile.h"
#include "core/exec/device_memory.h"
#include "core/preset/preset.h"
#include "core/ptx/module.h"
#include "core/ptx/program.h"

namespace warpwalk {

// A module whose __device__ and __constant__ variables have been given memory and their first values.
struct LoadedModule {
  std::shared_ptr<const Compiled> compiled;
  ptx::Module syntax;
  std::map<std::string, Address> statics;  // By symbol.
};

// `file` names the PTX in messages.
LoadedModule load_module(std::shared_ptr<const Compiled> compiled, const std::string& file,
                         DeviceMemory& memory, const Limits& limits = {});

struct Steps;

// One kernel, made ready for one GPU. It serves any number of launches.
struct Kernel {
  std::string name;
  std::shared_ptr<const Compiled> compiled;
  std::shared_ptr<const Preset> preset;
  Build build = Build::Optimised;
  ptx::Program program;  // functions[0].parameters says where each argument goes in Launch::parameters.
  std::vector<Diagnostic> demotions;  // What this GPU does differently from what the source asks.
  std::shared_ptr<const Steps> steps;
};

// Refuses, with its line, an instruction that is unknown or that needs a feature this GPU lacks.
std::shared_ptr<const Kernel> load_kernel(const LoadedModule& module, const std::string& symbol,
                                          std::shared_ptr<const Preset> preset, Build build);

// A variable in memory, as the source knows it. The type may be null.
struct DeclaredArray {
  std::string name;
  DataTypePtr element;   // May be null.
  bool is_array = true;  // Otherwise it is one `element`.
};
DeclaredArray declared_as(std::string name, const DataTypePtr& type);
// From the compiler's table where that has the symbol.
DeclaredArray describe_static(const Compiled& compiled, const std::string& symbol);

}  // namespace warpwalk
