#include "app/compare_screen/tunable_fields.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/glossary/terms.h"

namespace warpwalk {
namespace {

constexpr std::string_view kTellingFields[] = {
    "multiprocessors", "multiprocessor.warp_width", "occupancy.warp_slots", "occupancy.block_slots",
    "banks.count",     "coalescing.kind",           "memory.l1.bytes",      "memory.l2.bytes",
    "dram.latency",    "dram.gigabytes_per_second"};

}  // namespace

bool is_telling(const Field& field) { return std::ranges::count(kTellingFields, field.path) > 0; }

std::vector<const Field*> tunable_fields(std::string_view filter) {
  std::vector<const Field*> fields;
  for (const std::string_view path : kTellingFields) fields.push_back(find_field(path));
  for (const Field& field : preset_fields())
    if (field.is_numeric() && field.affects_runs() && !is_telling(field)) fields.push_back(&field);
  if (filter.empty()) return fields;
  std::erase_if(fields, [wanted = lower_case(filter)](const Field* field) {
    std::string names(field->path);
    for (const Vocabulary vocabulary : kVocabularies) names += " " + rewrite(field->label, vocabulary);
    return !contains(lower_case(names), wanted);
  });
  return fields;
}

}  // namespace warpwalk
