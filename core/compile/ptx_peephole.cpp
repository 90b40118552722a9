#include "core/compile/ptx_peephole.h"

#include <fmt/core.h>

#include <map>
#include <set>

#include "core/base/text.h"
#include "core/compile/brackets.h"

namespace warpwalk {
namespace {

// Empty unless the line jumps to one of llc's own labels. Inline assembly may have others.
std::string_view jump_target(std::string_view line) {
  const std::size_t label = line.find("$L__");
  if (label == line.npos || !(contains(line, "\tbra.uni ") || contains(line, " bra "))) return "";
  return before(line.substr(label), ";");
}

std::string branch_unless(std::string_view condition, std::string_view label) {
  const bool is_negated = condition.starts_with('!');
  return fmt::format("\t@{}{} bra \t{};", is_negated ? "" : "!", condition.substr(is_negated ? 1 : 0), label);
}

// Whether control reaches `label` from line `from` without running an instruction.
bool falls_into(const std::vector<PtxLine>& body, std::size_t from, std::string_view label) {
  for (; from < body.size(); ++from) {
    const std::string& text = body[from].text;
    if (is_ptx_label(text) && before(text, ":") == label) return true;
    if (!text.empty() && !is_ptx_label(text)) return false;
  }
  return false;
}

// Without optimisation llc ends every block with a jump, even to the next line.
void drop_needless_jumps(std::vector<PtxLine>& body) {
  for (std::size_t at = body.size(); at-- > 1;) {
    std::string &jump = body[at].text, &previous = body[at - 1].text;
    if (!jump.starts_with("\tbra.uni \t$L__")) continue;
    if (falls_into(body, at + 1, jump_target(jump))) {
      jump.clear();
    } else if (previous.starts_with("\t@") && falls_into(body, at + 1, jump_target(previous))) {
      previous = branch_unless(before(previous.substr(2), " "), jump_target(jump));
      jump.clear();
    }
  }
  std::erase_if(body, [](const PtxLine& line) { return line.text.empty(); });
}

void drop_unused_labels(std::vector<PtxLine>& body) {
  std::set<std::string, std::less<>> named;
  for (const PtxLine& line : body)
    if (const std::size_t at = line.text.find("$L__"); at != std::string::npos && at > 0)
      named.emplace(line.text.substr(at, line.text.find_first_of(",; ", at) - at));
  std::erase_if(body, [&](const PtxLine& line) {
    return is_ptx_label(line.text) && !named.contains(before(line.text, ":"));
  });
}

// A line of inline assembly that holds several statements reads as none, so that it is left alone.
struct Statement {
  std::string opcode;
  std::vector<std::string> operands;

  explicit Statement(std::string_view text) {
    text = after(text, ";").empty() ? before(trim(text), ";") : "";
    opcode = text.substr(0, text.find_first_of(" \t"));
    for (const std::string_view operand : split_list(text.substr(opcode.size())))
      operands.emplace_back(operand);
    if (operands.size() < 3) operands.resize(3);  // So that a pattern need not count them.
  }
};

class Peephole {
 public:
  explicit Peephole(std::vector<PtxLine>& body) : body_(body) {
    for (const PtxLine& line : body)
      for_each_register(line.text, [&](std::string_view letters, std::int64_t id, std::string_view) {
        ++(is_ptx_comment(line.text) ? comments_ : mentions_)[fmt::format("%{}{}", letters, id)];
      });
  }

  void run() {
    for (PtxLine& line : body_) inline_constant_in_comment(line);
    for (int round = 0; round < 3; ++round) {  // The longest pattern is four lines.
      std::erase_if(body_, [](const PtxLine& line) { return line.text.empty(); });
      for (std::size_t at = 1; at < body_.size(); ++at)
        if (body_[at - 1].place != nullptr && body_[at].place != nullptr) combine(body_[at - 1], body_[at]);
    }
    std::erase_if(body_, [](const PtxLine& line) { return line.text.empty(); });
  }

 private:
  // A comment on a float constant makes llc load it into a register that nothing else may want.
  void inline_constant_in_comment(PtxLine& line) {
    if (line.text.starts_with("\tmov.") && contains(line.text, ", 0")) {
      const Statement move(line.text);
      if (mentions_[move.operands[0]] != 1) return;
      constants_[move.operands[0]] = move.operands[1];
      line.text.clear();
    } else if (is_ptx_comment(line.text)) {
      const auto found = constants_.find(std::string(last_word(line.text)));
      if (found != constants_.end()) replace_all(line.text, found->first, found->second);
    }
  }

  // Merges two neighbours when the first one's result serves only the second.
  void combine(PtxLine& first, PtxLine& second) {
    const Statement a(first.text), b(second.text);
    const std::string& link = a.operands[0];
    if (mentions_[link] != 2 || comments_.contains(link)) return;
    std::string merged;
    if (a.opcode == "mov.pred" && a.operands[1] == "0" && b.opcode == "xor.pred" && b.operands[2] == link) {
      merged = fmt::format("\tmov.pred \t{}, {};", b.operands[0], b.operands[1]);
    } else if (a.opcode.starts_with("setp.") && b.opcode == "mov.pred" && b.operands[1] == link) {
      merged = fmt::format("\t{} \t{}, {}", a.opcode, b.operands[0], after(first.text, ", "));
    } else if (a.opcode == "not.pred" && b.opcode == "@" + link && !jump_target(second.text).empty()) {
      merged = branch_unless(a.operands[1], jump_target(second.text));
    } else if ((a.opcode == "cvt.s64.s32" || a.opcode == "cvt.u64.u32") && b.opcode == "shl.b64" &&
               b.operands[1] == link && leading_number(b.operands[2], 64) < 31) {
      merged = fmt::format("\tmul.wide.{} \t{}, {}, {};", a.opcode.substr(8), b.operands[0], a.operands[1],
                           1 << leading_number(b.operands[2]));
    } else {
      // llc gives a constant no line of its own.
      if (a.opcode.starts_with("mov.") && !a.operands[1].starts_with('%') && contains(second.text, link))
        first.place = second.place;
      return;
    }
    first.text.clear();
    second.text = std::move(merged);
  }

  std::vector<PtxLine>& body_;
  std::map<std::string, int> mentions_, comments_;  // How often instructions and comments name each register.
  std::map<std::string, std::string> constants_;    // The values of registers that only comments wanted.
};

}  // namespace

void remove_clutter(std::vector<PtxLine>& body) {
  drop_needless_jumps(body);
  drop_unused_labels(body);
  Peephole(body).run();
}

}  // namespace warpwalk
