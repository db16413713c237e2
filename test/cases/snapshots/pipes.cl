// Pipes, with and without a reservation.
// RUN: %{snapshot} pipes CL2.0 -O2

kernel void pipes(read_only pipe int in, write_only pipe int out, global uint *count) {
  int packet;
  read_pipe(in, &packet);
  reserve_id_t place = work_group_reserve_write_pipe(out, 2);
  if (is_valid_reserve_id(place)) {
    write_pipe(out, place, 1, &packet);
    work_group_commit_write_pipe(out, place);
  }
  *count = get_pipe_num_packets(in);
}
