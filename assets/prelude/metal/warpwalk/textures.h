// Metal's 2D textures and samplers.
#pragma once

#include "../../common/texels.h"

namespace metal {

enum class access { sample, read, write, read_write };
enum class coord : ulong { normalized = __ww::kNormalised, pixel = 0 };
enum class address : ulong {
  clamp_to_edge = __ww::kClampToEdge, repeat = __ww::kWrap, mirrored_repeat = __ww::kMirror,
  clamp_to_zero = __ww::kBorder, clamp_to_border = __ww::kBorder
};
enum class filter : ulong { nearest = 0, linear = __ww::kLinear };
using mag_filter = filter;
// A kernel has no derivatives and a texture one level, so these two never apply.
enum class min_filter { nearest, linear };
enum class mip_filter { none, nearest, linear };

struct __ww_sampler {
  ulong bits = __ww::kOwnSampler | __ww::kNormalised;
  template <class... Options> __WW_MEMBER constexpr __ww_sampler(Options... options) { (set(options), ...); }

 private:
  __WW_MEMBER constexpr void set(coord option) { bits = (bits & ~__ww::kNormalised) | ulong(option); }
  __WW_MEMBER constexpr void set(address option) { bits |= ulong(option); }
  __WW_MEMBER constexpr void set(filter option) { bits |= ulong(option); }
  __WW_MEMBER constexpr void set(min_filter) {}
  __WW_MEMBER constexpr void set(mip_filter) {}
};
typedef __ww_sampler sampler;

template <class T, access Access = access::sample> struct texture2d {
  ulong handle;

  template <class U> __WW_MEMBER vec<T, 4> read(vec<U, 2> at, uint = 0) const {
    static_assert(Access != access::write, "this texture is only for writing");
    return fetch(handle, int(at.x), int(at.y));
  }
  __WW_MEMBER vec<T, 4> sample(sampler how, float2 at) const {
    static_assert(Access == access::sample, "this texture is not for sampling");
    return fetch(handle | how.bits, at.x, at.y);
  }
  template <class U> __WW_MEMBER void write(vec<T, 4> v, vec<U, 2> at, uint = 0) const {
    static_assert(Access == access::write || Access == access::read_write, "this texture is not for writing");
    __ww::write_texel(handle, at.x, at.y, __ww::vec<Channel, 4>{Channel(v.x), Channel(v.y), Channel(v.z), Channel(v.w)});
  }
  __WW_MEMBER uint get_width(uint = 0) const { return __ww::texture_width(handle); }
  __WW_MEMBER uint get_height(uint = 0) const { return __ww::texture_height(handle); }

 private:
  using Channel = __ww::word_of<T>;
  template <class At> __WW_DEVICE vec<T, 4> fetch(ulong texture, At x, At y) {
    const auto v = __ww::texel(Channel(), texture, x, y);
    return {Channel(v.x), Channel(v.y), Channel(v.z), Channel(v.w)};
  }
};

}  // namespace metal
