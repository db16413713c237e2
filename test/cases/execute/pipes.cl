// Packets leave a pipe in the order of their reserved places.
// REQUIRES: pipes
// RUN: execute case %s
// LAUNCH: fill
// ARG: pipe 4
// LAUNCH: empty
// ARG: pipe 4
// ARG: int[4] -> 2 20 10 -1

kernel void fill(write_only pipe int packets) {
  reserve_id_t places = reserve_write_pipe(packets, 2);
  for (int i = 0; i < 2; i++) {
    int packet = 10 * (i + 1);
    write_pipe(packets, places, 1 - i, &packet);
  }
  commit_write_pipe(packets, places);
}

kernel void empty(read_only pipe int packets, global int *out) {
  out[0] = get_pipe_num_packets(packets);
  for (int i = 1; i < 4; i++)
    if (read_pipe(packets, &out[i]) != 0)
      out[i] = -1;
}
