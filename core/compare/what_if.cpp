#include "core/compare/what_if.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/base/os.h"
#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/preset/edit.h"
#include "core/preset/load.h"

namespace warpwalk {
namespace {

// Safe as a file's name: no dots and no slashes.
std::string id_for(const std::string& name) {
  std::string id;
  for (const char letter : lower_case(name)) {
    const bool plain =
        (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || !is_ascii(letter);
    if (plain || (!id.empty() && id.back() != '-')) id += plain ? letter : '-';
  }
  return id.ends_with('-') ? id.substr(0, id.size() - 1) : id;
}

}  // namespace

WhatIf::WhatIf(const Preset& base, std::string base_name)
    : base_(std::make_shared<const Preset>(base)), preset_(base_), base_name_(std::move(base_name)) {}

// Starting from the base each time gives back what an earlier value took from the fields that follow it.
void WhatIf::set(const Field& field, double value) {
  auto changes = changes_;
  std::erase_if(changes, [&](const auto& change) { return change.first == &field; });
  Preset preset = *base_;
  for (const auto& [other, its_value] : changes) preset = with_number(preset, *other, its_value);
  if (value != number_of(preset, field)) changes.emplace_back(&field, value);
  preset = with_number(preset, field, value);
  preset.id += "-what-if";
  preset.name += " (what if)";
  changes_ = std::move(changes);
  preset_ = changed() ? std::make_shared<const Preset>(std::move(preset)) : base_;
}

void WhatIf::reset() {
  changes_.clear();
  preset_ = base_;
}

std::vector<double> WhatIf::stops(const Field& field) const {
  const double own = number_of(*base_, field);
  std::vector<double> values = {own};
  if (field.kind() >= FieldKind::Switch) {
    for (std::size_t index = 0; index < std::max<std::size_t>(2, field.choice_names().size()); ++index)
      values.push_back(static_cast<double>(index));
  } else if (field.path == "memory.carve_out") {
    values.insert(values.end(), preset_->memory.carve_outs.begin(), preset_->memory.carve_outs.end());
    values.push_back(0);
  } else {
    const bool size = field.unit == "bytes", whole = field.kind() == FieldKind::Whole;
    const double middle = own != 0 ? own : size ? 65536 : std::min(field.most / 8, 16.0);
    const double lowest = std::max(field.least, field.path == "multiprocessors" ? 1 : middle / 32);
    if (field.least == 0) values.push_back(0);
    for (int power = -10; power < 44; ++power)
      for (const double digits : {1.0, 1.25, 1.5, 1.75}) {
        const double value = std::ldexp(digits, power);
        const bool round = digits == 1 || (!field.power_of_two && (!size || digits == 1.5));
        if (round && (!whole || value == std::floor(value)) && value >= lowest &&
            value <= std::min(field.most, middle * 32))
          values.push_back(value);
      }
  }
  std::ranges::sort(values);
  values.erase(std::ranges::unique(values).begin(), values.end());
  return values;
}

std::string WhatIf::save(const std::string& name) const {
  const std::string id = id_for(name);
  if (id.empty()) throw InputError({}, "the name needs a letter or a digit");
  for (const auto& ids : {builtin_preset_ids(), saved_preset_ids(), {"all"}})
    if (std::ranges::any_of(ids, [&](const std::string& other) { return same_word(other, id); }))
      throw InputError({}, fmt::format("the name {} is taken; choose another", ticked(id)));
  Preset named = *preset_;
  named.name = name;
  os::write_atomically(saved_preset_file(id), preset_file_text(named, *base_, base_name_));
  return id;
}

}  // namespace warpwalk
