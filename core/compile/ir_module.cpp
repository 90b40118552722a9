#include "core/compile/ir_module.h"

#include <fmt/core.h>

#include <charconv>

#include "core/base/text.h"
#include "core/compile/brackets.h"

namespace warpwalk::ir {

std::string_view Function::parameter_list() const {
  return inside_brackets(header, header.find('(', header.find('@') + name.size()));
}

Module::Module(std::string_view text) {
  bool in_body = false;
  for (const std::string_view line : lines_of(text)) {
    if (line.empty() || line[0] == ';') continue;
    if (in_body) {
      in_body = line != "}";
      if (in_body) functions.back().body.emplace_back(line);
    } else if (line.starts_with("define ") || line.starts_with("declare ")) {
      functions.push_back({std::string(symbol_in(line)), std::string(line)});
      in_body = functions.back().defined();
    } else if (line.starts_with("attributes #")) {
      attributes[static_cast<int>(leading_number(after(line, "#")))] = inside_brackets(line, line.find('{'));
    } else if (const int id = node_number(line); id >= 0) {
      if (metadata.size() <= static_cast<std::size_t>(id)) metadata.resize(id + 1);
      metadata[id] = after(line, " = ");
    } else {
      (line[0] == '!' ? named_metadata : globals).emplace_back(line);
    }
  }
}

std::string Module::print() const {
  std::string text;
  const auto add = [&](std::string_view line) { (text += line) += '\n'; };
  for (const std::string& line : globals) add(line);
  for (const Function& function : functions) {
    add(function.header);
    for (const std::string& line : function.body) add(line);
    if (function.defined()) add("}");
  }
  for (const auto& [id, group] : attributes) add(fmt::format("attributes #{} = {{{}}}", id, group));
  for (const std::string& line : named_metadata) add(line);
  for (std::size_t id = 0; id < metadata.size(); ++id)
    if (!metadata[id].empty()) add(fmt::format("!{} = {}", id, metadata[id]));
  return text;
}

const std::string& Module::attribute_group(std::string_view line, std::size_t at) const {
  return attributes.at(static_cast<int>(leading_number(line.substr(at + 1))));
}

std::string_view Module::node(int id) const {
  return id >= 0 && static_cast<std::size_t>(id) < metadata.size() ? metadata[id] : std::string_view();
}

std::string_view Module::field(int id, std::string_view key) const {
  for (const std::string_view piece : arguments_of(node(id)))
    if (piece.starts_with(key) && piece.substr(key.size()).starts_with(": "))
      return piece.substr(key.size() + 2);
  return {};
}

int Module::link(int id, std::string_view key) const { return node_number(field(id, key)); }

std::string Module::text(int id, std::string_view key) const { return unquoted(field(id, key)); }

std::int64_t Module::number(int id, std::string_view key) const { return leading_number(field(id, key)); }
std::uint64_t Module::bytes(int id, std::string_view key) const { return number(id, key) / 8; }
int Module::line_of(int id) const { return static_cast<int>(number(id, "line")); }

std::vector<int> Module::list(int id) const {
  const std::string_view whole = node(id);
  std::vector<int> ids;
  for (const std::string_view piece : split_list(inside_brackets(whole, whole.find('{'))))
    ids.push_back(node_number(piece));
  return ids;
}

bool Module::is(int id, std::string_view specialisation) const {
  return after(before(node(id), "("), "!") == specialisation;
}

std::vector<int> Module::all(std::string_view specialisation) const {
  std::vector<int> ids;
  for (int id = 0; id < std::ssize(metadata); ++id)
    if (is(id, specialisation)) ids.push_back(id);
  return ids;
}

void Module::set_field(int id, std::string_view key, std::string_view value) {
  const std::string_view old = field(id, key);
  if (!old.empty()) metadata[id].replace(old.data() - metadata[id].data(), old.size(), value);
}

std::set<std::string> Module::kernels() const {
  std::set<std::string> names;
  for (const std::string& line : metadata)
    if (line.starts_with("!{ptr @") && contains(line, "!\"kernel\"")) names.emplace(symbol_in(line));
  return names;
}

Instruction::Instruction(std::string_view line) {
  if (!line.starts_with("  ")) return;
  line = trim(line);
  if (line.starts_with('%')) {
    result = before(line, " = ");
    line = after(line, " = ");
  }
  if (line.starts_with("tail ")) line.remove_prefix(5);
  opcode = line.substr(0, line.find_first_of(" (,"));
  operands = trim(line.substr(opcode.size()));
  if (!opcode.starts_with('#')) operands = before(operands, ", !");
}

bool Instruction::is_plain_access() const {
  return is_access() && !operands.starts_with("volatile ") && !operands.starts_with("atomic ");
}

Operand::Operand(std::string_view text) {
  if (text.empty()) return;
  std::size_t end = text.find(' ');
  if (contains("<[{", text.substr(0, 1))) end = closing_bracket(text, 0) + 1;
  if (text.starts_with("%\"")) end = text.find('"', 2) + 1;
  if (text.starts_with("ptr addrspace(")) end = text.find(')') + 1;
  type = text.substr(0, end);
  value = trim(text.substr(type.size()));
  if (value.starts_with("align ")) {
    align = static_cast<unsigned>(leading_number(after(value, " ")));
    value = after(after(value, " "), " ");
  }
}

std::string_view element_type(std::string_view type) { return after(inside_brackets(type, 0), " x "); }
std::int64_t element_count(std::string_view type) { return leading_number(type.substr(1)); }

std::vector<std::string_view> arguments_of(std::string_view line) {
  return split_list(inside_brackets(line, line.find('(')));
}

int node_number(std::string_view reference) {
  return reference.starts_with('!') ? static_cast<int>(leading_number(reference.substr(1), -1)) : -1;
}

int attached(std::string_view line, std::string_view kind) {
  return node_number(after(line, fmt::format(" !{} ", kind)));
}

void detach(std::string& line, std::string_view kind) {
  const std::size_t at = line.find(fmt::format(", !{} !", kind));
  if (at != line.npos) line.erase(at, line.find(',', at + 1) - at);
}

std::string debug_suffix(std::string_view line) {
  const int id = attached(line, "dbg");
  return id < 0 ? "" : fmt::format(", !dbg !{}", id);
}

std::string unquoted(std::string_view quoted) {
  std::string plain;
  for (std::size_t at = 1; at + 1 < quoted.size(); ++at) {
    unsigned code = static_cast<unsigned char>(quoted[at]);
    if (code == '\\' && quoted[++at] != '\\') {
      std::from_chars(&quoted[at], &quoted[at] + 2, code, 16);
      ++at;
    }
    plain += static_cast<char>(code);
  }
  return plain;
}

std::string_view symbol_in(std::string_view line) {
  const std::string_view rest = after(line, "@");
  return rest.substr(0, rest.starts_with('"') ? rest.find('"', 1) + 1 : rest.find_first_of("(), "));
}

}  // namespace warpwalk::ir
