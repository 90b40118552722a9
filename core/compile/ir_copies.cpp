// Struct copies as a card makes them: LLVM alone would split a float4 and copy large structs byte by byte.
#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "core/base/text.h"
#include "core/compile/ir_edits.h"
#include "core/compile/scan.h"

namespace warpwalk::ir {
namespace {

using namespace scan;

constexpr std::uint64_t kWidestAccess = 16;
constexpr std::uint64_t kMostAccesses = 256;  // A longer copy stays a loop.

// The type of one access. Floats keep their type, which saves moves between kinds of register.
std::string access_type(std::uint64_t bytes, std::optional<Scalar> scalar) {
  std::uint64_t unit = std::min<std::uint64_t>(bytes, 4);
  if (scalar && size_of(*scalar) == 8 && bytes >= 8) unit = 8;
  std::string name = fmt::format("i{}", unit * 8);
  if (scalar == Scalar::F32 && unit == 4) name = "float";
  if (scalar == Scalar::F64 && unit == 8) name = "double";
  return unit == bytes ? name : fmt::format("<{} x {}>", bytes / unit, name);
}

void drop_byval(std::string& line) {
  for (std::size_t at = line.find(" byval("); at != line.npos; at = line.find(" byval(", at))
    line.erase(at, closing(line, at + 6) + 1 - at);
}

void rename_value(std::string& line, std::string_view from, std::string_view to) {
  for (std::size_t at = line.find(from); at != line.npos; at = line.find(from, at + 1)) {
    const char next = line[at + from.size()];
    if (!is_word_part(next) && next != '.') line.replace(at, from.size(), to);
  }
}

class CopyExpander {
 public:
  explicit CopyExpander(DebugInfo& debug) : debug_(debug) {}

  std::vector<std::string> run(std::vector<std::string>& lines) {
    for (std::string& line : lines) {
      const bool is_copy = line.starts_with("  call void @llvm.memcpy.");
      if ((is_copy || line.starts_with("  call void @llvm.memset.")) && expand(line, is_copy)) continue;
      body_.push_back(std::move(line));
    }
    return std::move(body_);
  }

 private:
  std::string address(const Operand& base, std::uint64_t offset) {
    if (offset == 0) return fmt::format("{} {}", base.type, base.value);
    body_.push_back(fmt::format("  %ww.c{} = getelementptr inbounds i8, {} {}, i64 {}{}", ++serial_,
                                base.type, base.value, offset, place_));
    return fmt::format("{} %ww.c{}", base.type, serial_);
  }

  bool expand(std::string_view line, bool is_copy) {
    const std::vector<std::string_view> arguments = split_list(inside(line, line.find('(')));
    const Operand to(arguments[0]), from(arguments[1]);
    const auto bytes = static_cast<std::uint64_t>(leading_number(last_word(arguments[2])));
    const DebugInfo::Record record = debug_.record_of_tag(attached(line, "tbaa"));
    // After a cast, clang reports the alignment of the array behind the pointer; the card goes by the type.
    std::uint64_t align = is_copy ? std::min(to.align, from.align) : to.align;
    align = std::min<std::uint64_t>(record.align > 0 ? record.align : align, kWidestAccess);
    if (bytes == 0 || bytes / align > kMostAccesses || (!is_copy && from.value != "0")) return false;
    const std::optional<Scalar> scalar = record.type ? uniform_scalar(*record.type) : std::nullopt;
    const std::string_view qualifier = arguments[3] == "i1 true" ? "volatile " : "";
    place_ = debug_suffix(line);
    std::vector<std::pair<std::uint64_t, std::string>> pieces;
    for (std::uint64_t offset = 0, step = 0; offset < bytes; offset += step) {
      step = std::min(align, std::bit_floor(bytes - offset));
      const std::string type = access_type(step, scalar);
      if (is_copy) {
        const std::string source = address(from, offset);
        body_.push_back(fmt::format("  %ww.c{} = load {}{}, {}, align {}{}", ++serial_, qualifier, type,
                                    source, step, place_));
      }
      pieces.emplace_back(step,
                          is_copy ? fmt::format("{} %ww.c{}", type, serial_) : type + " zeroinitializer");
    }
    for (std::uint64_t offset = 0; const auto& [step, value] : pieces) {
      const std::string target = address(to, offset);
      body_.push_back(fmt::format("  store {}{}, {}, align {}{}", qualifier, value, target, step, place_));
      offset += step;
    }
    return true;
  }

  DebugInfo& debug_;
  std::vector<std::string> body_;
  std::string place_;
  unsigned serial_ = 0;
};

}  // namespace

void pass_structs_by_address(Function& function, bool is_kernel) {
  for (std::string& line : function.body) drop_byval(line);
  if (is_kernel) return;
  std::vector<std::string> copies;
  for (const std::string_view parameter : split_list(function.parameter_list())) {
    if (!contains(parameter, " byval(")) continue;
    const std::string_view type = inside(parameter, parameter.find("byval(") + 5),
                           name = last_word(parameter);
    const std::string copy = fmt::format("%ww.b{}", copies.size());
    const std::int64_t align = leading_number(after(parameter, ") align "), 1);
    for (std::string& line : function.body) rename_value(line, name, copy);
    copies.push_back(
        fmt::format("  {0} = alloca {1}, align {2}\n"
                    "  {0}.end = getelementptr {1}, ptr null, i32 1\n"
                    "  {0}.size = ptrtoint ptr {0}.end to i64\n"
                    "  call void @{3}(ptr align {2} {0}, ptr align {2} {4}, i64 {0}.size, i1 false)",
                    copy, type, align, kCopy, name));
  }
  // The inliner only moves allocas that open the function, so the copying waits for the last of them.
  const auto is_alloca = [](const std::string& line) { return Instruction(line).opcode == "alloca"; };
  for (const std::string& copy : copies) {
    function.body.insert(function.body.begin() + 1, std::string(before(copy, "\n")));
    function.body.insert(std::find_if(function.body.rbegin(), function.body.rend(), is_alloca).base(),
                         std::string(after(copy, "\n")));
  }
  drop_byval(function.header);
}

void widen_triples(Function& function) {
  std::map<std::string, std::string, std::less<>> addresses;
  for (const std::string& line : function.body)
    if (const Instruction step(line); step.opcode == "getelementptr")
      addresses.emplace(step.result, step.operands.substr(step.operands.starts_with("inbounds ") ? 9 : 0));
  for (auto line = function.body.begin(); line != function.body.end(); ++line) {
    const Instruction pair(*line);
    // Only a type can make global memory this aligned, so the fourth member exists.
    if (pair.opcode != "load" || !pair.operands.ends_with(", align 16")) continue;
    const std::vector<std::string_view> operands = split_list(pair.operands);
    if ((operands[0] != "<2 x float>" && operands[0] != "<2 x i32>") ||
        !operands[1].starts_with("ptr addrspace(1) "))
      continue;
    const std::string element(after(inside(operands[0], 0), " x ")),
        base = addresses[std::string(last_word(operands[1]))];
    const auto third = std::find_if(line + 1, function.body.end(), [&](const std::string& later) {
      const Instruction next(later);
      if (next.opcode != "load")
        return next.opcode.empty() || contains("store call atomicrmw cmpxchg", next.opcode);
      const std::string& address = addresses[std::string(last_word(split_list(next.operands)[1]))];
      return address == fmt::format("i8, {}, i64 8", operands[1]) || address == base + ", i32 2";
    });
    if (third == function.body.end() || !contains(*third, fmt::format(" = load {},", element))) continue;
    const std::string whole = fmt::format("%ww.t{}", line - function.body.begin());
    *third =
        fmt::format("  {} = extractelement <4 x {}> {}, i32 2", Instruction(*third).result, element, whole);
    *line = fmt::format(
        "  {0} = load <4 x {1}>, {2}, align 16{3}\n"
        "  {4} = shufflevector <4 x {1}> {0}, <4 x {1}> poison, <2 x i32> <i32 0, i32 1>",
        whole, element, operands[1], line->substr(std::min(line->find(", !"), line->size())), pair.result);
  }
}

void expand_copies(Function& function, DebugInfo& debug) {
  function.body = CopyExpander(debug).run(function.body);
}

}  // namespace warpwalk::ir
