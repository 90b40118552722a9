// Texture fetches, with addressing and filtering, and writes to images.
#include <algorithm>
#include <cmath>

#include "core/exec/journal.h"
#include "core/exec/lanewise.h"

namespace warpwalk {
namespace {

using ptx::Kind;
using ptx::Type;
using std::int64_t;
using std::uint64_t;

using Texel = std::array<double, 4>;

unsigned texel_bytes(const Texture& texture) { return texture.channels * size_of(texture.scalar); }
uint64_t pitch_of(const Texture& texture) {
  return texture.pitch != 0 ? texture.pitch : uint64_t{texture.width} * texel_bytes(texture);
}
Address texel_pointer(const Texture& texture, int64_t x, int64_t y) {
  return texture.data + y * pitch_of(texture) + x * texel_bytes(texture);
}

bool is_signed_scalar(Scalar scalar) { return name_of(scalar).starts_with('i'); }
double largest_of(Scalar scalar) {
  return std::ldexp(1.0, static_cast<int>(8 * size_of(scalar)) - is_signed_scalar(scalar)) - 1;
}

// Images are stored in tiles, so that neighbours in both directions share cache lines. Here a 32-byte sector
// is 16 bytes by 2 rows, and a 128-byte line 32 bytes by 4.
Address tiled_offset(const Texture& texture, uint64_t x, uint64_t y) {
  const uint64_t column = x * std::bit_ceil(texel_bytes(texture));
  if (texture.height == 0) return column;
  const uint64_t tile = y / 4 * divide_up(pitch_of(texture), 32) + column / 32;
  return tile * 128 + y % 4 / 2 * 64 + column % 32 / 16 * 32 + y % 2 * 16 + column % 16;
}

// Empty outside a bordered texture.
std::optional<int64_t> address_texel(int64_t at, int64_t size, Addressing addressing) {
  if (at >= 0 && at < size) return at;
  const int64_t folded = (at % (2 * size) + 2 * size) % (2 * size);
  switch (addressing) {
    case Addressing::Clamp:
      return std::clamp<int64_t>(at, 0, size - 1);
    case Addressing::Wrap:
      return folded % size;
    case Addressing::Mirror:
      return folded < size ? folded : 2 * size - 1 - folded;
    case Addressing::Border:
      break;
  }
  return std::nullopt;
}

Sampler sampler_for(uint64_t handle, const Texture& texture, bool by_index) {
  if (const std::optional<Sampler> given = Sampler::in_handle(handle)) return *given;
  // A fetch by index from linear memory gives 0 outside it.
  return by_index && texture.height == 0 ? Sampler{.addressing = {Addressing::Border, Addressing::Border}}
                                         : texture.sampler;
}

const Texture* texture_for(Context& context, const Step& step, unsigned lane, uint64_t handle) {
  const Texture* texture = context.device.memory.texture(handle);
  if (texture != nullptr && texture->width > 0 && context.device.memory.origin_of(texture->data) != nullptr)
    return texture;
  context.report(step, lane, {.kind = Fault::Kind::BadTexture, .value = handle});
  return nullptr;
}

void note_texel(Context& context, unsigned corner, AccessKind kind, const Texture& texture, unsigned lane,
                int64_t x, int64_t y) {
  if (!context.records_accesses) return;
  const unsigned bytes = std::min(std::bit_ceil(texel_bytes(texture)), 16U);
  while (context.access_count <= corner)
    context.new_access(kind == AccessKind::Load ? Space::Texture : Space::Global, kind, bytes);
  Access& access = context.accesses[corner];
  access.footprint.active |= LaneMask::only(lane);
  access.pointer[lane] = texel_pointer(texture, x, y);
  const Address physical =
      context.device.memory.origin_of(texture.data)->physical + tiled_offset(texture, x, y);
  access.footprint.address[lane] = physical / access.footprint.bytes * access.footprint.bytes;
}

Texel read_texel(const DeviceMemory& memory, const Texture& texture, int64_t x, int64_t y) {
  std::array<std::byte, 32> bytes{};
  Texel texel = {0, 0, 0, 1};
  if (!memory.read(texel_pointer(texture, x, y), std::span(bytes).first(texel_bytes(texture)))) return {};
  for (unsigned channel = 0; channel < texture.channels; ++channel) {
    texel[channel] =
        read_number(texture.scalar, bytes.data() + std::size_t{channel} * size_of(texture.scalar));
    if (texture.reads_normalised && !is_float(texture.scalar))
      texel[channel] = std::max(-1.0, texel[channel] / largest_of(texture.scalar));
  }
  return texel;
}

Texel sample(Context& context, const Step& step, unsigned lane, uint64_t handle, const Texture& texture,
             std::array<uint64_t, 2> coordinates) {
  const bool by_index = step.instruction->source_type == Type::S32;
  const Sampler sampler = sampler_for(handle, texture, by_index);
  const bool blends = sampler.linear && !by_index;
  const std::array<int64_t, 2> size = {texture.width, std::max(texture.height, 1U)};
  std::array<int64_t, 2> first{};
  std::array<double, 2> weight{};
  for (unsigned axis = 0; axis < step.count; ++axis) {
    double at =
        by_index ? from_bits<std::int32_t>(coordinates[axis]) : double{from_bits<float>(coordinates[axis])};
    if (sampler.normalised && !by_index) at = static_cast<float>(at * static_cast<double>(size[axis]));
    at = std::isnan(at) ? 0 : std::clamp(at, -0x1p40, 0x1p40);
    if (blends) at = std::floor((at - 0.5) * 256 + 0.5) / 256;  // The hardware's weights have 8 bits.
    first[axis] = static_cast<int64_t>(std::floor(at));
    weight[axis] = blends ? at - std::floor(at) : 0;
  }
  Texel sum{};
  for (unsigned corner = 0; corner < (blends ? 1U << step.count : 1U); ++corner) {
    const std::optional<int64_t> x = address_texel(first[0] + corner % 2, size[0], sampler.addressing[0]);
    const std::optional<int64_t> y = address_texel(first[1] + corner / 2, size[1], sampler.addressing[1]);
    const double share =
        (corner % 2 != 0 ? weight[0] : 1 - weight[0]) * (corner / 2 != 0 ? weight[1] : 1 - weight[1]);
    if (!x || !y) continue;
    note_texel(context, corner, AccessKind::Load, texture, lane, *x, *y);
    if (context.journal != nullptr) context.journal->note_read_anywhere(texture.data);
    const Texel texel = read_texel(context.device.memory, texture, *x, *y);
    if (!blends) return texel;
    for (unsigned channel = 0; channel < 4 && share != 0; ++channel) sum[channel] += share * texel[channel];
  }
  return sum;
}

int64_t to_whole(double value) {
  return std::isnan(value) ? 0 : static_cast<int64_t>(std::clamp(value, -0x1p62, 0x1p62));
}

void fetch(Context& context, const Step& step) {
  const std::span<const ptx::Operand> sources = step.instruction->sources();
  LaneValues handles, x, y{};
  context.read(sources[0], handles);
  context.read(sources[1], x);
  if (step.count == 2) context.read(sources[2], y);
  std::array<LaneValues, 4> results{};
  for (const unsigned lane : context.lanes) {
    const Texture* texture = texture_for(context, step, lane, handles[lane]);
    const Texel texel = texture != nullptr
                            ? sample(context, step, lane, handles[lane], *texture, {x[lane], y[lane]})
                            : Texel{};
    for (unsigned channel = 0; channel < 4; ++channel)
      results[channel][lane] = step.instruction->type == Type::F32
                                   ? to_bits(static_cast<float>(texel[channel]))
                                   : to_whole(texel[channel]);
  }
  for (unsigned channel = 0; channel < 4; ++channel)
    context.write(step.instruction->operands[channel], results[channel]);
}

uint64_t encode_channel(const Texture& texture, uint64_t bits) {
  const Scalar scalar = texture.scalar;
  const double real = from_bits<float>(bits);
  if (scalar == Scalar::F32) return bits;
  if (is_float(scalar))
    return scalar == Scalar::F64 ? to_bits(real) : narrow(real, scalar == Scalar::F16 ? kHalf : kBrainFloat);
  const bool is_signed = is_signed_scalar(scalar);
  const double top = largest_of(scalar);
  const double value = texture.reads_normalised
                           ? std::nearbyint(real * top)
                           : static_cast<double>(static_cast<int64_t>(extend(bits, 4, is_signed)));
  return to_whole(std::clamp(value, is_signed ? -top - 1 : 0, top));
}

void write_image(Context& context, const Step& step) {
  const std::span<const ptx::Operand> sources = step.instruction->sources();
  std::array<LaneValues, 7> values;
  for (unsigned at = 0; at < values.size(); ++at) context.read(sources[at], values[at]);
  for (const unsigned lane : context.lanes) {
    const Texture* texture = texture_for(context, step, lane, values[0][lane]);
    if (texture == nullptr) continue;
    const int64_t x = from_bits<std::int32_t>(values[1][lane]), y = from_bits<std::int32_t>(values[2][lane]);
    std::array<std::byte, 40> bytes{};
    for (unsigned channel = 0; channel < texture->channels; ++channel) {
      const uint64_t encoded = encode_channel(*texture, values[3 + channel][lane]);
      std::memcpy(bytes.data() + std::size_t{channel} * size_of(texture->scalar), &encoded, sizeof encoded);
    }
    const bool is_inside = x >= 0 && x < texture->width && y >= 0 && y < std::max(texture->height, 1U);
    if (is_inside && context.device.memory.write(texel_pointer(*texture, x, y),
                                                 std::span(bytes).first(texel_bytes(*texture))))
      note_texel(context, 0, AccessKind::Store, *texture, lane, x, y);
    else
      context.report(step, lane,
                     {.kind = Fault::Kind::BadTexture,
                      .access = AccessKind::Store,
                      .value = values[0][lane],
                      .text = "(" + std::to_string(x) + ", " + std::to_string(y) + ")"});
  }
}

// OpenCL's CLK_ constants, which PTX leaves to the source language.
uint64_t channel_order(const Texture& texture) {
  return texture.channels == 1 ? 0x10B0 : texture.channels == 2 ? 0x10B2 : 0x10B5;
}
uint64_t channel_type(const Texture& texture) {
  const unsigned size = std::countr_zero(size_of(texture.scalar));
  if (is_float(texture.scalar)) return 0x10DC + size;
  if (texture.reads_normalised) return (is_signed_scalar(texture.scalar) ? 0x10D0 : 0x10D2) + size;
  return (is_signed_scalar(texture.scalar) ? 0x10D7 : 0x10DA) + size;
}

void query(Context& context, const Step& step) {
  LaneValues values;
  context.read(step.instruction->operands[1], values);
  const unsigned wanted = which_of(*step.instruction, {"width", "height", "channel_order"});
  for (const unsigned lane : context.lanes) {
    const Texture* texture = texture_for(context, step, lane, values[lane]);
    values[lane] = texture == nullptr
                       ? 0
                       : std::array<uint64_t, 4>{texture->width, std::max(texture->height, 1U),
                                                 channel_order(*texture), channel_type(*texture)}[wanted];
  }
  context.write(step.instruction->operands[0], values);
}

Handler bind_fetch(Step& step, const Preset& /*preset*/) {
  const ptx::Instruction& instruction = *step.instruction;
  step.count = instruction.has("2d") ? 2 : 1;
  const bool has_coordinates = instruction.source_type == Type::S32 || instruction.source_type == Type::F32;
  return has_coordinates && instruction.result_count == 4 && instruction.sources().size() > step.count
             ? fetch
             : nullptr;
}

Handler bind_image_write(Step& step, const Preset& /*preset*/) {
  step.needs_its_turn = true;
  return step.instruction->sources().size() == 7 ? write_image : nullptr;
}

// clang-format off
constexpr Operation kTextureOperations[] = {
    {{"tex", Kind::Texture, "x@", "f32 s32 u32", "1d 2d v4", "Samples a texture: finds the texels, and may blend them."}, bind_fetch, {ptx::Unit::Texture}},
    {{"sust", Kind::Texture, "@y", "b32", "p 2d v4 trap", "Writes one texel of an image."}, bind_image_write, {ptx::Unit::Texture}},
    {{"txq.width", Kind::Compute, "d@", "b32", "", "Gives a texture's width."}, always<query>, kIntCost},
    {{"txq.height", Kind::Compute, "d@", "b32", "", "Gives a texture's height."}, always<query>, kIntCost},
    {{"txq.channel_order", Kind::Compute, "d@", "b32", "", "Says which channels a texture has."}, always<query>, kIntCost},
    {{"txq.channel_data_type", Kind::Compute, "d@", "b32", "", "Gives the type of a texture's channels."}, always<query>, kIntCost},
};
// clang-format on

}  // namespace

std::span<const Operation> texture_operations() { return kTextureOperations; }

}  // namespace warpwalk
