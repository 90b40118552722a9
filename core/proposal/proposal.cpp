// Names and types give a first guess; short trial runs then pick the block's shape and the buffers' lengths.
#include "core/proposal/proposal.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <set>
#include <utility>

#include "core/analysis/run.h"
#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/exec/location.h"
#include "core/ptx/parser.h"
#include "core/scene/implied_arguments.h"
#include "core/scene/scene_reader.h"
#include "core/scene/signatures.h"
#include "core/scene/workspace.h"

namespace warpwalk {
namespace {

constexpr std::uint64_t kTrialInstructions = 300'000;
constexpr std::uint64_t kLongestProposal = 1 << 22;
constexpr std::uint32_t kMostShared = 32 * 1024;
constexpr std::uint64_t kHalo = 64;  // Elements past the end that count as "a few".

// Whether one of the name's words, split at '_' and capitals, is in `words`, which are between spaces.
bool has_word(std::string_view name, std::string_view words) {
  std::string word;
  for (std::size_t i = 0; i <= name.size(); ++i) {
    const bool letter = i < name.size() && std::isalpha(static_cast<unsigned char>(name[i])) != 0;
    const bool starts = letter && i > 0 && name[i] <= 'Z' && name[i - 1] >= 'a';
    if (!letter || starts) {
      if (!word.empty() && words.find(" " + lower_case(word) + " ") != words.npos) return true;
      word.clear();
    }
    if (letter) word += name[i];
  }
  return false;
}

struct Shape {
  Dim3 grid, block;
  Dim3 extent;  // Of the data.
  [[nodiscard]] bool flat() const { return extent.y == 1 && extent.z == 1; }
};

// The sides of the kernel's first shared array, outermost first.
std::vector<std::uint32_t> tile_of(const Kernel& kernel) {
  for (const ptx::SharedVariable& shared : kernel.program.shared) {
    const auto variable = std::ranges::find(kernel.compiled->statics, shared.symbol, &StaticVariable::symbol);
    if (shared.is_dynamic || variable == kernel.compiled->statics.end()) continue;
    std::vector<std::uint32_t> sides;
    for (const DataType* type = variable->type.get();
         type && type->kind == DataType::Kind::Array && type->element && type->element->bytes > 0;
         type = type->element.get())
      sides.push_back(static_cast<std::uint32_t>(type->bytes / type->element->bytes));
    if (!sides.empty()) return sides;
  }
  return {};
}

// A kernel that never asks for its block's size was written for one size.
bool has_fixed_size(const Kernel& kernel) { return !kernel.program.reads(ptx::Special::BlockSizeX); }

bool needs_whole_warps(const ptx::Program& program) {
  return std::ranges::any_of(program.instructions, [](const ptx::Instruction& instruction) {
    return instruction.kind == ptx::Kind::Exchange || instruction.has("aligned");
  });
}

// Code that numbers a block's threads, such as `thread_rank()`, reads all three axes but needs only one.
int rank_of(const ptx::Program& program) {
  using ptx::Special;
  if (program.reads(Special::ThreadZ) && program.reads(Special::BlockSizeY) &&
      !program.reads(Special::BlockZ))
    return program.reads(Special::BlockY) ? 2 : 1;
  return program.reads(Special::ThreadZ) ? 3 : program.reads(Special::ThreadY) ? 2 : 1;
}

std::vector<Dim3> blocks_to_try(const Kernel& kernel, int rank) {
  const ptx::Program& program = kernel.program;
  if (program.required_block) return {*program.required_block};
  using ptx::Special;
  if (!program.reads(Special::ThreadX) && !program.reads(Special::ThreadY) &&
      !program.reads(Special::ThreadZ) && !program.reads(Special::Lane))
    return {Dim3{needs_whole_warps(program) ? kernel.preset->multiprocessor.warp_width : 1}};
  const std::vector<std::uint32_t> tile = tile_of(kernel);
  const std::uint32_t side = tile.empty() ? 0 : std::bit_floor(std::ranges::min(tile));
  std::vector<Dim3> blocks;
  if (rank == 1) {
    if (tile.size() == 2) blocks = {{side * side}};
    if (tile.size() == 1 && side > 32) blocks = {{side}, {tile[0]}, {side / 2}};
    blocks.insert(blocks.end(), {{std::max(64U, 2 * kernel.preset->multiprocessor.warp_width)},
                                 {256},
                                 {128},
                                 {64},
                                 {32},
                                 {512},
                                 {1024},
                                 {16},
                                 {8},
                                 {1}});
  } else if (rank == 2) {
    const std::uint32_t across = tile.size() == 1 ? 1U << (std::bit_width(side) - 1) / 2 : side;
    if (across >= 4) blocks = {{across, across}, {across, across / 4}};
    blocks.insert(blocks.end(), {{16, 16}, {32, 8}, {8, 8}, {32, 32}, {4, 4}});
  } else {
    blocks = {{8, 4, 4}, {4, 4, 4}, {2, 2, 2}};
    if (tile.size() == 3) blocks.insert(blocks.begin(), {side, side, side});
  }
  std::set<std::array<std::uint32_t, 3>> seen;
  std::erase_if(blocks, [&](Dim3 block) {
    return !seen.insert({block.x, block.y, block.z}).second || block.volume() == 0 ||
           (program.max_threads != 0 && block.volume() > program.max_threads);
  });
  return blocks.empty() ? std::vector{Dim3{}} : blocks;
}

// `length` is the blocks of a one-dimensional grid.
std::vector<Shape> shapes_to_try(const Kernel& kernel, std::uint32_t length) {
  using ptx::Special;
  const ptx::Program& program = kernel.program;
  const int rank = rank_of(program);
  const bool deep = rank == 3 || program.reads(Special::BlockZ),
             tall = rank > 1 || program.reads(Special::BlockY);
  std::vector<Shape> shapes;
  for (const Dim3 block : blocks_to_try(kernel, rank)) {
    const std::uint32_t across = !program.reads(Special::BlockX) ? 1 : tall || deep ? 2 : length;
    const std::uint32_t side = across * block.x;
    // A block that is flatter than its tile still covers a square of the data.
    const std::uint32_t down = !program.reads(Special::BlockY)        ? 1
                               : rank > 1 && !tile_of(kernel).empty() ? 2
                                                                      : std::max(side / block.y, 1U);
    const Dim3 grid{across, rank == 1 ? std::min(down, 64U) : down, program.reads(Special::BlockZ) ? 2U : 1U};
    const std::uint32_t width = block.volume() == 1 && across == 1 && !tall ? 16 : side;
    shapes.push_back({grid, block, {width, tall ? width : 1, deep ? grid.z * block.z : 1}});
    if (rank == 2 && grid.y > grid.x && !program.reads(Special::BlockSizeY))
      shapes.push_back({{across, across}, block, shapes.back().extent});
    // A row of threads may still take a square tile, whose side only trials can find.
    if (rank == 1 && tall && !deep && has_fixed_size(kernel))
      for (const std::uint32_t tile : {16, 32, 64, 128})
        shapes.push_back({{2, 2}, block, {2 * tile, 2 * tile}});
  }
  return shapes;
}

double number_for(const std::string& name, Scalar scalar, const Shape& shape, bool has_length) {
  if (is_float(scalar))
    return has_word(name, " eps epsilon tol tolerance ") ? 1e-5 : has_word(name, " dt rate lr ") ? 0.125 : 2;
  if (size_of(scalar) == 1) return 1;
  const double side = shape.flat() ? std::min(shape.extent.x, 64U) : shape.extent.x;
  if (has_word(name, " offset start first begin shift base seed ")) return 0;
  if (has_word(name, " iterations iters iter steps rounds repeats reps times passes radius taps ")) return 4;
  if (has_word(name, " filter mask window ")) return 3;
  if (has_word(name, " bins buckets ")) return 256;
  if (has_word(name, " stride step spacing inc incx incy channels "))
    return shape.flat() || has_word(name, " channels ") ? 1 : side;
  if (has_word(name, " pitch ")) return 4 * side;
  if (has_word(name, " nz depth ")) return shape.extent.z;
  if (has_word(name, " width height rows cols columns w h m k nx ny ld lda ldb ldc ")) return side;
  return has_word(name, " n size count len length num elements total dim ") || !has_length ? shape.extent.x
                                                                                           : 4;
}

Fill fill_for(const Parameter& parameter, const std::string& name, Scalar scalar, std::uint32_t inputs) {
  constexpr std::string_view kResults =
      " out output odata dst dest destination result results res c sum sums total hist histo histogram bins "
      "counter count counts lock mutex flag flags ";
  if (!parameter.read_only && has_word(name, kResults)) return {};
  if (size_of(scalar) == 1) return Fill::random(scalar == Scalar::U8 ? 256 : 128, inputs + 1);
  return inputs == 0 && is_float(scalar) && size_of(scalar) > 2 ? Fill::iota() : Fill::random(10, inputs + 1);
}

class Proposer {
 public:
  Proposer(Scene scene, const Preset& preset, const Limits& limits)
      : scene_(without_launch(std::move(scene))),
        blank_(scene_, preset, {Build::Optimised, 0, limits}),
        kernel_(blank_.kernel_for(scene_)),
        signature_(blank_.signature_for(scene_)) {
    scene_.kernel = signature_.name;
    try {
      std::ignore = blank_.signature_for(scene_);
    } catch (const InputError&) {
      scene_.kernel = signature_.symbol;  // It is overloaded.
    }
  }

  Proposal best() {
    Attempt best = best_of(shapes_to_try(*kernel_, 8));
    // Where a thread takes a whole row, the buffers grow with the square of the threads.
    if (best.grew_much) best = std::min(best_of(shapes_to_try(*kernel_, 1)), best, is_better);
    static_cast<KernelCall&>(scene_) = best.call;
    if (blank_.source().text.find(" main(") != std::string::npos)
      best.remarks.emplace_back("The file's `main` is not run; `warpwalk exec` runs the whole program.");
    return {scene_, best.remarks};
  }

 private:
  struct Attempt {
    KernelCall call;
    std::size_t faults = 0;
    std::vector<std::string> remarks;
    std::string mistake;  // The kind of the check's first finding.
    bool grew_much = false;
  };
  struct Trial {
    std::size_t faults = 0;
    std::string mistake;
    std::map<std::string, AccessKind> overruns;  // By buffer.
  };

  static bool is_better(const Attempt& a, const Attempt& b) {
    const auto flaws = [](const Attempt& attempt) {
      return std::tuple(attempt.faults, !attempt.mistake.empty(), !attempt.remarks.empty());
    };
    return flaws(a) < flaws(b);
  }

  Attempt best_of(const std::vector<Shape>& shapes) {
    std::optional<Attempt> first, best;
    std::optional<InputError> refusal;
    for (const Shape& shape : shapes) {
      // One thread has no races, but only hides them.
      if (best && best->faults == 0 && shape.block.volume() == 1) break;
      try {
        const Attempt attempt = grown(shape);
        if (!first) first = attempt;
        if (!best || is_better(attempt, *best)) best = attempt;
      } catch (const InputError& error) {
        if (!refusal) refusal = error;
      }
      // Where the block's size is fixed, needing longer buffers often means that this is not it.
      if (best && best->faults == 0 && best->mistake.empty() &&
          (best->remarks.empty() || !has_fixed_size(*kernel_)))
        break;
    }
    if (!best || !first) throw *refusal;
    if (first->faults == 0 && !first->mistake.empty() && best->mistake.empty())
      best->remarks.push_back(fmt::format(
          "The kernel seems to be written for blocks of {} threads; with {}, the check reports `{}`.",
          best->call.block.volume(), first->call.block.volume(), first->mistake));
    return *best;
  }

  static Scene without_launch(Scene scene) {
    static_cast<KernelCall&>(scene) = {.kernel = scene.kernel};
    scene.steps.clear();
    scene.buffers.clear();
    scene.expect = {};
    scene.shown_launch = 0;
    scene.proposed = true;
    return scene;
  }

  Argument argument_for(const std::string& name, const Parameter& parameter, const Shape& shape) {
    const DataType& type =
        parameter.by_reference && parameter.type->element ? *parameter.type->element : *parameter.type;
    const bool from_ptx = parameter.name.empty();
    Argument argument{name};
    if (type.kind == DataType::Kind::Sampler) {
      argument.kind = Argument::Kind::Sampler;
    } else if (type.kind == DataType::Kind::Texture || type.name.find("TextureObject") != std::string::npos) {
      argument.kind = Argument::Kind::Texture;
      argument.texture = {shape.extent.x, shape.flat() ? 0 : shape.extent.y};
      argument.fill = Fill::iota();
    } else if (type.kind == DataType::Kind::Pointer ||
               (from_ptx && type.kind == DataType::Kind::Scalar && type.scalar == Scalar::U64)) {
      argument.kind = Argument::Kind::Buffer;
      if (!type.element) argument.type = Scalar::F32;
      argument.count = parameter.space == Space::Shared ? shape.block.volume() : shape.extent.volume();
      if (parameter.space == Space::Shared) return argument;
      if (!shape.flat()) argument.columns = shape.extent.x;
      argument.fill =
          fill_for(parameter, name, type.element ? Layout(*type.element).stored : Scalar::F32, inputs_);
      inputs_ += argument.fill.kind != Fill::Kind::Pattern ? 1 : 0;
    } else if (type.kind == DataType::Kind::Scalar) {
      argument.values = {Number::of(number_for(name, type.scalar, shape, has_length_))};
      has_length_ = has_length_ || argument.values[0].real == shape.extent.x;
    } else if (type.kind == DataType::Kind::Opaque) {
      argument.type = Scalar::U8;
      argument.values.resize(type.bytes);
    } else {
      add_members(argument, type, shape);
    }
    return argument;
  }

  void add_members(Argument& argument, const DataType& type, const Shape& shape) {
    for (const Leaf& leaf : Layout(type).leaves) {
      has_length_ = false;
      const std::string name = argument.name + leaf.path;
      argument.members.push_back(argument_for(name, {name, std::make_shared<DataType>(*leaf.type)}, shape));
      if (argument.members.back().kind != Argument::Kind::Value) argument.kind = Argument::Kind::Struct;
    }
    if (argument.kind == Argument::Kind::Struct) return;
    for (const Argument& member : std::exchange(argument.members, {}))
      argument.values.push_back(member.values[0]);
  }

  KernelCall first_guess(const Shape& shape) {
    KernelCall call{.kernel = scene_.kernel, .grid = shape.grid, .block = shape.block};
    inputs_ = 0;
    has_length_ = false;
    for (std::size_t at = 0; at < signature_.parameters.size(); ++at) {
      const Parameter& parameter = signature_.parameters[at];
      if (is_implied(parameter)) continue;
      call.args.push_back(
          argument_for(parameter.name.empty() ? fmt::format("arg{}", call.args.size()) : parameter.name,
                       parameter, shape));
      if (is_matrix(signature_.parameters, at)) call.args.back().columns = shape.extent.x;
    }
    if (std::ranges::any_of(kernel_->program.shared, &ptx::SharedVariable::is_dynamic))
      call.shared_bytes = static_cast<std::uint32_t>(8 * shape.block.volume());
    return call;
  }

  Trial trial_of(const KernelCall& call) {
    blank_.memory = blank_memory_;
    blank_.buffers = blank_buffers_;
    const std::shared_ptr<const Plan> plan = blank_.plan(call);
    // The wrong size also shows as races and unwritten shared memory, where the kernel assumes one.
    Run run(plan, blank_.memory, {Mode::Values, has_fixed_size(*kernel_) || !tile_of(*kernel_).empty()});
    run.work(kTrialInstructions);
    Trial trial;
    for (const Finding& finding : run.findings()) {
      if (finding.kind != "out_of_bounds" && finding.kind != "misaligned" && finding.kind != "assertion") {
        if (trial.mistake.empty()) trial.mistake = finding.kind;
        continue;
      }
      ++trial.faults;
      if (finding.kind != "out_of_bounds" || finding.witnesses.empty()) continue;
      const Location location = locate(*plan, blank_.memory, finding.witnesses[0].pointer);
      const bool is_dynamic =
          location.space == Space::Shared && call.shared_bytes != 0 && location.bytes == call.shared_bytes;
      if (location.offset >= 0) trial.overruns[is_dynamic ? "" : location.name] = finding.witnesses[0].access;
    }
    return trial;
  }

  static Argument* buffer_named(std::vector<Argument>& arguments, const std::string& name) {
    for (Argument& argument : arguments) {
      if (argument.kind == Argument::Kind::Buffer && argument.name == name) return &argument;
      if (Argument* member = buffer_named(argument.members, name)) return member;
    }
    return nullptr;
  }

  // Lengthens the buffers that the kernel runs past. A store just past the end is most likely a mistake,
  // which a longer buffer would hide.
  Attempt grown(const Shape& shape) {
    constexpr int kMostTrials = 14;
    const KernelCall guess = first_guess(shape);
    const std::uint64_t length = shape.extent.volume(),
                        halo = std::max<std::uint64_t>(std::min(kHalo, length / 4),
                                                       shape.flat() ? 1 : shape.extent.x);
    KernelCall call = guess;
    Trial trial = trial_of(call);
    const Trial first = trial;
    for (int turn = 0; turn < kMostTrials; ++turn) {
      bool changed = false;
      for (const auto& [name, access] : trial.overruns) {
        Argument* buffer = buffer_named(call.args, name);
        if (name.empty() && call.shared_bytes != 0 && call.shared_bytes < kMostShared)
          call.shared_bytes *= 2, changed = true;
        if (buffer == nullptr || buffer->count >= kLongestProposal) continue;
        buffer->count = buffer->count == length && halo < length ? length + halo
                        : buffer->count < 2 * length             ? 2 * length
                                                                 : 4 * buffer->count;
        changed = true;
      }
      if (!changed) break;
      try {
        trial = trial_of(call);
      } catch (const InputError&) {
        return {guess, first.faults};
      }
    }
    if (trial.faults >= first.faults) return {guess, first.faults, {}, first.mistake};
    Attempt attempt{call, trial.faults, {}, trial.mistake};
    for (const auto& [name, access] : first.overruns) {
      Argument* buffer = buffer_named(attempt.call.args, name);
      if (buffer == nullptr || buffer->count == shape.block.volume()) continue;
      attempt.grew_much |= shape.flat() && shape.grid.x > 1 && buffer->count > length * length / 16;
      if (access == AccessKind::Store && buffer->count == length + halo)
        buffer->count = length;
      else
        attempt.remarks.push_back(
            fmt::format("{} has {} elements, since the kernel reaches past the first {}.", ticked(name),
                        with_commas(buffer->count), with_commas(length)));
    }
    return attempt;
  }

  Scene scene_;
  Workspace blank_;
  DeviceMemory blank_memory_ = blank_.memory;
  std::vector<Buffer> blank_buffers_ = blank_.buffers;
  std::shared_ptr<const Kernel> kernel_;
  KernelSignature signature_;
  std::uint32_t inputs_ = 0;
  bool has_length_ = false;
};

}  // namespace

std::vector<KernelSignature> kernels_of(const Scene& scene, const Limits& limits) {
  const Source source = source_of(scene, limits);
  const Compiled compiled = compile(source, Build::Optimised, limits);
  return compiled.kernels.empty()
             ? signatures_of(compiled, ptx::parse_module(compiled.ptx, ptx_file_of(source)))
             : compiled.kernels;
}

Proposal propose(Scene scene, const Preset& preset, const Limits& limits) {
  return Proposer(std::move(scene), preset, limits).best();
}

Proposal open_scene(const std::string& file, const std::string& preset, const std::string& kernel,
                    const Limits& limits) {
  const std::optional<Language> language = language_of(file);
  Scene scene = language ? bare_scene(file, *language) : load_scene(file, limits);
  if (!kernel.empty()) {
    if (!scene.steps.empty())
      throw InputError({file},
                       "--kernel does not apply to a scene with `steps`, whose launches name their kernels");
    scene.kernel = kernel;
    scene.kernel_place = {};
  }
  if (!language) return {std::move(scene)};
  const Preset chosen = preset_for(scene, preset, limits);
  return propose(std::move(scene), chosen, limits);
}

}  // namespace warpwalk
