#include "core/compile/request.h"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "core/base/text.h"

namespace warpwalk {
namespace {

template <class T, class Kind>
concept Is = std::same_as<std::remove_const_t<T>, Kind>;

// Each struct's fields, in the order in which they travel.
// clang-format off
auto fields(Is<Place> auto& x) { return std::tie(x.file, x.line, x.column); }
auto fields(Is<Fix> auto& x) { return std::tie(x.line, x.column, x.end_line, x.end_column, x.text); }
auto fields(Is<Diagnostic> auto& x) { return std::tie(x.place, x.cause, x.first_column, x.end_column, x.fixes); }
auto fields(Is<Dim3> auto& x) { return std::tie(x.x, x.y, x.z); }
auto fields(Is<Member> auto& x) { return std::tie(x.name, x.offset, x.type); }
auto fields(Is<DataType> auto& x) { return std::tie(x.kind, x.name, x.bytes, x.scalar, x.element, x.members); }
auto fields(Is<Parameter> auto& x) { return std::tie(x.name, x.type, x.space, x.read_only, x.by_reference); }
auto fields(Is<KernelSignature> auto& x) {
  return std::tie(x.name, x.symbol, x.line, x.parameters, x.required_block, x.errors);
}
auto fields(Is<SourceVariable> auto& x) { return std::tie(x.name, x.type, x.line, x.last_line, x.file, x.in_memory); }
auto fields(Is<StaticVariable> auto& x) { return std::tie(x.name, x.symbol, x.type); }
auto fields(Is<TextSpan> auto& x) { return std::tie(x.start, x.length); }
auto fields(Is<StatementPart> auto& x) {
  return std::tie(x.role, x.span, x.scalar, x.reading, x.constant, x.assigns_variable, x.source, x.operation,
                  x.if_true, x.if_false);
}
auto fields(Is<SourceStatement> auto& x) {
  return std::tie(x.kind, x.file, x.function, x.line, x.column, x.end_line, x.end_column, x.text, x.formula,
                  x.parent, x.in_else, x.parts);
}
auto fields(Is<InlinedCall> auto& x) { return std::tie(x.caller, x.file, x.line, x.outer); }
auto fields(Is<StatementSite> auto& x) { return std::tie(x.event, x.statement, x.part, x.call, x.addend); }
auto fields(Is<StatementTable> auto& x) { return std::tie(x.statements, x.calls, x.sites); }
auto fields(Is<Compiled> auto& x) {
  return std::tie(x.ptx, x.kernels, x.variables, x.statics, x.steps, x.included_files, x.warnings);
}
auto fields(Is<Source> auto& x) {
  return std::tie(x.file, x.text, x.language, x.defines, x.include_folders, x.warp_width, x.cuda_arch, x.gfx,
                  x.readable_folders, x.standard, x.other_files);
}
auto fields(Is<FileSeen> auto& x) { return std::tie(x.path, x.state, x.digest); }
auto fields(Is<CompileRequest> auto& x) { return std::tie(x.source, x.build, x.listed_kernel); }
auto fields(Is<CompileAnswer> auto& x) { return std::tie(x.compiled, x.errors, x.files, x.asks_for_card, x.assembly); }
// clang-format on

template <class T>
concept Record = requires(T& value) { fields(value); };

using nlohmann::json;

// Types share their parts, so each travels once, in a table, after those that it is made of.
class MessageWriter {
 public:
  template <class T>
  std::string message(const T& value) {
    json body = write(value);
    std::string bytes;
    json::to_cbor(json::array({std::move(types_), std::move(body)}), bytes);
    return bytes;
  }

 private:
  template <class T>
  json write(const T& value) {
    if constexpr (Record<T>)
      return std::apply([&](const auto&... field) { return json::array({this->write(field)...}); },
                        fields(value));
    else
      return value;
  }
  template <class T>
  json write(const std::vector<T>& values) {
    json list = json::array();
    for (const T& value : values) list.push_back(write(value));
    return list;
  }
  template <class T>
  json write(const std::optional<T>& value) {
    return value ? write(*value) : json();
  }
  json write(const DataTypePtr& type) {
    if (!type) return {};
    if (!numbers_.contains(type.get())) {
      json entry = write(*type);
      numbers_[type.get()] = types_.size();
      types_.push_back(std::move(entry));
    }
    return numbers_[type.get()];
  }

  json types_ = json::array();
  std::map<const DataType*, std::size_t> numbers_;
};

class MessageReader {
 public:
  template <class T>
  T message(std::string_view bytes) try {
    const json whole = json::from_cbor(bytes);
    for (const json& entry : whole.at(0)) {
      auto type = std::make_shared<DataType>();
      read(entry, *type);
      types_.push_back(std::move(type));
    }
    T value;
    read(whole.at(1), value);
    return value;
  } catch (const std::exception& error) {
    throw InputError({}, fmt::format("the compiler's message cannot be read: {}", error.what()));
  }

 private:
  template <class T>
  void read(const json& from, T& value) {
    if constexpr (Record<T>) {
      std::size_t index = 0;
      std::apply([&](auto&... field) { (read(from.at(index++), field), ...); }, fields(value));
    } else {
      from.get_to(value);
    }
  }
  template <class T>
  void read(const json& from, std::vector<T>& values) {
    for (const json& item : from) read(item, values.emplace_back());
  }
  template <class T>
  void read(const json& from, std::optional<T>& value) {
    if (!from.is_null()) read(from, value.emplace());
  }
  void read(const json& from, DataTypePtr& type) {
    if (!from.is_null()) type = types_.at(from.get<std::size_t>());
  }

  std::vector<DataTypePtr> types_;
};

}  // namespace

bool names_the_card(std::string_view text) {
  constexpr std::string_view kMacros[] = {"__CUDA_ARCH", "__HIP_ARCH", "__HIP_PLATFORM", "__gfx",
                                          "__GFX",       "__AMDGCN__", "__AMDGPU__"};
  return std::ranges::any_of(kMacros, [&](std::string_view macro) { return contains(text, macro); });
}

std::string digest_of(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::string encode(const CompileRequest& request) { return MessageWriter().message(request); }
std::string encode(const CompileAnswer& answer) { return MessageWriter().message(answer); }
CompileRequest decode_request(std::string_view bytes) {
  return MessageReader().message<CompileRequest>(bytes);
}
CompileAnswer decode_answer(std::string_view bytes) { return MessageReader().message<CompileAnswer>(bytes); }

}  // namespace warpwalk
