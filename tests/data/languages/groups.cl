// OpenCL's work-item, sub-group and copying functions, at either width.
#include "checks.h"

CHECKS {
  const int t = get_local_id(0), width = get_max_sub_group_size(), lane = t % width, base = t - lane;
  EXPECT(get_global_id(0) == t && get_local_size(0) == 128 && get_global_size(0) == 128 && get_num_groups(0) == 1 && get_group_id(0) == 0);
  EXPECT(get_work_dim() == 1 && get_global_offset(0) == 0 && get_local_size(V(3)) == 1 && get_local_id(V(1)) == 0);
  EXPECT(get_sub_group_local_id() == lane && get_sub_group_id() == t / width && get_sub_group_size() == width);
  EXPECT(get_num_sub_groups() == 128 / width && get_enqueued_num_sub_groups() == 128 / width && sub_group_elect() == (lane == 0));
  EXPECT(sub_group_any(lane == 3) && !sub_group_all(lane != 3) && sub_group_ballot(lane % 32 == 1).y == (width == 64 ? 2 : 0));
  EXPECT(sub_group_broadcast(t, 3) == base + 3 && sub_group_shuffle(t / 2.0, 4) == base / 2 + 2 && sub_group_shuffle_xor(t, 1) == (t ^ 1));
  EXPECT(sub_group_shuffle_up(t, 1) == max(t - 1, base) && sub_group_shuffle_down(t, 1) == min(t + 1, base + width - 1));
  EXPECT(sub_group_reduce_add(1l << 32) == (long)width << 32 && sub_group_reduce_min(t * 1.0f) == base && sub_group_reduce_max(t) == base + width - 1);
  EXPECT(sub_group_scan_inclusive_add(1) == lane + 1 && sub_group_scan_inclusive_min(t) == base && sub_group_scan_inclusive_max(t) == t);
  EXPECT(sub_group_scan_exclusive_add(1) == lane && sub_group_scan_exclusive_min(t) == (lane ? base : INT_MAX) && sub_group_scan_exclusive_max(t * 1.0f) == (lane ? t - 1 : -INFINITY));
  if (lane % 3 == 1) {
    EXPECT(sub_group_scan_exclusive_add(1) == lane / 3 && sub_group_broadcast_first(t) == base + 1);
  }

  local int staged[200];
  scratch[t] = t, scratch[128 + t] = 128 + t, barrier(CLK_GLOBAL_MEM_FENCE), prefetch(scratch, 4);
  event_t event = async_work_group_copy(staged, scratch, 200, 0);
  wait_group_events(1, &event), EXPECT(staged[199 - t] == 199 - t), barrier(CLK_LOCAL_MEM_FENCE);
  event = async_work_group_strided_copy(staged, scratch, 128, 2, 0);
  wait_group_events(1, &event), EXPECT(staged[127 - t] == 254 - 2 * t);
  event = async_work_group_strided_copy(scratch + 1, staged, 128, 2, 0);
  wait_group_events(1, &event), EXPECT(scratch[255 - 2 * t] == 254 - 2 * t), barrier(CLK_LOCAL_MEM_FENCE);
  staged[t] = t, sub_group_barrier(CLK_LOCAL_MEM_FENCE), EXPECT(staged[t ^ 1] == (t ^ 1));
}
