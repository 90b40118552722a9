#include "core/ptx/semantics.h"

namespace warpwalk::ptx {

Semantics semantics_of(const Instruction& instruction) {
  const auto has = [&](std::string_view modifier) { return instruction.has(modifier); };
  const std::string_view name = instruction.form->name;
  Queue queue = has("bulk") ? Queue::BulkCopies : Queue::Copies;
  if (name.starts_with("wgmma")) queue = Queue::Products;
  return {.async = instruction.form->async,
          .queue = queue,
          .in_block_scope = has("cta"),
          .acquires = has("acquire") || has("acq_rel"),
          .releases = has("release") || has("acq_rel"),
          .is_relaxed = has("relaxed"),
          .is_volatile = has("volatile"),
          .skips_l1 = has("cg") || has("cv") || has("bulk"),
          .is_read_only = has("nc"),
          .is_parameter = has("param"),
          .exchanges = has("exch"),
          .compares = has("cas"),
          .wraps = has("inc") || has("dec"),
          .adds = has("add"),
          .divides = name == "div" || name == "rem",
          .only_arrives = has("arrive"),
          .ends_on_barrier = has("mbarrier"),
          .is_move = name == "mov",
          .loads_matrix = name == "ldmatrix" || (name == "wmma.load" && (has("a") || has("b"))),
          .suits_float_lanes = lists("add sub shl mov", name)};
}

}  // namespace warpwalk::ptx
