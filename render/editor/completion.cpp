#include "render/editor/completion.h"

#include <map>

#include "core/base/text.h"

namespace warpwalk {
namespace {

constexpr std::string_view kCudaNames =
    "threadIdx blockIdx blockDim gridDim warpSize __global__ __device__ __host__ __shared__ __constant__ "
    "__restrict__ __launch_bounds__ __syncthreads __syncwarp __threadfence __shfl_sync __shfl_up_sync "
    "__shfl_down_sync __shfl_xor_sync __ballot_sync __any_sync __all_sync __activemask __popc __ffs __clz "
    "__ldg atomicAdd atomicSub atomicMin atomicMax atomicExch atomicCAS atomicAnd atomicOr atomicXor "
    "atomicInc make_float2 make_float4 make_int2 make_int4 fmaf fminf fmaxf fabsf sqrtf rsqrtf expf logf "
    "sinf cosf powf floorf printf assert";
constexpr std::string_view kOpenClNames =
    "get_global_id get_local_id get_group_id get_global_size get_local_size get_num_groups get_work_dim "
    "__kernel __global __local __constant __private barrier mem_fence CLK_LOCAL_MEM_FENCE "
    "CLK_GLOBAL_MEM_FENCE atomic_add atomic_sub atomic_inc atomic_min atomic_max atomic_xchg atomic_cmpxchg "
    "clamp fmin fmax fabs sqrt rsqrt vload4 vstore4 printf";
constexpr std::string_view kMetalNames =
    "kernel device constant threadgroup thread_position_in_grid thread_position_in_threadgroup "
    "threadgroup_position_in_grid threads_per_threadgroup threads_per_grid thread_index_in_threadgroup "
    "thread_index_in_simdgroup simdgroup_index_in_threadgroup threadgroup_barrier mem_flags mem_threadgroup "
    "mem_device simd_sum simd_max simd_min simd_shuffle simd_shuffle_up simd_shuffle_down simd_shuffle_xor "
    "atomic_fetch_add_explicit atomic_load_explicit atomic_store_explicit memory_order_relaxed";

std::string_view builtin_names(Language language) {
  if (language == Language::Ptx) return "";
  if (language == Language::OpenCl) return kOpenClNames;
  return language == Language::Metal ? kMetalNames : kCudaNames;
}

}  // namespace

std::vector<std::string> completions(const TextBuffer& buffer, std::span<const Token> tokens,
                                     Language language) {
  constexpr std::size_t kMost = 8;
  const TextRange typed = buffer.word_at(buffer.caret());
  const auto is_name = [&](std::size_t at) {
    return tokens[at] != Token::Comment && tokens[at] != Token::Literal;
  };
  if (typed.start == typed.end || typed.end != buffer.caret() || !is_name(typed.start)) return {};
  const std::string start = lower_case(buffer.part(typed));
  // "sync" finds __syncthreads too.
  const auto fits = [&](std::string_view name) {
    const std::string lower = lower_case(name);
    return name != buffer.part(typed) && (lower.starts_with(start) || lower.starts_with("__" + start));
  };
  std::multimap<std::size_t, std::string_view> by_distance;
  for (std::size_t at = 0; at < buffer.text().size(); ++at) {
    const TextRange word = buffer.word_at(at);
    if (word.end > at && is_name(at) && fits(buffer.part(word)))
      by_distance.emplace(std::max(at, typed.start) - std::min(at, typed.start), buffer.part(word));
    at = word.end;
  }
  for (const std::string_view name : split(builtin_names(language), ' '))
    if (fits(name)) by_distance.emplace(name.npos, name);

  std::vector<std::string> names;
  for (const auto& [distance, name] : by_distance)
    if (names.size() < kMost && std::ranges::count(names, name) == 0) names.emplace_back(name);
  return names;
}

}  // namespace warpwalk
