#include "app/export/lesson_html.h"

#include <fmt/core.h>

#include <set>
#include <utility>

#include "app/export/headless.h"
#include "app/export/html.h"
#include "app/export/lesson_walk.h"
#include "app/panels/photos.h"
#include "core/base/base64.h"
#include "core/base/os.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/glossary/glossary.h"
#include "core/lesson/script.h"
#include "core/narration/caption.h"
#include "render/canvas/encode.h"
#include "render/canvas/highlight.h"

namespace warpwalk {
namespace {

std::string lines_html(std::string_view text) {
  std::string html;
  for (const std::string_view line : lines_of(text)) html += xml_text(line) + "\n";
  return html;
}

std::string coloured_html(std::string_view code, std::span<const Token> tokens) {
  constexpr const char* kClasses[] = {"", "keyword", "builtin", "literal", "comment"};
  std::string html;
  for (std::size_t at = 0, end = 0; at < code.size(); at = end) {
    while (end < code.size() && tokens[end] == tokens[at]) ++end;
    const std::string text = xml_text(code.substr(at, end - at));
    html += tokens[at] == Token::Plain
                ? text
                : element("span", text, fmt::format(R"(class="{}")", kClasses[static_cast<int>(tokens[at])]));
  }
  return html;
}

std::string listing_html(const Listing& listing) {
  std::string text = listing.code, code;
  replace_all(text, "\t", "    ");
  const std::vector<Token> tokens = highlight(text);
  int number = 0;
  for (const std::string_view line : lines_of(text))
    code += element(std::ranges::count(listing.lines, ++number) > 0 ? "mark" : "span",
                    coloured_html(line, std::span(tokens).subspan(line.data() - text.data()))) +
            "\n";
  return element("pre", element("code", code), R"(class="listing" tabindex="0")");
}

class HtmlWriter {
 public:
  explicit HtmlWriter(MainWindow& window) : window_(window), state_(window.state) {}

  std::string write(const std::vector<std::string>& files, const Limits& limits) {
    std::string articles, contents;
    for (std::size_t index = 0; index < files.size(); ++index) {
      std::string steps;
      walk_lesson(window_, files[index], limits, [&](const Page& page, bool is_asking) {
        if (is_asking) question_picture_ = step_of(page).question->covers ? "" : picture(page);
        if (!is_asking)
          steps += element("section", step(Page(page))) + "\n";  // Turning a knob replaces `page`.
      });
      const Lesson& lesson = state_.tutor().lesson();
      const std::string language = fmt::format(R"(lang="{}")", xml_text(lesson.language));
      contents += element(
          "li", element("a", words(lesson.title), fmt::format(R"(href="#lesson-{}")", index + 1)), language);
      articles += element("article",
                          element("h2", words(lesson.title)) +
                              element("p", words(lesson.summary), R"(class="summary")") + steps,
                          fmt::format(R"(id="lesson-{}" {})", index + 1, language));
    }
    return whole_page(files.size() > 1 ? contents : "", articles);
  }

 private:
  // One lesson alone has no `contents`.
  [[nodiscard]] std::string whole_page(const std::string& contents, const std::string& articles) const {
    const bool single = contents.empty();
    const std::string title = single ? words(state_.tutor().lesson().title) : "How a GPU runs your code";
    return html_page(state_, single ? state_.tutor().lesson().language : "en", title,
                     single ? "Warpwalk" : title,
                     (single ? "" : element("nav", element("ol", contents), R"(aria-label="Lessons")")) +
                         "\n" + element("main", articles + glossary_html()));
  }

  [[nodiscard]] const LessonStep& step_of(const Page& page) const {
    return state_.tutor().lesson().steps[page.step];
  }
  [[nodiscard]] std::string words(std::string_view text) const {
    return ticked_html(rewrite(text, state_.vocabulary()));
  }
  std::string runs(const Paragraph& paragraph) {
    std::string html;
    for (const ProseRun& run : paragraph.runs) {
      std::string text = xml_text(run.text);
      if (run.code) text = element("code", text);
      if (run.bold) text = element("strong", text);
      if (run.quoted) text = element("em", text);
      if (!run.term.empty()) terms_.insert(run.term);
      html += run.term.empty() ? text : element("a", text, fmt::format(R"(href="#term-{}")", run.term));
    }
    return html;
  }

  std::string phrase(const Prose& text) {
    std::string html;
    for (const Paragraph& paragraph : in_terms(text, state_.vocabulary()))
      html += (html.empty() ? "" : " ") + runs(paragraph);
    return html;
  }

  std::string prose(const Prose& text) {
    std::string html, list;
    for (const Paragraph& paragraph : in_terms(text, state_.vocabulary())) {
      const std::string wanted = paragraph.marker.empty() ? "" : paragraph.marker == "•" ? "ul" : "ol";
      if (wanted != list && !list.empty()) html += "</" + list + ">";
      if (wanted != list && !wanted.empty()) html += "<" + wanted + ">";
      list = wanted;
      if (!paragraph.image.empty())
        html +=
            fmt::format(R"(<img alt="{}" src="data:image/png;base64,{}">)", xml_text(plain_text({paragraph})),
                        to_base64(to_png(read_photo(paragraph.image))));
      else
        html += paragraph.listing
                    ? element("pre", paragraph.runs.empty() ? "" : lines_html(paragraph.runs[0].text))
                    : element(list.empty() ? "p" : "li", runs(paragraph));
    }
    return html + (list.empty() ? "" : "</" + list + ">");
  }

  static std::string folded(std::string_view summary, std::string_view inside, std::string_view kind = "") {
    return element("details", element("summary", summary) + std::string(inside),
                   kind.empty() ? "" : fmt::format(R"(class="{}")", kind));
  }

  std::string table(const FigureTable& figures) {
    std::string html = "<td></td>";
    for (const Prose& column : figures.columns) html += element("th", phrase(column), R"(scope="col")");
    html = element("tr", html);
    for (const std::vector<Prose>& row : figures.rows) {
      std::string cells = element("th", phrase(row.front()), R"(scope="row")");
      for (const Prose& cell : std::span(row).subspan(1)) cells += element("td", phrase(cell));
      html += element("tr", cells);
    }
    return element("div", element("table", html), R"(class="wide" tabindex="0")");
  }

  // What the picture shows, for someone who cannot see it.
  [[nodiscard]] std::string description(const Page& page) const {
    std::string text;
    for (const Chart& chart : page.charts) text += chart_in_words(chart) + " ";
    if (step_of(page).exhibit == Exhibit::Figures) return text;
    return step_of(page).exhibit == Exhibit::Stage ? caption(state_.frame(), state_.look().view) : page.title;
  }

  std::string picture(const Page& page) {
    return picture_html(window_.draw_lesson_picture({1020, 620}), words(description(page)));
  }

  std::string listings(const Page& page) {
    std::string html;
    for (const Listing& listing : page.listings)
      html += element("figure", element("figcaption", words(listing.title + "  ·  " + listing.launch)) +
                                    listing_html(listing));
    return html;
  }

  std::string exhibit(const Page& page) {
    const Exhibit kind = step_of(page).exhibit;
    if (!page.moment && kind != Exhibit::Figures)
      return element("p", "This launch is refused: " + words(page.refusal), R"(class="wrong")");
    if (kind == Exhibit::Code) return "";
    return kind == Exhibit::Figures && page.charts.empty()
               ? table(page.table)
               : picture(page) +
                     (page.table.rows.empty() ? "" : folded("The table as text", table(page.table)));
  }

  // A page cannot run a kernel, so it holds each knob's other settings ready: up to about eight of them.
  std::string turned_knobs(const Page& page) {
    std::string html;
    for (const std::string& name : step_of(page).knobs) {
      const LessonKnob& knob = *state_.tutor().lesson().knob(name);
      const std::string& start = page.variant.settings.at(name);
      for (std::size_t at = 0; at < knob.stops.size(); at += knob.stops.size() / 10 + 1) {
        if (knob.stops[at].value == start) continue;
        state_.apply(lesson_action::Turn{name, knob.stops[at].value});
        settle_lesson(state_);
        const Page& turned = *state_.tutor().page();
        const Prose& text = page.question ? turned.explanation : turned.text;
        const bool same_text = plain_text(text) == plain_text(page.question ? page.explanation : page.text);
        html +=
            folded(words(knob.label + ": " + knob.stops[at].label),
                   (same_text ? "" : prose(text)) +
                       (step_of(page).exhibit == Exhibit::Code ? listings(turned) : "") + exhibit(turned));
      }
      state_.apply(lesson_action::Turn{name, start});
      settle_lesson(state_);
    }
    return html;
  }

  std::string exhibit_with_knobs(const Page& page) {
    const std::string as_set = exhibit(page);  // Before any knob is turned.

    return as_set + turned_knobs(page);
  }

  std::string question(const Page& page) {
    std::string html = question_picture_ + element("div", prose(page.question->prompt), R"(class="prompt")");
    for (const PageQuestion::Choice& choice : page.question->choices)
      html += folded(phrase(choice.label),
                     choice.right ? element("p", "✓ Right.", R"(class="right")")
                                  : element("p", "✗ No.", R"(class="wrong")") + prose(choice.why),
                     "choice");
    const Prose& answer = page.question->choices[page.question->answer()].label;
    return html + folded("Show what happens",
                         element("p", element("strong", phrase(answer))) + prose(page.explanation) +
                             exhibit_with_knobs(page),
                         "answer");
  }

  std::string task(const Page& page) {
    std::string html =
        picture_html(window_.draw_lesson_picture({1020, 620}), words(example_in_words(page.example)));
    for (std::size_t i = 0; i < page.hints.size(); ++i)
      html += folded(fmt::format("Hint {}", i + 1), prose(page.hints[i]));
    return html + folded("A solution", prose(page.solution) + listing_html(page.solution_listing));
  }

  std::string step(const Page& page) {
    const bool is_task = state_.tutor().at_task();
    std::string html = element("h3", words(page.title)) + prose(page.text);
    // Code is spelled out where it is new or is the point, and otherwise folded away.
    const bool is_new = std::exchange(last_code_, page.listings.front().code) != page.listings.front().code;
    const Exhibit kind = step_of(page).exhibit;
    if (is_task || kind == Exhibit::Code ||
        (is_new && kind != Exhibit::HardwareLevels && kind != Exhibit::Figures))
      html += listings(page);
    else if (page.question)
      html += folded("The code", listings(page));
    return html + (is_task ? task(page) : page.question ? question(page) : exhibit_with_knobs(page));
  }

  [[nodiscard]] std::string glossary_html() const {
    std::string entries;
    for (const std::string& id : terms_) {
      const Concept& entry = *glossary().find(id);
      std::string names;
      for (const TermColumn& column : term_columns())
        names += fmt::format("{}{}: {}", names.empty() ? "" : " · ", column.heading, entry.*column.text);
      entries += element("dt", ticked_html(entry.name), fmt::format(R"(id="term-{}")", id)) +
                 element("dd", ticked_html(entry.definition) +
                                   element("p", ticked_html(names), R"(class="summary")"));
    }
    return entries.empty()
               ? ""
               : element("article", element("h2", "Glossary") + element("dl", entries), R"(lang="en")");
  }

  MainWindow& window_;
  AppState& state_;
  std::set<std::string> terms_;
  std::string question_picture_, last_code_;
};

}  // namespace

std::string lessons_html(MainWindow& window, const std::vector<std::string>& files, const Limits& limits) {
  return HtmlWriter(window).write(files, limits);
}

}  // namespace warpwalk
