#include "core/compiler/amd_code.h"

#include <fmt/core.h>
#include <llvm/AsmParser/Parser.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Support/TargetSelect.h>

#include "core/base/text.h"
#include "core/compiler/llvm_versions.h"
#include "core/compiler/middle_end.h"

namespace warpwalk::compiler {
namespace {

constexpr unsigned kAmdGlobalSpace = 1, kAmdPrivateSpace = 5;

void keep_main_lines(llvm::Function& function, const DebugInfo& debug) {
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    int line = 0;
    for (const llvm::DILocation* at = instruction.getDebugLoc(); at != nullptr && line == 0;
         at = at->getInlinedAt())
      if (const std::optional<Place> place = debug.place_of(at); place && place->file == debug.files().main)
        line = place->line;
    llvm::DISubprogram* scope = function.getSubprogram();
    instruction.setDebugLoc(scope == nullptr ? nullptr
                                             : llvm::DILocation::get(function.getContext(), line, 0, scope));
  }
}

// A kernel's pointers are to global memory, and its structs come by value.
llvm::Function* as_amd_kernel(llvm::Function& old) {
  llvm::LLVMContext& context = old.getContext();
  std::vector<llvm::Type*> types;
  for (const llvm::Argument& argument : old.args())
    types.push_back(argument.hasByValAttr() ? argument.getParamByValType()
                    : argument.getType() == llvm::PointerType::get(context, 0)
                        ? llvm::PointerType::get(context, kAmdGlobalSpace)
                        : argument.getType());
  llvm::Function* kernel = llvm::Function::Create(llvm::FunctionType::get(old.getReturnType(), types, false),
                                                  llvm::Function::ExternalLinkage, "", old.getParent());
  kernel->setCallingConv(llvm::CallingConv::AMDGPU_KERNEL);
  kernel->setConvergent();
  kernel->addFnAttr("uniform-work-group-size", "true");
  kernel->splice(kernel->begin(), &old);
  kernel->takeName(&old);
  kernel->setSubprogram(old.getSubprogram());
  llvm::IRBuilder<> builder(&kernel->front().front());
  for (auto [was, now] : llvm::zip(old.args(), kernel->args())) {
    llvm::Value* value = &now;
    if (was.hasByValAttr()) builder.CreateStore(&now, value = builder.CreateAlloca(now.getType()));
    if (was.hasNoAliasAttr() && !was.hasByValAttr()) now.addAttr(llvm::Attribute::NoAlias);
    was.replaceAllUsesWith(
        value->getType() == was.getType() ? value : builder.CreateAddrSpaceCast(value, was.getType()));
  }
  old.eraseFromParent();
  return kernel;
}

// What amd_listing.ll calls the thing: an intrinsic's name, or the main opcode of some PTX.
std::string stand_in_name(const llvm::CallInst& call) {
  const auto* assembly = llvm::dyn_cast<llvm::InlineAsm>(call.getCalledOperand());
  if (assembly == nullptr) {
    llvm::StringRef name = call.getCalledOperand()->getName();
    name.consume_front("llvm.nvvm.");
    return name.str();
  }
  std::string_view text = assembly->getAsmString();
  if (contains(text, "\nvote.")) text.remove_prefix(text.find("\nvote."));
  const std::string opcode(before(before(trim(text), " "), ";"));
  if (contains(text, "%laneid")) return "laneid";
  return contains(text, "%lanemask_lt") ? "lanemask_lt" + opcode.substr(3) : opcode;
}

// Brings the forms with a mask, and those for floats and truths, to the plain ones.
void drop_mask(std::string& name, std::vector<llvm::Value*>& arguments, bool is_assembly) {
  if (name == "bar.warp.sync") {
    arguments = {llvm::ConstantInt::get(llvm::Type::getInt32Ty(arguments[0]->getContext()), 0)};
  } else if (name.starts_with("shfl.sync.") && arguments.size() == 4) {
    name = fmt::format("shfl.{}.b32", before(after(name, "sync."), "."));
    // Assembly passes the operand that it also writes last.
    arguments = is_assembly ? std::vector{arguments[3], arguments[0], arguments[1]}
                            : std::vector{arguments[1], arguments[2], arguments[3]};
  } else if (name.starts_with("vote.") && contains(name, ".sync") && arguments.size() == 2) {
    replace_all(name, ".sync", "");
    if (!is_assembly) name += name == "vote.ballot" ? ".b32" : ".pred";
    arguments.erase(arguments.begin());
  }
}

llvm::Value* as_type(llvm::IRBuilder<>& builder, llvm::Value* value, llvm::Type* type) {
  return value->getType()->isIntegerTy() && type->isIntegerTy() ? builder.CreateZExtOrTrunc(value, type)
                                                                : builder.CreateBitCast(value, type);
}

void translate_call(llvm::CallInst& call, const std::string& file) {
  const llvm::StringRef callee = call.getCalledOperand()->getName();
  if (!call.isInlineAsm() && !callee.starts_with("llvm.nvvm.") && !callee.starts_with("__nv_")) return;
  std::string name = stand_in_name(call);
  std::vector<llvm::Value*> arguments(call.arg_begin(), call.arg_end());
  drop_mask(name, arguments, call.isInlineAsm());
  llvm::IRBuilder<> builder(&call);
  llvm::Function* stand_in = call.getModule()->getFunction("amd." + name);
  llvm::Value* result = nullptr;
  if (name.starts_with("ldg.global.")) {
    result = builder.CreateLoad(call.getType(), arguments[0]);
  } else if (stand_in != nullptr && stand_in->arg_size() == arguments.size()) {
    for (auto [argument, parameter] : llvm::zip(arguments, stand_in->args()))
      argument = as_type(builder, argument, parameter.getType());
    result = builder.CreateCall(stand_in, arguments);
  } else if (name.empty() || callee.starts_with("__nv_")) {
    return;  // Mere constraints, or a call into the maths library.
  } else {
    throw InputError({file, call.getDebugLoc() ? static_cast<int>(call.getDebugLoc().getLine()) : 0},
                     fmt::format("there is no AMD listing of a kernel that uses `{}`", name));
  }
  if (!call.use_empty()) call.replaceAllUsesWith(as_type(builder, result, call.getType()));
  call.eraseFromParent();
}

void translate(llvm::Instruction& instruction, const std::string& file) {
  // HIP's atomics order nothing else.
  const llvm::SyncScope::ID device = instruction.getContext().getOrInsertSyncScopeID("agent");
  if (instruction.isLifetimeStartOrEnd()) {
    instruction.eraseFromParent();
  } else if (auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction)) {
    translate_call(*call, file);
  } else if (auto* update = llvm::dyn_cast<llvm::AtomicRMWInst>(&instruction)) {
    update->setOrdering(llvm::AtomicOrdering::Monotonic);
    update->setSyncScopeID(device);
  } else if (auto* swap = llvm::dyn_cast<llvm::AtomicCmpXchgInst>(&instruction)) {
    swap->setSuccessOrdering(llvm::AtomicOrdering::Monotonic);
    swap->setFailureOrdering(llvm::AtomicOrdering::Monotonic);
    swap->setSyncScopeID(device);
  } else if (auto* array = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
             array != nullptr && array->getAddressSpace() == 0) {
    llvm::IRBuilder<> builder(array);
    llvm::AllocaInst* moved =
        builder.CreateAlloca(array->getAllocatedType(), kAmdPrivateSpace, array->getArraySize());
    moved->setAlignment(array->getAlign());
    array->replaceAllUsesWith(builder.CreateAddrSpaceCast(moved, array->getType()));
    array->eraseFromParent();
  }
}

std::unique_ptr<llvm::TargetMachine> retarget(llvm::Module& module, const Source& source) {
#ifndef __EMSCRIPTEN__
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTarget();
  LLVMInitializeAMDGPUTargetMC();
  LLVMInitializeAMDGPUAsmPrinter();
  LLVMInitializeAMDGPUAsmParser();
#else
  throw InputError({source.file}, "this build of LLVM has no back end for AMD's GPUs");
#endif
  set_triple(module, "amdgcn-amd-amdhsa");
  llvm::TargetOptions options;
  options.AllowFPOpFusion = llvm::FPOpFusion::Fast;
  options.MCOptions.AsmVerbose = true;  // For the counts of registers.
  std::unique_ptr<llvm::TargetMachine> machine = make_machine(
      module, source.gfx.c_str(), source.warp_width == 32 ? "+wavefrontsize32" : "+wavefrontsize64", options,
      llvm::CodeGenOptLevel::Aggressive);
  module.setDataLayout(machine->createDataLayout());
  return machine;
}

// Leaves the kernel and what it needs.
void prune(llvm::Module& module, llvm::Function& kernel, llvm::TargetMachine& machine, const char* passes) {
  for (const char* list : {"llvm.used", "llvm.compiler.used"})
    if (llvm::GlobalVariable* used = module.getNamedGlobal(list)) used->eraseFromParent();
  for (llvm::Function& function : module) {
    function.removeFnAttr("target-cpu");
    function.removeFnAttr("target-features");
    function.removeFnAttr("frame-pointer");
    if (&function == &kernel || function.isDeclaration()) continue;
    function.setComdat(nullptr);
    function.setLinkage(llvm::Function::InternalLinkage);
  }
  run_llvms_passes(module, machine, passes);
}

}  // namespace

std::string emit_amd_code(llvm::Module& module, const DebugInfo& debug, const CompileRequest& request) {
  const std::string& file = debug.files().main;
  llvm::Function* listed = module.getFunction(request.listed_kernel);
  if (listed == nullptr) throw InputError({file}, "the kernel is not in the optimised build");
  for (llvm::Function& function : module) keep_main_lines(function, debug);
  llvm::stripNonLineTableDebugInfo(module);
  const std::unique_ptr<llvm::TargetMachine> machine = retarget(module, request.source);
  llvm::Function& kernel = *as_amd_kernel(*listed);
  prune(module, kernel, *machine, "globaldce");

  llvm::SMDiagnostic problem;
  std::unique_ptr<llvm::Module> stand_ins =
      llvm::parseAssemblyFile(prelude_folder() + "/amd_listing.ll", problem, module.getContext());
  if (stand_ins) stand_ins->setDataLayout(module.getDataLayout());
  if (!stand_ins || llvm::Linker::linkModules(module, std::move(stand_ins)))
    throw InputError({file}, "`amd_listing.ll` cannot be read: " + problem.getMessage().str());
  for (llvm::Function& function : module)
    for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function)))
      translate(instruction, file);
  prune(module, kernel, *machine, "default<O3>");

  llvm::SmallString<0> text;
  llvm::raw_svector_ostream stream(text);
  {
    llvm::legacy::PassManager passes;
    machine->addPassesToEmitFile(passes, stream, nullptr, llvm::CodeGenFileType::AssemblyFile);
    passes.run(module);
  }
  return std::string(text);
}

}  // namespace warpwalk::compiler
