#include "core/compile/debug_info.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.h"
#include "core/compile/brackets.h"
#include "core/compile/demangle.h"

namespace warpwalk::ir {

std::optional<Place> DebugInfo::declared_at(int id) const {
  const std::string path = module_.text(module_.link(id, "file"), "filename");
  if (!files_.is_users(path)) return std::nullopt;
  return Place{files_.resolve(path), module_.line_of(id)};
}

std::optional<Place> DebugInfo::place_of(int location) const {
  for (; location >= 0; location = module_.link(location, "inlinedAt")) {
    std::optional<Place> place = declared_at(module_.link(location, "scope"));
    if (!place) continue;
    place->line = module_.line_of(location);
    if (place->line > 0) return place;
  }
  return std::nullopt;
}

bool DebugInfo::holds_array(int variable) const { return type_holds_array(module_.link(variable, "type")); }

bool DebugInfo::type_holds_array(int type) const {
  type = types_.underlying(type);
  if (module_.field(type, "tag") == "DW_TAG_array_type")
    return !contains(module_.field(type, "flags"), "DIFlagVector");
  if (!module_.is(type, "DICompositeType") || !declared_at(type)) return false;
  return std::ranges::any_of(module_.list(module_.link(type, "elements")), [&](int element) {
    return module_.is(element, "DIDerivedType") &&
           !contains(module_.field(element, "flags"), "StaticMember") &&
           type_holds_array(module_.link(element, "baseType"));
  });
}

Parameter DebugInfo::parameter(int type_id, std::string_view ir_parameter) {
  Parameter result{"", types_.type(type_id)};
  if (!result.type) result.type = std::make_shared<DataType>();
  if (result.type->kind != DataType::Kind::Pointer) return result;
  const int pointer = types_.underlying(type_id);
  // Metal's address spaces arrive as aliases, which its rewrite puts around the parameter's type.
  const std::string alias = module_.text(type_id, "name");
  if (ir_parameter.starts_with("ptr addrspace(3)") || alias.starts_with("__ww_threadgroup"))
    result.space = Space::Shared;
  if (ir_parameter.starts_with("ptr addrspace(4)") || alias.starts_with("__ww_constant"))
    result.space = Space::Constant;
  result.read_only = result.space == Space::Constant || types_.is_const(module_.link(pointer, "baseType"));
  result.by_reference = result.space == Space::Constant && result.type->element &&
                        module_.field(pointer, "tag") == "DW_TAG_reference_type";
  return result;
}

std::vector<KernelSignature> DebugInfo::kernels() {
  std::map<std::pair<int, std::int64_t>, std::string> names;  // By function, and position from 1.
  for (const int id : module_.all("DILocalVariable"))
    names[{module_.link(id, "scope"), module_.number(id, "arg")}] = module_.text(id, "name");
  const std::set<std::string> symbols = module_.kernels();
  std::vector<KernelSignature> result;
  for (const Function& function : module_.functions) {
    if (!function.defined() || !symbols.contains(function.name)) continue;
    const int id = attached(function.header, "dbg");
    KernelSignature kernel{id < 0 ? function.name : module_.text(id, "name"), function.name,
                           module_.line_of(id)};
    // The first is the result's.
    const std::vector<int> types = module_.list(module_.link(module_.link(id, "type"), "types"));
    std::set<std::string> taken;  // The members of a parameter pack share one name.
    for (const std::string_view ir_parameter : split_list(function.parameter_list())) {
      const std::size_t index = kernel.parameters.size();
      Parameter next = parameter(index + 1 < types.size() ? types[index + 1] : -1, ir_parameter);
      next.name = names[{id, index + 1}];
      if (next.name.empty() || !taken.insert(next.name).second) next.name = fmt::format("arg{}", index);
      kernel.parameters.push_back(std::move(next));
    }
    result.push_back(std::move(kernel));
  }
  return result;
}

std::vector<StaticVariable> DebugInfo::statics() {
  std::vector<StaticVariable> result;
  for (const std::string& line : module_.globals) {
    if (!line.starts_with('@')) continue;
    std::string symbol(symbol_in(line));
    const int variable = module_.link(attached(line, "dbg"), "var");
    if (variable >= 0 && declared_at(variable) && !module_.text(variable, "name").empty()) {
      replace_all(symbol, ".", "_$_");  // As the back end spells it.
      result.push_back({module_.text(variable, "name"), symbol, types_.type(module_.link(variable, "type"))});
    } else if (contains(line, " = external ") && contains(line, " addrspace(3) global ")) {
      result.push_back(
          {demangle(symbol), symbol, types_.type_of_extern(split_list(after(line, " global "))[0])});
    }
  }
  return result;
}

// The last line on which each scope, or one inside it, has code.
std::map<int, int> DebugInfo::last_lines() const {
  std::map<int, int> last;
  for (const int id : module_.all("DILocation")) {
    const int line = module_.line_of(id);
    for (int scope = module_.link(id, "scope"); scope >= 0 && last[scope] < line;) {
      last[scope] = line;
      scope = module_.is(scope, "DISubprogram") ? -1 : module_.link(scope, "scope");
    }
  }
  return last;
}

std::vector<std::pair<int, SourceVariable>> DebugInfo::variables() {
  std::map<int, int> last = last_lines();
  std::vector<std::pair<int, SourceVariable>> result;
  for (const int id : module_.all("DILocalVariable")) {
    const std::optional<Place> place = declared_at(id);
    const std::string name = module_.text(id, "name");
    const DataTypePtr its_type = place ? types_.type(module_.link(id, "type")) : nullptr;
    if (!its_type || name.empty() || name.starts_with("__")) continue;
    const int last_line = std::max(place->line, last[module_.link(id, "scope")]);
    result.push_back({id, {name, its_type, place->line, last_line, place->file}});
  }
  return result;
}

}  // namespace warpwalk::ir
