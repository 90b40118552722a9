#include "core/compile/debug_types.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "core/base/text.h"

namespace warpwalk::ir {
namespace {

using Kind = DataType::Kind;

DataType scalar_type(std::string name, Scalar scalar) {
  return {Kind::Scalar, std::move(name), size_of(scalar), scalar};
}

DataType basic_type(std::string name, std::uint64_t bytes, std::string_view encoding) {
  if (bytes == 0 || bytes > 8 || contains(encoding, "complex")) return {Kind::Opaque, std::move(name), bytes};
  using enum Scalar;
  constexpr Scalar kSigned[] = {I8, I16, I32, I64}, kUnsigned[] = {U8, U16, U32, U64};
  const int order = std::countr_zero(bytes);
  if (name == "__bf16") return scalar_type(name, BF16);
  if (encoding == "DW_ATE_float") return scalar_type(name, bytes == 2 ? F16 : bytes == 4 ? F32 : F64);
  return scalar_type(name, encoding.starts_with("DW_ATE_signed") ? kSigned[order] : kUnsigned[order]);
}

// Types that the preludes and clang give a meaning beyond their bytes.
std::optional<DataType> special_type(const std::string& name) {
  if (name == "__half") return scalar_type("half", Scalar::F16);
  if (name == "__nv_bfloat16") return scalar_type(name, Scalar::BF16);
  if (name == "cudaTextureObject_t" || name == "cudaSurfaceObject_t" || name.starts_with("texture2d<"))
    return DataType{Kind::Texture, name, 8, Scalar::U64};
  if (name.starts_with("opencl_image")) return DataType{Kind::Texture, "image2d_t", 8, Scalar::U64};
  if (name == "opencl_sampler_t" || name == "__ww_sampler")
    return DataType{Kind::Sampler, "sampler", 8, Scalar::U64};
  return std::nullopt;
}

}  // namespace

DataTypePtr DebugTypes::type(int id) {
  if (id < 0) return nullptr;
  if (const auto [known, is_new] = types_.try_emplace(id); !is_new) return known->second;
  const std::string name = module_.text(id, "name");
  const std::string_view tag = module_.field(id, "tag");

  DataType result;
  if (std::optional<DataType> special = special_type(name)) {
    result = std::move(*special);
  } else if (module_.is(id, "DIBasicType")) {
    result = basic_type(name, module_.bytes(id, "size"), module_.field(id, "encoding"));
  } else if (module_.is(id, "DIDerivedType")) {
    result = derived_type(id);
  } else if (tag == "DW_TAG_array_type") {
    result = array_type(id);
  } else if (tag == "DW_TAG_enumeration_type") {
    const DataTypePtr base = type(module_.link(id, "baseType"));
    result = scalar_type(name, base ? base->scalar : Scalar::I32);
  } else {
    result = struct_type(id);
  }
  // An incomplete type is not remembered, since it may only be so for lying on a cycle.
  if (result.kind == Kind::Opaque && result.bytes == 0) {
    types_.erase(id);
    return std::make_shared<DataType>(std::move(result));
  }
  return types_[id] = std::make_shared<DataType>(std::move(result));
}

DataType DebugTypes::derived_type(int id) {
  const std::string_view tag = module_.field(id, "tag");
  const int base_id = module_.link(id, "baseType");
  const DataTypePtr base = type(base_id);
  std::string name = base ? base->name : base_id < 0 ? "void" : module_.text(underlying(base_id), "name");
  if (tag == "DW_TAG_pointer_type" || tag.ends_with("reference_type")) {
    if (base && module_.text(base_id, "name").starts_with("opencl_") && base->kind != Kind::Opaque)
      return *base;
    return {Kind::Pointer, name + (tag == "DW_TAG_pointer_type" ? "*" : "&"), 8, Scalar::U64,
            base && base->bytes > 0 ? base : nullptr};
  }
  DataType result = base ? *base : DataType{Kind::Opaque, name};
  if (tag == "DW_TAG_const_type" && result.kind != Kind::Pointer) result.name = "const " + name;
  if (const std::string alias = module_.text(id, "name"); !alias.empty() && !alias.starts_with("__ww_"))
    result.name = alias;
  return result;
}

DataType DebugTypes::array_type(int id) {
  DataTypePtr result = type(module_.link(id, "baseType"));
  const std::vector<int> ranges = module_.list(module_.link(id, "elements"));
  if (!result || ranges.empty()) return {};
  const auto count_of = [&](int range) { return std::max<std::int64_t>(0, module_.number(range, "count")); };
  if (contains(module_.field(id, "flags"), "DIFlagVector")) {
    const std::int64_t count = count_of(ranges[0]);
    DataType vector{Kind::Struct, fmt::format("{}{}", result->name, count), module_.bytes(id, "size"),
                    result->scalar};
    for (std::int64_t lane = 0; lane < count; ++lane)
      vector.members.push_back({count <= 4 ? std::string(1, "xyzw"[lane]) : fmt::format("s{:x}", lane),
                                static_cast<std::uint32_t>(lane * result->bytes), result});
    return vector;
  }
  for (std::size_t axis = ranges.size(); axis-- > 0;) result = array_of(result, count_of(ranges[axis]));
  return *result;
}

DataType DebugTypes::struct_type(int id) {
  DataType result{Kind::Struct, module_.text(id, "name"), module_.bytes(id, "size")};
  if (result.bytes == 0) result.kind = Kind::Opaque;
  for (const int element : module_.list(module_.link(id, "elements"))) {
    const std::string_view tag = module_.field(element, "tag"), flags = module_.field(element, "flags");
    if (tag != "DW_TAG_member" && tag != "DW_TAG_inheritance") continue;
    if (contains(flags, "StaticMember") || contains(flags, "BitField")) continue;
    const DataTypePtr member = type(module_.link(element, "baseType"));
    if (!member) continue;
    const auto offset = static_cast<std::uint32_t>(module_.bytes(element, "offset"));
    const std::string name = module_.text(element, "name");
    // A wrapper, such as an atomic, holds its number itself or in a base class.
    const bool is_wrapped = name.starts_with("__ww_") || (name.empty() && member->kind == Kind::Scalar);
    if (is_wrapped && member->bytes == result.bytes) {
      DataType wrapped = *member;
      wrapped.name = result.name;
      return wrapped;
    }
    if (name.empty()) {  // A base class, or an anonymous struct or union.
      for (const Member& inner : member->members)
        result.members.push_back({inner.name, offset + inner.offset, inner.type});
    } else {
      result.members.push_back({name, offset, member});
    }
    // As in an initialiser, a union's first member counts.
    if (module_.field(id, "tag") == "DW_TAG_union_type") break;
  }
  return result;
}

DebugTypes::Record DebugTypes::record_of_tag(int tag) {
  const std::vector<int> parts = module_.list(tag);
  if (parts.size() < 2) return {};
  if (records_.empty())
    for (const int id : module_.all("DICompositeType"))
      if (!module_.field(id, "size").empty())
        for (const char* key : {"identifier", "name"}) records_.emplace(module_.text(id, key), id);
  const std::string_view name = before(after(module_.node(parts[1]), "!\""), "\"");
  const auto found = records_.find(name);
  if (name.empty() || found == records_.end()) return {};
  return {type(found->second), static_cast<unsigned>(module_.bytes(found->second, "align"))};
}

DataTypePtr DebugTypes::type_of_extern(std::string_view ir_type) {
  if (ir_type.starts_with('[')) {
    const DataTypePtr element = type_of_extern(element_type(ir_type));
    return array_of(element, element_count(ir_type));
  }
  constexpr std::pair<std::string_view, Scalar> kScalars[] = {
      {"i16", Scalar::I16},  {"i32", Scalar::I32},   {"i64", Scalar::I64},
      {"half", Scalar::F16}, {"float", Scalar::F32}, {"double", Scalar::F64}};
  for (const auto& [name, scalar] : kScalars)
    if (ir_type == name)
      return std::make_shared<DataType>(scalar_type(ir_type == "i32" ? "int" : std::string(name), scalar));
  if (ir_type.starts_with('%'))
    for (const int id : module_.all("DICompositeType"))
      if (module_.text(id, "name") == after(ir_type, ".")) return type(id);
  return std::make_shared<DataType>(scalar_type("char", Scalar::U8));
}

int DebugTypes::underlying(int id) const {
  while (module_.is(id, "DIDerivedType") && module_.field(id, "size").empty())
    id = module_.link(id, "baseType");
  return id;
}

bool DebugTypes::is_const(int id) const {
  for (const int last = underlying(id); id != last; id = module_.link(id, "baseType"))
    if (module_.field(id, "tag") == "DW_TAG_const_type") return true;
  return false;
}

}  // namespace warpwalk::ir
