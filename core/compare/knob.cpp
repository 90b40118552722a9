#include "core/compare/knob.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/phrases.h"

namespace warpwalk {
namespace {

template <class AnyScene>
auto calls_of(AnyScene& scene) {
  std::vector<decltype(&scene.steps.front().call)> calls;
  for (auto& step : scene.steps)
    if (step.kind == HostStep::Kind::Launch) calls.push_back(&step.call);
  if (calls.empty()) calls.push_back(&scene);
  return calls;
}

std::string_view bare_name(std::string_view name) {
  return name.starts_with("args.") ? name.substr(5) : name;
}

void turn_call(KernelCall& call, const Knob& knob, double value) {
  if (knob.kind == Knob::Kind::Argument) {
    for (Argument& argument : call.args)
      if (argument.name == bare_name(knob.name) && argument.is_one_number())
        argument.values = {Number::of(value)};
    return;
  }
  const auto whole = static_cast<std::uint32_t>(value);
  if (knob.kind == Knob::Kind::Block) {
    call.grid.x = std::min<std::uint64_t>(
        divide_up(call.goes_by_threads() ? call.threads->x : std::uint64_t{call.grid.x} * call.block.x,
                  whole),
        ~0U);
    call.block.x = whole;
  }
  if (knob.kind == Knob::Kind::Grid) call.grid.x = whole;
  if (knob.kind == Knob::Kind::Registers) call.registers = whole;
  if (knob.kind == Knob::Kind::SharedBytes) call.shared_bytes = whole;
}

}  // namespace

std::string Knob::label() const {
  constexpr std::string_view kLabels[] = {"", "Block size in x", "Grid size in x", "Registers for a thread",
                                          "Dynamic shared memory"};
  if (field != nullptr) return std::string(field->label);
  return kind == Kind::Argument ? ticked(bare_name(name))
                                : std::string(kLabels[static_cast<std::size_t>(kind)]);
}

std::string Knob::display(double value) const {
  if (field != nullptr) return value == 0 && field->unit == "bytes" ? "0" : display_number(*field, value);
  return kind == Kind::SharedBytes ? format_bytes(static_cast<std::uint64_t>(value))
                                   : fmt::format("{}", value);
}

double Knob::value_in(const Scene& scene, const Preset& preset) const {
  if (field != nullptr) return number_of(preset, *field);
  const auto calls = calls_of(scene);
  for (const KernelCall* call : calls)
    for (const Argument& argument : call->args)
      if (kind == Kind::Argument && argument.name == bare_name(name) && argument.is_one_number())
        return argument.values.front().real;
  const KernelCall& call = *calls.front();
  if (kind == Kind::Block) return call.block.x;
  if (kind == Kind::Grid) return call.grid.x;
  return kind == Kind::Registers ? call.registers : call.shared_bytes;
}

void Knob::turn(Scene& scene, double value) const {
  for (KernelCall* call : calls_of(scene)) turn_call(*call, *this, value);
}

std::vector<Knob> scene_knobs(const Scene& scene) {
  const std::vector<Knob> launch = {{Knob::Kind::Block, "block"},
                                    {Knob::Kind::Grid, "grid"},
                                    {Knob::Kind::Registers, "registers"},
                                    {Knob::Kind::SharedBytes, "shared_bytes"}};
  std::vector<Knob> knobs;
  for (const KernelCall* call : calls_of(scene))
    for (const Argument& argument : call->args) {
      const std::string name =
          (std::ranges::count(launch, argument.name, &Knob::name) > 0 ? "args." : "") + argument.name;
      if (argument.is_one_number() && std::ranges::count(knobs, name, &Knob::name) == 0)
        knobs.push_back({Knob::Kind::Argument, name});
    }
  knobs.insert(knobs.end(), launch.begin(), launch.end());
  return knobs;
}

Knob field_knob(const Field& field) { return {Knob::Kind::PresetField, std::string(field.path), &field}; }

Knob find_knob(const Scene& scene, std::string_view name) {
  std::vector<std::string> names;
  for (const Knob& knob : scene_knobs(scene)) {
    if (knob.name == name || (knob.kind == Knob::Kind::Argument && "args." + knob.name == name)) return knob;
    names.push_back(knob.name);
  }
  const std::string_view path = name.starts_with("preset.") ? name.substr(7) : name;
  const Field* field = find_field(path);
  if (field == nullptr)
    throw InputError({}, fmt::format("{} is not one of this scene's {}, and {}", ticked(name), list_of(names),
                                     unknown_field_cause(path)));
  if (!field->is_numeric())
    throw InputError({}, fmt::format("`{}` is not a number, a switch or a choice", field->path));
  return field_knob(*field);
}

Dim3 first_block_of(const Scene& scene) { return calls_of(scene).front()->block; }

}  // namespace warpwalk
