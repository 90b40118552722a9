#include "core/ptx/scope.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <ranges>

#include "core/ptx/address_map.h"

namespace warpwalk::ptx {
namespace {

constexpr std::uint32_t kMaxParameterBytes = 32764;

std::optional<Special> special_named(std::string_view name) {
  // clang-format off
  constexpr std::pair<std::string_view, Special> kSpecials[] = {
      {"%tid.x", Special::ThreadX}, {"%tid.y", Special::ThreadY}, {"%tid.z", Special::ThreadZ},
      {"%ntid.x", Special::BlockSizeX}, {"%ntid.y", Special::BlockSizeY}, {"%ntid.z", Special::BlockSizeZ},
      {"%ctaid.x", Special::BlockX}, {"%ctaid.y", Special::BlockY}, {"%ctaid.z", Special::BlockZ},
      {"%nctaid.x", Special::GridX}, {"%nctaid.y", Special::GridY}, {"%nctaid.z", Special::GridZ},
      {"%laneid", Special::Lane}, {"%lanemask_eq", Special::LanesEqual}, {"%lanemask_lt", Special::LanesBelow},
      {"%lanemask_le", Special::LanesUpTo}, {"%lanemask_gt", Special::LanesAbove}, {"%lanemask_ge", Special::LanesFrom},
      {"%warpid", Special::Warp}, {"%nwarpid", Special::WarpSlots},
      {"%smid", Special::Multiprocessor}, {"%nsmid", Special::Multiprocessors},
      {"%clock", Special::Clock}, {"%clock64", Special::Clock},
      {"%globaltimer", Special::Nanoseconds}, {"%globaltimer_lo", Special::Nanoseconds},
      {"%dynamic_smem_size", Special::DynamicSharedBytes}, {"%total_smem_size", Special::TotalSharedBytes},
      {"%clusterid.x", Special::ClusterX}, {"%clusterid.y", Special::ClusterY}, {"%clusterid.z", Special::ClusterZ},
      {"%nclusterid.x", Special::ClustersX}, {"%nclusterid.y", Special::ClustersY}, {"%nclusterid.z", Special::ClustersZ},
      {"%cluster_ctaid.x", Special::InClusterX}, {"%cluster_ctaid.y", Special::InClusterY}, {"%cluster_ctaid.z", Special::InClusterZ},
      {"%cluster_nctaid.x", Special::ClusterSizeX}, {"%cluster_nctaid.y", Special::ClusterSizeY}, {"%cluster_nctaid.z", Special::ClusterSizeZ},
      {"%cluster_ctarank", Special::ClusterRank}, {"%cluster_nctarank", Special::ClusterBlocks},
      {"%block_cut.x", Special::BlockCutX}, {"%block_cut.y", Special::BlockCutY}, {"%block_cut.z", Special::BlockCutZ},
      {"%grid_cut.x", Special::GridCutX}, {"%grid_cut.y", Special::GridCutY}, {"%grid_cut.z", Special::GridCutZ},
      {"%gridid", Special::Zero}};
  // clang-format on
  for (const auto& [spelling, special] : kSpecials)
    if (spelling == name) return special;
  return std::nullopt;
}

}  // namespace

Scopes::Scopes(Linker& linker, const FunctionText& text, Function& layout) : linker_(linker), scopes_(1) {
  for (const Declaration& result : text.results) layout.results.push_back(declare_in_frame(result));
  for (const Declaration& parameter : text.parameters)
    layout.parameters.push_back(text.is_kernel ? declare_in_launch(parameter) : declare_in_frame(parameter));
}

void Scopes::require_parameter(const Declaration& declaration) const {
  if (declaration.storage != Storage::Parameter)
    linker_.fail(declaration.line, "only `.param` parameters are supported");
  if (declaration.range > 0) linker_.fail(declaration.line, "each parameter needs a declaration of its own");
}

Slot Scopes::declare_in_frame(const Declaration& parameter) {
  require_parameter(parameter);
  declare(parameter);
  return {parameter.name, scopes_.back().names.at(parameter.name).offset,
          static_cast<std::uint32_t>(parameter.bytes)};
}

Slot Scopes::declare_in_launch(const Declaration& parameter) {
  require_parameter(parameter);
  std::uint32_t& used = linker_.program().parameter_bytes;
  const auto offset = static_cast<std::uint32_t>(round_up(used, parameter.alignment));
  if (offset + parameter.bytes > kMaxParameterBytes)
    linker_.fail(parameter.line,
                 fmt::format("a kernel's parameters may take at most {} bytes", kMaxParameterBytes));
  used = offset + parameter.bytes;
  scopes_.back().names[parameter.name] = {.declaration = &parameter, .offset = offset, .in_frame = false};
  return {parameter.name, offset, static_cast<std::uint32_t>(parameter.bytes)};
}

void Scopes::open() { scopes_.push_back({.frame_top = scopes_.back().frame_top}); }
void Scopes::close() { scopes_.pop_back(); }

void Scopes::declare(const Declaration& declaration) {
  Scope& scope = scopes_.back();
  Entry entry{&declaration};
  if (declaration.storage == Storage::Global || declaration.storage == Storage::Constant)
    linker_.fail(declaration.line, "global and constant variables must be declared outside functions");
  if (declaration.storage == Storage::Parameter || declaration.storage == Storage::Local) {
    // Whole words, so that a call can copy its arguments a row at a time.
    const std::uint64_t offset = round_up(scope.frame_top, std::max(declaration.alignment, 4U));
    if (offset + declaration.bytes > kMaxStackBytes)
      linker_.fail(declaration.line,
                   fmt::format("a thread's local memory may take at most {} KB", kMaxStackBytes / 1024));
    entry.offset = offset;
    scope.frame_top = offset + declaration.bytes;
    frame_bytes_ = std::max(frame_bytes_, scope.frame_top);
    frame_alignment_ = std::max(frame_alignment_, declaration.alignment);
  }
  (declaration.range > 0 ? scope.ranges : scope.names)[declaration.name] = std::move(entry);
}

Operand Scopes::new_register(const std::string& name, Type type) {
  std::vector<std::string>& names = linker_.program().register_names;
  names.push_back(name);
  register_banks_.push_back(bank_for(type));
  return {.bank = bank_for(type),
          .row = static_cast<std::uint32_t>(register_banks_.size() - 1),
          .id = static_cast<std::uint32_t>(names.size() - 1)};
}

std::optional<Operand> Scopes::find(const Term& term, Type type) {
  const std::size_t digits = term.name.find_last_not_of("0123456789") + 1;
  const std::string stem = term.name.substr(0, digits);
  std::uint32_t number = ~0U;
  std::from_chars(term.name.data() + digits, term.name.data() + term.name.size(), number);

  for (Scope& scope : std::views::reverse(scopes_)) {
    const auto named = scope.names.find(term.name), ranged = scope.ranges.find(stem);
    Entry* entry = named != scope.names.end() ? &named->second : nullptr;
    if (entry == nullptr && ranged != scope.ranges.end() && number < ranged->second.declaration->range)
      entry = &ranged->second;
    if (entry == nullptr) continue;
    const Declaration& declaration = *entry->declaration;
    if (declaration.storage == Storage::Shared)
      return linker_.literal(linker_.place_shared(declaration) + term.value, type);
    if (!entry->in_frame)
      return linker_.literal(region_base(Region::Parameters) + entry->offset + term.value, type);
    if (declaration.storage != Storage::Register)
      return Operand{.bank = Bank::Special, .special = Special::Frame, .value = entry->offset + term.value};
    const auto [known, is_new] = entry->registers.try_emplace(number);
    if (is_new) known->second = new_register(term.name, declaration.type);
    return known->second;
  }
  if (const std::optional<Special> special = special_named(term.name))
    return Operand{.bank = Bank::Special, .special = *special};
  if (term.name == "WARP_SZ") return linker_.literal(linker_.options().warp_width + term.value, type);
  if (term.name == "_") return new_register("_", type);
  if (const std::optional<Address> address = linker_.address_of(term.name))
    return linker_.literal(*address + term.value, type);
  return std::nullopt;
}

Operand Scopes::resolve(const Term& term, Type type, const Statement& statement) {
  if (term.kind == Term::Kind::List && term.parts.size() == 1) return resolve(term.parts[0], type, statement);
  if (term.has_brackets())
    linker_.fail(statement, fmt::format("`{}` has brackets where it takes a single value", statement.name));
  std::optional<Operand> operand =
      term.kind == Term::Kind::Name ? find(term, type) : linker_.literal(literal_bits(term, type), type);
  if (!operand) linker_.fail(statement, fmt::format("`{}` is not declared", plain_name(term.name)));
  if (operand->is_register() && term.value != 0)
    linker_.fail(statement, fmt::format("an offset can be added to `{}` only inside an address", term.name));
  if (term.negated && type != Type::Pred) linker_.fail(statement, "only a predicate can be negated with `!`");
  operand->negated = term.negated;
  operand->type = type;
  return *operand;
}

Slot Scopes::parameter_slot(const Term& term, const Statement& statement) const {
  for (const Scope& scope : std::views::reverse(scopes_)) {
    const auto found = scope.names.find(term.name);
    if (found == scope.names.end()) continue;
    const Entry& entry = found->second;
    if (entry.in_frame && entry.declaration->storage == Storage::Parameter)
      return {term.name, entry.offset, static_cast<std::uint32_t>(entry.declaration->bytes)};
  }
  linker_.fail(statement, "a call's arguments and results must be `.param` variables");
}

}  // namespace warpwalk::ptx
