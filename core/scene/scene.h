// A scene: which kernel runs, on what data, and what is expected of it. A plain value that can be edited.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/data_type.h"
#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/base/number.h"
#include "core/base/types.h"
#include "core/compile/compile.h"
#include "core/exec/texture.h"

namespace warpwalk {

struct Fill {
  enum class Kind : std::uint8_t { Pattern, Iota, Random, File };
  Kind kind = Kind::Pattern;
  std::vector<Number> pattern;  // Repeated; none means zeros.
  std::uint32_t bound = 100, seed = 0;
  std::string file;  // An NPY or PNG file, relative to the scene.

  static Fill of(double value) { return {Kind::Pattern, {Number::of(value)}}; }
  static Fill iota() { return {Kind::Iota}; }
  static Fill random(std::uint32_t bound, std::uint32_t seed) { return {Kind::Random, {}, bound, seed}; }

  [[nodiscard]] bool is_default() const { return kind == Kind::Pattern && pattern.empty(); }
};

struct TextureSpec {
  std::uint32_t width = 0, height = 0;  // Both 0 to take a file's own size; a height of 0 makes it 1D.
  std::uint32_t channels = 0;           // 0 for a file's own, or else 1.
  bool normalised_values = false;       // Whole numbers read as floats from 0 (or -1) to 1.
  Sampler sampler;
  std::uint32_t depth = 0;  // Slices or layers.
};

// The value of a parameter, of a __constant__ or __device__ variable, or of a buffer that steps share.
struct Argument {
  enum class Kind : std::uint8_t { Value, Buffer, Texture, Sampler, Reference, Struct };
  std::string name;
  Kind kind = Kind::Value;
  std::optional<Scalar> type;  // By default the parameter's own.
  std::vector<Number> values;  // Value: one number, or the members of a vector or struct in order.
  bool bracketed = false;      // Value: written as a list, even if of one number.
  std::uint64_t count = 0;     // Buffer: 0 to take a file's or a variable's own size.
  std::uint32_t columns = 0;   // Buffer: the length of a row, where it is a matrix or a picture.
  bool row_pointers = false;   // Buffer: the kernel gets a pointer to each row, as for a `float**`.
  Fill fill;
  TextureSpec texture;            // Also of a sampler.
  bool pinned = false;            // Of a buffer that steps share: its host copy is page-locked.
  std::string target;             // Reference: the name of a buffer.
  std::uint64_t offset = 0;       // Reference: bytes into it.
  std::vector<Argument> members;  // Struct: one that holds pointers as well as numbers.
  Place place;

  [[nodiscard]] bool has_list() const { return bracketed || values.size() > 1; }
  [[nodiscard]] bool is_one_number() const { return kind == Kind::Value && values.size() == 1; }
};

// Throws InputError at the argument: "`name` <predicate>".
[[noreturn]] void refuse(const Argument& argument, const std::string& predicate);

Dim3 blocks_for(Dim3 threads, Dim3 block);

struct KernelCall {
  std::string kernel;  // Empty where the source has only one.
  Dim3 grid, block;
  std::uint32_t shared_bytes = 0;
  std::uint32_t registers = 0;             // For each thread; 0 to estimate them.
  std::optional<std::uint32_t> carve_out;  // The bytes of each SM's pool that go to shared memory.
  std::optional<Dim3> cluster;             // In blocks.
  std::vector<Argument> args;
  bool args_are_listed = false;  // They match parameters by order, and are named arg0, arg1, ...
  Place place, kernel_place, launch_place, carve_out_place;
  std::optional<Dim3> threads;  // In all, as Metal's dispatchThreads takes them. The grid follows from them.

  // Unless the grid or the block has been changed since, so that they no longer give this grid.
  [[nodiscard]] bool goes_by_threads() const { return threads && blocks_for(*threads, block) == grid; }
};

inline constexpr std::uint32_t kMostRepeats = 1'000'000;

// One call of the host's.
struct HostStep {
  enum class Kind : std::uint8_t { Allocate, CopyIn, Set, Launch, CopyOut, Record, Wait, Read, Free };
  Kind kind = Kind::Launch;
  std::vector<std::string> names;       // Buffers; for Record and Wait, an event.
  std::optional<std::uint32_t> stream;  // With none, a copy blocks the host and Wait waits for everything.
  std::uint64_t offset = 0, bytes = 0;  // The part that is copied or set; 0 bytes means all the rest.
  std::optional<Fill> fill;             // CopyIn and Set: these contents instead of the buffer's own.
  std::optional<Scalar> type;           // Of `fill`, where it is not the buffer's own.
  std::optional<Argument> points_to;    // Set: a pointer to write at `offset`.
  KernelCall call;
  std::uint32_t repeat = 1;
  Place place;
  bool by_host = false;  // Set: the host writes it at once and in no stream, as it does managed memory.
  std::string label;     // For the timeline.
};

struct ExpectedBuffer {
  std::string name;
  Fill values;
  double tolerance = 0;  // A value may be off by this much, times its own size where that is above 1.
  Place place;
};

struct Ceiling {
  std::string counter;  // A key of the report's counters, or "cycles".
  double most = 0;
  Place place;
};

struct Expectations {
  std::vector<ExpectedBuffer> buffers;
  bool no_findings = false;
  std::vector<Ceiling> ceilings;
  Place findings_place;
  [[nodiscard]] bool empty() const { return buffers.empty() && !no_findings && ceilings.empty(); }
};

// The launch of a scene without steps is its KernelCall.
struct Scene : KernelCall {
  std::string file;                 // Of the scene itself, where its paths start. It need not exist.
  std::string source;               // As written.
  std::optional<std::string> code;  // Stands in for the text of `source`, which may then be empty.
  int code_line = 0;                // The line of `file` on which `code` starts, if it is written there.
  Language language = Language::Cuda;
  std::vector<std::string> defines, include;
  std::string preset;  // Empty for the default.
  std::vector<Argument> variables;
  std::vector<Argument> buffers;  // Those that steps share.
  std::vector<HostStep> steps;
  std::uint32_t shown_launch = 0;  // Which launch of the steps `prepare` stops at, from 0, repeats counted.
  Expectations expect;
  bool proposed = false;  // Made from a kernel's signature, not read from a file.
  Place source_place, preset_place;
  std::string cut_short;        // Of a recording that holds only the start of its program: why.
  std::string readable_folder;  // If not empty, the source may include only what lies under it.
};

// A scene that only names its source.
Scene bare_scene(const std::string& source_file, Language language);

// What -D and -I add to any scene. A macro takes the place of the scene's own of that name.
struct SourceFlags {
  std::vector<std::string> defines, include;
};
Scene with_flags(Scene scene, const SourceFlags& flags);

// The text and options that the scene hands to the compiler. Throws InputError.
Source source_of(const Scene& scene, const Limits& limits = {});
// Errors in a scene's `code` have the code's own line numbers; this gives them the scene file's.
InputError placed_in_scene(const InputError& error, const Scene& scene);

std::string cut_short_sentence(const Scene& scene);  // Empty for a scene that is whole.

// Those of its arguments, variables, buffers, steps and expectations.
std::vector<Fill*> fills_of(Scene& scene);

}  // namespace warpwalk
