// LLVM IR as clang and opt print it, split into the lines that the edits work on.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace warpwalk::ir {

struct Function {
  std::string name;
  std::string header;             // "define ... {" or "declare ..."
  std::vector<std::string> body;  // Without the closing brace; empty for a declaration.

  [[nodiscard]] bool defined() const { return header.starts_with("define"); }
  [[nodiscard]] std::string_view parameter_list() const;  // A view into `header`.
};

struct Module {
  std::vector<std::string> globals;  // The target, types and variables.
  std::vector<Function> functions;
  std::map<int, std::string> attributes;  // What lies between the braces of each group.
  std::vector<std::string> named_metadata;
  std::vector<std::string> metadata;  // By number, without the "!N = ".

  explicit Module(std::string_view text);
  [[nodiscard]] std::string print() const;

  [[nodiscard]] std::string_view node(int id) const;  // Empty if there is none.
  // The value of `key: value` in a specialised node; empty if absent.
  [[nodiscard]] std::string_view field(int id, std::string_view key) const;
  [[nodiscard]] int link(int id, std::string_view key) const;          // The node that a field names, or -1.
  [[nodiscard]] std::string text(int id, std::string_view key) const;  // A string field, unescaped.
  [[nodiscard]] std::vector<int> list(int id) const;                   // A tuple's nodes; -1 for null.
  [[nodiscard]] bool is(int id, std::string_view specialisation) const;  // Such as "DILocation".
  void set_field(int id, std::string_view key, std::string_view value);  // The field must exist.

  [[nodiscard]] std::set<std::string> kernels() const;
};

// The parts of one instruction line, as views into it.
struct Instruction {
  std::string_view result;    // "%x", or empty
  std::string_view opcode;    // "load"; "call" also for a tail call
  std::string_view operands;  // Up to the attached metadata.

  explicit Instruction(std::string_view line);
};

// An operand such as "ptr addrspace(1) align 4 %p".
struct Operand {
  std::string_view type, value;
  unsigned align = 1;

  explicit Operand(std::string_view text);
};

int node_number(std::string_view reference);                 // "!12" gives 12; anything else -1.
int attached(std::string_view line, std::string_view kind);  // The node of "!dbg !12", or -1.
void detach(std::string& line, std::string_view kind);       // Removes ", !tbaa !12".
std::string debug_suffix(std::string_view line);             // ", !dbg !12", or nothing.
std::string_view symbol_in(std::string_view line);           // The first @name, without the @.

}  // namespace warpwalk::ir
