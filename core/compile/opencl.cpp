#include "core/compile/opencl.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/base/text.h"
#include "core/compile/ir_edits.h"
#include "core/compile/scan.h"

namespace warpwalk {
namespace {

using namespace scan;

// From a demangled type such as "float __vector(4) const AS1*", without its address space.
std::string cpp_type(std::string type) {
  for (const char* space : {" AS1", " AS3", " AS4"}) replace_all(type, space, "");
  for (const char* access : {"_ro", "_wo", "_rw"})
    replace_all(type, fmt::format("ocl_image2d{}", access), "Image2D*");
  replace_all(type, "ocl_sampler", "Sampler*");
  replace_all(type, "ocl_event", "void*");
  replace_all(type, "half", "_Float16");
  if (!contains(type, " __vector(")) return type;
  const std::string_view rest = after(type, " __vector(");
  return fmt::format("vec<{}, {}>{}", before(type, " __vector("), leading_number(rest), after(rest, ")"));
}

// A C++ type that is passed as the IR type is.
std::string cpp_type_for_ir(std::string_view type) {
  if (type.starts_with('<'))
    return fmt::format("vec<{}, {}>", cpp_type_for_ir(after(inside(type, 0), " x ")),
                       leading_number(type.substr(1)));
  if (type.starts_with("ptr"))
    return fmt::format("__attribute__((address_space({}))) void*", leading_number(after(type, "(")));
  if (type.starts_with('i')) return fmt::format("bits<{}>", leading_number(type.substr(1)) / 8);
  return std::string(type == "half" ? "_Float16" : type);
}

std::string_view returned_type(std::string_view declaration) {
  std::string_view type = trim(after(before(declaration, "@"), "declare "));
  for (const std::string_view word : {"dso_local ", "spir_func ", "signext ", "zeroext "})
    if (type.starts_with(word)) type.remove_prefix(word.size());
  return type;
}

// Families whose names spell out their arguments become templates: vstorea_half3_rtz is vstore<3, 4, rtz>.
std::string template_for(std::string_view name, std::string_view parameters) {
  const std::string rounding = contains(name, "_rt") ? fmt::format("rt{}", name.back()) : "usual";
  const std::size_t digits = std::min(name.find_first_of("123468"), name.size());
  if (name.starts_with("convert_")) {
    std::string type(before(after(name.substr(0, digits), "_"), "_"));
    if (type.starts_with('u')) type.replace(0, 1, "unsigned ");
    return fmt::format("convert<{}, {}, {}>", cpp_type(type), contains(name, "_sat"), rounding);
  }
  const std::int64_t count = leading_number(name.substr(digits), 1);
  const std::int64_t stride = count == 3 && contains(name, "a_half") ? 4 : count;
  if (name.starts_with("vload"))
    return fmt::format("vload{}<{}, {}>", contains(name, "half") ? "_half" : "", count, stride);
  if (name.starts_with("vstore")) return fmt::format("vstore<{}, {}, {}>", count, stride, rounding);
  if (name == "async_work_group_strided_copy")
    return fmt::format("{}<{}>", name, contains(before(parameters, ","), "AS3"));
  return std::string(name);
}

// One line of C++ that defines the declared symbol by calling the prelude's template.
std::string definition_of(const ir::Function& declared, std::size_t serial) {
  const std::string signature =
      declared.name.starts_with("_Z") ? demangle(declared.name) : declared.name + "(int)";
  const std::string_view parameters = inside(signature, signature.find('('));
  const std::vector<std::string_view> types = split_list(parameters),
                                      ir_types = split_list(declared.parameter_list());
  std::string formal, actual;
  for (std::size_t index = 0; index < std::min(types.size(), ir_types.size()); ++index) {
    const char* comma = index == 0 ? "" : ", ";
    formal += fmt::format("{}{} a{}", comma, cpp_type_for_ir(ir::Operand(ir_types[index]).type), index);
    actual += fmt::format("{}({})a{}", comma, cpp_type(std::string(types[index])), index);
  }
  return fmt::format(
      "auto f{0}({1}) -> {2} asm(\"{3}\"); auto f{0}({1}) -> {2} {{ return ({2})lib::{4}({5}); }}\n", serial,
      formal, cpp_type_for_ir(returned_type(declared.header)), declared.name,
      template_for(before(signature, "("), parameters), actual);
}

// "%v2hlf" becomes "%f,%f". The text is in the IR's spelling, where a backslash starts two hex digits.
std::string without_vector_formats(std::string_view format) {
  std::string plain;
  while (contains(format, "%")) {
    plain += before(format, "%");
    format = after(format, "%");
    const std::string_view specifier = format.substr(0, format.find_first_of("diouxXfFeEgGaAcsp%") + 1);
    format.remove_prefix(specifier.size());
    std::string one = fmt::format("%{}", specifier);
    if (contains(specifier, "v")) {
      std::string_view length = after(specifier, "v");
      length.remove_prefix(length.find_first_not_of("0123456789"));
      const bool is_plain =
          length.starts_with("hl") || contains("fFeEgGaA", length.substr(length.size() - 1));
      one =
          fmt::format("%{}{}", before(specifier, "v"), is_plain ? length.substr(length.size() - 1) : length);
    }
    for (std::int64_t left = leading_number(after(specifier, "v"), 1); left > 0; --left)
      plain += one + (left > 1 ? "," : "");
  }
  return plain += format;
}

void expand_format_string(ir::Module& module, std::string_view symbol) {
  for (std::string& line : module.globals) {
    if (!line.starts_with(fmt::format("@{} = ", symbol)) || !contains(line, " x i8] c\"")) continue;
    const std::string_view old = before(after(line, " c\""), "\"");
    const std::string text = without_vector_formats(old);
    const std::int64_t size = leading_number(after(line, " [")) + std::ssize(text) - std::ssize(old);
    line = fmt::format("{} [{} x i8] c\"{}\", align 1", before(line, " ["), size, text);
  }
}

// Turns calls of printf into the vprintf that CUDA uses, which takes its arguments from a buffer.
class PrintfLowering {
 public:
  explicit PrintfLowering(ir::Module& module) : module_(module) {}

  void run(ir::Function& function) {
    std::vector<std::string> old = std::exchange(function.body, {});
    for (std::string& line : old) {
      if (contains(line, ", ...) @printf("))
        lower(line, function.body);
      else
        function.body.push_back(std::move(line));
    }
  }

 private:
  void lower(std::string_view line, std::vector<std::string>& body) {
    const std::vector<std::string_view> arguments = split_list(inside(line, line.find("@printf(") + 7));
    const std::string buffer = fresh(), place = ir::debug_suffix(line);
    std::uint64_t bytes = 0;
    const auto emit = [&](std::string_view operation) {
      std::string name = fresh();
      body.push_back(fmt::format("  {} = {}{}", name, operation, place));
      return name;
    };
    const auto append = [&](std::string_view type, std::string value) {
      const bool is_small = type == "i8" || type == "i16", is_real = type == "half" || type == "float";
      const std::string_view wide = is_small                  ? "i32"
                                    : is_real                 ? "double"
                                    : type.starts_with("ptr") ? "ptr"
                                                              : type;
      if (wide != type)
        value = emit(fmt::format("{} {} {} to {}",
                                 is_small  ? "sext"
                                 : is_real ? "fpext"
                                           : "addrspacecast",
                                 type, value, wide));
      const std::uint64_t size = wide == "i32" ? 4 : 8;
      bytes = round_up(bytes, size) + size;
      const std::string slot = emit(fmt::format("getelementptr i8, ptr {}, i64 {}", buffer, bytes - size));
      body.push_back(fmt::format("  store {} {}, ptr {}{}", wide, value, slot, place));
    };
    for (std::size_t index = 1; index < arguments.size(); ++index) {
      const ir::Operand operand(arguments[index]);
      if (!operand.type.starts_with('<')) append(operand.type, std::string(operand.value));
      for (std::int64_t lane = 0;
           operand.type.starts_with('<') && lane < leading_number(operand.type.substr(1)); ++lane)
        append(after(inside(operand.type, 0), " x "),
               emit(fmt::format("extractelement {}, i32 {}", arguments[index], lane)));
    }
    expand_format_string(module_, ir::symbol_in(arguments[0]));
    emit(fmt::format("call i32 @vprintf(ptr {}, ptr {})",
                     emit(fmt::format("addrspacecast {} to ptr", arguments[0])), buffer));
    body.push_back(fmt::format("  {} = add i32 0, 0", ir::Instruction(line).result));  // OpenCL's success.
    body.insert(body.begin() + 1, fmt::format("  {} = alloca [{} x i8], align 8", buffer, bytes + 8));
  }

  std::string fresh() { return fmt::format("%ww.f{}", ++serial_); }

  ir::Module& module_;
  unsigned serial_ = 0;
};

}  // namespace

void supply_opencl_built_ins(ir::Module& module, const Toolchain& tools) {
  const auto printf = std::ranges::find(module.functions, "printf", &ir::Function::name);
  if (printf != module.functions.end() && !printf->defined()) {
    *printf = {"vprintf", "declare i32 @vprintf(ptr, ptr)"};
    PrintfLowering lowering(module);
    for (ir::Function& function : module.functions) lowering.run(function);
  }
  std::vector<std::string> definitions;
  for (const ir::Function& function : module.functions)
    if (!function.defined() &&
        (function.name.starts_with("_Z") || function.name == "__translate_sampler_initializer"))
      definitions.push_back(definition_of(function, definitions.size()));
  if (definitions.empty()) return;
  ir::link(module,
           ir::Module(tools.library("#include <opencl/library.h>\nusing namespace __ww; using namespace lib;",
                                    definitions)));
}

}  // namespace warpwalk
