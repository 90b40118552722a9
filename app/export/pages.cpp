#include "app/export/pages.h"

#include "app/export/headless.h"
#include "app/export/html.h"
#include "app/export/lesson_walk.h"
#include "app/lecture/step_pictures.h"
#include "app/panels/stage_panel.h"
#include "core/base/cancel.h"
#include "render/canvas/encode.h"
#include "render/canvas/pdf.h"

namespace warpwalk {
namespace {

constexpr Viewport kPage{1280, 720};

Picture slide_at_rest(MainWindow& window) {
  return window.draw_slide(kPage, static_cast<double>(window.state.frame().now));
}

// A question is visited while it is open, and again with its answer.
void walk_talk(AppState& state, const PageProgress& progress, const std::function<void()>& visit) {
  const std::size_t count = state.talk().talk().steps.size();
  state.apply(action::StopAnimating{});
  for (std::size_t step = 0; step < count; ++step) {
    throw_if_cancelled();
    if (progress) progress(static_cast<float>(step) / static_cast<float>(count));
    state.apply(talk_action::GoTo{step});
    settle_talk(state);
    if (state.talk().is_asking()) {
      visit();
      state.apply(talk_action::Advance{});
      settle_talk(state);
    }
    visit();
  }
}

std::string question_html(const TalkQuestion& question) {
  std::string choices;
  for (const std::string& choice : question.choices)
    if (!choice.empty()) choices += element("li", ticked_html(choice));
  return element("div", ticked_html(question.prompt), R"(class="prompt")") +
         element("ol", choices, R"(type="A")");
}

}  // namespace

std::string talk_pdf(MainWindow& window, const std::string& title, const PageProgress& progress) {
  std::vector<Picture> pages;
  walk_talk(window.state, progress, [&] { pages.push_back(slide_at_rest(window)); });
  return to_pdf(pages, title, window.fonts());
}

std::string talk_html(MainWindow& window, const std::string& title, const PageProgress& progress) {
  const AppState& state = window.state;
  std::string sections;
  walk_talk(window.state, progress, [&] {
    if (state.talk().is_asking()) return;
    const TalkStep& step = state.talk().step();
    const auto words = [&](const std::string& text) {
      return ticked_html(rewrite(text, state.vocabulary()));
    };
    std::string shown =
        picture_html(slide_at_rest(window), words(label_of(step))) + element("p", words(caption_of(state)));
    if (step.question)
      shown = question_html(*step.question) +
              element("details", element("summary", "Show the answer") + shown, R"(class="answer")");
    sections += element("section", element("h3", words(label_of(step))) + shown) + "\n";
  });
  return html_page(state, "en", xml_text(title), xml_text(title),
                   element("main", element("article", sections)));
}

std::string lessons_pdf(MainWindow& window, const std::vector<std::string>& files, const Limits& limits) {
  std::vector<Picture> pages;
  window.state.apply(action::Present{.afresh = false});
  for (const std::string& file : files)
    walk_lesson(window, file, limits,
                [&](const Page&, bool) { pages.push_back(window.draw_lesson_page(kPage)); });
  return to_pdf(pages, files.size() == 1 ? window.state.tutor().lesson().title : "How a GPU runs your code",
                window.fonts());
}

std::string slide_pdf(MainWindow& window, const std::string& title) {
  const Picture page = slide_at_rest(window);
  return to_pdf({&page, 1}, title, window.fonts());
}

}  // namespace warpwalk
