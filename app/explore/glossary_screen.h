// The Glossary screen: a search, the ladder from lane to card, and one concept's card.
// It names every vendor's words, so its text is verbatim.
#pragma once

#include <string>

#include "core/glossary/glossary.h"
#include "render/ui/ui.h"

namespace warpwalk {

class GlossaryScreen {
 public:
  void open(std::string_view id);
  // Returns the concept whose "Show me" was pressed, or null.
  const Concept* draw(Ui& ui, Rect area, const Preset& preset, Vocabulary vocabulary);

 private:
  void draw_search(Ui& ui, Rect area);
  void draw_entry(Ui& ui, Rect row, const GlossaryMatch& match);
  void draw_list(Ui& ui, Rect area);
  bool draw_card(Ui& ui, Rect area, Vocabulary vocabulary);
  float draw_meaning(Ui& ui, Rect area);
  void choose(const Concept* entry);
  [[nodiscard]] std::size_t chosen_row() const;  // In `matches_`, or their count.

  std::string query_;
  std::vector<GlossaryMatch> matches_;
  const Concept* chosen_ = nullptr;
  bool reveal_chosen_ = true;
};

}  // namespace warpwalk
