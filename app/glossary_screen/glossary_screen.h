// The Glossary screen: a search, the hardware's levels from lane to card, and one concept's card.
// It names every vendor's words, so its text is verbatim.
#pragma once

#include <string>

#include "app/panels/panel_context.h"
#include "core/glossary/glossary.h"

namespace warpwalk {

class GlossaryScreen {
 public:
  void draw(const PanelContext& panel, Rect area, const screen::Glossary& wanted);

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
