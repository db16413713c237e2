// Blocks, enqueues and built-in calls keep their lines and their variables, both ways.
// DEFINE: %{compile} = %clang_cc1 -triple spir64 -cl-std=CL2.0 -finclude-default-header -fdeclare-opencl-builtins \
// DEFINE:   -debug-info-kind=limited -dwarf-version=5 -emit-llvm-bc %s -o %t.bc
// DEFINE: %{check} = llvm-spirv %t.bc -o %t.spv && llvm-spirv -r -S --spirv-target-env=CL2.0 %t.spv -o %t.ll 2>&1 | count 0 \
// DEFINE:   && FileCheck %s < %t.ll
// RUN: %{compile} -O0 && %{check}
// RUN: llvm-dis %t.bc -o - | grep -c '#dbg_' > %t.before
// RUN: grep -c '#dbg_' %t.ll | diff %t.before -
// RUN: %if recent-spirv-tools %{ spirv-val %t.spv %}
// RUN: %{compile} -O2 && %{check}
// RUN: %if recent-spirv-tools %{ spirv-val %t.spv %}

kernel void parent(global int *out, int step) {
  int (^scale)(int) = ^(int factor) { return factor * step; };
  // CHECK-DAG: call {{.*}}@_Z13get_global_idj({{.*}}, !dbg ![[#ID:]]
  // CHECK-DAG: ![[#ID]] = !DILocation(line: [[#@LINE+1]],
  size_t id = get_global_id(0);
  int scaled = scale(id);
  // CHECK-DAG: call {{.*}}@__enqueue_kernel_basic{{.*}}, !dbg ![[#ENQUEUE:]]
  // CHECK-DAG: ![[#ENQUEUE]] = !DILocation(line: [[#@LINE+1]],
  enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(1), ^{
    // CHECK-DAG: !DILocalVariable(name: "inner", {{.*}} line: [[#@LINE+1]],
    int inner = scaled * *out;
    out[1] = inner;
  });
}

// CHECK-DAG: !DILocalVariable(name: "factor", arg: 2,
// The declaration of a built-in is gone with its calls, but not its description.
// RUN: FileCheck %s --check-prefix=DECLARED < %t.ll
// DECLARED: !DISubprogram(name: "get_global_id"
