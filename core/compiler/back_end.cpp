#include "core/compiler/back_end.h"

#include <fmt/core.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/CodeGen/MachineFunctionPass.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/Support/CommandLine.h>

#include "core/base/text.h"
#include "core/compile/tools.h"
#include "core/compiler/llvm_versions.h"
#include "core/compiler/machine_notes.h"
#include "core/compiler/machine_peephole.h"

namespace warpwalk::compiler {
namespace {

// nvcc keeps register tiles out of local memory by unrolling far, and unrolls other loops by 4, and small
// ones by 4 again. The budget pays for working out the trips of a loop that steps by a constant.
constexpr std::string_view kOptimisedOptions =
    "-unroll-threshold=3000 -unroll-runtime -unroll-max-count=4 -scev-cheap-expansion-budget=12 "
    "-unroll-full-max-count=128 -pragma-unroll-threshold=65536 -disable-block-placement "
    "-unroll-partial-threshold=200 -vectorize-slp=false -vectorize-loops=false -disable-vector-combine";
// The prelude's small choices become selections, so that every branch is one of the user's.
constexpr std::string_view kWrittenOptions =
    "-two-entry-phi-node-folding-threshold=16 -phi-node-folding-threshold=8 -optimize-regalloc "
    "-enable-misched=false";

class LastPass : public llvm::MachineFunctionPass {
 public:
  explicit LastPass(MachineNotes& notes) : MachineFunctionPass(identity_), notes_(notes) {}

  bool runOnMachineFunction(llvm::MachineFunction& function) override {
    notes_.note_variables(function);
    remove_clutter(function);
    notes_.note_lines(function);
    return true;
  }

 private:
  static inline char identity_ = 0;
  MachineNotes& notes_;
};

// The target adds its passes itself, so ours has to slip in as the printer arrives.
class PassesWithOurs : public llvm::legacy::PassManager {
 public:
  explicit PassesWithOurs(MachineNotes& notes) : notes_(notes) {}

  void add(llvm::Pass* pass) override {
    if (pass->getPassName().ends_with("Assembly Printer")) PassManager::add(new LastPass(notes_));
    PassManager::add(pass);
  }

 private:
  MachineNotes& notes_;
};

// LLVM puts a comment on each side of inline assembly, which is how all of our notes are printed.
std::string without_llvms_comments(std::string_view ptx) {
  std::string kept;
  for (const std::string_view line : lines_of(ptx)) {
    const std::string_view text = trim(line);
    if (text.empty() ||
        (text.starts_with("//") && !text.starts_with("// VAR ") && !text.starts_with("// STEP ")))
      continue;
    if (!line.starts_with('\t') && (contains(line, ".entry ") || contains(line, ".func "))) kept += '\n';
    (kept += line) += '\n';
  }
  return kept;
}

}  // namespace

std::unique_ptr<llvm::TargetMachine> machine_for(const llvm::Module& module, Build build) {
  ToolArguments words = {"warpwalk-compiler"};
  append(words, build == Build::Written ? kWrittenOptions : kOptimisedOptions);
  std::vector<const char*> arguments;
  for (const std::string& word : words) arguments.push_back(word.c_str());
  llvm::cl::ParseCommandLineOptions(static_cast<int>(arguments.size()), arguments.data());

  llvm::TargetOptions options;
  if (build == Build::Optimised) options.AllowFPOpFusion = llvm::FPOpFusion::Fast;
  return make_machine(
      module, "sm_80", "+ptx78", options,
      build == Build::Written ? llvm::CodeGenOptLevel::None : llvm::CodeGenOptLevel::Aggressive);
}

std::string emit_ptx(llvm::Module& module, llvm::TargetMachine& machine, const DebugInfo& debug,
                     std::vector<SourceVariable>& variables) {
  // Without its units LLVM prints no debug information of its own, but instructions keep their locations.
  if (llvm::NamedMDNode* units = module.getNamedMetadata("llvm.dbg.cu")) units->eraseFromParent();
  MachineNotes notes(debug, variables);
  llvm::SmallString<0> ptx;
  llvm::raw_svector_ostream stream(ptx);
  {
    PassesWithOurs passes(notes);
    passes.add(new llvm::TargetLibraryInfoWrapperPass(machine.getTargetTriple()));
    machine.addPassesToEmitFile(passes, stream, nullptr, llvm::CodeGenFileType::AssemblyFile);
    passes.run(module);
  }
  std::string text = without_llvms_comments(ptx.str()) + '\n';
  for (const auto& [index, file] : llvm::enumerate(notes.files()))
    text += fmt::format(".file {} {}\n", index + 1, quoted_file_name(file));
  return text;
}

}  // namespace warpwalk::compiler
