/* The one parallel-for, and loops that use the processor's widest vectors.
 *
 * Threads exist only inside mf_parallel_for and mf_run_grid, so a process may fork at any other
 * time. */
#ifndef MF_BASE_PARALLEL_H
#define MF_BASE_PARALLEL_H

#include <stdbool.h>
#include <stdint.h>

/* Compiles a function for several processors. All give the same bits: no sum is regrouped, and no
 * product is fused. */
#if defined(__x86_64__) && defined(__GLIBC__) && __GNUC__ >= 12 && !defined(__SANITIZE_ADDRESS__)
#define MF_VECTORISED __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define MF_VECTORISED
#endif

/* For the helpers of such a function, which must be compiled with it. */
#define MF_INLINE static inline __attribute__((always_inline))

/* For a program's main(), which alone may call it. Until then there is one thread. */
void mf_use_threads(int count);
/* If not, misfold is a library in someone else's process. */
bool mf_threads_are_chosen(void);

/* It may run beside other pieces, so it must not retain or release what they can see. */
typedef void mf_piece(void *context, int64_t first, int64_t end);

/* Covers 0 to `count` with pieces of `grain`, which are the same for any number of threads. */
void mf_parallel_for(int64_t count, int64_t grain, mf_piece *piece, void *context);

#endif
