// The edits before opt.
#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.h"
#include "core/compile/ir_edits.h"
#include "core/compile/scan.h"

namespace warpwalk::ir {
namespace {

using namespace scan;

// Lets opt drop a function that no kernel reaches.
void make_internal(std::string& header) {
  constexpr std::size_t kStart = std::string_view("define ").size();
  for (const std::string_view word : {"linkonce_odr ", "weak_odr ", "weak ", "available_externally ",
                                      "internal ", "private ", "dso_local ", "hidden ", "protected "})
    if (header.compare(kStart, word.size(), word) == 0) header.erase(kStart, word.size());
  header.insert(kStart, "internal ");
  replace_all(header, " comdat ", " ");
}

// Vendors' compilers inline all that they can. A shielded function waits until `unshield`.
void ask_for_inlining(std::string& header, const Module& module, bool shielded) {
  const std::size_t group = header.rfind(" #");
  if (group == header.npos) return;
  const bool refuses =
      contains(module.attributes.at(static_cast<int>(leading_number(header.substr(group + 2)))), "noinline");
  if (shielded) header.insert(group, refuses ? " optnone" : R"( optnone noinline "ww-inline")");
  if (!shielded && !refuses) header.insert(group, " alwaysinline");
}

// opt forgets where a pointer variable is once it knows the space, so a constant one is tied to the
// parameter.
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
    edited += edited.empty() ? "" : ", ";
    if (Operand(text).type != "ptr" || contains(text, "byval(") || is_digit(name[1])) {
      edited += text;
      continue;
    }
    const int number = space == Space::Shared ? 3 : space == Space::Constant ? 4 : 1;
    std::string attributes(text.substr(3, text.size() - name.size() - 3));
    replace_all(attributes, " nonnull", "");  // Shared memory starts at address 0.
    edited += fmt::format("ptr addrspace({}){}%ww.p{}", number, attributes, index);
    if (number == 1) describe_parameter(function, name, fmt::format("ptr addrspace(1) %ww.p{}", index));
    function.body.insert(
        function.body.begin() + 1,
        fmt::format("  {} = addrspacecast ptr addrspace({}) %ww.p{} to ptr", name, number, index));
  }
  function.header.replace(list.data() - function.header.data(), list.size(), edited);
}

// A card's assembler knows where each shared array lies, and merges neighbouring accesses accordingly.
void widen_shared_array(std::string& line) {
  if (!contains(line, " addrspace(3) global ")) return;
  if (!contains(line, " = external ")) replace_all(line, " global ", " externally_initialized global ");
  const std::string_view type = after(line, " global ");
  const std::size_t at = line.rfind(", align ") + 8;
  const std::int64_t align = leading_number(line.substr(at));
  const bool is_tiny =
      leading_number(type.substr(1)) * align < 16 && !type.starts_with("[0 x") && !contains(type, " x [");
  if (type.starts_with('[') && align < 16 && !is_tiny) line.replace(at, 1, "16");
}

// Passes each of the user's local arrays through ww.array, which also stops opt from moving it to registers.
void pin_arrays(Function& function, const Module& module, DebugInfo& debug) {
  std::map<std::string, int, std::less<>> pinned;
  std::erase_if(function.body, [&](const std::string& line) {
    if (!line.starts_with("    #dbg_declare(")) return false;
    const std::vector<std::string_view> record = split_list(inside(line, line.find('(')));
    const int variable = node_number(record[1]);
    if (leading_number(module.text(variable, "name"), -1) < 0 || !debug.holds_array(variable)) return false;
    pinned.emplace(last_word(record[0]), variable);
    return true;
  });
  std::vector<std::string> wraps;
  std::size_t end = 1;
  for (std::size_t at = 1; at < function.body.size() && function.body[at].starts_with("  "); ++at) {
    const Instruction instruction(function.body[at]);
    if (instruction.opcode != "alloca") continue;
    end = at + 1;
    const auto found = pinned.find(instruction.result);
    if (found == pinned.end()) continue;
    const std::vector<std::string> tagged =
        tagged_alloca(function.body[at], debug.type(module.link(found->second, "type"))->bytes,
                      leading_number(module.text(found->second, "name")));
    function.body[at] = tagged[0];
    wraps.insert(wraps.end(), tagged.begin() + 1, tagged.end());
  }
  function.body.insert(function.body.begin() + static_cast<std::ptrdiff_t>(end), wraps.begin(), wraps.end());
}

// Gives a use to everything that the user's code loads or assigns, so that opt finds none of it dead.
void keep_values(Function& function) {
  std::set<std::string, std::less<>> locals;
  std::vector<std::string> body;
  for (const std::string& line : function.body) {
    body.push_back(line);
    const Instruction instruction(line);
    if (instruction.opcode == "alloca") locals.emplace(instruction.result);
    if (instruction.opcode != "load" && instruction.opcode != "store") continue;
    if (instruction.operands.starts_with("volatile ") || instruction.operands.starts_with("atomic "))
      continue;
    const std::vector<std::string_view> operands = split_list(instruction.operands);
    const bool is_local = locals.contains(last_word(operands[1]));
    if (instruction.opcode == "load" && !is_local)
      body.push_back(fmt::format("  call void (...) @ww.keep({} {})", operands[0], instruction.result));
    // A kept pointer might be the address of a local, which would then stay in memory.
    if (instruction.opcode == "store" && is_local && !operands[0].starts_with("ptr"))
      body.push_back(fmt::format("  call void (...) @ww.keep({})", operands[0]));
  }
  function.body = std::move(body);
}

void inline_attribute_groups(std::string& line, const Module& module) {
  const std::size_t at = line.rfind(" #");
  if (at == line.npos || !is_digit(line[at + 2]) || line.find('"', at) != line.npos) return;
  const std::string& group = module.attributes.at(static_cast<int>(leading_number(line.substr(at + 2))));
  line.replace(at, line.find_first_not_of("0123456789", at + 2) - at, before(group, "\""));
}

}  // namespace

void link(Module& module, const Module& library) {
  for (const std::string& line : library.globals)
    if (line.starts_with('%') || line.starts_with('@')) module.globals.push_back(line);
  for (Function function : library.functions) {
    const auto same = std::ranges::find(module.functions, function.name, &Function::name);
    if (same != module.functions.end() && (same->defined() || !function.defined())) continue;
    if (same != module.functions.end()) module.functions.erase(same);
    inline_attribute_groups(function.header, library);
    replace_all(function.header, " comdat ", " ");
    if (function.defined()) function.header.insert(function.header.rfind('{'), "alwaysinline ");
    for (std::string& line : function.body) {
      if (const std::size_t attachments = line.find(", !"); attachments != line.npos) line.erase(attachments);
      inline_attribute_groups(line, library);
    }
    module.functions.push_back(std::move(function));
  }
}

void unshield(Module& module) {
  for (auto& [id, group] : module.attributes) {
    replace_all(group, " optnone", "");
    if (contains(group, "ww-inline")) replace_all(group, "noinline", "alwaysinline");
  }
}

void prepare(Module& module, const Files& files, Build build, Compiled& compiled) {
  DebugInfo debug(module, files);
  compiled.kernels = debug.kernels();
  compiled.statics = debug.statics();
  for (auto& [id, variable] : debug.variables()) {
    module.set_field(id, "name", fmt::format("\"{}\"", compiled.variables.size()));
    compiled.variables.push_back(std::move(variable));
  }
  for (Function& function : module.functions) {
    if (!function.defined()) continue;
    const auto kernel = std::ranges::find(compiled.kernels, function.name, &KernelSignature::symbol);
    expand_copies(function, debug);
    pass_structs_by_address(function, kernel != compiled.kernels.end());
    for (std::string& line : function.body) {  // Kernels pun types freely, and vendors' compilers let them.
      detach(line, "tbaa");
      detach(line, "tbaa.struct");
    }
    const bool as_written = build == Build::Written && debug.declared_at(attached(function.header, "dbg"));
    if (as_written) {
      pin_arrays(function, module, debug);
      keep_values(function);
    }

    if (kernel == compiled.kernels.end()) {
      make_internal(function.header);
    } else {
      place_pointers(function, *kernel);
      replace_all(function.header, "define internal ", "define ");
    }

    ask_for_inlining(function.header, module, as_written);
  }
  // clang takes every call for one that lanes must make together, which would keep loops from being unrolled.
  for (auto& [id, group] : module.attributes) {
    if (contains(group, "memory(none)")) replace_all(group, " convergent", "");
    replace_all(group, " alwaysinline", "");
  }
  if (std::ranges::count(module.functions, kCopy, &Function::name) == 0)
    module.functions.push_back({kCopy, fmt::format("declare void @{}(ptr, ptr, i64, i1)", kCopy)});
  if (build == Build::Written) module.functions.push_back({"ww.keep", "declare void @ww.keep(...) nounwind"});
  if (build == Build::Optimised) std::ranges::for_each(module.globals, widen_shared_array);
}

}  // namespace warpwalk::ir
