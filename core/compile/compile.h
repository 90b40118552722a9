// Source text to PTX, with the names and types that PTX leaves out.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/data_type.h"
#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/base/types.h"
#include "core/compile/statements.h"

namespace warpwalk {

struct Preset;

enum class Language : std::uint8_t { Cuda, Hip, OpenCl, Metal, Ptx };
// Written keeps every branch and memory access of the source; Optimised is what a real compiler would run.
enum class Build : std::uint8_t { Optimised, Written };

struct Source {
  std::string file;  // Names it in messages and locates its includes; it need not exist.
  std::string text;
  Language language = Language::Cuda;
  std::vector<std::string> defines;  // "NAME" or "NAME=VALUE"
  std::vector<std::string> include_folders;
  unsigned warp_width = 32;  // For what must be known when compiling, such as HIP's __AMDGCN_WAVEFRONT_SIZE.
  unsigned cuda_arch = 0;    // The value of __CUDA_ARCH__, on NVIDIA's cards.
  std::string gfx;           // The instruction set, on AMD's: "gfx942".
  // If given, the source may include only what really lies under these, and Warpwalk's and the system's
  // headers.
  std::optional<std::vector<std::string>> readable_folders;
  std::string standard;  // Of C or C++, as `-std` takes it; empty for the usual one.
  // The program's other files with device code. They are linked in only if this one needs something of
  // theirs.
  std::vector<std::string> other_files;
};

void aim_at(const Preset& preset, Source& source);  // Sets the three fields that describe the card.

std::optional<Language> language_of(std::string_view file);  // By its extension.
std::string_view usual_ending(Language language);            // ".cu"
std::vector<std::string_view> source_endings();
std::string_view name_of(Language language);
// In the order of their enumerations.
std::vector<std::string> language_names();
std::vector<std::string> build_names();

struct Parameter {
  std::string name;
  DataTypePtr type;
  Space space = Space::Global;  // Where a pointer points. Shared means that the argument only gives a size.
  bool read_only = false;
  bool by_reference = false;  // Metal's `constant T&`: the scene gives a value, the kernel gets its address.
};

struct KernelSignature {
  std::string name;    // As a person would say it: "reduce", "tiled<16>".
  std::string symbol;  // Of the PTX entry.
  int line = 0;
  std::vector<Parameter> parameters;   // One for each PTX parameter, in order.
  std::optional<Dim3> required_block;  // OpenCL's reqd_work_group_size.
  std::vector<Diagnostic> errors;      // Why it cannot run, though other kernels of its file can.
};

// The PTX says where a variable's value is with comments of the form "// VAR <index> <register or number>".
// Each member of a struct that lives in registers is a variable of its own, named like "v.x".
struct SourceVariable {
  std::string name;
  DataTypePtr type;
  int line = 0, last_line = 0;  // Its declaration, and the end of its scope.
  std::string file;
  bool in_memory = false;  // The comment gives its address in local memory.
};

// A __device__, __constant__ or __shared__ variable.
struct StaticVariable {
  std::string name, symbol;
  DataTypePtr type;
};

struct Compiled {
  std::string
      ptx;  // Its .loc lines name the user's files, or a library's in its own kernels; never a prelude.
  std::vector<KernelSignature> kernels;
  std::vector<SourceVariable> variables;
  std::vector<StaticVariable> statics;
  StatementTable steps;                     // Only in the written build.
  std::vector<std::string> included_files;  // The user's own files that were included or embedded.
  std::vector<Diagnostic> warnings;
};

// Cached by content, with every file that was read or looked for. PTX passes through with empty tables.
// A Watch<CompileRequest> hears of the rest. Throws InputError.
Compiled compile(const Source& source, Build build, const Limits& limits = {});

}  // namespace warpwalk
