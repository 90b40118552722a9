#include "app/cli/help.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/cli/terminal.h"

namespace warpwalk::cli {
namespace {

constexpr const char* kPurpose =
    "Warpwalk runs your kernel on a model of a GPU, and lets you walk through the run.";
constexpr const char* kStatuses =
    "0 success; 1 the kernel has findings or missed an expectation; 2 bad input or a refused launch";

std::string term_of(const Option& option) {
  return option.name + (option.value.empty() ? "" : " " + option.value);
}

std::string help_row(const std::string& term, const std::string& meaning, std::size_t column) {
  return "  " + pad_right(styled(Style::Name, term), column - 2) + wrap(meaning, column) + "\n";
}

std::string help_rows(const Options& options) {
  constexpr std::size_t kColumn = 29;
  std::string rows;
  for (const Option& option : options) rows += help_row(term_of(option), option.help, kColumn);
  return rows;
}

std::string help_section(const char* title, const std::string& rows) {
  return rows.empty() ? "" : "\n" + styled(Style::Heading, title) + "\n" + rows;
}

// One line of text, in which nothing reads as a request and `backticked` parts are bold.
std::string roff(std::string_view text) {
  std::string line = text.starts_with('.') || text.starts_with('\'') ? "\\&" : "";
  bool bold = false;
  for (const char letter : text) {
    if (letter == '`') bold = !bold;
    line += letter == '`'    ? (bold ? "\\fB" : "\\fR")
            : letter == '-'  ? "\\-"
            : letter == '\\' ? "\\e"
                             : std::string(1, letter);
  }
  return line + "\n";
}

std::string man_row(const std::string& term, std::string_view meaning) {
  return ".TP\n" + roff("`" + term + "`") + roff(meaning);
}

std::string man_rows(const Options& options) {
  std::string rows;
  for (const Option& option : options) rows += man_row(term_of(option), option.help);
  return rows;
}

}  // namespace

std::string usage_of(const Subcommand& command) {
  std::string usage = command.name == kDefaultSubcommand ? "warpwalk" : "warpwalk " + command.name;
  for (const Option& option : command.options) {
    const std::string words = term_of(option) + (option.repeats ? "..." : "");
    if (option.required || !option.is_flag()) usage += option.required ? " " + words : " [" + words + "]";
  }
  return usage + " [OPTIONS]" + (command.passes_words_on ? " [-- ARGS]" : "");
}

std::string help_of(const Subcommand& command) {
  std::string examples;
  for (const std::string& example : command.examples) examples += "  " + example + "\n";
  return wrap(command.summary, 0) + "\n" + help_section("Usage", "  " + usage_of(command) + "\n") +
         help_section("Options", help_rows(command.options)) +
         help_section("Limits", command.takes_limits ? help_rows(limit_options()) : "") +
         help_section("Examples", examples);
}

std::string overview_of(const std::vector<Subcommand>& commands) {
  std::string usage, rows, examples;
  for (const Subcommand& command : commands) {
    if (command.name == kDefaultSubcommand) usage = "  " + usage_of(command) + "\n";
    rows += help_row(command.name, command.summary, 13);
    if (!command.examples.empty()) examples += "  " + command.examples[0] + "\n";
  }
  usage += "  warpwalk COMMAND [OPTIONS]\n  warpwalk COMMAND --help\n  warpwalk --version\n";
  return fmt::format("{}\n", kPurpose) + help_section("Usage", usage) + help_section("Commands", rows) +
         help_section("Examples", examples) + help_section("Exit status", fmt::format("  {}\n", kStatuses));
}

std::string man_page_of(const std::vector<Subcommand>& commands, std::string_view version) {
  std::string synopsis, sections, limited;
  for (const Subcommand& command : commands) {
    synopsis += roff(usage_of(command));
    sections += ".SS " + command.name + "\n" + roff(command.summary + ".") + man_rows(command.options);
    sections += ".PP\n.EX\n";
    for (const std::string& example : command.examples) sections += roff(example);
    sections += ".EE\n";
    if (command.takes_limits) limited += (limited.empty() ? "`" : ", `") + command.name + "`";
  }
  return fmt::format(".nr HY 0\n.TH WARPWALK 1 \"\" \"warpwalk {}\"\n.ad l\n", version) + ".SH NAME\n" +
         roff("warpwalk - step through a GPU kernel, forwards and backwards, with no GPU") +
         ".SH SYNOPSIS\n.nf\n" + synopsis + ".fi\n.SH DESCRIPTION\n" + roff(kPurpose) + ".SH COMMANDS\n" +
         sections + ".SH LIMITS\n" + roff("For " + limited + ".") + man_rows(limit_options()) +
         ".SH EXIT STATUS\n" + roff(kStatuses) + ".SH FILES\n" +
         man_row("$XDG_CONFIG_HOME/warpwalk", "Settings and your own presets; by default under ~/.config") +
         man_row("$XDG_STATE_HOME/warpwalk", "Unsaved edits and progress; by default under ~/.local/state") +
         man_row("$XDG_CACHE_HOME/warpwalk", "Compiled kernels; by default under ~/.cache") +
         ".SH SEE ALSO\n" +
         roff("The manual starts at `share/doc/warpwalk/README.md`, under the prefix of the installation.");
}

}  // namespace warpwalk::cli
