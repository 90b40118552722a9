// LLVM IR as clang and opt print it, split into the lines that the edits work on.
#pragma once

#include <cstdint>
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

  // The attributes that the "#3" at `at` in the line stands for.
  [[nodiscard]] const std::string& attribute_group(std::string_view line, std::size_t at) const;

  [[nodiscard]] std::string_view node(int id) const;  // Empty if there is none.
  // The value of `key: value` in a specialised node; empty if absent.
  [[nodiscard]] std::string_view field(int id, std::string_view key) const;
  [[nodiscard]] int link(int id, std::string_view key) const;          // The node that a field names, or -1.
  [[nodiscard]] std::string text(int id, std::string_view key) const;  // A string field, unescaped.
  [[nodiscard]] std::int64_t number(int id, std::string_view key) const;  // 0 if absent.
  [[nodiscard]] std::uint64_t bytes(int id, std::string_view key) const;  // A field that counts bits.
  [[nodiscard]] int line_of(int id) const;
  [[nodiscard]] std::vector<int> list(int id) const;                     // A tuple's nodes; -1 for null.
  [[nodiscard]] bool is(int id, std::string_view specialisation) const;  // Such as "DILocation".
  [[nodiscard]] std::vector<int> all(std::string_view specialisation) const;
  void set_field(int id, std::string_view key, std::string_view value);  // Only if it is there.

  [[nodiscard]] std::set<std::string> kernels() const;
};

// The parts of one instruction line, as views into it.
struct Instruction {
  std::string_view result;    // "%x", or empty
  std::string_view opcode;    // "load"; "call" also for a tail call
  std::string_view operands;  // Up to the attached metadata.

  explicit Instruction(std::string_view line);
  [[nodiscard]] bool is_access() const { return opcode == "load" || opcode == "store"; }
  // Neither volatile nor atomic.
  [[nodiscard]] bool is_plain_access() const;
};

// An operand such as "ptr addrspace(1) align 4 %p".
struct Operand {
  std::string_view type, value;
  unsigned align = 1;

  explicit Operand(std::string_view text);
};

// Of a vector or an array: "<4 x float>" gives "float" and 4.
std::string_view element_type(std::string_view type);
std::int64_t element_count(std::string_view type);

// The list in the line's first round brackets: a call's arguments, or the parts of a debug record.
std::vector<std::string_view> arguments_of(std::string_view line);
int node_number(std::string_view reference);                 // "!12" gives 12; anything else -1.
int attached(std::string_view line, std::string_view kind);  // The node of "!dbg !12", or -1.
void detach(std::string& line, std::string_view kind);       // Removes ", !tbaa !12".
std::string debug_suffix(std::string_view line);             // ", !dbg !12", or nothing.
std::string unquoted(std::string_view quoted);               // The bytes of a string or a name in quotes.
std::string_view symbol_in(std::string_view line);           // The first @name, without the @.

}  // namespace warpwalk::ir
