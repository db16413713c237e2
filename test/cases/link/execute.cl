// A linked program computes the right values, whichever side was SPIR-V. The two sides guess other
// pointees and array lengths, have a static function of one name, and swap bytes through a helper.
// REQUIRES: opencl
// DEFINE: %{compile} = clang --target=spir64 -cl-std=CL2.0 -emit-llvm -c %s
// DEFINE: %{link} = llvm-spirv --link --spirv-max-version=1.4 --spirv-tools-dis -o %t.spvasm
// DEFINE: %{run} = sed -n 's,^// \(LAUNCH\|ARG\),; \1,p' %s >> %t.spvasm && execute case %t.spvasm
// RUN: %{compile} -O2 -DCALLER -o %t.caller.bc
// RUN: %{compile} -O0 -o %t.library.bc
// RUN: llvm-spirv %t.caller.bc --spirv-max-version=1.0 -o %t.caller.spv
// RUN: llvm-spirv %t.library.bc --spirv-text -o %t.library.spt
// RUN: %{link} %t.caller.spv %t.library.bc && %{run}
// RUN: %{link} %t.library.spt %t.caller.bc && %{run}
// RUN: %{link} %t.caller.spv %t.library.spt && %{run}
// RUN: %if recent-spirv-tools %{ %{compile} -O2 -g -o %t.library.bc %}
// RUN: %if recent-spirv-tools %{ %{link} %t.caller.bc %t.library.bc && %{run} %}

// spirv-link joins the two if they are compiled alike, though each has the same helper. It renames
// nothing, and PoCL's reader takes two functions of one name for the same.
// RUN: %{compile} -O2 -DCALLER -DLENGTH=3 -Down=other -o - \
// RUN:   | llvm-spirv --spirv-version=1.2 -o %t.caller.spv
// RUN: %{compile} -O2 -o - | llvm-spirv --spirv-version=1.2 -o %t.library.spv
// RUN: spirv-link %t.caller.spv %t.library.spv -o %t.spv
// RUN: spirv-dis %t.spv -o %t.spvasm && %{run}

// LAUNCH: k global=3
// ARG: uint[3] 1 2 3 -> 10 40 90
// ARG: uint[5] 0x01020304 0x0a0b0c0d -> 0x04030201 0x0d0c0b0a 1 102 7

typedef struct {
  uint low, high;
} Range;

#ifndef LENGTH
#define LENGTH
#endif

extern constant uint steps[LENGTH];
void scale(global uint *level, uint by);
uint swap_there(uint x);
Range widen(Range range, uint by);

static inline __attribute__((always_inline)) uint swap(uint x) { return __builtin_bswap32(x); }

#ifdef CALLER
static __attribute__((noinline)) uint own(uint x) { return x + 4; }

kernel void k(global uint *levels, global uint *out) {
  size_t i = get_global_id(0);
  scale(levels + i, steps[i]);
  if (i == 0) {
    out[0] = swap(out[0]);
    out[1] = swap_there(out[1]);
    Range range = widen((Range){2, 3}, 1);
    out[2] = range.low;
    out[3] = range.high;
    out[4] = own(get_global_size(0));
  }
}
#else
static __attribute__((noinline)) uint own(uint x) { return x + 98; }

constant uint steps[] = {10, 20, 30};
void scale(global uint *level, uint by) { *level *= by; }
uint swap_there(uint x) { return swap(x); }
Range widen(Range range, uint by) { return (Range){range.low - by, own(range.high + by)}; }
#endif
