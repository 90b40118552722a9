// The one table of a preset's fields, behind reading, checking, listing, sliders, sweeps and saving.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/preset/preset.h"

namespace warpwalk {

struct ChoiceSlot {
  std::uint8_t* index;
};
using FieldSlot = std::variant<std::uint32_t*, std::uint64_t*, double*, bool*, ChoiceSlot, std::string*,
                               std::vector<std::uint32_t>*, std::vector<Feature>*>;

enum class FieldKind : std::uint8_t { Whole, Real, Switch, Choice, Text, Sizes, Features };

struct Field {
  std::string_view path;  // "dram.latency", in files as in the code.
  FieldSlot (*slot)(Preset&);
  std::string_view label;  // In NVIDIA's words.
  std::string_view unit;   // A field in "bytes" also takes "48 KiB".
  double least = 0, most = 0;
  bool power_of_two = false;
  std::string_view choices;  // Separated by spaces, in the order of the enum.

  [[nodiscard]] FieldKind kind() const;
  // Whether number_of() and with_number() apply: a switch is 0 or 1, and a choice is its position.
  [[nodiscard]] bool is_numeric() const { return kind() <= FieldKind::Choice; }
  // Names and summaries have no source.
  [[nodiscard]] bool is_figure() const;
  // Whether a run can depend on it; the year and the transistors only describe the card.
  [[nodiscard]] bool affects_runs() const;
  [[nodiscard]] std::vector<std::string_view> choice_names() const;
  // The heading that it is listed under: "Latencies".
  [[nodiscard]] std::string_view group() const;
};

// Each has its fields under "memory.KEY.".
inline constexpr std::pair<std::string_view, CacheSpec MemorySpec::*> kCaches[] = {
    {"l1", &MemorySpec::l1},           {"constant", &MemorySpec::constant},
    {"texture", &MemorySpec::texture}, {"middle", &MemorySpec::middle},
    {"l2", &MemorySpec::l2},           {"l3", &MemorySpec::l3}};

std::span<const Field> preset_fields();
const Field* find_field(std::string_view path);
// "there is no preset field `x`", with the nearest one if any is near.
std::string unknown_field_cause(std::string_view path);

double number_of(const Preset& preset, const Field& field);
// As a file holds it: "48 KiB", "true", "strict", "[0, 8 KiB]". Text is not quoted.
std::string value_text(const Preset& preset, const Field& field);
std::string number_text(const Field& field, double value);
// For people: "48 KiB", "yes", "470 cycles", "none".
std::string display_text(const Preset& preset, const Field& field);
std::string display_number(const Field& field, double value);

// Reads a numeric field's value, or one item of a list of sizes. Throws InputError, without a place.
double parse_field_number(const Field& field, std::string_view text);
// Throws the same where the field cannot hold the value.
void check_number(const Field& field, double value);
// Changes just that field, with no check.
void store_number(Preset& preset, const Field& field, double value);

}  // namespace warpwalk
