// At -O2, clang makes odd integers and vectors of booleans from these.
// REQUIRES: opencl
// RUN: execute case %s
// LAUNCH: k
// ARG: long[4] -> 4999950000 1 30 1
// ARG: uint[4] 100000 6 3 9

kernel void k(global long *out, global uint *in) {
  ulong sum = 0;
  for (uint i = 0; i < in[0]; i++)
    sum += i;
  out[0] = sum;
  int4 large = vload4(0, in) > 2;
  out[1] = large.x && large.y && large.z && large.w;
  switch (in[1] & 3) {
  case 0: out[2] = 10; break;
  case 1: out[3] = 20; break;
  case 2: out[2] = 30; break;
  case 3: out[0] = 40; break;
  }
  ulong factor = (ulong)in[0] << 32, product = factor * factor;
  out[3] += factor != 0 && product / factor != factor;
}
