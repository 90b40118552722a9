#include "app/state/launch_field.h"

#include <fmt/core.h>

#include "core/base/yaml.h"
#include "core/scene/argument_reader.h"
#include "core/scene/scene_reader.h"
#include "core/scene/scene_writer.h"

namespace warpwalk {
namespace {

void read_field(const LaunchField& field, Setup& setup) {
  const yaml::Node node = yaml::parse(yaml::quote(field.name) + ": " + field.text.text(), setup.scene.file)
                              .entries()
                              .front()
                              .value;
  switch (field.kind) {
    case LaunchField::Kind::Grid:
      setup.scene.grid = read_dimensions(node);
      break;
    case LaunchField::Kind::Block:
      setup.scene.block = read_dimensions(node);
      break;
    case LaunchField::Kind::SharedBytes:
      setup.scene.shared_bytes = node.whole32();
      break;
    case LaunchField::Kind::Seed:
      setup.seed = node.whole();
      break;
    default:
      for (Argument& argument :
           field.kind == LaunchField::Kind::Argument ? setup.scene.args : setup.scene.variables)
        if (argument.name == field.name) argument = read_argument(field.name, node);
  }
}

}  // namespace

bool LaunchField::apply_to(Setup& setup) {
  error.clear();
  if (text.text() == applied) return false;
  try {
    read_field(*this, setup);
  } catch (const InputError& refusal) {
    error = refusal.diagnostics().front().cause;
    return false;
  }
  applied = text.text();
  if (kind != Kind::Seed) setup.remarks.clear();  // They may be untrue of this launch.
  return true;
}

std::vector<LaunchField> launch_fields(const Setup& setup) {
  using Kind = LaunchField::Kind;
  std::vector<LaunchField> fields;
  const auto add = [&](Kind kind, const std::string& name, const std::string& text) {
    fields.emplace_back(LaunchField{kind, name, text}).text.reset(text);
  };
  const Scene& scene = setup.scene;
  if (scene.steps.empty()) {
    add(Kind::Grid, "grid", dimensions_text(scene.grid));
    add(Kind::Block, "block", dimensions_text(scene.block));
    for (const Argument& argument : scene.args) add(Kind::Argument, argument.name, to_yaml(argument));
    add(Kind::SharedBytes, "shared_bytes", std::to_string(scene.shared_bytes));
  }
  for (const Argument& variable : scene.variables) add(Kind::Variable, variable.name, to_yaml(variable));
  add(Kind::Seed, "seed", std::to_string(setup.seed));
  return fields;
}

}  // namespace warpwalk
