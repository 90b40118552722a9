#include "core/compile/opencl_printf.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/base/text.h"
#include "core/base/types.h"
#include "core/compile/brackets.h"

namespace warpwalk {
namespace {

constexpr std::int64_t kLongestVector = 16;

// "%v2hlf" becomes "%f,%f". Any other specifier, or a length that no vector has, stays as it is.
std::string one_for_each_component(std::string_view specifier) {
  const std::int64_t count = leading_number(after(specifier, "v"));
  if (count < 1 || count > kLongestVector) return std::string(specifier);
  std::string_view conversion = after(specifier, "v");
  conversion.remove_prefix(conversion.find_first_not_of("0123456789"));
  const std::string_view letter = conversion.substr(conversion.size() - 1);
  if (conversion.starts_with("hl") || contains("fFeEgGaA", letter)) conversion = letter;
  const std::string one = fmt::format("{}{}", before(specifier, "v"), conversion);
  std::string all = one;
  for (std::int64_t component = 1; component < count; ++component) all += "," + one;
  return all;
}

std::string without_vector_formats(std::string_view format) {
  std::string plain;
  for (std::size_t start = format.find('%'); start != format.npos; start = format.find('%')) {
    const std::size_t last = format.find_first_of("diouxXfFeEgGaAcsp%", start + 1);
    if (last == format.npos) break;
    plain += format.substr(0, start);
    plain += one_for_each_component(format.substr(start, last + 1 - start));
    format.remove_prefix(last + 1);
  }
  return plain += format;
}

void expand_format_string(ir::Module& module, std::string_view symbol) {
  for (std::string& line : module.globals) {
    if (!line.starts_with(fmt::format("@{} = ", symbol)) || !contains(line, " x i8] c\"")) continue;
    const std::string_view old = before(after(line, " c\""), "\"");
    const std::string text = without_vector_formats(old);
    // The text has escapes, so only its change of length can be measured.
    const std::int64_t size = leading_number(after(line, " [")) + std::ssize(text) - std::ssize(old);
    line = fmt::format("{} [{} x i8] c\"{}\", align 1", before(line, " ["), size, text);
  }
}

// What C does to a variadic argument, and the instruction that does it, if any.
struct Promotion {
  std::string_view type, cast;
};

Promotion promotion_of(std::string_view type) {
  if (type == "i8" || type == "i16") return {"i32", "sext"};
  if (type == "half" || type == "float") return {"double", "fpext"};
  if (type.starts_with("ptr addrspace")) return {"ptr", "addrspacecast"};
  return {type, ""};
}

// Rewrites the calls in one function.
class PrintfLowering {
 public:
  explicit PrintfLowering(ir::Module& module) : module_(module) {}

  std::vector<std::string> run(std::vector<std::string>& lines) {
    for (std::string& line : lines) {
      if (contains(line, ", ...) @printf("))
        lower(line);
      else
        body_.push_back(std::move(line));
    }
    return std::move(body_);
  }

 private:
  void lower(std::string_view line) {
    const std::vector<std::string_view> arguments = ir::arguments_of(after(line, "@printf"));
    place_ = ir::debug_suffix(line);
    buffer_ = fresh_name();
    bytes_ = 0;
    for (std::size_t index = 1; index < arguments.size(); ++index) add_argument(arguments[index]);
    expand_format_string(module_, ir::symbol_in(arguments[0]));
    const std::string format = emit(fmt::format("addrspacecast {} to ptr", arguments[0]));
    emit(fmt::format("call i32 @vprintf(ptr {}, ptr {})", format, buffer_));
    body_.push_back(fmt::format("  {} = add i32 0, 0", ir::Instruction(line).result));  // OpenCL's success.
    body_.insert(body_.begin() + 1, fmt::format("  {} = alloca [{} x i8], align 8", buffer_, bytes_ + 8));
  }

  void add_argument(std::string_view argument) {
    const ir::Operand operand(argument);
    if (!operand.type.starts_with('<')) return add_scalar(operand.type, std::string(operand.value));
    for (std::int64_t component = 0; component < ir::element_count(operand.type); ++component)
      add_scalar(ir::element_type(operand.type),
                 emit(fmt::format("extractelement {}, i32 {}", argument, component)));
  }

  void add_scalar(std::string_view type, std::string value) {
    const Promotion promoted = promotion_of(type);
    if (!promoted.cast.empty())
      value = emit(fmt::format("{} {} {} to {}", promoted.cast, type, value, promoted.type));
    const std::uint64_t size = promoted.type == "i32" ? 4 : 8, offset = round_up(bytes_, size);
    const std::string slot = emit(fmt::format("getelementptr i8, ptr {}, i64 {}", buffer_, offset));
    body_.push_back(fmt::format("  store {} {}, ptr {}{}", promoted.type, value, slot, place_));
    bytes_ = offset + size;
  }

  // Returns the name of its result.
  std::string emit(std::string_view operation) {
    std::string name = fresh_name();
    body_.push_back(fmt::format("  {} = {}{}", name, operation, place_));
    return name;
  }

  std::string fresh_name() { return fmt::format("%ww.f{}", ++serial_); }

  ir::Module& module_;
  std::vector<std::string> body_;
  unsigned serial_ = 0;
  // Of the call being rewritten.
  std::string place_, buffer_;
  std::uint64_t bytes_ = 0;
};

}  // namespace

void lower_opencl_printf(ir::Module& module) {
  const auto printf = std::ranges::find(module.functions, "printf", &ir::Function::name);
  if (printf == module.functions.end() || printf->defined()) return;
  *printf = {"vprintf", "declare i32 @vprintf(ptr, ptr)"};
  for (ir::Function& function : module.functions) function.body = PrintfLowering(module).run(function.body);
}

}  // namespace warpwalk
