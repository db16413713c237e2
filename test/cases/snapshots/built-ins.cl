// A sample of each family of built-in functions, and the attributes of a kernel.
// RUN: %{snapshot} built-ins CL1.2,CL2.0,SPV-IR -O2

__attribute__((reqd_work_group_size(8, 4, 1), vec_type_hint(float4)))
kernel void built_ins(global float4 *restrict f, global uint *u, global int *i, const global half *h,
                      local uint *staged) {
  size_t id = get_global_id(0) + get_local_size(1);
  f[id] = clamp(mad(f[0], sqrt(f[1]), vload_half4(id, h)), 0.0f, 1.0f);
  u[0] = max(u[1], u[2]) + mul_hi(u[3], u[4]) + convert_uchar_sat_rtp(dot(f[2], f[3]));
  i[0] = max(i[1], i[2]) + any(isless(f[4], f[5])) + isnan(f[6].x);
  u[5] = work_group_scan_inclusive_min(u[6]) + work_group_broadcast(u[7], 1);
  event_t copied = async_work_group_copy(staged, u, 16, 0);
  wait_group_events(1, &copied);
  printf("%d\n", i[3]);
}
