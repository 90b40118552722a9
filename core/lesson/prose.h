// A lesson's Markdown as paragraphs of styled runs, for the window, a web page and the terminal alike.
#pragma once

#include <string>
#include <vector>

#include "core/base/error.h"
#include "core/glossary/terms.h"

namespace warpwalk {

struct ProseRun {
  std::string text;
  bool bold = false, code = false;
  bool quoted = false;  // *A word itself*, which the Terms switch leaves alone.
  std::string term;     // The id of the glossary entry that it links to.
};

struct Paragraph {
  std::string marker;    // "•" or "2." for an item of a list.
  bool listing = false;  // Fenced code: one run, with its line ends.
  std::vector<ProseRun> runs;
  std::string image;  // The file of a picture, which the runs then describe.
};

using Prose = std::vector<Paragraph>;

// [[warp]] and [[coalescing|coalesced]] link to the glossary. An image makes a paragraph of its own.
// Throws InputError for a link that the glossary lacks, or an image that is missing.
Prose parse_prose(const std::string& markdown, const Place& place);
Prose in_terms(Prose prose, Vocabulary vocabulary);
// With code in backticks.
std::string plain_text(const Prose& prose);

}  // namespace warpwalk
