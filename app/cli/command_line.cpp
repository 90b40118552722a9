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
#include "core/base/text.h"

namespace warpwalk::cli {
namespace {

Arguments parse_words(const Subcommand& command, std::vector<std::string> words) {
  Arguments arguments;
  if (command.respell != nullptr) words = command.respell(std::move(words));
  if (const auto mark = std::ranges::find(words, "--"); command.passes_words_on && mark != words.end()) {
    arguments.rest.assign(mark + 1, words.end());
    words.erase(mark, words.end());
  }
  const Options options = command.all_options();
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
    throw InputError(
        {}, "unknown option " + ticked(extra) + did_you_mean_or(before(extra, "="), flags, see_help));
  }
  for (const Option& option : options) {
    const CLI::Option* given = parser.get_option(option.name);
    if (given->count() > 0) arguments.values[option.name] = given->results();
    if (given->count() == 0 && option.required)
      throw InputError({}, fmt::format("{} is missing; the usage is `{}`", option.name, usage_of(command)));
  }
  return arguments;
}

bool asks_for_help(const std::string& word) { return word == "--help" || word == "-h"; }

// What the program prints where the first word is a flag of its own, and not of a subcommand.
std::optional<std::string> answer_about_program(const std::vector<Subcommand>& commands,
                                                const std::vector<std::string>& words) {
  if (words.empty()) return std::nullopt;
  if (words[0] == "--version") return "warpwalk " WARPWALK_VERSION "\n";
  if (words[0] == "--man") return man_page_of(commands, WARPWALK_VERSION);
  if (words[0] == "--complete") return completions(commands, {words.begin() + 1, words.end()});
  if (asks_for_help(words[0])) return overview_of(commands);
  return std::nullopt;
}

// A first word that names no subcommand is the window's FILE, unless it looks like a slip for one.
void refuse_mistyped_command(const std::vector<Subcommand>& commands, const std::string& word) {
  std::vector<std::string> names;
  for (const Subcommand& command : commands) names.push_back(command.name);
  std::error_code ignored;
  const bool may_be_file = word.find_first_of("./-_") != word.npos || std::filesystem::exists(word, ignored);
  if (!may_be_file && nearest(word, names))
    throw InputError({}, "unknown command " + ticked(word) + did_you_mean(word, names));
}

int dispatch(std::vector<std::string> words) {
  const std::vector<Subcommand> commands = all_subcommands();
  if (!words.empty() && words[0] == "help") {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  if (const std::optional<std::string> answer = answer_about_program(commands, words)) {
    print(*answer);
    return kSuccess;
  }
  const std::size_t typed = words.size();
  const Subcommand& command = take_subcommand(commands, words);
  if (!words.empty() && words.size() == typed) refuse_mistyped_command(commands, words[0]);
  if (std::any_of(words.begin(), std::ranges::find(words, "--"), asks_for_help)) {
    print(help_of(command));
    return kSuccess;
  }
  return command.run(parse_words(command, std::move(words)));
}

}  // namespace

int run_command_line(std::vector<std::string> words) {
  try {
    const int status = dispatch(std::move(words));
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
      throw InputError({}, "cannot write to standard output");
    return status;
  } catch (const InputError& error) {
    tell_refusal(error);
  } catch (const std::bad_alloc&) {
    tell_error({{}, "this computer has too little memory for the run; use smaller buffers"});
  } catch (const std::exception& error) {
    tell_error({{}, error.what()});
  }
  return kBadInput;
}

}  // namespace warpwalk::cli
