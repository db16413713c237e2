// Much of what OpenCL C can say, for the cases that compile with -g.

typedef unsigned int count;
typedef count counter;
typedef float float8 __attribute__((ext_vector_type(8)));
typedef count count3 __attribute__((ext_vector_type(3)));

enum colour { RED, GREEN = 5, BLACK = -1 };

typedef struct node {
  global struct node *next;
  volatile counter visits;
  union {
    float real;
    char bytes[4];
  } payload;
  short grid[2][3];
  enum colour colour;
  int tail[];
} node;

constant int weights[3] = {1, 2, 3};
global long total;

static inline __attribute__((always_inline)) int weigh(int index) {
  int wrapped = index % 3;
  return weights[wrapped] * 7;
}

__attribute__((noinline)) count length(global const node *first, global void *restrict unused) {
  count steps = 0;
  for (global const node *at = first; at; at = at->next)
    steps += at->visits;
  return steps;
}

kernel void walk(global node *nodes, global float8 *out, count3 shape, local int *scratch) {
  local int shared[4];
  for (int i = 0; i < shape.x; i++) {
    int weight = weigh(i);
    shared[i & 3] = scratch[i] + weight;
    out[i] += (float8)(length(nodes + i, 0) + shared[0]);
  }
  total += nodes->grid[1][2];
}
