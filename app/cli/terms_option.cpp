#include "app/cli/terms_option.h"

namespace warpwalk::cli {
namespace {

Vocabulary vocabulary_in_use = Vocabulary::Nvidia;

}  // namespace

Option terms_option() {
  return {"--terms", "WORDS", "`nvidia`, `amd`, `apple` or `opencl`; by default, the preset's vendor's"};
}

Vocabulary use_terms(const Arguments& arguments, std::span<const Preset> presets) {
  std::vector<std::string> keys;
  for (const Vocabulary vocabulary : kVocabularies) keys.emplace_back(vocabulary_key(vocabulary));
  std::optional<Vocabulary> pinned;
  if (arguments.has("--terms")) pinned = kVocabularies[arguments.choice("--terms", keys)];
  std::vector<const Preset*> pointers;
  for (const Preset& preset : presets) pointers.push_back(&preset);
  return vocabulary_in_use = common_vocabulary(pointers, pinned);
}

std::string worded(std::string_view text) { return rewrite(text, vocabulary_in_use); }

}  // namespace warpwalk::cli
