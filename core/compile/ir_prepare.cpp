#include "core/compile/ir_prepare.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.h"
#include "core/compile/brackets.h"
#include "core/compile/debug_info.h"
#include "core/compile/demangle.h"
#include "core/compile/ir_copies.h"
#include "core/compile/ir_variables.h"
#include "core/compile/ir_widen.h"
#include "core/compile/ir_written.h"

namespace warpwalk::ir {
namespace {

// Lets opt drop a function that no kernel reaches.
void make_internal(std::string& header) {
  constexpr std::size_t kStart = std::string_view("define ").size();
  for (const std::string_view word : {"linkonce_odr ", "weak_odr ", "weak ", "available_externally ",
                                      "internal ", "private ", "dso_local ", "hidden ", "protected "})
    if (header.compare(kStart, word.size(), word) == 0) header.erase(kStart, word.size());
  header.insert(kStart, "internal ");
  replace_all(header, " comdat ", " ");
}

// Vendors' compilers inline all that they can.
void ask_for_inlining(std::string& header, const Module& module) {
  const std::size_t group = header.rfind(" #");
  if (group != header.npos && !contains(module.attribute_group(header, group + 1), "noinline"))
    header.insert(group, " alwaysinline");
}

// Kernels pun types freely, and vendors' compilers let them.
void allow_aliasing(Function& function) {
  for (std::string& line : function.body) {
    detach(line, "tbaa");
    detach(line, "tbaa.struct");
  }
}

std::string pointer_type_for(Space space) {
  return fmt::format("ptr addrspace({})", space == Space::Shared ? 3 : space == Space::Constant ? 4 : 1);
}

// opt forgets where a pointer variable is once it knows the space, so one that never changes is tied to
// its parameter.
void describe_parameter(Function& function, std::string_view name, std::string_view typed_parameter) {
  const std::string slot = fmt::format("ptr {}.addr", name);
  const auto is_change = [&](const std::string& line) {
    return contains(line, slot) && !contains(line, " = load ");
  };
  if (std::ranges::count_if(function.body, is_change) != 2) return;  // The first store and the declaration.
  for (std::string& line : function.body)
    replace_all(line, fmt::format("#dbg_declare({},", slot), fmt::format("#dbg_value({},", typed_parameter));
}

// Says in the signature where each pointer points, so that accesses name their space.
void place_pointers(Function& function, const KernelSignature& kernel) {
  const std::string_view list = function.parameter_list();
  std::string edited;
  std::size_t index = 0;
  for (const std::string_view text : split_list(list)) {
    const Space space = kernel.parameters[index++].space;
    const std::string_view name = last_word(text);
    const bool is_unnamed = is_digit(name[1]);
    edited += edited.empty() ? "" : ", ";
    if (Operand(text).type != "ptr" || contains(text, "byval(") || is_unnamed) {
      edited += text;
      continue;
    }
    const std::string type = pointer_type_for(space), placed = fmt::format("%ww.p{}", index);
    std::string attributes(after(text.substr(0, text.size() - name.size()), "ptr"));
    replace_all(attributes, " nonnull", "");  // Shared memory starts at address 0.
    edited += type + attributes + placed;
    if (space == Space::Global) describe_parameter(function, name, type + " " + placed);
    function.body.insert(function.body.begin() + 1,
                         fmt::format("  {} = addrspacecast {} {} to ptr", name, type, placed));
  }
  function.header.replace(list.data() - function.header.data(), list.size(), edited);
}

void make_symbols_plain(Module& module) {
  std::vector<std::string> symbols;
  for (const Function& function : module.functions) symbols.push_back(function.name);
  for (const std::string& line : module.globals)
    if (line.starts_with('@')) symbols.emplace_back(symbol_in(line));
  std::erase_if(symbols, [](const std::string& symbol) {
    return !symbol.starts_with('"') || plain_symbol(unquoted(symbol)) == unquoted(symbol);
  });
  if (symbols.empty()) return;
  std::string text = module.print();
  for (const std::string& symbol : symbols)
    for (const char* sigil : {"@", "$"})
      replace_all(text, sigil + symbol, sigil + plain_symbol(unquoted(symbol)));
  module = Module(text);
}

}  // namespace

void prepare(Module& module, const SourceFiles& files, Build build, Compiled& compiled) {
  make_symbols_plain(module);
  DebugInfo debug(module, files);
  compiled.kernels = debug.kernels();
  compiled.statics = debug.statics();
  compiled.variables = number_variables(module, debug);
  for (Function& function : module.functions) {
    if (!function.defined()) continue;
    const auto kernel = std::ranges::find(compiled.kernels, function.name, &KernelSignature::symbol);
    const bool is_kernel = kernel != compiled.kernels.end();
    expand_copies(function, debug.types());
    pass_structs_by_address(function);
    if (!is_kernel) copy_struct_parameters(function);
    allow_aliasing(function);
    if (build == Build::Written && debug.declared_at(attached(function.header, "dbg"))) {
      pin_arrays(function, module, debug);
      keep_values(function);
      shield(function, module);
    } else {
      ask_for_inlining(function.header, module);
    }
    if (is_kernel) {
      place_pointers(function, *kernel);
      replace_all(function.header, "define internal ", "define ");
    } else {
      make_internal(function.header);
    }
  }
  // clang takes every call for one that lanes must make together, which would keep loops from being unrolled.
  for (auto& [id, group] : module.attributes) {
    if (contains(group, "memory(none)")) replace_all(group, " convergent", "");
    replace_all(group, " alwaysinline", "");
  }
  declare_struct_copy(module);
  if (build == Build::Written)
    module.functions.push_back({kKeepFunction, fmt::format("declare void @{}(...) nounwind", kKeepFunction)});
  else
    std::ranges::for_each(module.globals, align_shared_array);
}

}  // namespace warpwalk::ir
