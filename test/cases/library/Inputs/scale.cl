kernel void scale(global float4 *data, global atomic_int *count, float by) {
  size_t place = get_global_id(0);
  data[place] *= by;
  atomic_fetch_add(count, 1);
}
