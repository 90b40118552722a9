// `warpwalk glossary`: a term's card, the list of concepts, or the whole table for another program.
#include <fmt/core.h>

#include "app/cli/run_options.h"
#include "app/cli/subcommand.h"
#include "app/cli/terminal.h"
#include "core/base/json.h"
#include "core/base/phrases.h"
#include "core/base/tabular.h"
#include "core/glossary/glossary.h"
#include "core/preset/load.h"

namespace warpwalk::cli {
namespace {

using Entries = std::vector<const Concept*>;

constexpr std::size_t kMostCards = 4;

Json list_json(const std::vector<std::string>& texts) {
  Json list = Json::list();
  for (const std::string& text : texts) list.add(text);
  return list;
}

std::string glossary_json(const Entries& entries) {
  Json list = Json::list();
  for (const Concept* entry : entries) {
    Json object = Json::object().set("id", entry->id).set("name", entry->name).set("section", entry->section);
    for (const TermColumn& column : term_columns()) object.set(column.key, entry->*column.text);
    object.set("definition", entry->definition).set("also", list_json(entry->also));
    list.add(object.set("related", list_json(entry->related)).set("sources", list_json(entry->sources)));
  }
  return list.text();
}

std::string glossary_table(const Entries& entries, bool markdown) {
  const auto row = markdown ? markdown_row : csv_row;
  std::vector<std::string> cells =
      markdown ? std::vector<std::string>{"Concept"} : std::vector<std::string>{"id", "section", "name"};
  for (const TermColumn& column : term_columns()) cells.emplace_back(markdown ? column.heading : column.key);
  cells.emplace_back(markdown ? "Definition" : "definition");
  const std::string heading =
      row(cells) + (markdown ? row(std::vector<std::string>(cells.size(), "---")) : "");
  std::string text = markdown ? "" : heading, section;
  for (const Concept* entry : entries) {
    if (markdown && entry->section != section)
      text += fmt::format("{}## {}\n\n{}", text.empty() ? "" : "\n", entry->section, heading);
    section = entry->section;
    cells = markdown ? std::vector{entry->name} : std::vector{entry->id, entry->section, entry->name};
    for (const TermColumn& column : term_columns()) cells.push_back(entry->*column.text);
    cells.push_back(entry->definition);
    text += row(cells);
  }
  return text;
}

std::string card_line(std::string_view heading, std::string_view text) {
  constexpr std::size_t kColumn = 18;
  return text.empty()
             ? ""
             : "  " + pad_right(styled(Style::Faint, heading), kColumn - 2) + wrap(text, kColumn) + "\n";
}

std::string card_text(const Concept& entry) {
  std::string text = fmt::format("{}  {}\n  {}\n\n", styled(Style::Heading, entry.name),
                                 styled(Style::Faint, entry.id), wrap(entry.definition, 2));
  for (const TermColumn& column : term_columns()) text += card_line(column.heading, entry.*column.text);
  const auto commas = [](const std::vector<std::string>& names) {
    std::string joined;
    for (const std::string& name : names) joined += (joined.empty() ? "" : ", ") + name;
    return joined;
  };
  text += card_line("Also called", commas(entry.also)) + card_line("Related", commas(entry.related));
  for (const std::string& source : entry.sources)
    text += card_line(&source == &entry.sources.front() ? "Sources" : "", source);
  return text;
}

std::string index_text(const Entries& entries) {
  std::string text;
  std::vector<std::vector<std::string>> rows;
  const auto brief = [](const std::string& term) {
    constexpr std::size_t kWidest = 25;
    std::string name = first_name(term);
    std::erase(name, '`');
    return name.size() > kWidest ? name.substr(0, kWidest - 1) + "…" : name;
  };
  for (std::size_t index = 0; index < entries.size(); ++index) {
    const Concept& entry = *entries[index];
    if (rows.empty())
      rows.push_back(
          {"", styled(Style::Faint, "NVIDIA"), styled(Style::Faint, "AMD"), styled(Style::Faint, "Apple")});
    rows.push_back(
        {styled(Style::Name, entry.id), brief(entry.nvidia), brief(entry.amd), brief(entry.apple)});
    if (index + 1 < entries.size() && entries[index + 1]->section == entry.section) continue;
    text += styled(Style::Heading, entry.section) + "\n" + table(rows, "llll") + "\n";
    rows.clear();
  }
  return text;
}

std::string ladder_text(const Preset& preset) {
  std::vector<std::vector<std::string>> rows = {{"", "On the card", "NVIDIA", "AMD", "Apple", "On a CPU"}};
  for (std::string& heading : rows.front()) heading = styled(Style::Faint, heading);
  for (const Rung& rung : ladder(preset))
    rows.push_back({rung.entry->name, with_commas(rung.on_card), std::string(rung.names[0]),
                    std::string(rung.names[1]), std::string(rung.names[2]), std::string(rung.cpu)});
  return styled(Style::Heading, "From a lane to the " + printable(preset.name)) + "\n" +
         table(rows, "lrllll");
}

std::string answer_text(const std::string& term, const Entries& entries) {
  std::string text;
  if (const FalseFriend* word = glossary().false_friend(term)) {
    text = styled(Style::Caution, ticked(term) + " means different things to different people.") + "\n";
    for (const FalseFriend::Meaning& meaning : word->meanings) text += "  - " + wrap(meaning.text, 4) + "\n";
    text += "  " + wrap(word->advice, 2) + "\n";
  }
  for (std::size_t index = 0; index < std::min(entries.size(), kMostCards); ++index)
    text += (text.empty() ? "" : "\n") + card_text(*entries[index]);
  std::vector<std::string> others;
  for (std::size_t index = kMostCards; index < entries.size(); ++index) others.push_back(entries[index]->id);
  return others.empty() ? text : text + "\n" + wrap("See also " + list_of(others, "and") + ".", 0) + "\n";
}

int run_glossary(const Arguments& arguments) {
  if (arguments.has("--json") + arguments.has("--csv") + arguments.has("--markdown") > 1)
    throw InputError({}, "choose one of --json, --csv and --markdown");
  std::string term;
  for (const std::string& word : arguments.all("TERM")) term += (term.empty() ? "" : " ") + word;
  Entries entries;
  for (const GlossaryMatch& match : glossary().look_up(term)) entries.push_back(match.entry);
  if (!arguments.has("TERM"))
    for (const Concept& entry : glossary().concepts()) entries.push_back(&entry);
  if (entries.empty() && glossary().false_friend(term) == nullptr)
    throw InputError(
        {},
        fmt::format("the glossary has nothing like {}; `warpwalk glossary` lists what it has", ticked(term)));

  if (arguments.has("--json"))
    print(glossary_json(entries));
  else if (arguments.has("--csv") || arguments.has("--markdown"))
    print(glossary_table(entries, arguments.has("--markdown")));
  else if (arguments.has("TERM"))
    print(answer_text(term, entries));
  else
    print(index_text(entries) + ladder_text(load_preset(arguments.text("--preset", kDefaultPreset))));
  return kSuccess;
}

}  // namespace

Subcommand glossary_subcommand() {
  return {.name = "glossary",
          .summary = "Explain a GPU term, with each vendor's word for it",
          .options = {{"TERM", "",
                       "Any vendor's word; case and small typos do not matter. With none, list them all",
                       false, true},
                      preset_option("The GPU whose lanes and multiprocessors the list counts"),
                      {"--json", "", "Print the entries as JSON"},
                      {"--csv", "", "Print the table as CSV"},
                      {"--markdown", "", "Print the table as Markdown"}},
          .examples = {"warpwalk glossary wavefront", "warpwalk glossary local memory",
                       "warpwalk glossary --markdown > terms.md"},
          .run = run_glossary,
          .takes_limits = false};
}

}  // namespace warpwalk::cli
