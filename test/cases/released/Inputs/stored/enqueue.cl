kernel void parent(global int *out, int scale) {
  enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(3), ^{
    size_t i = get_global_id(0);
    out[i] = scale * (int)i;
  });
}
