#include "core/compiler/prepare.h"

#include <fmt/core.h>

#include "core/compile/demangle.h"
#include "core/compiler/address_spaces.h"
#include "core/compiler/instructions.h"
#include "core/compiler/llvm_versions.h"

namespace warpwalk::compiler {
namespace {

// LLVM forgets where a pointer variable is once it knows the space, so one that never changes is tied to its
// parameter.
void describe_parameter(llvm::Function& kernel, llvm::Value& generic, llvm::Argument& placed) {
  auto* first_store = generic.hasOneUse() ? llvm::dyn_cast<llvm::StoreInst>(generic.user_back()) : nullptr;
  if (first_store == nullptr) return;
  llvm::Value* slot = first_store->getPointerOperand();
  if (!llvm::all_of(slot->users(),
                    [&](llvm::User* user) { return user == first_store || llvm::isa<llvm::LoadInst>(user); }))
    return;
  for (llvm::DbgVariableRecord* record : variable_records(kernel)) {
    if (!record->isDbgDeclare() || record->getAddress() != slot) continue;
    record->getMarker()->insertDbgRecord(
        llvm::DbgVariableRecord::createDbgVariableRecord(&placed, record->getVariable(),
                                                         record->getExpression(), record->getDebugLoc()),
        false);
    record->eraseFromParent();
  }
}

// Says in the signature where each pointer points, so that accesses name their space.
void place_pointers(llvm::Function& old, const KernelSignature& signature) {
  std::vector<llvm::Type*> types;
  for (const llvm::Argument& parameter : old.args()) {
    const Space space = signature.parameters[parameter.getArgNo()].space;
    const bool is_generic =
        parameter.getType() == llvm::PointerType::get(old.getContext(), 0) && !parameter.hasByValAttr();
    types.push_back(
        !is_generic ? parameter.getType()
                    : llvm::PointerType::get(old.getContext(), space == Space::Shared     ? kSharedSpace
                                                               : space == Space::Constant ? kConstantSpace
                                                                                          : kGlobalSpace));
  }
  llvm::Function* kernel = llvm::Function::Create(llvm::FunctionType::get(old.getReturnType(), types, false),
                                                  llvm::GlobalValue::ExternalLinkage);
  old.getParent()->getFunctionList().insert(old.getIterator(), kernel);
  kernel->copyAttributesFrom(&old);
  kernel->copyMetadata(&old, 0);
  kernel->takeName(&old);
  kernel->splice(kernel->begin(), &old);
  for (auto [was, parameter] : llvm::zip(old.args(), kernel->args())) {
    llvm::Value* generic =
        llvm::IRBuilder<>(after_allocas(*kernel)).CreateAddrSpaceCast(&parameter, was.getType());
    was.replaceAllUsesWith(generic);
    if (generic == &parameter) continue;
    parameter.removeAttr(llvm::Attribute::NonNull);  // Shared memory starts at address 0.
    if (parameter.getType()->getPointerAddressSpace() == kGlobalSpace)
      describe_parameter(*kernel, *generic, parameter);
  }
  old.replaceAllUsesWith(kernel);
  old.eraseFromParent();
}

const llvm::CallInst* undefined_call(llvm::Function& function, std::set<const llvm::Function*>& seen) {
  if (!seen.insert(&function).second) return nullptr;
  for (const llvm::CallInst* call : all_of_kind<llvm::CallInst>(function)) {
    auto* callee = llvm::dyn_cast<llvm::Function>(call->getCalledOperand());
    if (callee == nullptr) continue;
    if (callee->isDeclaration() && !is_supplied(callee->getName())) return call;
    if (const llvm::CallInst* deeper = undefined_call(*callee, seen)) return deeper;
  }
  return nullptr;
}

}  // namespace

bool is_supplied(llvm::StringRef name) {
  return name.starts_with("llvm.") || name.starts_with("__nv_") || name.starts_with("ww.") ||
         llvm::is_contained({"vprintf", "__assertfail", "malloc", "free", "__ww_launch"}, name);
}

void make_symbols_plain(llvm::Module& module) {
  for (llvm::GlobalObject& object : module.global_objects()) {
    object.setComdat(nullptr);
    if (const std::string plain = plain_symbol(object.getName()); plain != object.getName())
      object.setName(plain);
  }
}

void prepare_functions(llvm::Module& module, const std::vector<KernelSignature>& kernels) {
  for (const KernelSignature& kernel : kernels) place_pointers(*module.getFunction(kernel.symbol), kernel);
  for (llvm::Function& function : module) {
    // clang takes every call for one that lanes must make together, which would keep loops from being
    // unrolled.
    if (function.doesNotAccessMemory()) function.setNotConvergent();
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      // Kernels pun types freely, and vendors' compilers let them.
      instruction.setMetadata(llvm::LLVMContext::MD_tbaa, nullptr);
      instruction.setMetadata(llvm::LLVMContext::MD_tbaa_struct, nullptr);
      auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
      if (call == nullptr) continue;
      if (call->getAttributes().getMemoryEffects().doesNotAccessMemory()) call->setNotConvergent();
      call->removeFnAttr(llvm::Attribute::AlwaysInline);
    }
    if (function.isDeclaration()) continue;
    // Vendors' compilers inline all that they can.
    if (!function.hasFnAttribute(llvm::Attribute::NoInline))
      function.addFnAttr(llvm::Attribute::AlwaysInline);
    if (!is_kernel(function)) function.setLinkage(llvm::GlobalValue::InternalLinkage);
  }
}

void refuse_undefined_calls(llvm::Module& module, const DebugInfo& debug,
                            std::vector<KernelSignature>& kernels) {
  std::vector<llvm::Function*> refused;
  for (KernelSignature& kernel : kernels) {
    std::set<const llvm::Function*> seen;
    llvm::Function* function = module.getFunction(kernel.symbol);
    const llvm::CallInst* call = undefined_call(*function, seen);
    if (call == nullptr) continue;
    kernel.errors = {{debug.place_of(call->getDebugLoc()).value_or(Place{debug.files().main}),
                      fmt::format("`{}` is called here, but neither this file nor Warpwalk defines it",
                                  demangle(callee_of(*call).str()))}};
    refused.push_back(function);
  }
  if (!refused.empty() && refused.size() == kernels.size()) throw InputError(kernels.front().errors);
  for (llvm::Function* function : refused) function->deleteBody();
}

void restore_lines(llvm::Function& function, const DebugInfo& debug) {
  constexpr int kMostHops = 4;
  const auto first_user = [](llvm::Instruction& value) {
    llvm::Instruction* first = nullptr;
    for (llvm::User* each : value.users())
      if (auto* user = llvm::cast<llvm::Instruction>(each);
          first == nullptr || first->getParent() != user->getParent() || user->comesBefore(first))
        first = user;
    return first;
  };
  const auto producer = [](llvm::Instruction& user) -> llvm::Instruction* {
    for (llvm::Value* operand : user.operands())
      if (!llvm::isa<llvm::Constant>(operand)) return llvm::dyn_cast<llvm::Instruction>(operand);
    return nullptr;
  };
  for (llvm::Instruction& access : llvm::instructions(function)) {
    if (!llvm::isa<llvm::LoadInst, llvm::StoreInst>(access)) continue;
    llvm::Instruction* source = &access;
    for (int hops = 0; hops < kMostHops && source != nullptr && !debug.place_of(source->getDebugLoc());
         ++hops)
      source = llvm::isa<llvm::LoadInst>(access) ? first_user(*source) : producer(*source);
    if (source != nullptr) access.setDebugLoc(source->getDebugLoc());
  }
}

}  // namespace warpwalk::compiler
