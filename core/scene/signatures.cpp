#include "core/scene/signatures.h"

#include <fmt/core.h>

#include <algorithm>
#include <regex>

#include "core/base/phrases.h"
#include "core/base/suggest.h"
#include "core/base/text.h"
#include "core/compile/demangle.h"
#include "core/scene/implied_arguments.h"
#include "core/scene/layout.h"

namespace warpwalk {
namespace {

DataTypePtr declared_type(const ptx::Declaration& declaration) {
  const Scalar scalar = ptx::scalar_of(declaration.type);
  if (declaration.points_into)
    return std::make_shared<DataType>(DataType{DataType::Kind::Pointer, "pointer", declaration.bytes});
  if (declaration.bytes == size_of(scalar)) return scalar_type(scalar);
  if (size_of(scalar) > 1)
    return scalar_type(scalar, static_cast<std::uint32_t>(declaration.bytes / size_of(scalar)));
  return std::make_shared<DataType>(
      DataType{DataType::Kind::Opaque, fmt::format("b8[{}]", declaration.bytes), declaration.bytes});
}

Space space_pointed_into(const ptx::Declaration& parameter) {
  if (parameter.points_into == ptx::Storage::Shared) return Space::Shared;
  return parameter.points_into == ptx::Storage::Constant ? Space::Constant : Space::Global;
}

std::string normalised_name(std::string name) {
  std::erase(name, ' ');
  // An instance is named like "reduce<64U>" where its argument is unsigned.
  for (std::size_t at = name.find('<'); at < name.size(); ++at) {
    const std::size_t end = name.find_first_not_of("UL", at + 1);
    if (is_digit(name[at]) && end != name.npos && (name[end] == ',' || name[end] == '>'))
      name.erase(at + 1, end - at - 1);
  }
  return lower_case(name);
}

std::string without_template(const std::string& name) { return name.substr(0, name.find_first_of("<(")); }

std::string without_namespace(const std::string& name) {
  const std::size_t colons = without_template(name).rfind("::");
  return colons == name.npos ? name : name.substr(colons + 2);
}

std::vector<std::string> names_of(const std::vector<const KernelSignature*>& kernels) {
  std::vector<std::string> names;
  for (const KernelSignature* kernel : kernels) names.push_back(kernel->name);
  return names;
}

// Kernels that share a name are told apart as C++ would: "paint(float*)", "fast::paint(float*)".
std::vector<KernelSignature> with_distinct_names(std::vector<KernelSignature> kernels) {
  std::map<std::string, int> uses;
  for (const KernelSignature& kernel : kernels) ++uses[kernel.name];
  for (KernelSignature& kernel : kernels) {
    if (uses[kernel.name] == 1) continue;
    std::string whole = demangle(kernel.symbol);
    if (whole.starts_with("void ")) whole.erase(0, std::string_view("void ").size());
    kernel.name = std::regex_replace(whole, std::regex(R"((\(|, )([^(),<>*]+) const\*)"), "$1const $2*");
  }
  return kernels;
}

}  // namespace

std::string ptx_file_of(const Source& source) {
  return source.language == Language::Ptx ? source.file : source.file + "#ptx";
}

std::vector<KernelSignature> signatures_of(const Compiled& compiled, const ptx::Module& module) {
  if (!compiled.kernels.empty()) return with_distinct_names(compiled.kernels);
  std::vector<KernelSignature> kernels;
  for (const ptx::FunctionText& function : module.functions) {
    if (!function.is_kernel || !function.has_body) continue;
    kernels.push_back({ptx::plain_name(function.name), function.name, function.line});
    for (const ptx::Declaration& parameter : function.parameters)
      kernels.back().parameters.push_back({"", declared_type(parameter), space_pointed_into(parameter)});
    mark_implied(function, kernels.back().parameters);
  }
  return with_distinct_names(std::move(kernels));
}

std::vector<StaticVariable> statics_of(const Compiled& compiled, const ptx::Module& module) {
  if (!compiled.kernels.empty()) return compiled.statics;
  std::vector<StaticVariable> statics;
  for (const ptx::Declaration& variable : module.variables)
    if (variable.bytes > 0 && variable.name.find('$') == std::string::npos &&
        variable.name.find("NumbaEnv") == std::string::npos)
      statics.push_back({ptx::plain_name(variable.name), variable.name, declared_type(variable)});
  return statics;
}

const KernelSignature& choose_kernel(const std::vector<KernelSignature>& kernels, const std::string& name,
                                     const Place& place) {
  if (kernels.empty())
    throw InputError(
        place,
        "the source has no kernel: a function marked `__global__` or `kernel`, or an `.entry`. "
        "A template needs its arguments: name it like `f<float, 16>` with `kernel:` or --kernel, or add "
        "a line such as `template __global__ void f<float, 16>(float*);`");
  const std::string loose = normalised_name(name);
  const auto closeness = [&](const KernelSignature& kernel) {
    const std::string full = normalised_name(kernel.name), inner = without_namespace(full);
    // CUB's header alone brings a kernel.
    if (name.empty())
      return kernel.symbol.starts_with("_ZN3cub") || kernel.symbol.starts_with("_ZN6thrust") ? 2 : 3;
    if (kernel.symbol == name || kernel.name == name) return 3;
    if (full == loose) return 2;
    return inner == loose || before(full, "(") == loose || without_template(full) == loose ||
                   without_template(inner) == loose
               ? 1
               : 0;
  };
  int best = 0;
  for (const KernelSignature& kernel : kernels) best = std::max(best, closeness(kernel));
  std::vector<const KernelSignature*> matches;
  for (const KernelSignature& kernel : kernels)
    if (closeness(kernel) == best) matches.push_back(&kernel);
  if (best == 0)
    throw InputError(place, "there is no kernel " + ticked(name) + did_you_mean(name, names_of(matches)));
  if (matches.size() == 1 && matches[0]->errors.empty()) return *matches[0];
  if (std::ranges::none_of(matches, [](const KernelSignature* kernel) { return kernel->errors.empty(); }))
    throw InputError(matches[0]->errors);
  throw InputError(place, fmt::format("{} {} kernels; choose {} with `kernel:` in a scene, or with --kernel",
                                      name.empty() ? "the source has" : ticked(name) + " names",
                                      matches.size(), list_of(names_of(matches))));
}

std::optional<std::size_t> position_of_name(const std::vector<std::string>& names, const std::string& name) {
  const auto alike = [&](const std::string& other) { return same_word(other, name); };
  auto found = std::ranges::find(names, name);
  if (found == names.end() && std::ranges::count_if(names, alike) == 1)
    found = std::ranges::find_if(names, alike);
  return found == names.end() ? std::nullopt : std::optional<std::size_t>(found - names.begin());
}

}  // namespace warpwalk
