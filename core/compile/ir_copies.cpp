#include "core/compile/ir_copies.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "core/base/text.h"
#include "core/compile/brackets.h"

namespace warpwalk::ir {
namespace {

constexpr const char* kCopyIntrinsic = "llvm.memcpy.p0.p0.i64";
constexpr std::uint64_t kWidestAccess = 16;
constexpr std::uint64_t kMostAccesses = 256;  // A longer copy stays a loop.

// The scalar that fills every part of a type, if there is just one.
std::optional<Scalar> uniform_scalar(const DataType& type) {
  if (type.kind == DataType::Kind::Scalar) return type.scalar;
  if (type.kind == DataType::Kind::Array) return uniform_scalar(*type.element);
  if (type.members.empty()) return std::nullopt;
  const std::optional<Scalar> first = uniform_scalar(*type.members[0].type);
  for (const Member& member : type.members)
    if (uniform_scalar(*member.type) != first) return std::nullopt;
  return first;
}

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
    line.erase(at, closing_bracket(line, at + 6) + 1 - at);
}

void rename_value(std::string& line, std::string_view from, std::string_view to) {
  for (std::size_t at = line.find(from); at != line.npos; at = line.find(from, at + 1)) {
    const char next = line[at + from.size()];
    if (!is_word_part(next) && next != '.') line.replace(at, from.size(), to);
  }
}

class CopyExpander {
 public:
  explicit CopyExpander(DebugTypes& types) : types_(types) {}

  std::vector<std::string> run(std::vector<std::string>& lines) {
    for (std::string& line : lines)
      if (!expand(line)) body_.push_back(std::move(line));
    return std::move(body_);
  }

 private:
  std::string address(const Operand& base, std::uint64_t offset) {
    if (offset == 0) return fmt::format("{} {}", base.type, base.value);
    body_.push_back(fmt::format("  %ww.c{} = getelementptr inbounds i8, {} {}, i64 {}{}", ++serial_,
                                base.type, base.value, offset, place_));
    return fmt::format("{} %ww.c{}", base.type, serial_);
  }

  // False for a line that must stay as it is.
  bool expand(std::string_view line) {
    const bool is_copy = line.starts_with("  call void @llvm.memcpy.");
    if (!is_copy && !line.starts_with("  call void @llvm.memset.")) return false;
    const std::vector<std::string_view> arguments = arguments_of(line);
    const Operand to(arguments[0]), from(arguments[1]);
    const auto bytes = static_cast<std::uint64_t>(leading_number(last_word(arguments[2])));
    const DebugTypes::Record record = types_.record_of_tag(attached(line, "tbaa"));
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

  DebugTypes& types_;
  std::vector<std::string> body_;
  std::string place_;
  unsigned serial_ = 0;
};

}  // namespace

void expand_copies(Function& function, DebugTypes& types) {
  function.body = CopyExpander(types).run(function.body);
}

void pass_structs_by_address(Function& caller) { std::ranges::for_each(caller.body, drop_byval); }

void copy_struct_parameters(Function& callee) {
  std::vector<std::string>& body = callee.body;
  const auto is_alloca = [](const std::string& line) { return Instruction(line).opcode == "alloca"; };
  for (unsigned copies = 0; const std::string_view parameter : split_list(callee.parameter_list())) {
    if (!contains(parameter, " byval(")) continue;
    const std::string_view type = inside_brackets(after(parameter, " byval"), 0), name = last_word(parameter);
    const std::string copy = fmt::format("%ww.b{}", copies++);
    const std::int64_t align = leading_number(after(parameter, ") align "), 1);
    for (std::string& line : body) rename_value(line, name, copy);
    body.insert(body.begin() + 1, fmt::format("  {} = alloca {}, align {}", copy, type, align));
    // The inliner only moves allocas that open the function, so the copying waits for the last of them.
    body.insert(std::find_if(body.rbegin(), body.rend(), is_alloca).base(),
                fmt::format("  {0}.end = getelementptr {1}, ptr null, i32 1\n"
                            "  {0}.size = ptrtoint ptr {0}.end to i64\n"
                            "  call void @{3}(ptr align {2} {0}, ptr align {2} {4}, i64 {0}.size, i1 false)",
                            copy, type, align, kCopyIntrinsic, name));
  }
  drop_byval(callee.header);
}

void declare_struct_copy(Module& module) {
  if (std::ranges::count(module.functions, kCopyIntrinsic, &Function::name) == 0)
    module.functions.push_back(
        {kCopyIntrinsic, fmt::format("declare void @{}(ptr, ptr, i64, i1)", kCopyIntrinsic)});
}

}  // namespace warpwalk::ir
