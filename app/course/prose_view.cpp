#include "app/course/prose_view.h"

#include "core/base/text.h"
#include "render/canvas/utf8.h"

namespace warpwalk {
namespace {

constexpr float kProseLeading = 1.45F;
constexpr std::size_t kLongestUnbrokenCode = 26;

// Chinese and Japanese break between any two letters, but not before these.
bool breaks_before(char32_t before, char32_t letter) {
  constexpr std::u32string_view kClinging = U"、。，．・：；？！）」』】ーっゃゅょッャュョ";
  const auto is_wide = [](char32_t c) {
    return (c >= 0x3000 && c <= 0x9fff) || (c >= 0xff00 && c <= 0xffef);
  };
  if (letter == ' ' || kClinging.find(letter) != std::u32string_view::npos) return false;
  return before == ' ' || ((is_wide(before) || is_wide(letter)) &&
                           std::u32string_view(U"（「『【").find(before) == std::u32string_view::npos);
}

bool starts_with_unit(char32_t letter, std::string_view rest) {
  std::string word;
  append_letter(word, letter);
  word += rest.substr(0, rest.find_first_of(" .,;:)"));
  constexpr std::string_view kUnits[] = {"ns", "µs", "ms", "s", "KiB", "MiB", "GiB", "GB/s", "MHz"};
  return std::ranges::count(kUnits, word) > 0;
}

class ProseSetter {
 public:
  ProseSetter(const PanelContext& panel, Rect area, TextStyle style)
      : panel_(panel), area_(area), style_(style) {}

  // Returns the height.
  float set(const Paragraph& paragraph) {
    char32_t before = 0;
    bool after_digit = false;
    for (const ProseRun& run : paragraph.runs)
      for (std::string_view rest = run.text; !rest.empty();) {
        const char32_t letter = take_letter(rest);
        // Short code stays whole, and a unit stays with its number.
        const bool in_code =
            run.code && rest.size() + 1 < run.text.size() && run.text.size() <= kLongestUnbrokenCode;
        const bool is_unit = before == ' ' && after_digit && starts_with_unit(letter, rest);
        if (letter == '\n' || (breaks_before(before, letter) && !in_code && !is_unit)) end_word();
        if (letter != ' ') after_digit = is_digit(letter);
        if (letter == '\n')
          end_line();
        else
          add(word_, run, letter);
        // A word that is longer than a line has to break somewhere.
        if (width_of(word_) > area_.w - style_.size) end_word();
        before = letter;
      }
    end_word();
    end_line();
    return used_;
  }

 private:
  struct Piece {
    const ProseRun* run;
    std::string text;
  };
  using Pieces = std::vector<Piece>;

  static void add(Pieces& pieces, const ProseRun& run, char32_t letter) {
    if (pieces.empty() || pieces.back().run != &run) pieces.push_back({&run});
    append_letter(pieces.back().text, letter);
  }

  [[nodiscard]] TextStyle style_of(const ProseRun& run) const {
    const bool bold = run.bold || style_.face == Face::Bold;
    const Color color = !run.term.empty() ? panel_.theme.accent
                        : run.quoted      ? panel_.theme.warning
                                          : style_.color;
    return {style_.size * (run.code ? 0.94F : 1), color,
            run.code ? (bold ? Face::MonoBold : Face::Mono) : (bold ? Face::Bold : Face::Regular),
            Align::Left, true};
  }

  [[nodiscard]] float width_of(const Pieces& pieces) const {
    float width = 0;
    for (const Piece& piece : pieces) width += panel_.canvas.measure(piece.text, style_of(*piece.run));
    return width;
  }

  void end_word() {
    const float width = width_of(word_);
    const float space = !word_.empty() && word_.back().text.ends_with(' ') ? style_.size / 4 : 0;
    if (!line_.empty() && line_width_ + width - space > area_.w) end_line();
    for (const Piece& piece : word_) {
      if (line_.empty() || line_.back().run != piece.run) line_.push_back({piece.run});
      line_.back().text += piece.text;
    }
    line_width_ += width;
    word_.clear();
  }

  void end_line() {
    while (!line_.empty() && line_.back().text.ends_with(' ')) line_.back().text.pop_back();
    Rect place{area_.x, area_.y + used_, 0, style_.size * kProseLeading};
    if (style_.align == Align::Centre) place.x += (area_.w - width_of(line_)) / 2;
    for (const auto& [run, text] : line_) {
      place.w = panel_.canvas.measure(text, style_of(*run));
      panel_.canvas.text({place.x, place.y, place.w + 1, place.h}, text, style_of(*run));
      if (!run->term.empty()) draw_link(place, run->term);
      place.x += place.w;
    }
    used_ += place.h;
    line_.clear();
    line_width_ = 0;
  }

  void draw_link(Rect place, const std::string& term) const {
    // A term may be linked twice, so the place tells the regions apart.
    const auto id = static_cast<std::uint64_t>(std::abs(place.y - area_.y) * 4096 + place.x);
    const Touch touch = panel_.ui.control({"term." + term, id}, place);
    panel_.canvas.box({place.x, place.centre().y + style_.size * 0.55F, place.w, 1},
                      panel_.theme.accent.faded(touch.hovered ? 1 : 0.45F));
    panel_.ui.tip(touch, {"", term});
    if (touch.clicked) panel_.ask(action::ShowScreen{screen::Glossary{term}});
  }

  const PanelContext& panel_;
  Rect area_;
  TextStyle style_;
  Pieces word_, line_;
  float line_width_ = 0, used_ = 0;
};

// It shrinks with the text, and is never made larger than its file has it.
float draw_illustration(Canvas& canvas, Rect area, const Image& photo, float text_size) {
  constexpr float kMostLines = 13;
  const auto width = static_cast<float>(photo.width), height = static_cast<float>(photo.height);
  area.h = std::min({height, height * area.w / width, text_size * kMostLines});
  draw_photo(canvas, area, photo);
  return area.h;
}

float draw_fenced_code(const PanelContext& panel, Rect area, const Paragraph& paragraph, float size) {
  const TextStyle style{size * 0.85F, {}, Face::Mono};
  const std::string code = paragraph.runs.empty() ? "" : paragraph.runs.front().text;
  area.h = panel.canvas.paragraph_height(area.w - 20, code, style) + 14;
  panel.canvas.box(area, panel.theme.well, corner::kCard);
  panel.canvas.paragraph(area.inset(gap::kUsual, gap::kSnug), code, style);
  return area.h;
}

}  // namespace

float draw_prose(const PanelContext& panel, Rect area, const Prose& prose, TextStyle style) {
  const float top = area.y;
  bool after_item = false;
  for (const Paragraph& paragraph : in_terms(prose, panel.state.vocabulary())) {
    const bool is_item = !paragraph.marker.empty();
    if (area.y > top) area.cut_top(style.size * (is_item && after_item ? 0.25F : 0.65F));
    after_item = is_item;
    Rect room = area;
    if (is_item)
      panel.canvas.text(room.cut_left(style.size * 1.3F).cut_top(style.size * kProseLeading),
                        paragraph.marker, {style.size, panel.theme.muted});
    const Image* photo = paragraph.image.empty() ? nullptr : &panel.memory.photos.in_file(paragraph.image);
    if (photo != nullptr && !photo->pixels.empty())
      area.cut_top(draw_illustration(panel.canvas, room, *photo, style.size));
    else
      area.cut_top(paragraph.listing ? draw_fenced_code(panel, room, paragraph, style.size)
                                     : ProseSetter(panel, room, style).set(paragraph));
  }
  return area.y - top;
}

float measured(const PanelContext& panel, const std::function<float(const PanelContext&)>& draw) {
  const auto unseen = panel.canvas.hidden();
  return draw(panel);
}

float prose_height(const PanelContext& panel, float width, const Prose& prose, TextStyle style) {
  return measured(
      panel, [&](const PanelContext& unseen) { return draw_prose(unseen, {0, 0, width, 0}, prose, style); });
}

}  // namespace warpwalk
