// Texture fetches, with addressing and filtering, and reads and writes of images and surfaces.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/exec/journal.h"
#include "core/exec/lanewise.h"
#include "core/ptx/address_map.h"

namespace warpwalk {
namespace {

using ptx::Kind;
using ptx::Type;
using std::int64_t;
using std::uint64_t;

using Texel = std::array<double, 4>;

// In the order of their modifiers in kGeometries.
enum class Geometry : std::uint8_t { Line, Plane, Volume, LineLayers, PlaneLayers, Cube };
constexpr std::array<std::string_view, 6> kGeometries = {"1d", "2d", "3d", "a1d", "a2d", "cube"};
constexpr std::array<unsigned, 6> kCoordinates = {1, 2, 3, 2, 3, 3};

// The operands that the coordinates take, since three are padded to four.
unsigned coordinate_operands(const Step& step) { return std::bit_ceil(kCoordinates[step.count]); }

// The lanes' coordinates as x, y and z, where z may be a layer.
class Coordinates {
 public:
  Coordinates(const Context& context, const Step& step) {
    const auto geometry = static_cast<Geometry>(step.count);
    const unsigned layer_first =
        geometry == Geometry::LineLayers || geometry == Geometry::PlaneLayers ? 1 : 0;
    for (unsigned at = 0; at < kCoordinates[step.count]; ++at)
      context.read(step.instruction->sources()[1 + at], axes_[(at + 3 - layer_first) % 3]);
  }
  [[nodiscard]] std::array<uint64_t, 3> of(unsigned lane) const {
    return {axes_[0][lane], axes_[1][lane], axes_[2][lane]};
  }

 private:
  std::array<LaneValues, 3> axes_{};
};

std::array<int64_t, 3> size_of_texture(const Texture& texture) {
  return {texture.width, std::max(texture.height, 1U), std::max(texture.depth, 1U)};
}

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
  if (texture.height == 0) return y * pitch_of(texture) + column;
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
  return by_index && texture.height == 0
             ? Sampler{.addressing = {Addressing::Border, Addressing::Border, Addressing::Border}}
             : texture.sampler;
}

const Texture* texture_for(Context& context, const Step& step, unsigned lane, uint64_t handle) {
  const Texture* texture = context.device.memory.texture(handle);
  if (texture != nullptr && texture->width > 0 && context.device.memory.origin_of(texture->data) != nullptr)
    return texture;
  context.report(step, lane, {.kind = Fault::Kind::BadTexture, .value = handle});
  return nullptr;
}

// The rows of all slices count on in `y`.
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
  Texel texel = {0, 0, 0, 1};
  const Allocation& origin = *memory.origin_of(texture.data);
  // The usual texel is one float, which never lies across two pages.
  if (const uint64_t at = texel_pointer(texture, x, y) - origin.pointer;
      texture.scalar == Scalar::F32 && texture.channels == 1 && at % 4 == 0 && at + 4 <= origin.bytes &&
      !origin.freed) {
    float value = 0;
    std::memcpy(&value, memory.bytes_at(ptx::allocation_of(origin.pointer), at), sizeof value);
    return {value, 0, 0, 1};
  }
  std::array<std::byte, 32> bytes{};
  if (!memory.read(texel_pointer(texture, x, y), std::span(bytes).first(texel_bytes(texture)))) return {};
  for (unsigned channel = 0; channel < texture.channels; ++channel) {
    texel[channel] =
        read_number(texture.scalar, bytes.data() + std::size_t{channel} * size_of(texture.scalar));
    if (texture.reads_normalised && !is_float(texture.scalar))
      texel[channel] = std::max(-1.0, texel[channel] / largest_of(texture.scalar));
  }
  return texel;
}

// The place on a face of a cube that a direction points at, with the face as its layer.
std::array<uint64_t, 3> on_cube(std::array<uint64_t, 3> direction) {
  const float x = from_bits<float>(direction[0]), y = from_bits<float>(direction[1]),
              z = from_bits<float>(direction[2]);
  const auto place = [](unsigned axis, float major, float s, float t) {
    return std::array<uint64_t, 3>{to_bits((s / std::abs(major) + 1) / 2),
                                   to_bits((t / std::abs(major) + 1) / 2), 2 * axis + (major < 0)};
  };
  if (std::abs(x) > std::abs(y) && std::abs(x) > std::abs(z)) return place(0, x, x < 0 ? z : -z, -y);
  if (std::abs(y) > std::abs(z)) return place(1, y, x, y < 0 ? -z : z);
  return place(2, z, z < 0 ? -x : x, -y);
}

Texel sample(Context& context, const Step& step, unsigned lane, uint64_t handle, const Texture& texture,
             std::array<uint64_t, 3> coordinates) {
  const auto geometry = static_cast<Geometry>(step.count);
  const bool by_index = step.instruction->source_type == Type::S32;
  Sampler sampler = sampler_for(handle, texture, by_index);
  if (geometry == Geometry::Cube) {
    coordinates = on_cube(coordinates);
    sampler = {true, sampler.linear};
  }
  const bool blends = sampler.linear && !by_index, has_layers = geometry > Geometry::Volume;
  const unsigned axes = kCoordinates[step.count] - has_layers;
  const std::array<int64_t, 3> size = size_of_texture(texture);
  std::array<int64_t, 3> first{};
  std::array<double, 3> weight{};
  if (has_layers) first[2] = std::min<int64_t>(from_bits<std::uint32_t>(coordinates[2]), size[2] - 1);
  for (unsigned axis = 0; axis < axes; ++axis) {
    double at =
        by_index ? from_bits<std::int32_t>(coordinates[axis]) : double{from_bits<float>(coordinates[axis])};
    if (sampler.normalised && !by_index) at = static_cast<float>(at * static_cast<double>(size[axis]));
    at = std::isnan(at) ? 0 : std::clamp(at, -0x1p40, 0x1p40);
    if (blends) at = std::floor((at - 0.5) * 256 + 0.5) / 256;  // The hardware's weights have 8 bits.
    first[axis] = static_cast<int64_t>(std::floor(at));
    weight[axis] = blends ? at - std::floor(at) : 0;
  }
  Texel sum{};
  for (unsigned corner = 0; corner < (blends ? 1U << axes : 1U); ++corner) {
    std::array<std::optional<int64_t>, 3> at;
    double share = 1;
    for (unsigned axis = 0; axis < 3; ++axis) {
      const unsigned is_far = corner >> axis & 1;
      at[axis] = address_texel(first[axis] + is_far, size[axis], sampler.addressing[axis]);
      share *= is_far != 0 ? weight[axis] : 1 - weight[axis];
    }
    if (!at[0] || !at[1] || !at[2]) continue;
    const int64_t row = *at[2] * size[1] + *at[1];
    note_texel(context, corner, AccessKind::Load, texture, lane, *at[0], row);
    if (context.journal != nullptr) context.journal->note_read_anywhere(texture.data);
    const Texel texel = read_texel(context.device.memory, texture, *at[0], row);
    if (!blends) return texel;
    for (unsigned channel = 0; channel < 4 && share != 0; ++channel) sum[channel] += share * texel[channel];
  }
  return sum;
}

int64_t to_whole(double value) {
  return std::isnan(value) ? 0 : static_cast<int64_t>(std::clamp(value, -0x1p62, 0x1p62));
}

void fetch(Context& context, const Step& step) {
  LaneValues handles;
  context.read(step.instruction->sources()[0], handles);
  const Coordinates coordinates(context, step);
  std::array<LaneValues, 4> results{};
  for (const unsigned lane : context.lanes) {
    const Texture* texture = texture_for(context, step, lane, handles[lane]);
    const Texel texel = texture != nullptr
                            ? sample(context, step, lane, handles[lane], *texture, coordinates.of(lane))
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

// The column in bytes and the row of an access to a surface; empty if it lies outside and is dropped.
std::optional<std::array<int64_t, 2>> place_on_surface(Context& context, const Step& step, unsigned lane,
                                                       const Texture& texture, std::array<uint64_t, 3> given,
                                                       unsigned bytes) {
  std::array<int64_t, 3> at{}, last = size_of_texture(texture);
  last[0] = last[0] * texel_bytes(texture) - bytes + 1;
  bool is_inside = true;
  for (unsigned axis = 0; axis < 3; ++axis) {
    at[axis] = from_bits<std::int32_t>(given[axis]);
    if (step.instruction->has("clamp")) at[axis] = std::max<int64_t>(0, std::min(at[axis], last[axis] - 1));
    is_inside &= at[axis] >= 0 && at[axis] < last[axis];
  }
  const AccessKind access = step.instruction->result_count > 0 ? AccessKind::Load : AccessKind::Store;
  if (is_inside && at[0] % bytes == 0) return std::array{at[0], at[2] * last[1] + at[1]};
  if (is_inside)
    context.report(step, lane,
                   {.kind = Fault::Kind::Misaligned,
                    .access = access,
                    .value = texel_pointer(texture, 0, at[2] * last[1] + at[1]) + at[0],
                    .bytes = bytes});
  else if (!step.instruction->has("zero"))
    context.report(step, lane,
                   {.kind = Fault::Kind::BadTexture,
                    .access = access,
                    .text = fmt::format("({}, {})", at[0] / texel_bytes(texture), at[1])});
  return std::nullopt;
}

void access_surface(Context& context, const Step& step) {
  const ptx::Instruction& instruction = *step.instruction;
  const bool loads = instruction.result_count > 0;
  const auto data =
      loads ? instruction.results() : instruction.sources().subspan(1 + coordinate_operands(step));
  const std::size_t each = ptx::bytes_of(instruction.type);
  const Coordinates coordinates(context, step);
  std::array<LaneValues, 4> values{};
  for (std::size_t at = 0; at < data.size() && !loads; ++at) context.read(data[at], values[at]);
  for (const unsigned lane : context.lanes) {
    const Texture* texture =
        texture_for(context, step, lane, context.value_of(instruction.sources()[0], lane));
    const auto place = texture != nullptr ? place_on_surface(context, step, lane, *texture,
                                                             coordinates.of(lane), each * data.size())
                                          : std::nullopt;
    if (!place) continue;
    const auto [column, row] = *place;
    for (std::size_t at = 0; at < data.size(); ++at) {
      const Address pointer = texel_pointer(*texture, 0, row) + column + at * each;
      const auto bytes = std::as_writable_bytes(std::span(&values[at][lane], 1)).first(each);
      std::ignore =
          loads ? context.device.memory.read(pointer, bytes) : context.device.memory.write(pointer, bytes);
    }
    note_texel(context, 0, loads ? AccessKind::Load : AccessKind::Store, *texture, lane,
               column / texel_bytes(*texture), row);
  }
  for (std::size_t at = 0; at < data.size() && loads; ++at) context.write(data[at], values[at]);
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

// Returns whether the instruction names one.
bool bind_geometry(Step& step) {
  step.count =
      std::ranges::find_if(kGeometries, [&](std::string_view name) { return step.instruction->has(name); }) -
      kGeometries.begin();
  return step.count < kGeometries.size();
}

Handler bind_fetch(Step& step, const Preset& /*preset*/) {
  const ptx::Instruction& instruction = *step.instruction;
  const bool has_coordinates = instruction.source_type == Type::S32 || instruction.source_type == Type::F32;
  return bind_geometry(step) && has_coordinates && instruction.result_count == 4 &&
                 instruction.sources().size() > kCoordinates[step.count]
             ? fetch
             : nullptr;
}

Handler bind_image_write(Step& step, const Preset& /*preset*/) {
  step.needs_its_turn = true;
  return step.instruction->sources().size() == 7 ? write_image : nullptr;
}

Handler bind_surface(Step& step, const Preset& /*preset*/) {
  const ptx::Instruction& instruction = *step.instruction;
  step.needs_its_turn = true;
  const unsigned values = instruction.has("v4") ? 4 : instruction.has("v2") ? 2 : 1;
  const bool fits = bind_geometry(step) &&
                    instruction.operands.size() == 1 + coordinate_operands(step) + values &&
                    (instruction.result_count == 0 || instruction.result_count == values);
  return fits ? access_surface : nullptr;
}

constexpr Operation kTextureOperations[] = {
    {{"tex", Kind::Texture, "x@", "f32 s32 u32", "1d 2d 3d a1d a2d cube v4",
      "Samples a texture: finds the texels, and may blend them."},
     bind_fetch,
     {ptx::Unit::Texture}},
    {{"sust.p", Kind::Texture, "@y", "b32", "2d v4 trap", "Writes one texel of an image."},
     bind_image_write,
     {ptx::Unit::Texture}},
    {{"suld.b", Kind::Texture, "x@", "b8 b16 b32 b64", "1d 2d 3d a1d a2d v2 v4 trap clamp zero",
      "Reads bytes of a surface."},
     bind_surface,
     {ptx::Unit::Texture}},
    {{"sust.b", Kind::Texture, "@y", "b8 b16 b32 b64", "1d 2d 3d a1d a2d v2 v4 trap clamp zero",
      "Writes bytes of a surface."},
     bind_surface,
     {ptx::Unit::Texture}},
    {{"txq.width", Kind::Compute, "d@", "b32", "", "Gives a texture's width."}, always<query>, kIntCost},
    {{"txq.height", Kind::Compute, "d@", "b32", "", "Gives a texture's height."}, always<query>, kIntCost},
    {{"txq.channel_order", Kind::Compute, "d@", "b32", "", "Says which channels a texture has."},
     always<query>,
     kIntCost},
    {{"txq.channel_data_type", Kind::Compute, "d@", "b32", "", "Gives the type of a texture's channels."},
     always<query>,
     kIntCost},
};

}  // namespace

std::span<const Operation> texture_operations() { return kTextureOperations; }

}  // namespace warpwalk
