// A preset with some fields changed by hand, which can be undone one by one and saved as a preset of its own.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/preset/fields.h"

namespace warpwalk {

class WhatIf {
 public:
  // `base_name` is the id or the path by which a saved file can extend the base.
  WhatIf(const Preset& base, std::string base_name);

  // The base's own value takes the change back. Throws InputError, and then nothing has changed.
  void set(const Field& field, double value);
  void reset();

  [[nodiscard]] const std::shared_ptr<const Preset>& base() const { return base_; }
  [[nodiscard]] const std::shared_ptr<const Preset>& preset() const { return preset_; }
  [[nodiscard]] const std::string& base_name() const { return base_name_; }
  [[nodiscard]] bool changed() const { return !changes_.empty(); }
  // Round values for a slider, ascending, with the base's own among them.
  [[nodiscard]] std::vector<double> stops(const Field& field) const;

  // Writes it among the user's presets and returns its id. It never replaces a preset. Throws InputError.
  [[nodiscard]] std::string save(const std::string& name) const;

 private:
  std::shared_ptr<const Preset> base_, preset_;
  std::string base_name_;
  std::vector<std::pair<const Field*, double>> changes_;
};

}  // namespace warpwalk
