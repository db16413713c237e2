// Eight threads with small stacks translate good and bad input, and all get the same answers.
// REQUIRES: library
// RUN: clang --target=spir64 -cl-std=CL2.0 -O2 -g -emit-llvm -c %S/../../../examples/enqueue.cl -o %t.bc
// RUN: cc -pthread -DTHREADS=8 %s %{c} -o %t
// RUN: %t < %t.bc 2>&1 | FileCheck %s --match-full-lines --implicit-check-not={{.}}
// CHECK: 8 threads agree

// Nothing stays allocated. One thread, as GCC 12's LeakSanitizer loses track of threads that
// several others start and join at once.
// RUN: cc -pthread -DTHREADS=1 -fsanitize=leak %s %{c} -o %t.leaks
// RUN: %t.leaks < %t.bc

#include <assert.h>
#include <llvm-spirv.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

enum { ROUNDS = 5, CALLS = 4 };

static char ir[1 << 20];
static size_t ir_size;

typedef struct {
  llvm_spirv_result *of[CALLS];
} Answers;

static Answers ask(void) {
  llvm_spirv_result *there = llvm_spirv_to_spirv(ir, ir_size, "--spirv-ext=+all");
  Answers answers = {{
      there,
      llvm_spirv_to_llvm(there->data, there->size, "--spirv-target-env=CL2.0", NULL, 0),
      llvm_spirv_to_spirv(ir, ir_size / 8 * 4, NULL),
      llvm_spirv_to_llvm(there->data, there->size - 4, NULL, NULL, 0),
  }};
  for (int i = 0; i < CALLS; i++) {
    assert((answers.of[i]->status == 0) == (i < 2));
    assert(answers.of[i]->status != LLVM_SPIRV_INTERNAL_ERROR);
  }
  return answers;
}

// Compares two sets of answers, and frees the second.
static void agree(Answers first, Answers second) {
  for (int i = 0; i < CALLS; i++) {
    llvm_spirv_result *a = first.of[i], *b = second.of[i];
    assert(a->status == b->status && a->size == b->size && !strcmp(a->message, b->message));
    assert(!a->size || !memcmp(a->data, b->data, a->size));
    llvm_spirv_free(b);
  }
}

static void *work(void *first) {
  *(Answers *)first = ask();
  for (int round = 1; round < ROUNDS; round++)
    agree(*(Answers *)first, ask());
  return NULL;
}

int main(void) {
  ir_size = fread(ir, 1, sizeof ir, stdin);
  pthread_t threads[THREADS];
  Answers answers[THREADS];
  pthread_attr_t small;
  pthread_attr_init(&small);
  pthread_attr_setstacksize(&small, 128 << 10);
  for (int i = 0; i < THREADS; i++)
    assert(!pthread_create(&threads[i], &small, work, &answers[i]));
  for (int i = 0; i < THREADS; i++)
    pthread_join(threads[i], NULL);
  for (int i = THREADS - 1; i >= 0; i--)
    agree(answers[0], answers[i]);
  printf("%d threads agree\n", THREADS);
  return 0;
}
