// The only user of CLI11: turns the table of subcommands into a parser, and errors into exit statuses.
#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <cstdio>
#include <filesystem>

#include "app/cli/completion.h"
#include "app/cli/help.h"
#include "app/cli/terminal.h"
#include "app/cli/terms_option.h"
#include "core/base/error.h"
#include "core/base/phrases.h"
#include "core/base/suggest.h"

namespace warpwalk::cli {
namespace {

Arguments parse_words(const Subcommand& command, std::vector<std::string> words) {
  Arguments arguments;
  if (const auto mark = std::ranges::find(words, "--"); command.passes_words_on && mark != words.end()) {
    arguments.rest.assign(mark + 1, words.end());
    words.erase(mark, words.end());
  }
  const std::vector<Option> options = command.all_options();
  CLI::App parser;
  parser.set_help_flag();
  parser.allow_extras();
  std::vector<std::string> flags;
  for (const Option& option : options) {
    const bool is_flag = option.is_flag();
    CLI::Option* added =
        is_flag && option.value.empty() ? parser.add_flag(option.name) : parser.add_option(option.name);
    if (is_flag) flags.push_back(option.name);
    if (is_flag) added->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    if (!is_flag && option.repeats) added->expected(1, -1)->allow_extra_args();
  }
  const std::string see_help = fmt::format("; see `warpwalk {} --help`", command.name);
  try {
    std::ranges::reverse(words);
    parser.parse(words);
  } catch (const CLI::ArgumentMismatch& error) {
    const std::string what = error.what();
    throw InputError({}, what.substr(0, what.find(':')) + " needs a value" + see_help);
  } catch (const CLI::Error& error) {
    throw InputError({}, error.what() + see_help);
  }
  for (const std::string& extra : parser.remaining()) {
    if (extra == "--") continue;
    if (!extra.starts_with('-')) throw InputError({}, ticked(extra) + " is one word too many" + see_help);
    const auto near = nearest(extra.substr(0, extra.find('=')), flags);
    throw InputError(
        {}, "unknown option " + ticked(extra) + (near ? "; did you mean " + ticked(*near) + "?" : see_help));
  }
  for (const Option& option : options) {
    const CLI::Option* given = parser.get_option(option.name);
    if (given->count() > 0) arguments.values[option.name] = given->results();
    if (given->count() == 0 && option.required)
      throw InputError({}, fmt::format("{} is missing; the usage is `{}`", option.name, usage_of(command)));
  }
  return arguments;
}

int dispatch(std::vector<std::string> words) {
  const std::vector<Subcommand> commands = all_subcommands();
  if (!words.empty() && words[0] == "help") {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  const std::string first = words.empty() ? "" : words[0];
  if (first == "--version") return print("warpwalk " WARPWALK_VERSION "\n"), kSuccess;
  if (first == "--man") return print(man_page_of(commands, WARPWALK_VERSION)), kSuccess;
  if (first == "--complete") return print(completions(commands, {words.begin() + 1, words.end()})), kSuccess;
  if (first == "--help" || first == "-h") return print(overview_of(commands)), kSuccess;

  auto command = std::ranges::find(commands, first, &Subcommand::name);
  if (command != commands.end()) {
    words.erase(words.begin());
  } else {
    std::vector<std::string> names;
    for (const Subcommand& each : commands) names.push_back(each.name);
    command = std::ranges::find(commands, kDefaultSubcommand, &Subcommand::name);
    std::error_code ignored;
    const bool mistyped = first.find_first_of("./-_") == first.npos &&
                          !std::filesystem::exists(first, ignored) && nearest(first, names);
    if (mistyped) throw InputError({}, "unknown command " + ticked(first) + did_you_mean(first, names));
  }
  const auto asks_help = [](const std::string& word) { return word == "--help" || word == "-h"; };
  if (std::any_of(words.begin(), std::ranges::find(words, "--"), asks_help))
    return print(help_of(*command)), kSuccess;
  return command->run(parse_words(*command, std::move(words)));
}

}  // namespace

int run_command_line(std::vector<std::string> words) {
  try {
    const int status = dispatch(std::move(words));
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
      throw InputError({}, "cannot write to standard output");
    return status;
  } catch (const InputError& error) {
    for (const Diagnostic& diagnostic : error.diagnostics())
      tell(diagnostic_text({diagnostic.place, worded(diagnostic.cause)}, "error"));
  } catch (const std::bad_alloc&) {
    tell(diagnostic_text({{}, "this computer has too little memory for the run; use smaller buffers"},
                         "error"));
  } catch (const std::exception& error) {
    tell(diagnostic_text({{}, error.what()}, "error"));
  }
  return kBadInput;
}

}  // namespace warpwalk::cli
