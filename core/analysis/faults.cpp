#include "core/analysis/faults.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/analysis/definitions.h"
#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/ptx/address_map.h"

namespace warpwalk {
namespace {

std::string_view kind_name(Fault::Kind kind) {
  switch (kind) {
    case Fault::Kind::OutOfBounds:
      return "out_of_bounds";
    case Fault::Kind::Misaligned:
      return "misaligned";
    case Fault::Kind::OutsideMask:
    case Fault::Kind::AbsentSource:
    case Fault::Kind::EmptyMask:
    case Fault::Kind::UnequalMasks:
    case Fault::Kind::NarrowMask:
      return "shuffle_mask";
    case Fault::Kind::BadWidth:
      return "shuffle_width";
    case Fault::Kind::UnsetVariable:
      return "uninitialized";
    case Fault::Kind::BadBarrier:
      return "invalid_barrier";
    case Fault::Kind::Assertion:
      return "assertion";
    case Fault::Kind::Trap:
      return "trap";
    case Fault::Kind::StackOverflow:
      return "stack_overflow";
    default:
      return "invalid_access";
  }
}

struct Wording {
  std::string deed, fix;  // The deed follows the thread's name.
};

// An index that has wrapped round lands about as far from the array as its type can count.
std::optional<Wording> wrapped_index(const Location& place, const Fault& fault, std::int64_t stride,
                                     unsigned bits) {
  const std::int64_t index = place.offset / stride, count = static_cast<std::int64_t>(place.bytes) / stride;
  const std::string deed = fmt::format("{} `{}`", verb_for(fault.access), place.text());
  constexpr std::int64_t kRange32 = std::int64_t{1} << 32, kFar = 1 << 24;
  if (index >= kRange32 - kFar && index < kRange32)
    return Wording{fmt::format("{}. That index is {} as an unsigned number: the subtraction overflowed its "
                               "type and wrapped round.",
                               deed, index - kRange32),
                   "Guard the access so that the index never goes below zero. An `unsigned` is never "
                   "negative, so test before subtracting."};
  const std::int64_t range = std::int64_t{1} << std::min(bits, 32U);
  if (index < -range / 2 || index >= 0) return std::nullopt;
  const bool would_fit = index + range < count && index < -range / 16;
  if (!would_fit && index > -kFar) return std::nullopt;
  return Wording{
      would_fit
          ? fmt::format("{}. The index overflowed its {}-bit type: it should be {}.", deed,
                        std::min(bits, 32U), with_commas(index + range))
          : deed + ", so far before the start that the index has most likely overflowed its 32-bit type.",
      "Compute the index in a wider type such as `size_t`, from the first product on: `(size_t)row * "
      "width`."};
}

Wording out_of_bounds(const Reporter& reporter, const Location& place, const Fault& fault) {
  const std::string_view verb = verb_for(fault.access);
  if (place.name.empty())
    return {
        fmt::format("{} {}.", verb,
                    fault.value < 1 << 20 ? "through a null pointer" : "an address that belongs to no array"),
        "Check where the pointer comes from, and the index that is added to it."};
  if (place.bytes == 0)
    return {fmt::format("{} `{}`, but `{}` has no memory.", verb, place.text(), place.name),
            place.space == Space::Shared ? "Give the launch dynamic shared memory: `shared_bytes` in a scene."
                                         : "Allocate it first, and do not use it after freeing it."};
  const std::uint64_t stride = place.element ? std::max<std::uint64_t>(place.element->bytes, 1) : 1;
  const std::string size = counted(place.bytes / stride, place.element ? "element" : "byte");
  if (auto wrapped = wrapped_index(place, fault, static_cast<std::int64_t>(stride),
                                   narrowest_index_bits(reporter.plan.program(), fault.pc)))
    return *std::move(wrapped);
  if (place.offset < 0)
    return {fmt::format("{} `{}`, before the start of `{}`.", verb, place.text(), place.name),
            "Guard the access so that the index is never negative."};
  if (static_cast<std::uint64_t>(place.offset) < place.bytes)
    return {fmt::format("{} {} bytes at `{}`, which runs past the end of `{}` ({}).", verb, fault.bytes,
                        place.text(), place.name, size),
            "Handle the last few elements one at a time, or pad the array."};
  return {fmt::format("{} `{}`, but `{}` has only {}.", verb, place.text(), place.name, size),
          "Guard the access, as in `if (i < n)`, or make the array larger."};
}

Wording word_fault(const Reporter& reporter, const Fault& fault) {
  const Location place = reporter.locate(fault.value);
  switch (fault.kind) {
    case Fault::Kind::OutOfBounds:
      return out_of_bounds(reporter, place, fault);
    case Fault::Kind::Misaligned:
      return {fmt::format("{} {} bytes at `{}`, an address that is not a multiple of {}.",
                          verb_for(fault.access), fault.bytes, place.text(), fault.bytes),
              "Cast a pointer to a wider type only where the address is a multiple of that type's size."};
    case Fault::Kind::ReadOnly:
      return {fmt::format("{} `{}`, which a kernel can only read.", verb_for(fault.access), place.text()),
              "Keep values that change in global or shared memory."};
    case Fault::Kind::BadTexture:
      if (!fault.text.empty())
        return {fmt::format("{} texel {}, outside the image.", verb_for(fault.access), fault.text),
                "Compare the coordinates with the image's size first."};
      return {"uses a texture that does not exist.", "Pass a texture as this argument."};
    case Fault::Kind::BadFree:
      return {"frees a pointer that `malloc` did not give it, or that has been freed already.",
              "Free only what a kernel took with `malloc`, once, and through the pointer that it returned."};
    case Fault::Kind::OutsideMask:
      return {fmt::format("is lane {}, which the mask that it passes, `{:#x}`, leaves out.", fault.lane,
                          fault.value),
              fault.lane >= 32 ? "Name every lane that makes the call in the mask, which has 64 bits on this "
                                 "GPU: `~0ull` names them all."
                               : "Name every lane that makes the call in the mask."};
    case Fault::Kind::EmptyMask:
      return {"passes a mask of 0, which names no lane, not even its own.",
              "Name every lane that makes the call in the mask."};
    case Fault::Kind::UnequalMasks:
      return {
          fmt::format(
              "names lane {} in its mask, but that lane passes a different mask, so the result is undefined.",
              fault.value),
          "Let all the lanes that a mask names pass that same mask."};
    case Fault::Kind::NarrowMask:
      return {fmt::format("passes the 32-bit mask `{:#x}`, but this GPU's warps have 64 lanes, and HIP takes "
                          "only a 64-bit mask.",
                          fault.value),
              "Pass an `unsigned long long`, such as `~0ull` or what `__activemask()` gives."};
    case Fault::Kind::BadWidth:
      return {fmt::format("shuffles with a width of {}, so the result is undefined.",
                          static_cast<std::int64_t>(fault.value)),
              fmt::format("Give a width that is a power of two, up to {}.", reporter.plan.warp_width)};
    case Fault::Kind::BadBarrier:
      return {fmt::format("comes to a barrier with operands that no GPU accepts: {}.", fault.text),
              "Give all the threads of one barrier the same number, below 16, and the same count, in whole "
              "warps."};
    case Fault::Kind::AbsentSource:
      return {fmt::format("shuffles a value from lane {}, which takes no part in that shuffle, so the value "
                          "is undefined.",
                          fault.value),
              "Let the whole warp shuffle, giving spare lanes a neutral value such as 0."};
    case Fault::Kind::UnsetVariable: {
      const std::vector<SourceVariable>& variables = reporter.plan.launch.kernel->compiled->variables;
      return {
          fmt::format("uses {} before it has a value. A variable does not start at zero.",
                      fault.value < variables.size() ? ticked(variables[fault.value].name) : "a variable"),
          "Give it a value where it is declared, as in `float sum = 0;`."};
    }
    case Fault::Kind::BadMbarrier:
      return {fmt::format("uses the mbarrier `{}`, which {}.", place.text(), fault.text),
              "Have one thread set it up, for the arrivals that each phase really gets, and put "
              "`__syncthreads()` after that."};
    case Fault::Kind::BadCopy:
      return {fmt::format("starts a bulk copy {}.", fault.text),
              "A bulk copy moves whole, aligned pieces of 16 bytes, and a box needs `alignas(128)`."};
    case Fault::Kind::AbsentBlock:
      return {fmt::format("{} `{}` in {}.", verb_for(fault.access), place.text(), fault.text),
              "End the kernel with `cluster.sync()`, so that no block leaves while others use its memory."};
    case Fault::Kind::Assertion:
      return {fmt::format("fails the assertion `{}`.", fault.text),
              "Step back from here to see how the values came about."};
    case Fault::Kind::Trap:
      return {"reaches a trap, or code that the compiler was told could not be reached.",
              "Step back from here to see how it got there."};
    case Fault::Kind::StackOverflow:
      return {"calls functions so deeply that its stack overflows.",
              "Make sure that the recursion ends, or turn it into a loop."};
    case Fault::Kind::BadCall:
      break;
  }
  return {"calls through a pointer that holds no function.",
          "Set the pointer on the device before calling it."};
}

// A card maps memory in large pages, and notices only an address that lies in none of them.
bool is_unmapped(const Reporter& reporter, Address pointer) {
  constexpr std::int64_t kPage = 2 << 20, kBeyondAnyChip = 512 << 10;
  if (ptx::region_of(pointer) != ptx::Region::Device) {
    const Location place = reporter.locate(pointer);
    return place.name.empty() || std::abs(place.offset) > kBeyondAnyChip;
  }
  const Allocation* origin = reporter.device.memory.origin_of(pointer);
  if (origin == nullptr) return true;
  const Allocation& last = reporter.device.memory.allocations().back();
  const auto physical = static_cast<std::int64_t>(origin->physical + (pointer - origin->pointer));
  return physical < -kPage || physical > static_cast<std::int64_t>(last.physical + last.bytes) + kPage;
}

}  // namespace

void FaultReporting::on_fault(Cycle now, const Fault& fault) {
  if (fault.kind == Fault::Kind::OutOfBounds && !hit_unmapped_)
    hit_unmapped_ = is_unmapped(reporter_, fault.value);
  const bool is_only_undefined =
      kind_name(fault.kind).starts_with("shuffle") || fault.kind == Fault::Kind::UnsetVariable;
  if (is_only_undefined && !checks_) return;
  // A block smaller than a warp leaves lanes empty, and a reduction commonly reads them without using the
  // value.
  const bool is_harmless =
      fault.kind == Fault::Kind::AbsentSource && !fault.block->warps[fault.warp].present.has(fault.value);
  const Address pointer = fault.bytes != 0 ? fault.value : 0;
  const Witness witness{fault.block->number, fault.warp, fault.lane, fault.pc, fault.access, pointer};
  Finding* finding = reporter_.open(is_harmless ? reporter_.notes : reporter_.findings, kind_name(fault.kind),
                                    now, {witness});
  if (finding == nullptr) return;
  const Wording wording = word_fault(reporter_, fault);
  finding->message = capitalised(reporter_.thread_name(witness)) + " " + wording.deed;
  finding->fix = wording.fix;
}

}  // namespace warpwalk
