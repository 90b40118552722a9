// Names, types and the file's own launch give guesses. Trial runs fit each of them, and the least flawed
// wins.
#include "core/proposal/proposal.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/proposal/argument_guesses.h"
#include "core/proposal/fitting.h"
#include "core/ptx/parser.h"
#include "core/scene/layout.h"
#include "core/scene/scene_reader.h"
#include "core/scene/scene_writer.h"
#include "core/scene/signatures.h"

namespace warpwalk {
namespace {

// What each flaw of a launch weighs.
constexpr double kFault = 1000, kMistake = 300, kNoEffect = 100, kGapsInResult = 40, kPartOfAWarp = 25,
                 kIdleThreads = 20, kUnfinished = 12, kEachDoublingOfData = 4, kOddLength = 3, kOneBlock = 2,
                 kNoEdge = 1;
constexpr double kTolerable = 10;  // With less, no other block is tried.
constexpr std::uint64_t kReadableElements = 1024;

struct Attempt {
  Guess guess;
  Fitted fitted;
  double flaws = 0;
  double bulk = 0;  // The part of them that comes from the data's size.
};

bool has_barrier(const ptx::Program& program) {
  return std::ranges::count(program.instructions, ptx::Kind::Barrier, &ptx::Instruction::kind) > 0;
}

double bulk_of(const Fitted& fitted) {
  const double doublings = std::log2(static_cast<double>(fitted.longest) / kReadableElements);
  return (fitted.trial.ended ? 0 : kUnfinished) + kEachDoublingOfData * std::max(doublings, 0.0);
}

Scene without_launch(Scene scene) {
  static_cast<KernelCall&>(scene) = {.kernel = scene.kernel};
  if (scene.proposed) scene.variables.clear();
  scene.steps.clear();
  scene.buffers.clear();
  scene.expect = {};
  scene.shown_launch = 0;
  scene.proposed = true;
  return scene;
}

bool is_whole_number(const Parameter& parameter) {
  const DataType& type =
      parameter.by_reference && parameter.type->element ? *parameter.type->element : *parameter.type;
  return type.kind == DataType::Kind::Scalar && !is_float(type.scalar);
}

bool points_to_whole_numbers(const Parameter& parameter) {
  return parameter.type->element && is_whole_number({.type = parameter.type->element});
}

bool leads_on(const Parameter& parameter) { return leads_to_pointers(*parameter.type); }

std::vector<KernelSignature> kernels_of(const Scene& scene, const Limits& limits) {
  const Source source = source_of(scene, limits);
  const Compiled compiled = compile(source, Build::Optimised, limits);
  return compiled.kernels.empty()
             ? signatures_of(compiled, ptx::parse_module(compiled.ptx, ptx_file_of(source)))
             : compiled.kernels;
}

// The constants of a launch often stand in the user's own headers.
Source with_headers(const TrialBench& bench, const Limits& limits) {
  Source source = bench.source();
  for (const std::string& header : bench.kernel().compiled->included_files)
    if (ending_of(header).starts_with(".h") || ending_of(header) == ".cuh")
      source.text.insert(0, read_file(header, limits.file_bytes, "--max-file-bytes") + '\n');
  return source;
}

class Proposer {
 public:
  Proposer(Scene scene, const Preset& preset, const Limits& limits)
      : scene_(std::move(scene)),
        bench_(scene_, preset, limits),
        written_(written_launch(with_headers(bench_, limits), bench_.signature().name)) {
    scene_.kernel = bench_.signature().name;
  }

  Proposal best() {
    search();
    if (!best_ || !first_) throw *refusal_;
    Fitted fitted = best_->fitted;
    if (!fitted.trial.ended)
      fitted = fit_buffers(bench_, with_call(best_->guess, fitted.call), TrialKind::Long);
    static_cast<KernelCall&>(scene_) = fitted.call;
    fill_constants(fitted.trial);
    const Fitted& first = first_->fitted;
    if (first.trial.faults == 0 && !first.trial.mistake.empty() && best_->fitted.trial.mistake.empty() &&
        first.call.block != scene_.block)
      fitted.remarks.push_back(fmt::format(
          "The kernel seems to be written for blocks of {} threads; with {}, the check reports `{}`.",
          scene_.block.volume(), first.call.block.volume(), first.trial.mistake));
    if (fitted.trial.faults != 0 && takes(leads_on))
      fitted.remarks.emplace_back(
          "The pointers inside a buffer may be guessed wrong. To set them, list its contents with a buffer "
          "for each pointer, as in `[{count: 8}, {count: 8}]`.");
    if (contains(bench_.source().text, " main("))
      fitted.remarks.emplace_back("The file's `main` is not run; `warpwalk exec` runs the whole program.");
    return {scene_, fitted.remarks};
  }

 private:
  static Guess with_call(Guess guess, KernelCall call) {
    guess.call = std::move(call);
    return guess;
  }

  [[nodiscard]] bool takes(bool (*is_wanted)(const Parameter&)) const {
    return std::ranges::any_of(bench_.signature().parameters, is_wanted);
  }

  [[nodiscard]] bool is_done(double tolerance) const {
    return best_ && (best_->flaws < tolerance || bench_.is_spent());
  }

  [[nodiscard]] bool is_only_bulky() const {
    return best_ && best_->bulk > 0 && best_->flaws - best_->bulk < kTolerable;
  }

  void search() {
    const Kernel& kernel = bench_.kernel();
    if (try_written_launch()) return;
    for (const Dim3 block : blocks_to_try(kernel, written_)) {
      // One thread has no races, but only hides them.
      if (best_ && best_->fitted.trial.faults == 0 && block.volume() == 1) break;
      for (const LaunchShape& shape : shapes_to_try(kernel, block, written_)) {
        if (!is_only_bulky() || shape.extent.volume() <= best_->guess.length) try_shape(shape);
        if (is_done(kNoEdge) || (!takes(is_whole_number) && !takes(leads_on))) break;
      }
      const bool races_at_any_size = best_ && best_->flaws >= kMistake && best_->fitted.trial.faults == 0 &&
                                     !assumes_block_size(kernel) && !has_barrier(kernel.program);
      if (is_done(kTolerable) || races_at_any_size || (is_only_bulky() && assumes_block_size(kernel))) break;
    }
  }

  // The file's own launch serves as it stands where it is small, and all its numbers are known.
  bool try_written_launch() {
    if (!written_ || !written_->grid || !written_->block) return false;
    const Dim3 grid = *written_->grid, block = *written_->block;
    if (grid.volume() > kReadableElements || block.volume() > kReadableElements / grid.volume()) return false;
    const Dim3 extent{grid.x * block.x, grid.y * block.y, grid.z * block.z};
    Guess guess = guess_for({grid, block, extent, extent.x}, {});
    if (!take_written_numbers(*written_, bench_.signature(), /*with_sizes=*/true, guess.call.args))
      return false;
    // A length that ends in the last block is the data's, so a missing guard shows.
    for (const WrittenLaunch::Given& given : written_->arguments)
      if (extent.volume() == extent.x && given.value > extent.x - block.x && given.value < extent.x &&
          grid.x > 1) {
        guess.length = static_cast<std::uint64_t>(*given.value);
        guess.slip = extent.x - guess.length;
      }
    for (Argument& argument : guess.call.args)
      if (argument.count == extent.volume() && !argument.row_pointers) argument.count = guess.length;
    consider(guess, /*meets_edge=*/true);
    if (best_ && best_->fitted.trial.ended && best_->fitted.longest <= 4 * kReadableElements &&
        (best_->fitted.trial.faults == 0 || !takes(leads_on)))
      return true;
    best_ = first_ = std::nullopt;
    return false;
  }

  void try_shape(const LaunchShape& shape) {
    const auto try_reading = [&](Reading reading) {
      Guess guess = guess_for(shape, reading);
      if (!tried_.insert(to_yaml(Scene{guess.call})).second) return TrialRun{};
      const bool keeps_one_block = written_ && written_->grid == Dim3{};
      const bool meets_edge = keeps_one_block || fit_grid(bench_, guess.call);
      return consider(guess, meets_edge);
    };
    const TrialRun trial = try_reading({});
    // One struct always suits one thread, even where the kernel takes an array of them.
    const bool is_lone_thread =
        shape.block.volume() == 1 && bench_.kernel().program.reads(ptx::Special::ThreadX);
    if (trial.faults != 0 && !is_lone_thread && takes(is_struct_pointer))
      try_reading({.struct_is_alone = true});
    if ((trial.faults != 0 || trial.mistake == "race") && takes(points_to_whole_numbers))
      try_reading({.other_integers = true});
    if (!is_done(kOneBlock)) try_reading({.unknowns_are_small = true});
  }

  [[nodiscard]] Guess guess_for(const LaunchShape& shape, Reading reading) const {
    const ptx::Program& program = bench_.kernel().program;
    reading.floats_stay_small = contains(bench_.source().text, "exp");
    Guess guess{{.kernel = scene_.kernel,
                 .grid = shape.grid,
                 .block = shape.block,
                 .args = guess_arguments(bench_.signature(), shape, reading)},
                shape.extent.volume(),
                shape.flat() ? 1U : shape.extent.x + 1};
    std::vector<Argument>& arguments = guess.call.args;
    if (std::ranges::any_of(program.shared, &ptx::SharedVariable::is_dynamic))
      guess.call.shared_bytes = static_cast<std::uint32_t>(sizeof(float) * shape.block.volume());
    if (written_) take_written_numbers(*written_, bench_.signature(), /*with_sizes=*/false, arguments);
    // Reading before the start is a mistake, unless the host offsets the pointer or the kernel is told no
    // length by which it could have stopped at the edges.
    for (std::size_t at = 0; at < arguments.size(); ++at)
      if (written_ ? at < written_->arguments.size() && written_->arguments[at].is_offset
                   : !takes(is_whole_number))
        guess.paddable.insert(arguments[at].name);
    return guess;
  }

  // `meets_edge` means that the grid ends where the kernel's own guard does.
  TrialRun consider(const Guess& guess, bool meets_edge) try {
    Attempt attempt{guess, fit_buffers(bench_, guess, TrialKind::Checked)};
    attempt.bulk = bulk_of(attempt.fitted);
    attempt.flaws = flaws_of(attempt.fitted) + attempt.bulk + (meets_edge ? 0 : kNoEdge);
    if (!first_) first_ = attempt;
    if (!best_ || attempt.flaws < best_->flaws) best_ = attempt;
    return attempt.fitted.trial;
  } catch (const InputError& error) {
    if (!refusal_) refusal_ = error;
    return {};
  }

  [[nodiscard]] double flaws_of(const Fitted& fitted) const {
    const TrialRun& trial = fitted.trial;
    const Kernel& kernel = bench_.kernel();
    const std::uint64_t threads = fitted.call.block.volume();
    const bool is_one_block = fitted.call.grid.volume() == 1 && kernel.program.reads(ptx::Special::BlockX);
    const bool has_no_effect = trial.ended && !trial.has_effect;
    // Doing nothing, or leaving out the other blocks, hides a finding and does not cure it.
    const TrialRun& first = first_ ? first_->fitted.trial : trial;
    const bool faults = trial.faults != 0 || (has_no_effect && first.faults != 0);
    const bool errs = !trial.mistake.empty() || (has_no_effect && !first.mistake.empty()) ||
                      (is_one_block && first.mistake == "race");
    double flaws = (faults ? kFault : 0) + (errs ? kMistake : 0) + (has_no_effect ? kNoEffect : 0);
    if ((faults || errs) && first_ && fitted.call.block != first_->fitted.call.block) flaws += kNoEffect;
    if (!fitted.remarks.empty() && takes(is_whole_number)) flaws += kOddLength;
    if (trial.ended && trial.written_share < 0.85) flaws += kGapsInResult * (1 - trial.written_share);
    if (trial.ended && trial.busy_share < 0.7) flaws += kIdleThreads * (1 - trial.busy_share);
    if (first_ && threads < std::min<std::uint64_t>(kernel.preset->multiprocessor.warp_width,
                                                    first_->fitted.call.block.volume()))
      flaws += kPartOfAWarp;
    // It takes a second block to show whether each is as large as the kernel assumes.
    return flaws + (!is_one_block ? 0 : assumes_block_size(kernel) ? kTolerable : kOneBlock);
  }

  // A mask or a table that only the host would have set.
  void fill_constants(const TrialRun& trial) {
    for (const Buffer& constant : bench_.blank_constants()) {
      const bool is_set = std::ranges::count(scene_.variables, constant.name, &Argument::name) > 0;
      const Layout layout(*constant.element);
      if (!is_set && trial.arrays.contains(constant.name) && layout.packed &&
          (is_float(layout.stored) || (constant.count > 1 && size_of(layout.stored) < sizeof(Address))))
        scene_.variables.push_back({.name = constant.name,
                                    .kind = Argument::Kind::Buffer,
                                    .fill = constant.count > 1 ? Fill::random(4, 1) : Fill::of(1)});
    }
  }

  Scene scene_;
  TrialBench bench_;
  std::optional<WrittenLaunch> written_;
  std::optional<Attempt> first_, best_;
  std::set<std::string> tried_;
  std::optional<InputError> refusal_;
};

// A source's `__constant__` arrays may steer its accesses, so the launch is sought again once they are
// filled.
Proposal best_proposal(Scene scene, const Preset& preset, const Limits& limits) {
  scene = without_launch(std::move(scene));
  Proposal proposal = Proposer(scene, preset, limits).best();
  if (proposal.scene.variables.size() == scene.variables.size()) return proposal;
  scene.variables = proposal.scene.variables;
  return Proposer(std::move(scene), preset, limits).best();
}

}  // namespace

Proposal propose(Scene scene, const Preset& preset, const Limits& limits) {
  const std::vector<KernelSignature> kernels = kernels_of(scene, limits);
  const auto chosen = std::ranges::find_if(kernels, [&](const KernelSignature& kernel) {
    return kernel.name == scene.kernel || kernel.symbol == scene.kernel;
  });
  if (!kernels.empty()) scene.kernel = (chosen != kernels.end() ? *chosen : kernels.front()).symbol;
  return best_proposal(std::move(scene), preset, limits);
}

Proposal open_scene(const std::string& file, const std::string& preset, const std::string& kernel,
                    const Limits& limits, const SourceFlags& flags) {
  const std::optional<Language> language = language_of(file);
  Scene scene = with_flags(language ? bare_scene(file, *language) : load_scene(file, limits), flags);
  if (!kernel.empty()) {
    if (!scene.steps.empty())
      throw InputError({file},
                       "--kernel does not apply to a scene with `steps`, whose launches name their kernels");
    scene.kernel = kernel;
    scene.kernel_place = {};
  }
  if (!language) return {std::move(scene)};
  const Preset chosen = preset_for(scene, preset, limits);
  return best_proposal(std::move(scene), chosen, limits);
}

}  // namespace warpwalk
