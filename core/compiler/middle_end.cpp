#include "core/compiler/middle_end.h"

#include <llvm/Passes/PassBuilder.h>
#include <llvm/Passes/StandardInstrumentations.h>

#include <functional>

#include "core/compiler/as_written.h"
#include "core/compiler/block_order.h"
#include "core/compiler/missed_by_nvcc.h"
#include "core/compiler/prepare.h"
#include "core/compiler/statement_notes.h"
#include "core/compiler/struct_copies.h"
#include "core/compiler/unset_variables.h"
#include "core/compiler/variable_notes.h"
#include "core/compiler/vector_members.h"
#include "core/compiler/wide_accesses.h"

namespace warpwalk::compiler {
namespace {

// Each round frees what the last one found to be held only by address, such as a lambda's captures.
constexpr const char* kToRegisters =
    "instsimplify,sroa<preserve-cfg>,instsimplify,sroa<preserve-cfg>,instsimplify,sroa<preserve-cfg>,"
    "instsimplify";

constexpr int kRoundsToRegisters = 4;  // Where a pass of ours comes between them.

struct OwnPass : llvm::PassInfoMixin<OwnPass> {
  std::function<void(llvm::Module&)> edit;

  llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager&) const {
    edit(module);
    return llvm::PreservedAnalyses::none();
  }
};

struct OwnLoopPass : llvm::PassInfoMixin<OwnLoopPass> {
  void (*mark)(llvm::Loop&, llvm::ScalarEvolution&);

  llvm::PreservedAnalyses run(llvm::Loop& loop, llvm::LoopAnalysisManager&,
                              llvm::LoopStandardAnalysisResults& analyses, llvm::LPMUpdater&) const {
    mark(loop, analyses.SE);
    return llvm::PreservedAnalyses::all();
  }
};

class Passes {
 public:
  explicit Passes(llvm::TargetMachine& machine) : builder_(&machine, {}, std::nullopt, &callbacks_) {
    skip_shielded_.registerCallbacks(callbacks_);
    builder_.registerModuleAnalyses(modules_);
    builder_.registerCGSCCAnalyses(components_);
    builder_.registerFunctionAnalyses(functions_);
    builder_.registerLoopAnalyses(loops_);
    builder_.crossRegisterProxies(loops_, functions_, components_, modules_);
  }

  void add(const std::string& llvms_own) { llvm::cantFail(builder_.parsePassPipeline(passes_, llvms_own)); }
  void on_module(std::function<void(llvm::Module&)> edit) { passes_.addPass(OwnPass{{}, std::move(edit)}); }
  void on_functions(std::function<void(llvm::Function&)> edit) {
    on_module([edit = std::move(edit)](llvm::Module& module) {
      for (llvm::Function& function : module)
        if (!function.isDeclaration()) edit(function);
    });
  }
  void before_unrolling(void (*mark)(llvm::Loop&, llvm::ScalarEvolution&)) {
    builder_.registerLateLoopOptimizationsEPCallback(
        [mark](llvm::LoopPassManager& loops, llvm::OptimizationLevel) {
          loops.addPass(OwnLoopPass{{}, mark});
        });
  }
  void run(llvm::Module& module) { passes_.run(module, modules_); }

 private:
  llvm::PassInstrumentationCallbacks callbacks_;
  llvm::OptNoneInstrumentation skip_shielded_{false};
  llvm::PassBuilder builder_;
  llvm::LoopAnalysisManager loops_;
  llvm::FunctionAnalysisManager functions_;
  llvm::CGSCCAnalysisManager components_;
  llvm::ModuleAnalysisManager modules_;
  llvm::ModulePassManager passes_;
};

void add_optimised(Passes& passes, const DebugInfo& debug) {
  passes.on_module(align_shared_arrays);
  passes.add(std::string("globaldce,always-inline,function(") + kToRegisters + ",infer-address-spaces)");
  passes.on_functions(hide_savings);
  passes.before_unrolling(choose_unrolling);
  passes.add(
      "default<O3>,function(loop-unroll<O3>,instcombine<no-verify-fixpoint>,early-cse<memssa>,simplifycfg)");
  passes.on_functions(reveal_divisors);
  passes.add("function(infer-address-spaces,infer-alignment,load-store-vectorizer)");
  passes.on_functions([&](llvm::Function& function) {
    restore_lines(function, debug);
    widen_triples(function);
    order_blocks(function);
  });
}

void add_written(Passes& passes, const DebugInfo& debug, const MarkedStatements& statements,
                 Compiled& compiled) {
  passes.on_functions([&](llvm::Function& function) {
    if (!debug.is_users(function)) return;
    pin_arrays(function, debug, compiled.variables);
    keep_values(function);
    guard_unset_variables(function, debug);
    shield(function);
  });
  passes.add(std::string("globaldce,cgscc(inline<only-mandatory>,function(") + kToRegisters +
             ",early-cse,simplifycfg))");
  passes.on_functions(unshield);
  passes.add("function(mem2reg),always-inline");
  for (int round = 0; round < kRoundsToRegisters; ++round) {
    passes.add("function(instsimplify)");
    passes.on_functions(release_local_addresses);
    passes.add("function(sroa<preserve-cfg>)");
  }
  passes.add("function(instsimplify),globaldce");
  passes.on_functions([&](llvm::Function& function) {
    note_variables(function, debug, compiled.variables);
    notes_to_sites(function, statements, debug, compiled.steps);
  });
  passes.add("function(infer-address-spaces)");
  passes.on_functions([&](llvm::Function& function) {
    restore_lines(function, debug);
    note_pointers_unconverted(function);
    fence_accesses(function);
  });
}

}  // namespace

void run_passes(llvm::Module& module, llvm::TargetMachine& machine, Build build, DebugInfo& debug,
                const MarkedStatements& statements, Compiled& compiled) {
  Passes passes(machine);
  passes.on_functions([&](llvm::Function& function) {
    marks_to_notes(function, statements);
    narrow_vector_accesses(function);
    expand_copies(function, debug.types());
    pass_structs_by_address(function);
  });
  passes.on_module([&](llvm::Module& whole) { prepare_functions(whole, compiled.kernels); });
  if (build == Build::Written)
    add_written(passes, debug, statements, compiled);
  else
    add_optimised(passes, debug);
  passes.run(module);
}

void run_llvms_passes(llvm::Module& module, llvm::TargetMachine& machine, const std::string& pipeline) {
  Passes passes(machine);
  passes.add(pipeline);
  passes.run(module);
}

}  // namespace warpwalk::compiler
