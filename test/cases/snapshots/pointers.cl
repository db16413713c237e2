// Variables, structs, address spaces and loops, with typed pointers and with untyped ones.
// RUN: %{snapshot} pointers-typed CL2.0 -O2
// RUN: %{snapshot} pointers-untyped CL2.0 -O2 -- --spirv-ext=+SPV_KHR_untyped_pointers

typedef struct Node { global struct Node *next; float mass; short tags[3]; } Node;
constant short codes[3] = {1, -2, 3};
global int total = 5;

__attribute__((noinline)) static void bump(volatile int *counter) { *counter += 1; }

kernel void pointers(global Node *node, global Node *copy, int index) {
  local int visits;
#pragma unroll 1
  for (; node->next; node = node->next)
    node->tags[index] = codes[index];
  *copy = *node;
  bump(index ? (int *)&visits : (int *)&total);
}
