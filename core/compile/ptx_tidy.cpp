#include "core/compile/ptx_tidy.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.h"
#include "core/compile/ptx_peephole.h"
#include "core/compile/ptx_variables.h"

namespace warpwalk {
namespace {

// A .loc may only come between statements, so a call, which llc spreads over several lines, is joined into
// one.
void add_code(std::vector<PtxLine>& body, const std::string& code, const Place* place) {
  std::string& previous = body.back().text;
  const bool continues = previous.starts_with('\t') && !is_ptx_comment(previous) &&
                         !contains(";{}:", previous.substr(previous.size() - 1));
  if (continues) {
    previous += previous.ends_with('(') || code.starts_with(')') ? code : " " + code;
    return;
  }
  const bool is_instruction = !contains(".{}", code.substr(0, 1));
  body.push_back({"\t" + code, is_instruction ? place : nullptr});
}

class PtxTidier {
 public:
  PtxTidier(std::string_view machine_code, const ir::LineTable& table, const std::string& main_file,
            std::vector<SourceVariable>& variables)
      : machine_code_(machine_code),
        table_(table),
        variables_(variables),
        files_{main_file},
        top_{main_file, 1} {}

  std::string run(std::string_view ptx) {
    std::string_view function;
    while (!ptx.empty()) {
      const std::string_view raw = before(ptx, "\n"), line = trim(before(raw, "//"));
      if (contains(raw, "// -- Begin function ")) function = after(raw, "Begin function ");
      if (raw == "{") {
        add_function(function, before(ptx, "// -- End function"));
        ptx = after(after(ptx, "// -- End function"), "\n");
      } else if (line.starts_with(".target")) {
        text_ += fmt::format("{}\n", before(line, ","));
      } else if (!line.empty() && !line.starts_with(".file") && !line.starts_with(".section")) {
        if (!raw.starts_with('\t') && (contains(line, ".entry ") || contains(line, ".func "))) text_ += '\n';
        text_ += fmt::format("{}{}\n", raw.starts_with('\t') ? "\t" : "", line);
      }
      ptx = after(ptx, "\n");
    }
    text_ += '\n';
    for (std::size_t index = 0; index < files_.size(); ++index)
      text_ += fmt::format(".file {} {}\n", index + 1, quoted_file_name(files_[index]));
    return std::move(text_);
  }

 private:
  void add_function(std::string_view name, std::string_view ptx) {
    std::vector<PtxLine> body = read_body(name, ptx);
    remove_clutter(body);
    if (!machine_code_.empty()) body = with_overwrites_marked(body);
    const Place* current = nullptr;
    for (const PtxLine& line : body) {
      if (line.place != nullptr && (current == nullptr || *current != *line.place)) {
        current = line.place;
        text_ += fmt::format("\t.loc {} {} 0\n", file_number(current->file), current->line);
      }
      (text_ += line.text) += '\n';
    }
    text_ += "}\n";
  }

  std::ptrdiff_t file_number(const std::string& file) {
    if (std::ranges::count(files_, file) == 0) files_.push_back(file);
    return std::ranges::find(files_, file) - files_.begin() + 1;
  }

  std::vector<PtxLine> read_body(std::string_view name, std::string_view ptx) {
    const RegisterNames registers =
        pair_registers(before(after(machine_code_, fmt::format("# Machine code for function {}:", name)),
                              "# End machine code"),
                       ptx);
    const auto declared = table_.functions.find(std::string(name));
    const Place* place = declared == table_.functions.end() ? &top_ : &declared->second;
    bool made_volatile = false;
    std::vector<PtxLine> body;
    for (const std::string_view raw : lines_of(ptx)) {
      const std::string_view whole = trim(raw), line = trim(before(raw, "//"));
      if (whole.starts_with("//DEBUG_VALUE: ")) {
        std::string comment = variable_comment(after(whole, ": "), registers, variables_);
        if (!comment.empty()) body.push_back({std::move(comment)});
      } else if (whole.starts_with("// VAR ")) {
        body.push_back({fmt::format("\t{}", whole)});
      } else if (line.starts_with(".loc\t")) {
        const auto index = static_cast<std::size_t>(leading_number(after(line, " ")));
        const bool is_numbered = line.ends_with(" 1") && index < table_.entries.size();  // By ir::finish.
        if (!is_numbered) continue;
        made_volatile = table_.entries[index].made_volatile;
        if (table_.entries[index].place.line > 0) place = &table_.entries[index].place;
      } else if (raw == "{" || is_ptx_label(line)) {
        body.push_back({std::string(line)});
      } else if (!line.empty()) {
        std::string text(line);
        if (made_volatile) replace_all(text, ".volatile", "");
        add_code(body, text, place);
      }
    }
    return body;
  }

  std::string_view machine_code_;
  const ir::LineTable& table_;
  std::vector<SourceVariable>& variables_;
  std::vector<std::string> files_;
  Place top_;  // Stands in for the place of a function that the user did not write.
  std::string text_;
};

}  // namespace

std::string quoted_file_name(std::string file) {
  std::ranges::replace_if(file, [](char c) { return c == '"' || c == '\\' || c == '\n'; }, '_');
  return '"' + file + '"';
}

std::string tidy_ptx(std::string_view ptx, std::string_view machine_code, const ir::LineTable& table,
                     const std::string& main_file, std::vector<SourceVariable>& variables) {
  return PtxTidier(machine_code, table, main_file, variables).run(ptx);
}

}  // namespace warpwalk
