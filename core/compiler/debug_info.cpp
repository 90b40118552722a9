#include "core/compiler/debug_info.h"

#include <fmt/core.h>
#include <llvm/IR/InstIterator.h>

#include <filesystem>

#include "core/base/text.h"
#include "core/compile/demangle.h"
#include "core/compiler/address_spaces.h"
#include "core/compiler/llvm_versions.h"

namespace warpwalk::compiler {
namespace {

std::optional<Dim3> required_block(const llvm::Function& kernel) {
  const llvm::MDNode* sizes = kernel.getMetadata("reqd_work_group_size");
  if (sizes == nullptr) return std::nullopt;
  const auto size = [&](unsigned axis) {
    return static_cast<std::uint32_t>(
        llvm::mdconst::extract<llvm::ConstantInt>(sizes->getOperand(axis))->getZExtValue());
  };
  return Dim3{size(0), size(1), size(2)};
}

// The last line on which each scope, or one inside it, has code.
std::map<const llvm::DIScope*, int> last_lines(const llvm::Function& function) {
  std::map<const llvm::DIScope*, int> last;
  for (const llvm::Instruction& instruction : llvm::instructions(function)) {
    const llvm::DILocation* location = instruction.getDebugLoc();
    if (location == nullptr) continue;
    for (const llvm::DIScope* scope = location->getScope(); llvm::isa_and_nonnull<llvm::DILocalScope>(scope);
         scope = scope->getScope())
      last[scope] = std::max(last[scope], static_cast<int>(location->getLine()));
  }
  return last;
}

}  // namespace

std::vector<llvm::DbgVariableRecord*> variable_records(const llvm::Function& function) {
  std::vector<llvm::DbgVariableRecord*> records;
  for (const llvm::Instruction& instruction : llvm::instructions(function))
    for (llvm::DbgVariableRecord& record : llvm::filterDbgVars(instruction.getDbgRecordRange()))
      records.push_back(&record);
  return records;
}

DebugInfo::DebugInfo(const llvm::Module& module, SourceFiles files, Compiled& compiled)
    : files_(std::move(files)), types_(module) {
  for (const llvm::GlobalVariable& global : module.globals()) add_static(global, compiled.statics);
  for (const llvm::Function& function : module) {
    if (!function.isDeclaration() && is_kernel(function)) compiled.kernels.push_back(signature(function));
    add_variables(function, compiled.variables);
  }
}

std::optional<Place> DebugInfo::declared_at(const llvm::DISubprogram* function) const {
  if (function == nullptr || !files_.is_users(function->getFilename())) return std::nullopt;
  return Place{files_.resolve(function->getFilename()), static_cast<int>(function->getLine())};
}

bool DebugInfo::is_users(const llvm::Function& function) const {
  return declared_at(function.getSubprogram()).has_value();
}

std::optional<Place> DebugInfo::place_of(const llvm::DILocation* location) const {
  std::optional<Place> in_library;  // For a library's own kernel.
  for (; location != nullptr; location = location->getInlinedAt()) {
    const std::string_view file = location->getFilename();
    const auto line = static_cast<int>(location->getLine());
    if (line > 0 && files_.is_users(file)) return Place{files_.resolve(file), line};
    if (line > 0 && !in_library && is_kernel_library(file))
      in_library = Place{std::filesystem::path(file).lexically_normal(), line};
  }
  return in_library;
}

int DebugInfo::index_of(const llvm::DILocalVariable* variable) const {
  const auto found = indexes_.find(variable);
  return found != indexes_.end() ? found->second : -1;
}

bool DebugInfo::holds_array(const llvm::DIType* type) const {
  const auto* composite = llvm::dyn_cast_or_null<llvm::DICompositeType>(underlying(type));
  if (composite == nullptr) return false;
  if (composite->getTag() == llvm::dwarf::DW_TAG_array_type) return !composite->isVector();
  return files_.is_users(composite->getFilename()) &&
         llvm::any_of(composite->getElements(), [&](const llvm::DINode* element) {
           const auto* field = llvm::dyn_cast<llvm::DIDerivedType>(element);
           return field != nullptr && !field->isStaticMember() && holds_array(field->getBaseType());
         });
}

Parameter DebugInfo::parameter(const llvm::DIType* type, const llvm::Argument& argument) {
  Parameter result{"", types_.type(type)};
  if (!result.type) result.type = std::make_shared<DataType>();
  if (result.type->kind != DataType::Kind::Pointer) return result;
  const auto* pointer = llvm::cast<llvm::DIDerivedType>(underlying(type));
  const unsigned space = argument.getType()->getPointerAddressSpace();
  // Metal's address spaces arrive as aliases, which its rewrite puts around the parameter's type.
  if (space == kSharedSpace || type->getName().starts_with("__ww_threadgroup")) result.space = Space::Shared;
  if (space == kConstantSpace || type->getName().starts_with("__ww_constant")) result.space = Space::Constant;
  result.read_only = result.space == Space::Constant || is_const(pointer->getBaseType());
  result.by_reference = result.space == Space::Constant && result.type->element &&
                        pointer->getTag() == llvm::dwarf::DW_TAG_reference_type;
  return result;
}

KernelSignature DebugInfo::signature(const llvm::Function& kernel) {
  const llvm::DISubprogram* written = kernel.getSubprogram();
  KernelSignature result{(written != nullptr ? written->getName() : kernel.getName()).str(),
                         kernel.getName().str(),
                         written != nullptr ? static_cast<int>(written->getLine()) : 0};
  result.required_block = required_block(kernel);
  std::map<unsigned, const llvm::DILocalVariable*> declared;  // By position, from 1.
  for (const llvm::DbgVariableRecord* record : variable_records(kernel))
    declared.emplace(record->getVariable()->getArg(), record->getVariable());
  std::set<std::string> taken;  // The members of a parameter pack share one name.
  for (const llvm::Argument& argument : kernel.args()) {
    const llvm::DILocalVariable* variable = declared[argument.getArgNo() + 1];
    Parameter next = parameter(variable != nullptr ? variable->getType() : nullptr, argument);
    next.name = variable != nullptr ? variable->getName() : "";
    if (next.name.empty() || !taken.insert(next.name).second)
      next.name = fmt::format("arg{}", argument.getArgNo());
    result.parameters.push_back(std::move(next));
  }
  return result;
}

void DebugInfo::add_static(const llvm::GlobalVariable& global, std::vector<StaticVariable>& statics) {
  llvm::SmallVector<llvm::DIGlobalVariableExpression*, 1> notes;
  global.getDebugInfo(notes);
  const llvm::DIGlobalVariable* variable = notes.empty() ? nullptr : notes.front()->getVariable();
  std::string symbol = global.getName().str();
  if (variable != nullptr && files_.is_users(variable->getFilename()) && !variable->getName().empty()) {
    replace_all(symbol, ".", "_$_");  // As the back end spells it.
    statics.push_back({variable->getName().str(), symbol, types_.type(variable->getType())});
  } else if (global.isDeclaration() && global.getAddressSpace() == kSharedSpace) {
    statics.push_back({demangle(symbol), symbol, types_.type_of_extern(*global.getValueType())});
  }
}

void DebugInfo::add_variables(const llvm::Function& function, std::vector<SourceVariable>& variables) {
  if (!is_users(function)) return;
  std::map<const llvm::DIScope*, int> last = last_lines(function);
  for (const llvm::DbgVariableRecord* record : variable_records(function)) {
    const llvm::DILocalVariable* variable = record->getVariable();
    const std::string name = variable->getName().str();
    const DataTypePtr type = types_.type(variable->getType());
    if (!type || name.empty() || name.starts_with("__") || !files_.is_users(variable->getFilename()) ||
        !indexes_.emplace(variable, variables.size()).second)
      continue;
    const auto line = static_cast<int>(variable->getLine());
    variables.push_back({name, type, line, std::max(line, last[variable->getScope()]),
                         files_.resolve(variable->getFilename())});
  }
}

}  // namespace warpwalk::compiler
