#include "core/compile/ptx_tidy.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <map>
#include <set>

#include "core/base/text.h"
#include "core/compile/ptx_peephole.h"
#include "core/compile/scan.h"

namespace warpwalk {
namespace {

using namespace scan;

using PtxLines = std::vector<PtxLine>;
using RegisterNames = std::map<std::int64_t, std::string>;

// PTX numbers each class of register in the order of LLVM's own numbers, so sorting both pairs them up.
RegisterNames pair_registers(std::string_view machine_code, std::string_view ptx) {
  static const std::map<std::string_view, std::string_view> kPrefixes = {{":int16regs", "rs"},
                                                                         {":int32regs", "r"},
                                                                         {":int64regs", "rd"},
                                                                         {":float32regs", "f"},
                                                                         {":float64regs", "fd"}};
  std::map<std::string_view, std::set<std::int64_t>> inner, outer;
  for (const std::string_view line : lines_of(machine_code))
    if (!contains(line, "DBG_VALUE"))
      for_each_register(line, [&](std::string_view letters, std::int64_t id, std::string_view rest) {
        const auto prefix = kPrefixes.find(rest.substr(0, rest.find("regs") + 4));
        if (letters.empty() && prefix != kPrefixes.end()) inner[prefix->second].insert(id);
      });
  for_each_register(
      ptx, [&](std::string_view letters, std::int64_t id, std::string_view) { outer[letters].insert(id); });
  RegisterNames names;
  for (const auto& [prefix, ids] : inner)
    if (outer[prefix].size() == ids.size())
      for (auto name = outer[prefix].begin(); const std::int64_t id : ids)
        names[id] = fmt::format("%{}{}", prefix, *name++);
  return names;
}

// From a comment such as "kernel:12 <- [DW_OP_LLVM_fragment 32 32] %5"; empty if it is not about the user's.
std::string variable_comment(std::string_view text, const RegisterNames& registers,
                             std::vector<SourceVariable>& variables) {
  const std::string_view name = before(text, " <- ");
  auto index = static_cast<int>(leading_number(name.substr(name.rfind(':') + 1), -1));
  if (index < 0 || index >= static_cast<int>(variables.size())) return "";
  std::string_view value = trim(after(text, " <- "));
  std::uint64_t offset = 0, bytes = variables[index].type->bytes;
  if (const std::string_view part = after(value, "DW_OP_LLVM_fragment "); !part.empty()) {
    offset = leading_number(part) / 8;
    bytes = leading_number(after(part, " ")) / 8;
  }
  index = ir::part_of_variable(variables, index, offset, bytes);
  if (index < 0) return "";
  if (value.starts_with("[DW_OP_LLVM_fragment")) value = after(value, "] ");
  const Scalar scalar = variables[index].type->scalar;
  std::string where = "?";
  if (value.starts_with('%') && !contains(value, ",")) {
    if (const auto found = registers.find(leading_number(value.substr(1))); found != registers.end())
      where = found->second;
  } else if (!value.empty() && value.find_first_not_of("-0123456789") == value.npos) {
    where = value;
  } else if (!value.empty() && is_digit(value.back()) && contains(value, "e") && !contains(value, " ")) {
    const double real = std::strtod(std::string(value).c_str(), nullptr);
    if (scalar == Scalar::F32)
      where = fmt::format("0f{:08X}", std::bit_cast<std::uint32_t>(static_cast<float>(real)));
    if (scalar == Scalar::F64) where = fmt::format("0d{:016X}", std::bit_cast<std::uint64_t>(real));
  }
  return fmt::format("\t// VAR {} {}", index, where);
}

// llc reuses a register without saying that the variable in it has gone, and repeats what it does say.
PtxLines with_overwrites_marked(PtxLines body) {
  PtxLines marked;
  std::map<std::int64_t, std::string> places;
  std::set<std::int64_t> said_in_block;
  for (PtxLine& line : body) {
    if (is_ptx_label(line.text)) said_in_block.clear();
    const std::string text = line.text;
    if (is_ptx_comment(text)) {
      const std::int64_t variable = leading_number(after(text, "VAR "));
      if (!said_in_block.insert(variable).second && places[variable] == last_word(text)) continue;
      places[variable] = last_word(text);
      if (marked.back().text == fmt::format("\t// VAR {} ?", variable)) marked.pop_back();
    }
    marked.push_back(std::move(line));
    const std::string_view result = before(trim(after(text, " ")), ",");
    if (marked.back().place == nullptr || !result.starts_with('%')) continue;
    for (auto& [variable, place] : places)
      if (place == result) marked.push_back({fmt::format("\t// VAR {} {}", variable, place = "?")});
  }
  return marked;
}

class PtxTidier {
 public:
  PtxTidier(std::string_view machine_code, const ir::LineTable& table, const std::string& main_file,
            std::vector<SourceVariable>& variables)
      : machine_code_(machine_code),
        table_(table),
        variables_(variables),
        files_{main_file},
        top_{main_file, 1} {}

  std::string run(std::string_view ptx) {
    std::string_view function;
    while (!ptx.empty()) {
      const std::string_view raw = before(ptx, "\n"), line = trim(before(raw, "//"));
      if (contains(raw, "// -- Begin function ")) function = after(raw, "Begin function ");
      if (raw == "{") {
        add_function(function, before(ptx, "// -- End function"));
        ptx = after(after(ptx, "// -- End function"), "\n");
      } else if (line.starts_with(".target")) {
        text_ += fmt::format("{}\n", before(line, ","));
      } else if (!line.empty() && !line.starts_with(".file") && !line.starts_with(".section")) {
        if (!raw.starts_with('\t') && (contains(line, ".entry ") || contains(line, ".func "))) text_ += '\n';
        text_ += fmt::format("{}{}\n", raw.starts_with('\t') ? "\t" : "", line);
      }
      ptx = after(ptx, "\n");
    }
    text_ += '\n';
    for (std::size_t index = 0; index < files_.size(); ++index)
      text_ += fmt::format(".file {} {}\n", index + 1, quoted_file_name(files_[index]));
    return std::move(text_);
  }

 private:
  void add_function(std::string_view name, std::string_view ptx) {
    PtxLines body = read_body(name, ptx);
    remove_clutter(body);
    if (!machine_code_.empty()) body = with_overwrites_marked(std::move(body));
    const Place* current = nullptr;
    for (const PtxLine& line : body) {
      if (line.place != nullptr && (current == nullptr || *current != *line.place)) {
        current = line.place;
        if (std::ranges::find(files_, current->file) == files_.end()) files_.push_back(current->file);
        text_ += fmt::format("\t.loc {} {} 0\n",
                             std::ranges::find(files_, current->file) - files_.begin() + 1, current->line);
      }
      (text_ += line.text) += '\n';
    }
    text_ += "}\n";
  }

  PtxLines read_body(std::string_view name, std::string_view ptx) {
    const RegisterNames registers =
        pair_registers(before(after(machine_code_, fmt::format("# Machine code for function {}:", name)),
                              "# End machine code"),
                       ptx);
    const auto declared = table_.functions.find(std::string(name));
    const Place* place = declared == table_.functions.end() ? &top_ : &declared->second;
    bool volatile_is_ours = false;
    PtxLines body;
    for (const std::string_view raw : lines_of(ptx)) {
      const std::string_view whole = trim(raw), line = trim(before(raw, "//"));
      if (whole.starts_with("//DEBUG_VALUE: ")) {
        std::string comment = variable_comment(after(whole, ": "), registers, variables_);
        if (!comment.empty()) body.push_back({std::move(comment)});
      } else if (whole.starts_with("// VAR ")) {
        body.push_back({fmt::format("\t{}", whole)});
      } else if (line.starts_with(".loc\t")) {
        const auto index = static_cast<std::size_t>(leading_number(after(line, " ")));
        if (!line.ends_with(" 1") || index >= table_.entries.size()) continue;
        volatile_is_ours = table_.entries[index].volatile_is_ours;
        if (table_.entries[index].place.line > 0) place = &table_.entries[index].place;
      } else if (raw == "{" || is_ptx_label(line)) {
        body.push_back({std::string(line)});
      } else if (!line.empty()) {
        // A .loc may only come between statements, and a call spans lines.
        const std::string& previous = body.back().text;
        const bool continues = previous.starts_with('\t') && !is_ptx_comment(previous) &&
                               !contains(";{}:", previous.substr(previous.size() - 1));
        const bool is_instruction = !continues && !contains(".{}", line.substr(0, 1));
        std::string text = fmt::format("\t{}", line);
        if (volatile_is_ours) replace_all(text, ".volatile", "");
        if (continues) {
          body.back().text +=
              fmt::format("{}{}", previous.ends_with('(') || line.starts_with(')') ? "" : " ", line);
        } else {
          body.push_back({std::move(text), is_instruction ? place : nullptr});
        }
      }
    }
    return body;
  }

  std::string_view machine_code_;
  const ir::LineTable& table_;
  std::vector<SourceVariable>& variables_;
  std::vector<std::string> files_;
  Place top_;
  std::string text_;
};

}  // namespace

std::string quoted_file_name(std::string file) {
  std::ranges::replace_if(file, [](char c) { return c == '"' || c == '\\' || c == '\n'; }, '_');
  return '"' + file + '"';
}

std::string tidy_ptx(std::string_view ptx, std::string_view machine_code, const ir::LineTable& table,
                     const std::string& main_file, std::vector<SourceVariable>& variables) {
  return PtxTidier(machine_code, table, main_file, variables).run(ptx);
}

}  // namespace warpwalk
