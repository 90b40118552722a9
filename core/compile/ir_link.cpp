#include "core/compile/ir_link.h"

#include <algorithm>

#include "core/base/text.h"

namespace warpwalk::ir {
namespace {

// Each module numbers its own groups. The quoted attributes only repeat the target.
void spell_out_attributes(std::string& line, const Module& module) {
  const std::size_t at = line.rfind(" #");
  if (at == line.npos || !is_digit(line[at + 2]) || line.find('"', at) != line.npos) return;
  const std::string& group = module.attribute_group(line, at + 1);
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
    spell_out_attributes(function.header, library);
    replace_all(function.header, " comdat ", " ");
    if (function.defined()) function.header.insert(function.header.rfind('{'), "alwaysinline ");
    for (std::string& line : function.body) {
      if (const std::size_t attachments = line.find(", !"); attachments != line.npos) line.erase(attachments);
      spell_out_attributes(line, library);
    }
    module.functions.push_back(std::move(function));
  }
}

}  // namespace warpwalk::ir
