// Images of several kinds, with a sampler that is an argument and one that is a constant.
// RUN: %{snapshot} images CL1.2,SPV-IR -O2

constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

kernel void images(read_only image2d_t flat, read_only image2d_array_t layers,
                   write_only image1d_t line, sampler_t given, global uint4 *out) {
  float4 colour = read_imagef(flat, given, (float2)(0.5f, 0.25f));
  write_imagef(line, get_image_width(flat), colour);
  out[0] = read_imageui(layers, nearest, (int4)(1, 2, 3, 0));
  out[1].x = get_image_array_size(layers) + get_image_channel_order(flat);
}
