#include "core/compile/ptx_variables.h"

#include <fmt/core.h>

#include <bit>
#include <cstdlib>
#include <set>

#include "core/compile/brackets.h"
#include "core/compile/variable_parts.h"

namespace warpwalk {
namespace {

// A register or a number in PTX's spelling, or "?".
std::string ptx_place(std::string_view value, Scalar scalar, const RegisterNames& registers) {
  if (value.empty()) return "?";
  if (value.starts_with('%') && !contains(value, ",")) {
    const auto found = registers.find(leading_number(value.substr(1)));
    return found != registers.end() ? found->second : "?";
  }
  if (value.find_first_not_of("-0123456789") == value.npos) return std::string(value);
  if (!is_digit(value.back()) || !contains(value, "e") || contains(value, " ")) return "?";
  const double real = std::strtod(std::string(value).c_str(), nullptr);
  if (scalar == Scalar::F32)
    return fmt::format("0f{:08X}", std::bit_cast<std::uint32_t>(static_cast<float>(real)));
  if (scalar == Scalar::F64) return fmt::format("0d{:016X}", std::bit_cast<std::uint64_t>(real));
  return "?";
}

std::string comment_line(std::int64_t variable, std::string_view place) {
  return fmt::format("\t// VAR {} {}", variable, place);
}

}  // namespace

// PTX numbers each class of register in the order of LLVM's own numbers, so sorting both pairs them up.
RegisterNames pair_registers(std::string_view machine_code, std::string_view ptx) {
  static const std::map<std::string_view, std::string_view> kPrefixes = {{":int16regs", "rs"},
                                                                         {":int32regs", "r"},
                                                                         {":int64regs", "rd"},
                                                                         {":float32regs", "f"},
                                                                         {":float64regs", "fd"}};
  std::map<std::string_view, std::set<std::int64_t>> in_dump, in_ptx;
  for (const std::string_view line : lines_of(machine_code))
    if (!contains(line, "DBG_VALUE"))
      for_each_register(line, [&](std::string_view letters, std::int64_t id, std::string_view rest) {
        const auto prefix = kPrefixes.find(rest.substr(0, rest.find("regs") + 4));
        if (letters.empty() && prefix != kPrefixes.end()) in_dump[prefix->second].insert(id);
      });
  for_each_register(
      ptx, [&](std::string_view letters, std::int64_t id, std::string_view) { in_ptx[letters].insert(id); });
  RegisterNames names;
  for (const auto& [prefix, ids] : in_dump)
    if (in_ptx[prefix].size() == ids.size())
      for (auto name = in_ptx[prefix].begin(); const std::int64_t id : ids)
        names[id] = fmt::format("%{}{}", prefix, *name++);
  return names;
}

std::string variable_comment(std::string_view note, const RegisterNames& registers,
                             std::vector<SourceVariable>& variables) {
  const std::string_view name = before(note, " <- ");
  const auto whole = static_cast<int>(leading_number(name.substr(name.rfind(':') + 1), -1));
  if (whole < 0 || whole >= std::ssize(variables)) return "";
  std::string_view value = trim(after(note, " <- "));
  std::uint64_t offset = 0, bytes = variables[whole].type->bytes;
  if (const std::string_view fragment = after(value, "DW_OP_LLVM_fragment "); !fragment.empty()) {
    offset = leading_number(fragment) / 8;
    bytes = leading_number(after(fragment, " ")) / 8;
  }
  const int part = part_of_variable(variables, whole, offset, bytes);
  if (part < 0) return "";
  if (value.starts_with("[DW_OP_LLVM_fragment")) value = after(value, "] ");
  return comment_line(part, ptx_place(value, variables[part].type->scalar, registers));
}

std::vector<PtxLine> with_overwrites_marked(const std::vector<PtxLine>& body) {
  std::vector<PtxLine> marked;
  std::map<std::int64_t, std::string> places;
  std::set<std::int64_t> said_in_block;
  for (const PtxLine& line : body) {
    if (is_ptx_label(line.text)) said_in_block.clear();
    if (is_ptx_comment(line.text)) {
      const std::int64_t variable = leading_number(after(line.text, "VAR "));
      if (!said_in_block.insert(variable).second && places[variable] == last_word(line.text)) continue;
      places[variable] = last_word(line.text);
      if (marked.back().text == comment_line(variable, "?")) marked.pop_back();
    }
    marked.push_back(line);
    const std::string_view result = before(trim(after(line.text, " ")), ",");
    if (line.place == nullptr || !result.starts_with('%')) continue;
    for (auto& [variable, place] : places) {
      if (place != result) continue;
      place = "?";
      marked.push_back({comment_line(variable, place)});
    }
  }
  return marked;
}

}  // namespace warpwalk
