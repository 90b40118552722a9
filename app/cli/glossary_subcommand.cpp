// `warpwalk glossary`: a term's card, the list of concepts, or the whole table for another program.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/cli/run_options.h"
#include "app/cli/subcommand.h"
#include "app/cli/terminal.h"
#include "core/base/json.h"
#include "core/base/phrases.h"
#include "core/base/tabular.h"
#include "core/glossary/glossary.h"
#include "core/glossary/hardware_levels.h"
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

// The cells that name a concept, followed by its word in each vocabulary and its definition.
Row with_terms(Row cells, const Concept& entry) {
  for (const TermColumn& column : term_columns()) cells.push_back(entry.*column.text);
  cells.push_back(entry.definition);
  return cells;
}

std::string glossary_csv(const Entries& entries) {
  Row keys = {"id", "section", "name"};
  for (const TermColumn& column : term_columns()) keys.emplace_back(column.key);
  keys.emplace_back("definition");
  std::string text = csv_row(keys);
  for (const Concept* entry : entries)
    text += csv_row(with_terms({entry->id, entry->section, entry->name}, *entry));
  return text;
}

std::string glossary_markdown(const Entries& entries) {
  Row titles = {"Concept"};
  for (const TermColumn& column : term_columns()) titles.emplace_back(column.heading);
  titles.emplace_back("Definition");
  const std::string heading = markdown_row(titles) + markdown_row(Row(titles.size(), "---"));
  std::string text, section;
  for (const Concept* entry : entries) {
    if (entry->section != section)
      text += fmt::format("{}## {}\n\n{}", text.empty() ? "" : "\n", entry->section, heading);
    section = entry->section;
    text += markdown_row(with_terms({entry->name}, *entry));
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
    return fmt::to_string(fmt::join(names, ", "));
  };
  text += card_line("Also called", commas(entry.also)) + card_line("Related", commas(entry.related));
  for (const std::string& source : entry.sources)
    text += card_line(&source == &entry.sources.front() ? "Sources" : "", source);
  return text;
}

std::string index_text(const Entries& entries) {
  std::string text;
  std::vector<Row> rows;
  const auto brief = [](const std::string& term) {
    std::string name = first_name(term);
    std::erase(name, '`');
    return cut_to(name, 25);
  };
  for (std::size_t index = 0; index < entries.size(); ++index) {
    const Concept& entry = *entries[index];
    if (rows.empty()) rows.push_back(heading_row({"", "NVIDIA", "AMD", "Apple"}));
    rows.push_back(
        {styled(Style::Name, entry.id), brief(entry.nvidia), brief(entry.amd), brief(entry.apple)});
    if (index + 1 < entries.size() && entries[index + 1]->section == entry.section) continue;
    text += styled(Style::Heading, entry.section) + "\n" + table(rows, "llll") + "\n";
    rows.clear();
  }
  return text;
}

std::string ladder_text(const Preset& preset) {
  std::vector<Row> rows = {heading_row({"", "On the card", "NVIDIA", "AMD", "Apple", "On a CPU"})};
  for (const HardwareLevel& rung : hardware_levels(preset))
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
    text += paragraph(word->advice);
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
  const std::string term = fmt::to_string(fmt::join(arguments.all("TERM"), " "));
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
  else if (arguments.has("--csv"))
    print(glossary_csv(entries));
  else if (arguments.has("--markdown"))
    print(glossary_markdown(entries));
  else if (arguments.has("TERM"))
    print(answer_text(term, entries));
  else
    print(index_text(entries) + ladder_text(load_preset(arguments.text("--preset", kDefaultPreset))));
  return kSuccess;
}

}  // namespace

Subcommand glossary_subcommand() {
  return {
      .name = "glossary",
      .summary = "Explain a GPU term, with each vendor's word for it",
      .options = {{.name = "TERM",
                   .help = "Any vendor's word; case and small typos do not matter. With none, list them all",
                   .repeats = true},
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
