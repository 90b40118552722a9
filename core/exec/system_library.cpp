// printf, assert, the heap and launches, as a kernel calls them.
#include <algorithm>
#include <cstdio>
#include <utility>

#include "core/exec/memory_access.h"

namespace warpwalk {
namespace {

using ptx::Kind;

constexpr std::size_t kLongestString = 1 << 16, kMostOutput = 16 << 20;
constexpr int kWidestField = 1024;
constexpr std::uint64_t kSmallestPiece = 64;

std::string read_string(Context& context, const Step& step, unsigned lane, Address pointer) {
  std::string text;
  while (text.size() < kLongestString) {
    const auto next = static_cast<char>(read_for_lane(context, step, lane, pointer + text.size(), 1));
    if (next == 0) break;
    text += next;
  }
  return text;
}

// One thread's printf. The format is the user's, so only a specification rebuilt from checked parts reaches
// the host.
class Printer {
 public:
  Printer(Context& context, const Step& step, unsigned lane, Address arguments)
      : context_(context), step_(step), lane_(lane), next_argument_(arguments) {}

  std::string print(std::string_view format) {
    std::string text;
    for (rest_ = format; !rest_.empty() && text.size() < kMostOutput;) {
      if (take("%") == 0)
        text += take_any();
      else
        text += take("%") != 0 ? "%" : convert();
    }
    return text;
  }

  [[nodiscard]] unsigned arguments_used() const { return arguments_used_; }

 private:
  char take_any() {
    const char first = rest_[0];
    rest_.remove_prefix(1);
    return first;
  }
  char take(std::string_view any_of) {
    return !rest_.empty() && any_of.find(rest_[0]) != std::string_view::npos ? take_any() : '\0';
  }

  std::uint64_t argument(unsigned bytes) {
    next_argument_ = round_up(next_argument_, bytes) + bytes;
    ++arguments_used_;
    return read_for_lane(context_, step_, lane_, next_argument_ - bytes, bytes);
  }

  int field() {
    if (take("*") != 0) return std::clamp(from_bits<std::int32_t>(argument(4)), -kWidestField, kWidestField);
    int number = 0;
    while (const char digit = take("0123456789")) number = std::min(10 * number + digit - '0', kWidestField);
    return number;
  }

  std::string convert() {
    const std::string_view start = rest_;
    std::string specification = "%";
    while (const char flag = take("-+ #0")) specification += flag;
    const int width = field(), precision = take(".") != 0 ? field() : -1;
    unsigned bytes = 4;
    while (const char length = take("hlLzjt")) bytes = length == 'h' ? std::max(bytes / 2, 1U) : 8;
    const auto show = [&](const std::string& conversion, auto value) {
      const std::string whole = specification + "*.*" + conversion;
      std::string text(std::max(0, std::snprintf(nullptr, 0, whole.c_str(), width, precision, value)), '\0');
      std::snprintf(text.data(), text.size() + 1, whole.c_str(), width, precision, value);
      return text;
    };
    if (const char kind = take("diouxX"))
      return show(
          std::string("ll") + kind,
          static_cast<long long>(extend(argument(std::max(bytes, 4U)), bytes, kind == 'd' || kind == 'i')));
    if (const char kind = take("fFeEgGaA")) return show({kind}, from_bits<double>(argument(8)));
    if (take("c") != 0) return show("c", static_cast<int>(argument(4)));
    if (take("p") != 0) return "0x" + show("llx", static_cast<long long>(argument(8)));
    if (take("s") == 0) return "%" + std::string(start.substr(0, start.size() - rest_.size()));
    const Address string = argument(8);
    return show("s", string == 0 ? "(null)" : read_string(context_, step_, lane_, string).c_str());
  }

  Context& context_;
  const Step& step_;
  unsigned lane_;
  Address next_argument_;
  unsigned arguments_used_ = 0;
  std::string_view rest_;
};

void print(Context& context, const Step& step) {
  LaneValues formats, values;
  context.read(step.instruction->operands[1], formats);
  context.read(step.instruction->operands[2], values);
  std::string& output = context.device.output.edit();
  std::string format;
  std::optional<Address> format_read;
  for (const unsigned lane : context.lanes) {
    Printer printer(context, step, lane, values[lane]);
    if (output.size() < kMostOutput) {
      if (std::exchange(format_read, formats[lane]) != formats[lane])
        format = read_string(context, step, lane, formats[lane]);
      output += printer.print(format);
      if (output.size() >= kMostOutput) output += "\n[The kernel's output is cut off here, at 16 MB.]\n";
    }
    values[lane] = printer.arguments_used();
  }
  context.write(step.instruction->operands[0], values);
}

void fail_assertion(Context& context, const Step& step) {
  LaneValues conditions;
  context.read(step.instruction->operands[0], conditions);
  const unsigned first = context.lanes.lowest();
  const std::string condition = read_string(context, step, first, conditions[first]);
  for (const unsigned lane : context.lanes)
    context.report(step, lane, {.kind = Fault::Kind::Assertion, .text = condition});
}

void allocate(Context& context, const Step& step) {
  LaneValues values;
  context.read(step.instruction->operands[1], values);
  Device& device = context.device;
  for (const unsigned lane : context.lanes) {
    const std::uint64_t bytes = values[lane];
    const bool fits = bytes <= context.plan.launch.heap_bytes &&
                      device.heap_bytes + std::max(bytes, kSmallestPiece) <= context.plan.launch.heap_bytes &&
                      device.memory.allocations().size() < DeviceMemory::kMaxAllocations;
    if (fits) device.heap_bytes += std::max(bytes, kSmallestPiece);
    values[lane] = fits ? device.memory.allocate_on_heap(std::max(bytes, std::uint64_t{1})) : 0;
  }
  context.write(step.instruction->operands[0], values);
}

void release(Context& context, const Step& step) {
  LaneValues pointers;
  context.read(step.instruction->operands[0], pointers);
  Device& device = context.device;
  for (const unsigned lane : context.lanes) {
    if (pointers[lane] == 0) continue;
    const Allocation* origin = device.memory.origin_of(pointers[lane]);
    const std::uint64_t bytes =
        origin != nullptr && origin->on_heap ? std::max(origin->bytes, kSmallestPiece) : 0;
    if (bytes != 0 && device.memory.free(pointers[lane]))
      device.heap_bytes -= std::min(device.heap_bytes, bytes);
    else
      context.report(step, lane, {.kind = Fault::Kind::BadFree, .value = pointers[lane]});
  }
}

// Takes the kernel, and 32-bit words: the grid, the block, the shared bytes, whether it is a tail launch, the
// number of arguments and the size of each. Then comes a pointer to the arguments' addresses.
void launch_child(Context& context, const Step& step) {
  constexpr std::size_t kMostChildren = 1 << 20;
  constexpr std::uint32_t kMostBytes = 4096;
  std::array<LaneValues, 3> operands;
  for (unsigned at = 0; at < operands.size(); ++at)
    context.read(step.instruction->operands[at], operands[at]);
  std::vector<ChildLaunch>& children = context.device.children.edit();
  for (const unsigned lane : context.lanes) {
    const auto word = [&](unsigned at) {
      return static_cast<std::uint32_t>(read_for_lane(context, step, lane, operands[1][lane] + 4ULL * at, 4));
    };
    ChildLaunch child{
        operands[0][lane], {word(0), word(1), word(2)}, {word(3), word(4), word(5)}, word(6), word(7) != 0};
    for (unsigned at = 0, count = std::min(word(8), kMostBytes); at < count; ++at) {
      const Address start = read_for_lane(context, step, lane, operands[2][lane] + 8ULL * at, 8);
      std::vector<std::byte>& bytes = child.arguments.emplace_back(std::min(word(9 + at), kMostBytes));
      for (std::size_t each = 0; each < bytes.size(); ++each)
        bytes[each] = static_cast<std::byte>(read_for_lane(context, step, lane, start + each, 1));
    }
    if (children.size() == kMostChildren)
      throw InputError({}, "the kernel launches more than 1,048,576 others, which is Warpwalk's limit");
    children.push_back(std::move(child));
  }
}

template <Handler handler>
Handler in_turn(Step& step, const Preset& /*preset*/) {
  step.needs_its_turn = true;
  return handler;
}

constexpr Cost kServiceCost{ptx::Unit::Int, 100, 100};

// clang-format off
constexpr Operation kSystemFunctions[] = {
    {{"vprintf", Kind::Library, "wmm", "", "", "Prints a line for each lane."}, in_turn<print>, kServiceCost},
    {{"__assertfail", Kind::Exit, "mmmmm", "", "", "Reports a failed assertion and ends the thread."}, always<fail_assertion>, kControlCost},
    {{"malloc", Kind::Library, "Wm", "", "", "Takes memory from the device's heap."}, in_turn<allocate>, kServiceCost},
    {{"free", Kind::Library, "m", "", "", "Gives memory back to the device's heap."}, in_turn<release>, kServiceCost},
    {{"__ww_launch", Kind::Library, "mmm", "", "", "Asks for a launch, which starts after this one."}, in_turn<launch_child>, kServiceCost},
};
// clang-format on

}  // namespace

std::span<const Operation> system_library() { return kSystemFunctions; }

}  // namespace warpwalk
