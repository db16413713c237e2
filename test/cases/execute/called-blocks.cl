// Blocks see the values that they captured, whatever their size and alignment.
// REQUIRES: opencl
// RUN: execute case %s
// LAUNCH: k
// ARG: long[6] -> 5000000003 42 12 6 8 1
// ARG: char 3
// ARG: long 5000000000

typedef struct { char tag; long4 wide; } Record;

int (^const twice)(int) = ^(int x) { return 2 * x; };

kernel void k(global long *out, char small, long large) {
  Record record = {small, (long4)(1, 2, 3, 42)};
  long (^sum)(void) = ^{ return small + large; };
  Record (^copy)(char) = ^(char tag) { Record new = record; new.tag = tag; return new; };
  int (^nested)(int) = ^(int x) {
    int (^inner)(void) = ^{ return twice(x) * small; };
    return inner();
  };
  small = 0;
  out[0] = sum();
  out[1] = copy(1).wide.w;
  out[2] = nested(2);
  for (int i = 3; i < 5; i++) {
    void (^write)(void) = ^{ out[i] = twice(i); };
    write();
  }
  out[5] = copy(1).tag;
}
