constant sampler_t nearest = CLK_FILTER_NEAREST;

kernel void copy(read_only image2d_t from, write_only image2d_t unused, global float4 *to) {
  to[get_global_id(0)] = read_imagef(from, nearest, (int2)(get_global_id(0), 0));
}

kernel void square(global int *numbers) { numbers[get_global_id(0)] *= numbers[get_global_id(0)]; }

kernel void twice(global int *numbers) {
  square(numbers);
  square(numbers);
}
