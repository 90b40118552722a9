// The Glossary screen: a search, the ladder from lane to card, and one concept's card.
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
  void draw_list(Ui& ui, Rect area);
  bool draw_card(Ui& ui, Rect area, Vocabulary vocabulary);
  float draw_meaning(Ui& ui, Rect area);
  void choose(const Concept* entry);

  std::string query_;
  std::vector<GlossaryMatch> matches_;
  const Concept* chosen_ = nullptr;
  bool reveal_chosen_ = true;
};

// Returns the concept of a rung that was clicked, or null.
const Concept* draw_ladder(Ui& ui, Rect area, const Preset& preset, Vocabulary vocabulary,
                           const Concept* chosen);

}  // namespace warpwalk
