#include "core/compare/what_if.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/os.h"
#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/compare/knob_values.h"
#include "core/preset/edit.h"
#include "core/preset/load.h"

namespace warpwalk {
namespace {

// Safe as a file's name: no dots and no slashes.
std::string id_for(const std::string& name) {
  std::string id;
  for (const char letter : lower_case(name)) {
    const bool plain = is_letter(letter) || is_digit(letter) || !is_ascii(letter);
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

std::vector<double> WhatIf::stops(const Field& field) const { return slider_stops(field, *base_, *preset_); }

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
