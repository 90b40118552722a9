#include "app/glossary_screen/glossary_screen.h"

#include <algorithm>
#include <utility>

#include "app/glossary_screen/hardware_levels.h"
#include "core/base/text.h"

namespace warpwalk {
namespace {

constexpr float kEntryRow = 42;

// Cuts the paragraph, and then a gap, from the top of `area`.
void add_paragraph(Canvas& canvas, Rect& area, std::string_view text, TextStyle style, float gap = 0) {
  area.cut_top(canvas.paragraph(area, text, style), gap);
}

std::vector<GlossaryMatch> matches_for(const std::string& query) {
  if (!trim(query).empty()) return glossary().search(query);
  std::vector<GlossaryMatch> all;
  for (const Concept& entry : glossary().concepts()) all.push_back({&entry});
  return all;
}

// The word that was searched for, or else one that this concept is a meaning of.
const FalseFriend* false_friend_for(const Concept& entry, const std::string& query) {
  if (const FalseFriend* word = glossary().false_friend(query)) return word;
  for (const FalseFriend& word : glossary().false_friends())
    if (std::ranges::count(word.meanings, entry.id, &FalseFriend::Meaning::id) > 0) return &word;
  return nullptr;
}

void draw_false_friend(Canvas& canvas, Rect& area, const FalseFriend& word) {
  std::string text;
  for (const FalseFriend::Meaning& meaning : word.meanings) text += meaning.text + " ";
  text += word.advice;
  const Theme& theme = canvas.theme();
  Rect box =
      area.cut_top(canvas.paragraph_height(area.w - 24, text, verbatim({font::kBody})) + 41, gap::kWide);
  canvas.box(box, theme.tint(theme.warning, 0.1F), corner::kPanel);
  box = box.inset(gap::kWide, gap::kUsual);
  canvas.text(box.cut_top(tall::kRow, gap::kHair), "False friend: “" + word.words.front() + "”",
              verbatim({font::kBody, theme.warning, Face::Bold}));
  canvas.paragraph(box, text, verbatim({font::kBody}));
}

// Returns where it ends.
float draw_vendor_terms(Canvas& canvas, Rect area, const Concept& entry, Vocabulary vocabulary) {
  const Theme& theme = canvas.theme();
  for (const TermColumn& column : term_columns()) {
    const std::string& term = entry.*column.text;
    Rect row =
        area.cut_top(canvas.paragraph_height(area.w - 140, term, verbatim({font::kLead})) + 14, gap::kHair);
    const bool in_use = column.key == vocabulary_key(vocabulary);
    canvas.box(row, in_use ? theme.tint(theme.accent) : theme.raised, corner::kCard);
    row = row.inset(gap::kUsual, gap::kSnug);
    canvas.paragraph(row.cut_left(116, gap::kTight), column.heading,
                     verbatim({font::kBody, in_use ? theme.accent : theme.muted}));
    canvas.paragraph(row, term, verbatim({font::kLead, term.starts_with("no") ? theme.muted : theme.text}));
  }
  area.cut_top(7);
  std::string sources;
  for (const std::string& source : entry.sources)
    sources += (sources.empty() ? "Names from: " : "; ") + std::string(before(source, ", http"));
  add_paragraph(canvas, area, sources + ".", verbatim({font::kSmall, theme.muted}));
  return area.y;
}

}  // namespace

void GlossaryScreen::choose(const Concept* entry) {
  chosen_ = entry;
  reveal_chosen_ = true;
  if (std::ranges::count(matches_, entry, &GlossaryMatch::entry) > 0) return;
  query_.clear();
  matches_ = matches_for(query_);
}

std::size_t GlossaryScreen::chosen_row() const {
  return std::ranges::find(matches_, chosen_, &GlossaryMatch::entry) - matches_.begin();
}

// Typing chooses the best match, and the arrows its neighbours.
void GlossaryScreen::draw_search(Ui& ui, Rect area) {
  const RegionId field{"glossary.search"};
  const bool just_opened = std::ranges::count(ui.memory().regions, field, &Region::id) == 0;
  if (just_opened) ui.focus(field);
  if (ui.text_field(field, area, query_, {"Search any vendor's word"})) {
    matches_ = matches_for(query_);
    if (!matches_.empty()) choose(matches_.front().entry);
  }
  while (ui.take_key(Key::Down) && chosen_row() + 1 < matches_.size())
    choose(matches_[chosen_row() + 1].entry);
  while (ui.take_key(Key::Up) && chosen_row() > 0) choose(matches_[chosen_row() - 1].entry);
}

void GlossaryScreen::draw_entry(Ui& ui, Rect row, const GlossaryMatch& match) {
  const Concept& entry = *match.entry;
  const Touch touch =
      ui.row({"glossary.entry." + entry.id}, row.inset(0, 1), &entry == chosen_, Ui::TabStop::No);
  if (touch.clicked) chosen_ = &entry;

  row = row.inset(kListMargin, gap::kHair);
  ui.canvas.text(row.cut_top(tall::kRow), entry.name, verbatim({font::kLead}));
  ui.canvas.text_if_fits(row, {match.via.empty() ? first_name(entry.nvidia) : match.via},
                         verbatim({font::kSmall, ui.theme.muted}));
}

void GlossaryScreen::draw_list(Ui& ui, Rect area) {
  if (matches_.empty())
    ui.canvas.paragraph(area.inset(gap::kUsual), "Nothing in the glossary is like that.",
                        {font::kLead, ui.theme.muted});
  // The whole glossary is listed by section, and a search's matches by score.
  const auto starts_section = [&](std::size_t index) {
    return matches_[index].score == 0 &&
           (index == 0 || matches_[index].entry->section != matches_[index - 1].entry->section);
  };
  std::vector<float> tops = {0};
  for (std::size_t index = 0; index < matches_.size(); ++index)
    tops.push_back(tops.back() + kEntryRow + (starts_section(index) ? kListHeading : 0));
  if (const std::size_t row = chosen_row(); std::exchange(reveal_chosen_, false) && row < matches_.size())
    ui.reveal("glossary.list", area, tops[row], tops[row + 1] - tops[row]);
  const Ui::Pane pane = ui.scroll("glossary.list", area, tops.back());
  for (std::size_t index = 0; index < matches_.size(); ++index) {
    Rect row{area.x, pane.inside.y + tops[index], area.w, tops[index + 1] - tops[index]};
    if (!ui.canvas.visible(row)) continue;
    if (starts_section(index))
      ui.canvas.text(row.cut_top(kListHeading).inset(kListMargin, 0), matches_[index].entry->section,
                     verbatim(list_heading_style(ui.theme)));
    draw_entry(ui, row, matches_[index]);
  }
}

// Returns where it ends.
float GlossaryScreen::draw_meaning(Ui& ui, Rect area) {
  const Concept& entry = *chosen_;
  add_paragraph(ui.canvas, area, entry.definition, verbatim({font::kLarge}), 12);
  if (const FalseFriend* word = false_friend_for(entry, query_)) draw_false_friend(ui.canvas, area, *word);
  std::string also;
  for (const std::string& name : entry.also) also += (also.empty() ? "Also found under: " : ", ") + name;
  if (!also.empty()) add_paragraph(ui.canvas, area, also, verbatim({font::kBody, ui.theme.muted}), 10);
  Rect row;
  for (const std::string& id : entry.related) {
    const Concept* other = glossary().find(id);
    const float width = ui.canvas.measure(other->name, verbatim({font::kBody})) + 24;
    if (row.w < width) row = area.cut_top(26, gap::kSnug);
    const Rect chip = row.cut_left(width, gap::kSnug);
    const Touch touch =
        ui.pad({"glossary.related." + id}, chip, ui.theme.raised, ui.theme.tint(ui.theme.accent), chip.h / 2);
    ui.canvas.text(chip, other->name, verbatim({font::kBody, ui.theme.accent, Face::Regular, Align::Centre}));
    if (touch.clicked) choose(other);
  }
  return area.y;
}

bool GlossaryScreen::draw_card(Ui& ui, Rect area, Vocabulary vocabulary) {
  const Concept& entry = *chosen_;
  Rect inside = ui.panel(area).inset(gap::kTight, gap::kHair);
  Rect header = inside.cut_top(34, gap::kUsual);
  const bool show =
      entry.show && ui.button({"glossary.show"}, header.cut_right(104, gap::kUsual).with_height(30),
                              "Show me", Emphasis::Strong, "Opens an example and points at this part");
  header.cut_left(ui.canvas.text(header, entry.name, verbatim({font::kDisplay, {}, Face::Bold})), gap::kWide);
  ui.canvas.text_if_fits(header.moved(0, 3), {entry.section}, verbatim({font::kBody, ui.theme.muted}));
  ui.scrolling("glossary.card", inside, [&](Rect content) {
    const float terms_end =
        draw_vendor_terms(ui.canvas, content.column(1, 2, gap::kBroad), entry, vocabulary);
    return std::max(terms_end, draw_meaning(ui, content.column(0, 2, gap::kBroad))) - content.y;
  });
  return show;
}

void GlossaryScreen::draw(const PanelContext& panel, Rect area, const screen::Glossary& wanted) {
  Ui& ui = panel.ui;
  const Preset& preset = panel.frame.preset();
  const Vocabulary vocabulary = panel.state.vocabulary();
  if (const Concept* entry = glossary().find(wanted.entry); entry != nullptr && entry != chosen_)
    choose(entry);
  if (chosen_ == nullptr) choose(glossary().find("multiprocessor"));
  const Concept* was_chosen = chosen_;
  Rect list = ui.panel(area.cut_left(std::clamp(area.w * 0.21F, 220.F, 310.F), gap::kUsual))
                  .inset(-gap::kTight, gap::kHair);
  draw_search(ui, list.cut_top(34, gap::kUsual));
  draw_list(ui, list);
  if (const Concept* rung =
          draw_hardware_levels(ui, area.cut_top(std::clamp(area.h * 0.45F, 262.F, 360.F), gap::kUsual),
                               preset, vocabulary, chosen_))
    choose(rung);
  if (draw_card(ui, area, vocabulary)) panel.ask(action::ShowMe{chosen_->id});
  if (chosen_ != was_chosen) panel.ask(action::ShowScreen{screen::Glossary{chosen_->id}});
}

}  // namespace warpwalk
