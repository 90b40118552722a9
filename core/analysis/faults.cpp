#include "core/analysis/faults.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/phrases.h"
#include "core/base/text.h"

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
      return "shuffle_mask";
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

Wording out_of_bounds(const Location& place, const Fault& fault) {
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
      return out_of_bounds(place, fault);
    case Fault::Kind::Misaligned:
      return {fmt::format("{} {} bytes at `{}`, an address that is not a multiple of {}.",
                          verb_for(fault.access), fault.bytes, place.text(), fault.bytes),
              "Cast a pointer to a wider type only where the address is a multiple of that type's size."};
    case Fault::Kind::ReadOnly:
      return {fmt::format("{} `{}`, which a kernel can only read.", verb_for(fault.access), place.text()),
              "Keep values that change in global or shared memory."};
    case Fault::Kind::BadTexture:
      if (!fault.text.empty())
        return {fmt::format("writes texel {}, outside the image.", fault.text),
                "Compare the coordinates with the image's size first."};
      return {"uses a texture that does not exist.", "Pass a texture as this argument."};
    case Fault::Kind::BadFree:
      return {"frees a pointer that `malloc` did not give it, or that has been freed already.",
              "Free only what a kernel took with `malloc`, once, and through the pointer that it returned."};
    case Fault::Kind::OutsideMask:
      return {fmt::format("is lane {}, which the mask that it passes, `{:#x}`, leaves out.", fault.lane,
                          fault.value),
              "Name every lane that makes the call in the mask."};
    case Fault::Kind::AbsentSource:
      return {fmt::format("shuffles a value from lane {}, which takes no part in that shuffle, so the value "
                          "is undefined.",
                          fault.value),
              "Let the whole warp shuffle, giving spare lanes a neutral value such as 0."};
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

}  // namespace

void FaultReporting::on_fault(Cycle now, const Fault& fault) {
  const bool is_shuffle = fault.kind == Fault::Kind::AbsentSource || fault.kind == Fault::Kind::OutsideMask;
  if (is_shuffle && !checks_) return;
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
