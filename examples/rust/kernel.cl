// Rust has no way to declare a kernel for this target, so the entry point is OpenCL C.
uint score(uint number);

kernel void score_all(global uint *numbers) {
  size_t i = get_global_id(0);
  numbers[i] = score(numbers[i]);
}
