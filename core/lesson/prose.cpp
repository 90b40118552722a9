#include "core/lesson/prose.h"

#include <fmt/core.h>
#include <md4c.h>
#include <filesystem>
#include <utility>

#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/glossary/glossary.h"

namespace warpwalk {
namespace {

// md4c's callbacks are C, so nothing may be thrown through them.
struct ProseBuilder {
  Prose prose;
  ProseRun style;
  std::vector<unsigned> lists;  // The next item's number, or 0 for bullets.
  bool is_open = false;

  void open(std::string marker, bool listing = false) {
    if (!is_open || !prose.back().runs.empty()) prose.emplace_back();
    if (!marker.empty()) prose.back().marker = std::move(marker);
    prose.back().listing = listing;
    is_open = true;
  }

  void enter_block(MD_BLOCKTYPE type, const void* detail) {
    if (type == MD_BLOCK_UL) lists.push_back(0);
    if (type == MD_BLOCK_OL)
      lists.push_back(std::max(1U, static_cast<const MD_BLOCK_OL_DETAIL*>(detail)->start));
    if (type == MD_BLOCK_LI) open(lists.back() == 0 ? "•" : fmt::format("{}.", lists.back()++));
    if (type == MD_BLOCK_P || type == MD_BLOCK_H || type == MD_BLOCK_CODE) open("", type == MD_BLOCK_CODE);
    if (type == MD_BLOCK_H) style.bold = true;
  }

  void leave_block(MD_BLOCKTYPE type, const void* /*detail*/) {
    if (type == MD_BLOCK_UL || type == MD_BLOCK_OL) lists.pop_back();
    if (type == MD_BLOCK_CODE && !prose.back().runs.empty() && prose.back().runs[0].text.ends_with('\n'))
      prose.back().runs[0].text.pop_back();
    style = {};
    is_open = false;
  }

  void enter_span(MD_SPANTYPE type, const void* detail) { mark(type, detail, true); }
  void leave_span(MD_SPANTYPE type, const void* detail) { mark(type, detail, false); }

  void mark(MD_SPANTYPE type, const void* detail, bool on) {
    if (type == MD_SPAN_STRONG) style.bold = on;
    if (type == MD_SPAN_EM) style.quoted = on;
    if (type == MD_SPAN_CODE) style.code = on;
    if (type == MD_SPAN_IMG && on) {
      const MD_ATTRIBUTE& file = static_cast<const MD_SPAN_IMG_DETAIL*>(detail)->src;
      open("");
      prose.back().image.assign(file.text, file.size);
    }
    if (type == MD_SPAN_IMG && !on) is_open = false;
    if (type != MD_SPAN_WIKILINK) return;
    const MD_ATTRIBUTE& target = static_cast<const MD_SPAN_WIKILINK_DETAIL*>(detail)->target;
    style.term = on ? std::string(target.text, target.size) : "";
  }

  void add(MD_TEXTTYPE type, std::string_view text) {
    if (!is_open) open("");
    std::vector<ProseRun>& runs = prose.back().runs;
    if (type == MD_TEXT_SOFTBR) {
      // Chinese and Japanese, whose letters start with these bytes, put no space where a line was broken.
      const std::string_view before = runs.empty() ? "" : std::string_view(runs.back().text);
      const auto lead = static_cast<unsigned char>(before.size() < 3 ? 0 : before[before.size() - 3]);
      text = (lead >= 0xe3 && lead <= 0xe9) || lead == 0xef ? "" : " ";
    }
    if (runs.empty() || runs.back().bold != style.bold || runs.back().code != style.code ||
        runs.back().quoted != style.quoted || runs.back().term != style.term)
      runs.push_back(style);
    runs.back().text += text;
  }
};

template <auto Method, class Type>
int callback(Type type, void* detail, void* builder) {
  (static_cast<ProseBuilder*>(builder)->*Method)(type, detail);
  return 0;
}

int text_callback(MD_TEXTTYPE type, const MD_CHAR* text, MD_SIZE size, void* builder) {
  static_cast<ProseBuilder*>(builder)->add(type, {text, size});
  return 0;
}

// The name may be a plural.
const Concept& linked_concept(const std::string& name, const Place& place) {
  const Concept* entry = glossary().find(name);
  if (entry == nullptr && name.ends_with('s')) entry = glossary().find(name.substr(0, name.size() - 1));
  if (entry != nullptr) return *entry;
  const std::vector<GlossaryMatch> near = glossary().search(name);
  throw InputError(place,
                   fmt::format("the glossary has no {}{}", ticked(name),
                               near.empty() ? "" : "; did you mean " + ticked(near[0].entry->id) + "?"));
}

}  // namespace

Prose parse_prose(const std::string& markdown, const Place& place) {
  const MD_PARSER parser{.flags = MD_FLAG_WIKILINKS | MD_FLAG_NOHTML | MD_FLAG_NOINDENTEDCODEBLOCKS,
                         .enter_block = callback<&ProseBuilder::enter_block>,
                         .leave_block = callback<&ProseBuilder::leave_block>,
                         .enter_span = callback<&ProseBuilder::enter_span>,
                         .leave_span = callback<&ProseBuilder::leave_span>,
                         .text = text_callback};
  ProseBuilder builder;
  if (md_parse(markdown.data(), markdown.size(), &parser, &builder) != 0)
    throw InputError(place, "this text cannot be read as Markdown");
  for (Paragraph& paragraph : builder.prose)
    for (ProseRun& run : paragraph.runs)
      if (!run.term.empty()) run.term = linked_concept(run.term, place).id;
  for (Paragraph& paragraph : builder.prose) {
    if (paragraph.image.empty()) continue;
    const std::string written = std::exchange(paragraph.image, path_from(place.file, paragraph.image));
    if (std::error_code ignored; !std::filesystem::is_regular_file(paragraph.image, ignored))
      throw InputError(place, "there is no picture " + ticked(written));
  }
  return std::move(builder.prose);
}

Prose in_terms(Prose prose, Vocabulary vocabulary) {
  for (Paragraph& paragraph : prose) {
    std::string* before = nullptr;
    for (ProseRun& run : paragraph.runs) {
      if (paragraph.listing || run.code || run.quoted) {
        before = nullptr;
        continue;
      }
      // An article at the end of one run must suit the first word of the next: "an SM", but "a compute unit".
      const std::size_t start =
          before == nullptr || before->size() < 2 ? 0 : before->rfind(' ', before->size() - 2) + 1;
      const std::string last = before == nullptr ? "" : before->substr(start);
      const bool is_article = lower_case(last) == "a " || lower_case(last) == "an ";
      run.text = rewrite((is_article ? last : "") + run.text, vocabulary);
      if (is_article) {
        const std::size_t length = run.text.find(' ') + 1;
        before->replace(start, last.size(), run.text, 0, length);
        run.text.erase(0, length);
      }
      before = &run.text;
    }
  }
  return prose;
}

std::string plain_text(const Prose& prose) {
  std::string text;
  for (const Paragraph& paragraph : prose) {
    if (!text.empty()) text += '\n';
    if (!paragraph.marker.empty()) text += paragraph.marker + " ";
    for (const ProseRun& run : paragraph.runs) text += run.code ? "`" + run.text + "`" : run.text;
  }
  return text;
}

}  // namespace warpwalk
