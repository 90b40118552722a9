#include "app/cli/completion.h"

#include <algorithm>

namespace warpwalk::cli {
namespace {

class Offer {
 public:
  explicit Offer(std::string typed) : typed_(std::move(typed)) {}

  void add(const std::string& word, std::string meaning = "") {
    std::erase(meaning, '`');
    if (word.starts_with(typed_)) lines_ += word + (meaning.empty() ? "" : "\t" + meaning) + "\n";
  }

  void add_values_of(const Option& option) {
    if (option.suggest != nullptr)
      for (const std::string& word : option.suggest()) add(word);
    const std::string& placeholder = option.is_flag() ? option.value : option.name;
    const bool preset_file = (placeholder == "P" || placeholder == "ID") && lines_.empty();
    if (placeholder == "FILE" || placeholder == "PROGRAM" || preset_file) paths_ = "files";
    if (placeholder == "DIR") paths_ = "folders";
  }

  [[nodiscard]] std::string text() const { return paths_ + "\n" + lines_; }

 private:
  std::string typed_, paths_ = "nothing", lines_;
};

}  // namespace

std::string completions(const std::vector<Subcommand>& commands, std::vector<std::string> words) {
  const std::string typed = words.empty() ? "" : words.back();
  if (!words.empty()) words.pop_back();
  if (std::ranges::count(words, "--") > 0) return "files\n";
  Offer offer(typed);
  if (words.empty() || words == std::vector<std::string>{"help"})
    for (const Subcommand& command : commands) offer.add(command.name, command.summary);
  if (words.empty() && typed.starts_with('-')) offer.add("--version", "Print the version");

  const Options options = take_subcommand(commands, words).all_options();

  const Option* awaiting = nullptr;
  bool has_lone_word = false;
  for (const std::string& word : words) {
    const bool is_value = awaiting != nullptr, is_flag = !is_value && word.starts_with('-');
    const auto flag = std::ranges::find(options, word, &Option::name);
    awaiting = is_flag && flag != options.end() && !flag->value.empty() ? &*flag : nullptr;
    has_lone_word = has_lone_word || (!is_value && !is_flag);
  }
  const auto lone = std::ranges::find_if_not(options, &Option::is_flag);
  if (awaiting != nullptr) {
    offer.add_values_of(*awaiting);
  } else if (!typed.starts_with('-') && lone != options.end() && (lone->repeats || !has_lone_word)) {
    offer.add_values_of(*lone);
  } else {
    for (const Option& option : options)
      if (option.is_flag()) offer.add(option.name, option.help);
    offer.add("--help", "List the options, with examples");
  }
  return offer.text();
}

}  // namespace warpwalk::cli
