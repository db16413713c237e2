// Built-ins whose signedness, rounding or operand order a translator can get wrong.
// REQUIRES: opencl
// RUN: execute case %s
// LAUNCH: k
// ARG: int[16] -> -7 2 -1 1 255 -3 -2 7 -7 2 -1 0 -5 30 6 2
// ARG: int[2] -7 2
// ARG: float -2.5

kernel void k(global int *out, global int *in, float x) {
  int a = in[0], b = in[1];
  out[0] = min(a, b);
  out[1] = min((uint)a, (uint)b);
  out[2] = mul_hi(a, b);
  out[3] = mul_hi((uint)a, (uint)b);
  out[4] = convert_uchar_sat((uint)a);
  out[5] = convert_int_rtn(x);
  out[6] = convert_int_rte(x);
  out[7] = abs(a);
  int2 both = vload2(0, in);
  vstore4((int4)(both, isless(convert_float2(both), 0.0f)), 2, out);
  out[12] = dot(convert_float2(both), (float2)(1, 1));
  out[13] = clz(b);
  out[14] = 6;
  out[15] = select(a, b, atomic_cmpxchg(&out[14], 5, 1));
}
