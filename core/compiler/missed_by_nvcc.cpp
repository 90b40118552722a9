#include "core/compiler/missed_by_nvcc.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

#include "core/compiler/instructions.h"

namespace warpwalk::compiler {
namespace {

constexpr const char* kHiddenDivisor = "// divisor";
constexpr unsigned kMostTrips = 128, kMostTripsAsked = 4096;  // The first is -unroll-full-max-count.
constexpr unsigned kLongBody = 64;  // Operations on floats; a multiply-add is still two.

bool comes_from_a_loop(const llvm::Value* value) {
  const auto* step = llvm::dyn_cast<llvm::BinaryOperator>(value);
  return llvm::isa<llvm::PHINode>(value) ||
         (step != nullptr && llvm::any_of(step->operands(), llvm::IsaPred<llvm::PHINode>));
}

void hide_doubling_divisors(llvm::Function& function) {
  for (llvm::BinaryOperator* division : all_of_kind<llvm::BinaryOperator>(function)) {
    llvm::Value* divisor = division->getOperand(1);
    if (!division->isIntDivRem() || !comes_from_a_loop(divisor) ||
        !llvm::isKnownToBeAPowerOfTwo(divisor, function.getDataLayout(), true))
      continue;
    auto* type = llvm::FunctionType::get(divisor->getType(), {divisor->getType()}, false);
    llvm::CallInst* hidden = llvm::IRBuilder<>(division).CreateCall(
        llvm::InlineAsm::get(type, kHiddenDivisor, "=r,r", false), {divisor});
    hidden->setDoesNotAccessMemory();
    hidden->setDoesNotThrow();
    hidden->addFnAttr(llvm::Attribute::WillReturn);
    division->setOperand(1, hidden);
  }
}

}  // namespace

void hide_savings(llvm::Function& function) {
  hide_doubling_divisors(function);
  const auto recurses = [&](const llvm::CallInst* call) { return call->getCalledFunction() == &function; };
  if (llvm::count_if(all_of_kind<llvm::CallInst>(function), recurses) > 1)
    function.addFnAttr("disable-tail-calls", "true");
}

void reveal_divisors(llvm::Function& function) {
  for (llvm::CallInst* call : all_of_kind<llvm::CallInst>(function)) {
    const auto* assembly = llvm::dyn_cast<llvm::InlineAsm>(call->getCalledOperand());
    if (assembly == nullptr || assembly->getAsmString() != kHiddenDivisor) continue;
    call->replaceAllUsesWith(call->getArgOperand(0));
    call->eraseFromParent();
  }
}

void choose_unrolling(llvm::Loop& loop, llvm::ScalarEvolution& evolution) {
  // Otherwise `#pragma unroll` would be held to the limit on trips that other loops have.
  const unsigned trips = evolution.getSmallConstantTripCount(&loop);
  if (llvm::getBooleanLoopAttribute(&loop, "llvm.loop.unroll.enable") && trips > kMostTrips &&
      trips <= kMostTripsAsked)
    llvm::addStringMetadataToLoop(&loop, "llvm.loop.unroll.full", 1);

  unsigned operations = 0;
  for (const llvm::BasicBlock* block : loop.blocks())
    for (const llvm::Instruction& instruction : *block) {
      const auto* element = llvm::dyn_cast<llvm::GetElementPtrInst>(&instruction);
      if (element != nullptr && !element->hasAllConstantIndices() &&
          llvm::isa<llvm::AllocaInst>(llvm::getUnderlyingObject(element)))
        return;
      operations += instruction.isBinaryOp() && instruction.getType()->isFloatingPointTy();
    }
  const bool has_pragma = llvm::hasUnrollTransformation(&loop) != llvm::TM_Unspecified;
  if (operations >= kLongBody && !has_pragma) loop.setLoopAlreadyUnrolled();
}

}  // namespace warpwalk::compiler
