typedef struct { int weight; short tags[2]; } Cell;
constant int steps[3] = {10, 20, 30};

__attribute__((noinline)) static int weigh(Cell cell, int index) {
  return cell.weight * steps[index] + cell.tags[1];
}

kernel void stored(global int *out, int weight) {
  int index = get_global_id(0);
  Cell cell = {weight, {1, -2}};
  int (^offset)(int) = ^(int x) { return x + index; };
  atomic_add(out + 3, 1);
  out[index] = max(offset(weigh(cell, index)), 0);
}
