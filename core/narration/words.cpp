#include "core/narration/words.h"

#include <fmt/core.h>

#include "core/base/phrases.h"
#include "core/base/text_file.h"
#include "core/exec/location.h"
#include "core/narration/shown_opcode.h"
#include "core/narration/statement_words.h"
#include "core/ptx/address_map.h"

namespace warpwalk {
namespace {

std::string pointer_text(const Frame& frame, std::uint64_t bits) {
  if (bits >> ptx::kDeviceWindowBits == 0) return {};
  const Location location = locate(frame.plan(), frame.device.memory, bits);
  return location.name.empty() ? "" : "&" + location.text();
}

std::string awaited(const Frame& frame, const WarpStatus& status) {
  if (status.waits_on != ptx::kNoPc)
    if (const ptx::Semantics& semantics = frame.instruction(status.waits_on).semantics;
        semantics.async != ptx::Async::None && semantics.async <= ptx::Async::Product)
      return semantics.queue == ptx::Queue::Products ? "a product" : "a copy";
  if (status.waits_on == ptx::kNoPc || frame.instruction(status.waits_on).result_count == 0) return "a value";
  return fmt::format("`{}`", operand_name(frame, frame.instruction(status.waits_on).operands.front()));
}

std::int64_t issued_offset(const Frame& frame, std::size_t operand) {
  const ptx::Instruction& instruction = frame.instruction(frame.issue->pc);
  return operand == instruction.result_count && !frame.issue->accesses.empty() ? instruction.offset : 0;
}

}  // namespace

std::string extent_text(Dim3 size) {
  if (size.z > 1) return fmt::format("{}×{}×{}", size.x, size.y, size.z);
  return size.y > 1 ? fmt::format("{}×{}", size.x, size.y) : with_commas(size.x);
}

std::string lanes_text(LaneMask lanes) {
  if (lanes.count() == 1) return fmt::format("lane {}", lanes.lowest());
  if (lanes.any() && lanes.bits >> lanes.lowest() == LaneMask::first(lanes.count()).bits)
    return fmt::format("lanes {}–{}", lanes.lowest(), lanes.lowest() + lanes.count() - 1);
  return counted(lanes.count(), "lane");
}

std::string level_name(const Preset& preset, Level level) {
  const auto named = [](const CacheSpec& cache, const char* usual) {
    return cache.name.empty() ? usual : cache.name;
  };
  switch (level) {
    case Level::Register:
      return "registers";
    case Level::Shared:
      return "shared memory";
    case Level::Constant:
      return named(preset.memory.constant, "constant cache");
    case Level::Texture:
      return "texture cache";
    case Level::L1:
      return named(preset.memory.l1, "L1");
    case Level::Middle:
      return named(preset.memory.middle, "middle cache");
    case Level::L2:
      return named(preset.memory.l2, "L2");
    case Level::L3:
      return named(preset.memory.l3, "L3");
    default:
      return "DRAM";
  }
}

std::string line_text(const Frame& frame, ptx::Pc pc) {
  if (const int line = frame.loaded->line_of(pc); line != 0) return fmt::format("line {}", line);
  const Place place = frame.loaded->program().place_of(pc);
  return fmt::format("line {} of {}", place.line, ticked(file_name_of(place.file)));
}

std::string operand_name(const Frame& frame, const ptx::Operand& operand) {
  constexpr std::array<std::string_view, 13> kSpecials{
      "%tid.x",   "%tid.y",   "%tid.z",    "%ntid.x",   "%ntid.y",   "%ntid.z", "%ctaid.x",
      "%ctaid.y", "%ctaid.z", "%nctaid.x", "%nctaid.y", "%nctaid.z", "%laneid"};
  if (operand.is_register()) return frame.loaded->program().register_names[operand.id];
  const auto special = static_cast<std::size_t>(operand.special);
  if (operand.bank == ptx::Bank::Special)
    return std::string(special < kSpecials.size() ? kSpecials[special] : "special");
  return "literal";
}

std::string issued_name(const Frame& frame, std::size_t operand) {
  const std::string name = operand_name(frame, frame.instruction(frame.issue->pc).operands[operand]);
  const std::int64_t offset = issued_offset(frame, operand);
  return offset == 0 ? name : fmt::format("{}{:+}", name, offset);
}

std::uint64_t issued_bits(const Frame& frame, std::size_t operand, unsigned lane) {
  return frame.issue->values[operand][lane] + static_cast<std::uint64_t>(issued_offset(frame, operand));
}

std::string issued_text(const Frame& frame, std::size_t operand, unsigned lane, unsigned room) {
  const ptx::Instruction& instruction = frame.instruction(frame.issue->pc);
  // A shared or local address does not say its space, but the access knows.
  for (const Access& access : frame.issue->accesses)
    if (operand == instruction.result_count && access.space != Space::Texture &&
        access.footprint.active.has(lane))
      return value_text(frame, ptx::Type::U64, access.pointer[lane], room);
  // A shuffle or a move takes plain bits, but compilers name the registers that hold floats so.
  const ptx::Operand& used = instruction.operands[operand];
  const bool holds_float = used.is_register() && operand_name(frame, used).starts_with("%f");
  const ptx::Type type = holds_float && used.type == ptx::Type::B32   ? ptx::Type::F32
                         : holds_float && used.type == ptx::Type::B64 ? ptx::Type::F64
                                                                      : used.type;
  // A literal such as the -2 of `and.b32` is written with its sign.
  const bool is_negative =
      used.is_literal() && type == ptx::Type::B32 && static_cast<std::int32_t>(used.value) < 0;
  return value_text(frame, is_negative ? ptx::Type::S32 : type, issued_bits(frame, operand, lane), room);
}

std::string scalar_text(Scalar scalar, std::uint64_t bits, unsigned room) {
  const auto* bytes = reinterpret_cast<const std::byte*>(&bits);
  std::string text = format_number(scalar, bytes);
  return text.size() <= room ? text : short_number(read_number(scalar, bytes), room);
}

std::string short_number(double value, unsigned room) {
  std::string text;
  for (int digits = std::min(static_cast<int>(room), 9); digits >= 1; --digits) {
    text = fmt::format("{:.{}g}", value, digits);
    if (const std::size_t e = text.find('e'); e != std::string::npos)
      text = fmt::format("{}e{}", text.substr(0, e), std::stoi(text.substr(e + 1)));
    if (text.size() <= room) break;
  }
  return text;
}

std::string value_text(const Frame& frame, ptx::Type type, std::uint64_t bits, unsigned room) {
  if (type == ptx::Type::Pred) return bits != 0 ? (room < 5 ? "T" : "true") : (room < 5 ? "F" : "false");
  if (ptx::bytes_of(type) == 8 && !ptx::is_float(type)) {
    if (std::string pointer = pointer_text(frame, bits); !pointer.empty()) return pointer;
    // It is most likely an address still being worked out, whose lanes differ only in the last digits.
    if (const std::string digits = std::to_string(bits); digits.size() > room && room > 1 && bits >> 32 == 0)
      return "…" + digits.substr(digits.size() - room + 1);
  }
  return scalar_text(ptx::scalar_of(type), bits, room);
}

std::string value_text(const Frame& frame, const DataType& type, std::uint64_t bits, unsigned room) {
  return value_writer(frame, room)(type.scalar, reading_of(type), bits);
}

std::string status_text(const Frame& frame, const WarpStatus& status) {
  switch (status.stall) {
    case Stall::None:
      return status.pc == ptx::kNoPc ? "issues"
                                     : fmt::format("issues `{}`", shown_opcode(frame.instruction(status.pc)));
    case Stall::Starting:
      return "is arriving";
    case Stall::Memory:
      return fmt::format("waits for {} from {}", awaited(frame, status),
                         level_name(frame.preset(), status.level));
    case Stall::SharedMemory: {
      const bool shuffle =
          status.waits_on != ptx::kNoPc && frame.instruction(status.waits_on).kind == ptx::Kind::Exchange;
      return fmt::format("waits for {} from {}", awaited(frame, status),
                         shuffle ? "other lanes" : "shared memory");
    }
    case Stall::Result:
      if (status.until == kNever || status.until < frame.now)
        return fmt::format("waits for {}", awaited(frame, status));
      return fmt::format("waits for {}, {}", awaited(frame, status),
                         counted(status.until - frame.now + 1, "cycle"));
    case Stall::Branch:
      return "waits after a jump";
    case Stall::Barrier:
      return "waits at the barrier";
    case Stall::MemoryQueue:
      return "waits for the load/store unit";
    case Stall::UnitBusy:
      return "waits for a free unit";
    case Stall::NotSelected:
      return "is ready";
    default:
      return "has finished";
  }
}

}  // namespace warpwalk
