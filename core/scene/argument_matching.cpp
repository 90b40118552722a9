#include "core/scene/argument_matching.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/phrases.h"
#include "core/base/suggest.h"
#include "core/scene/implied_arguments.h"
#include "core/scene/signatures.h"

namespace warpwalk {
namespace {

// PTX has none.
bool lacks_names(const KernelSignature& signature) {
  return std::ranges::all_of(signature.parameters, &std::string::empty, &Parameter::name);
}

std::vector<std::string> parameter_names(const KernelSignature& signature) {
  std::vector<std::string> names;
  for (const Parameter& parameter : signature.parameters)
    names.push_back(parameter.name.empty() ? fmt::format("arg{}", names.size()) : parameter.name);
  return names;
}

// The call may give the implied parameters too, or none of them.
std::vector<const Argument*> match_by_order(const KernelCall& call, const KernelSignature& signature) {
  const std::size_t all = signature.parameters.size();
  const std::size_t own = all - std::ranges::count_if(signature.parameters, is_implied);
  if (call.args.size() != own && call.args.size() != all)
    throw InputError(
        call.place,
        fmt::format("{} has {}{}, but `args` gives {}", ticked(signature.name), counted(own, "parameter"),
                    lacks_names(signature) ? "" : " (" + list_of(parameter_names(signature), "and") + ")",
                    call.args.size()));
  std::vector<const Argument*> matched;
  const Argument* next = call.args.data();
  for (const Parameter& parameter : signature.parameters)
    matched.push_back(call.args.size() == own && is_implied(parameter) ? nullptr : next++);
  return matched;
}

std::vector<const Argument*> match_by_name(const KernelCall& call, const KernelSignature& signature) {
  const std::vector<std::string> names = parameter_names(signature);
  std::vector<const Argument*> matched(names.size());
  for (const Argument& argument : call.args) {
    const auto index = position_of_name(names, argument.name);
    if (!index)
      throw InputError(argument.place,
                       fmt::format("{} has no parameter {}{}", ticked(signature.name), ticked(argument.name),
                                   did_you_mean(argument.name, names)));
    if (matched[*index] != nullptr) refuse(argument, "is given twice");
    matched[*index] = &argument;
  }
  std::vector<std::string> missing;
  for (std::size_t i = 0; i < names.size(); ++i)
    if (matched[i] == nullptr) missing.push_back(names[i]);
  if (!missing.empty())
    throw InputError(call.place, fmt::format("`args` lacks {}, which {} takes", list_of(missing, "and"),
                                             ticked(signature.name)));
  return matched;
}

}  // namespace

std::vector<const Argument*> match_arguments(const KernelCall& call, const KernelSignature& signature) {
  const bool by_order = call.args_are_listed || (!signature.parameters.empty() && lacks_names(signature));
  return by_order ? match_by_order(call, signature) : match_by_name(call, signature);
}

}  // namespace warpwalk
