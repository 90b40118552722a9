#include "core/preset/edit.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/base/yaml.h"
#include "core/preset/dependents.h"
#include "core/preset/problems.h"

namespace warpwalk {

Preset with_number(const Preset& preset, const Field& field, double value) {
  if (!field.is_numeric())
    throw InputError({}, fmt::format("`{}` is not a number, a switch or a choice", field.path));
  check_number(field, value);
  Preset changed = preset;
  if (number_of(preset, field) == value) return changed;
  store_number(changed, field, value);
  changed.set_source(field.path, kUserSource);
  const Field* const stated[] = {&field};
  settle_dependents(changed, preset, stated);
  if (const auto problems = preset_problems(changed); !problems.empty())
    throw InputError({}, problems.front().cause);
  return changed;
}

std::string preset_file_text(const Preset& preset, const Preset& base, std::string_view base_name) {
  std::vector<const Field*> stated;
  Preset reread = base;
  const auto state_differences = [&] {
    for (const Field& field : preset_fields())
      if (value_text(preset, field) != value_text(reread, field) && std::ranges::count(stated, &field) == 0)
        stated.push_back(&field);
  };
  state_differences();
  // Reading settles the fields that a file leaves out, so one that must stay as it was is stated too.
  reread = preset;
  settle_dependents(reread, base, stated);
  state_differences();
  std::ranges::sort(stated);

  std::string text = fmt::format("format: 1\nextends: {}\n", yaml::quote(base_name));
  for (const Field* field : stated) {
    const std::string value = value_text(preset, *field);
    text +=
        fmt::format("{}: {}\n", field->path, field->kind() == FieldKind::Text ? yaml::quote(value) : value);
  }
  return text;
}

}  // namespace warpwalk
