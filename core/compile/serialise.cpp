#include "core/compile/serialise.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/base/text.h"

namespace warpwalk {
namespace {

// Reads or writes, so that one description of each struct serves for both.
class Archive {
 public:
  Archive() = default;
  explicit Archive(std::string_view stored) : reading_(true), rest_(stored) {}
  [[nodiscard]] const std::string& written() const { return written_; }

  template <class... Values>
  void operator()(Values&... values) {
    (transfer(values), ...);
  }

 private:
  template <class T>
    requires std::is_integral_v<T> || std::is_enum_v<T>
  void transfer(T& value) {
    if (!reading_) written_ += fmt::format("{} ", static_cast<std::int64_t>(value));
    if (reading_) value = static_cast<T>(leading_number(rest_));
    rest_ = after(rest_, " ");
  }
  void transfer(std::string& text) {
    std::size_t size = text.size();
    transfer(size);
    if (!reading_) written_ += text;
    if (reading_) text = rest_.substr(0, size);
    rest_.remove_prefix(std::min(size, rest_.size()));
  }
  template <class T>
  void transfer(std::vector<T>& items) {
    std::size_t size = items.size();
    transfer(size);
    if (reading_) items.resize(std::min(size, rest_.size()));
    for (T& item : items) transfer(item);
  }
  // A type is spelled out where it first appears, and is its number from then on.
  void transfer(DataTypePtr& pointer) {
    std::size_t id = reading_ ? 0 : numbers_.try_emplace(pointer.get(), types_.size()).first->second;
    transfer(id);
    if (id >= types_.size()) {
      id = types_.size();
      types_.emplace_back();
      DataType type = reading_ ? DataType() : *pointer;
      (*this)(type.kind, type.name, type.bytes, type.scalar, type.element, type.members);
      if (reading_) types_[id] = std::make_shared<DataType>(std::move(type));
    }
    if (reading_) pointer = types_[id];
  }
  void transfer(Member& m) { (*this)(m.name, m.offset, m.type); }
  void transfer(Parameter& p) { (*this)(p.name, p.type, p.space, p.read_only, p.by_reference); }
  void transfer(KernelSignature& k) { (*this)(k.name, k.symbol, k.line, k.parameters); }
  void transfer(SourceVariable& v) { (*this)(v.name, v.type, v.line, v.last_line, v.file); }
  void transfer(StaticVariable& v) { (*this)(v.name, v.symbol, v.type); }
  void transfer(Diagnostic& d) { (*this)(d.place.file, d.place.line, d.place.column, d.cause); }
  void transfer(Compiled& c) {
    (*this)(c.ptx, c.kernels, c.variables, c.statics, c.included_files, c.warnings);
  }

  bool reading_ = false;
  std::string_view rest_;
  std::string written_;
  std::vector<DataTypePtr> types_ = {nullptr};
  std::map<const DataType*, std::size_t> numbers_ = {{nullptr, 0}};
};

}  // namespace

std::string serialise(Compiled compiled) {
  Archive archive;
  archive(compiled);
  return archive.written();
}

Compiled deserialise(std::string_view bytes) {
  Compiled compiled;
  Archive archive(bytes);
  archive(compiled);
  return compiled;
}

}  // namespace warpwalk
