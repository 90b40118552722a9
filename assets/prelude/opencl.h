// What an OpenCL kernel needs beyond clang's own declarations. The functions are defined in opencl/.
#pragma clang system_header

#define __OPENCL_VERSION__ 120
#define __IMAGE_SUPPORT__ 1
#define cl_khr_subgroups 1
#define cl_khr_subgroup_shuffle 1
#define cl_khr_subgroup_shuffle_relative 1

// clang declares these only from OpenCL 2.0 on.
#define __WW_BUILT_IN __attribute__((overloadable, convergent))
uint __WW_BUILT_IN get_sub_group_size(void);
uint __WW_BUILT_IN get_max_sub_group_size(void);
uint __WW_BUILT_IN get_num_sub_groups(void);
uint __WW_BUILT_IN get_enqueued_num_sub_groups(void);
uint __WW_BUILT_IN get_sub_group_id(void);
uint __WW_BUILT_IN get_sub_group_local_id(void);
void __WW_BUILT_IN sub_group_barrier(cl_mem_fence_flags);
int __WW_BUILT_IN sub_group_all(int);
int __WW_BUILT_IN sub_group_any(int);
int __WW_BUILT_IN sub_group_elect(void);
uint4 __WW_BUILT_IN sub_group_ballot(int);
#define __WW_COLLECTIVE(T, op)                       \
  T __WW_BUILT_IN sub_group_reduce_##op(T);          \
  T __WW_BUILT_IN sub_group_scan_inclusive_##op(T);  \
  T __WW_BUILT_IN sub_group_scan_exclusive_##op(T);
#define __WW_SUB_GROUP(T)                                                   \
  __WW_COLLECTIVE(T, add) __WW_COLLECTIVE(T, min) __WW_COLLECTIVE(T, max)   \
  T __WW_BUILT_IN sub_group_broadcast(T, uint);                             \
  T __WW_BUILT_IN sub_group_broadcast_first(T);                             \
  T __WW_BUILT_IN sub_group_shuffle(T, uint);                               \
  T __WW_BUILT_IN sub_group_shuffle_xor(T, uint);                           \
  T __WW_BUILT_IN sub_group_shuffle_up(T, uint);                            \
  T __WW_BUILT_IN sub_group_shuffle_down(T, uint);
__WW_SUB_GROUP(int) __WW_SUB_GROUP(uint) __WW_SUB_GROUP(long) __WW_SUB_GROUP(ulong)
__WW_SUB_GROUP(float) __WW_SUB_GROUP(double)
