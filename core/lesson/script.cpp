#include "core/lesson/script.h"

#include <fmt/core.h>

namespace warpwalk {
namespace {

std::string array_in_words(std::string_view role, const TaskArray& array) {
  constexpr std::size_t kMostShown = 32;
  std::string text = fmt::format("{} `{}`:", role, array.name);
  for (std::size_t at = 0; at < std::min(array.numbers.size(), kMostShown); ++at)
    text += fmt::format(" {}", number_for_reading(array.numbers[at], Digits::Rounded));
  return text + (array.numbers.size() > kMostShown ? " …\n" : "\n");
}

}  // namespace

std::string page_script(const Page& page, Vocabulary vocabulary) {
  const auto words = [&](const Prose& prose) { return plain_text(in_terms(prose, vocabulary)); };
  std::string text =
      fmt::format("{}. {}\n{}\n", page.step + 1, rewrite(page.title, vocabulary), words(page.text));
  if (page.question) {
    text += fmt::format("Question: {}\n", words(page.question->prompt));
    for (const PageQuestion::Choice& choice : page.question->choices)
      text += choice.right ? fmt::format("Answer: {}\n", words(choice.label))
                           : fmt::format("Not {}: {}\n", words(choice.label), words(choice.why));
  }
  if (!page.explanation.empty()) text += words(page.explanation) + "\n";
  if (!page.refusal.empty()) text += fmt::format("Refused: {}\n", rewrite(page.refusal, vocabulary));
  for (const std::vector<Prose>& row : page.table.rows) {
    text += words(row.front()) + ":";
    for (std::size_t column = 0; column < page.table.columns.size(); ++column)
      text += fmt::format("{} {} = {}", column == 0 ? "" : ";", words(page.table.columns[column]),
                          words(row[column + 1]));
    text += "\n";
  }
  for (const Chart& chart : page.charts) text += rewrite(chart_in_words(chart), vocabulary) + "\n";
  text += example_in_words(page.example);
  for (const Prose& hint : page.hints) text += fmt::format("Hint: {}\n", words(hint));
  if (!page.solution.empty()) text += fmt::format("Solution: {}\n", words(page.solution));
  return text;
}

std::string example_in_words(const TaskData& example) {
  std::string text;
  for (const TaskArray& input : example.inputs) text += array_in_words("Given", input);
  for (const TaskResult& result : example.results) text += array_in_words("Wanted in", result.wanted);
  return text;
}

std::string chart_in_words(const Chart& chart) {
  std::string text;
  for (const ChartSeries& series : chart.series) {
    text += (text.empty() ? "" : " ") + series.name + (chart.modelled ? ", as modelled:" : ":");
    for (std::size_t i = 0; i < series.values.size(); ++i)
      text += fmt::format("{} {} = {}", i == 0 ? "" : ";", chart.labels[i],
                          series.values[i] ? format_measure(chart.measure, *series.values[i]) : "no figure");
    text += ".";
  }
  return text;
}

}  // namespace warpwalk
