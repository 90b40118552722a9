#include "core/glossary/terms.h"

#include <algorithm>

#include "core/base/text.h"

namespace warpwalk {
namespace {

struct Wording {
  std::string_view nvidia;                    // Lower case and singular.
  std::string_view amd, apple, opencl, rdna;  // Empty to keep NVIDIA's; `rdna` empty to follow `amd`.
  bool stands_alone = false;                  // It is a term only where it is a whole label.
};

// The first row that matches wins, so a phrase comes before its first word. A row that keeps every wording
// shields an everyday use of a word.
constexpr Wording kWordings[] = {
    {"streaming multiprocessor", "compute unit", "GPU core", "compute unit", "workgroup processor"},
    {"multiprocessor", "compute unit", "GPU core", "compute unit", "workgroup processor"},
    {"sm", "CU", "GPU core", "CU", "WGP"},
    {"cuda core", "stream processor", "ALU", "processing element"},
    {"tensor core", "matrix core", "matrix unit", "matrix unit"},
    {"warp", "wavefront", "SIMD-group", "sub-group"},
    {"basic block"},
    {"building block"},
    {"block the host"},
    {"blocks the host"},
    {"blocks until"},
    {"thread block", "workgroup", "threadgroup", "work-group"},
    {"block", "workgroup", "threadgroup", "work-group"},
    {"cpu thread"},
    {"host thread"},
    {"hardware thread"},
    {"independent thread scheduling"},
    {"thread", "work-item", "", "work-item"},
    {"grid", "", "", "NDRange"},
    {"instruction stream"},
    {"stream processor"},
    {"stream", "", "command queue", "command queue"},
    {"shared memory", "LDS", "threadgroup memory", "local memory"},
    {"shared load", "LDS load", "threadgroup load", "local load"},
    {"shared store", "LDS store", "threadgroup store", "local store"},
    {"shared atomic", "LDS atomic", "threadgroup atomic", "local atomic"},
    {"shared array", "LDS array", "threadgroup array", "local array"},
    {"shared byte", "LDS byte", "threadgroup byte", "local byte"},
    {"shared", "LDS", "threadgroup", "local", "", true},
    {"local memory", "scratch memory", "stack memory", "private memory"},
    {"local load", "scratch load", "stack load", "private load"},
    {"local store", "scratch store", "stack store", "private store"},
    {"local", "scratch", "stack", "private", "", true},
    {"global memory", "", "device memory", ""},
    {"global load", "", "device load", ""},
    {"global store", "", "device store", ""},
    {"global atomic", "", "device atomic", ""},
    {"global", "", "device", "", "", true},
    {"texture memory", "", "", "image memory"},
};

constexpr std::string_view kKeys[] = {"nvidia", "amd", "apple", "opencl", "amd"};
constexpr std::string_view kNames[] = {"NVIDIA", "AMD", "Apple", "OpenCL", "AMD"};

constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_alphanumeric(char c) { return is_letter(c) || is_digit(c); }
constexpr char lowered(char c) { return is_upper(c) ? static_cast<char>(c + 'a' - 'A') : c; }
constexpr char raised(char c) { return is_lower(c) ? static_cast<char>(c + 'A' - 'a') : c; }

std::string_view wording_in(const Wording& wording, Vocabulary vocabulary) {
  if (vocabulary == Vocabulary::Apple) return wording.apple;
  if (vocabulary == Vocabulary::OpenCl) return wording.opencl;
  return vocabulary == Vocabulary::AmdRdna && !wording.rdna.empty() ? wording.rdna : wording.amd;
}

// The length of the phrase, or of its plural, at the start of `text`; 0 if it is not there.
std::size_t phrase_length(std::string_view text, std::string_view phrase) {
  if (text.size() < phrase.size()) return 0;
  for (std::size_t i = 0; i < phrase.size(); ++i)
    if (lowered(text[i]) != phrase[i] && !(phrase[i] == ' ' && text[i] == '-')) return 0;
  std::size_t length = phrase.size();
  if (length < text.size() && lowered(text[length]) == 's') ++length;
  return length < text.size() && is_alphanumeric(text[length]) ? 0 : length;
}

// For a run of text between spaces: warp.cu, warp_size, --block, %warpid, /a/warp, a compiler's 'warp'.
bool looks_like_code(std::string_view chunk) {
  if (chunk.starts_with("--") || chunk.find_first_of("/%'") == 0) return true;
  for (std::size_t i = 0; i + 1 < chunk.size(); ++i)
    if (chunk[i] == '_' || (chunk[i] == '.' && is_letter(chunk[i + 1]))) return true;
  return false;
}

// Letters spoken one by one take "an"; SIMD is spoken as a word.
bool takes_an(std::string_view word) {
  return word.starts_with("LDS") || word.starts_with("NDR") || contains("aeioAEIO", word.substr(0, 1));
}

void fix_article(std::string& out, std::string_view word) {
  for (const std::string_view article : {"a ", "A ", "an ", "An "}) {
    if (!out.ends_with(article)) continue;
    const std::size_t start = out.size() - article.size();
    if (start > 0 && is_alphanumeric(out[start - 1])) continue;
    out.resize(start + 1);
    out += takes_an(word) ? "n " : " ";
    return;
  }
}

// Appends `wording` with the number, capitals and hyphens that `phrase` has in `original`.
void append_like(std::string& out, std::string_view original, std::string_view phrase,
                 std::string_view wording) {
  std::string word(wording);
  if (original.size() > phrase.size()) word += 's';
  const bool acronym = phrase == "sm" || phrase.starts_with("cuda");
  if (!acronym && std::ranges::none_of(original, is_lower))
    std::ranges::transform(word, word.begin(), raised);
  if (is_upper(original.front()) && (!acronym || out.empty() || out.ends_with(". ")))
    word.front() = raised(word.front());
  if (contains(original, "-")) std::ranges::replace(word, ' ', '-');
  fix_article(out, word);
  out += word;
}

// Appends the term at the start of `rest`, or else the word there, and returns how much it used.
std::size_t append_word(std::string& out, std::string_view rest, Vocabulary vocabulary) {
  for (const Wording& wording : kWordings) {
    if (wording.nvidia.front() != lowered(rest.front())) continue;
    const std::size_t length = phrase_length(rest, wording.nvidia);
    if (length == 0 || (wording.stands_alone && (!out.empty() || rest.size() != wording.nvidia.size())))
      continue;
    if (const std::string_view other = wording_in(wording, vocabulary); other.empty())
      out += rest.substr(0, length);
    else
      append_like(out, rest.substr(0, length), wording.nvidia, other);
    return length;
  }
  const std::size_t length = std::ranges::find_if_not(rest, is_alphanumeric) - rest.begin();
  out += rest.substr(0, length);
  return length;
}

// How much at the start of `rest` must be copied as it is.
std::size_t untouchable_length(std::string_view rest, bool starts_chunk) {
  if (rest.front() == '`') {
    const std::size_t close = rest.find('`', 1);
    return close == std::string_view::npos ? 1 : close + 1;
  }
  if (rest.starts_with("\x1b["))
    return std::min(rest.find('m'), rest.size() - 1) + 1;  // A terminal's colour.
  if (starts_chunk) {
    const std::string_view chunk = rest.substr(0, rest.find_first_of(" \n`\x1b"));
    if (looks_like_code(chunk)) return chunk.size();
  }
  return is_alphanumeric(rest.front()) ? 0 : 1;
}

}  // namespace

std::string_view vocabulary_key(Vocabulary vocabulary) { return kKeys[static_cast<std::size_t>(vocabulary)]; }

std::string_view vocabulary_name(Vocabulary vocabulary) {
  return kNames[static_cast<std::size_t>(vocabulary)];
}

std::vector<std::string> vocabulary_keys() {
  std::vector<std::string> keys;
  for (const Vocabulary vocabulary : kVocabularies) keys.emplace_back(vocabulary_key(vocabulary));
  return keys;
}

Vocabulary vocabulary_for(const Preset& preset, std::optional<Vocabulary> pinned) {
  constexpr Vocabulary kByVendor[] = {Vocabulary::Nvidia, Vocabulary::Amd, Vocabulary::Apple};
  const Vocabulary chosen = pinned.value_or(kByVendor[static_cast<std::size_t>(preset.vendor)]);
  if (chosen != Vocabulary::Amd && chosen != Vocabulary::AmdRdna) return chosen;
  return preset.pairs_compute_units ? Vocabulary::AmdRdna : Vocabulary::Amd;
}

Vocabulary common_vocabulary(std::span<const Preset* const> presets, std::optional<Vocabulary> pinned) {
  const auto words_of = [pinned](const Preset* preset) { return vocabulary_for(*preset, pinned); };
  const bool agree = !presets.empty() &&
                     std::ranges::count(presets, words_of(presets.front()), words_of) == std::ssize(presets);
  return agree ? words_of(presets.front()) : pinned.value_or(Vocabulary::Nvidia);
}

std::string rewrite(std::string_view text, Vocabulary vocabulary) {
  if (vocabulary == Vocabulary::Nvidia) return std::string(text);
  std::string out;
  out.reserve(text.size() + text.size() / 4);
  for (bool starts_chunk = true; !text.empty();) {
    std::size_t length = untouchable_length(text, starts_chunk);
    out += text.substr(0, length);
    if (length == 0) length = append_word(out, text, vocabulary);
    starts_chunk = contains(" \n`(\x1b", text.substr(0, 1));
    text.remove_prefix(length);
  }
  return out;
}

}  // namespace warpwalk
