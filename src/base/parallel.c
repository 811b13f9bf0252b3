#include "base/parallel.h"

#include "base/activity.h"
#include "base/memory.h"

#include <pthread.h>
#include <stdatomic.h>

enum { MOST_THREADS = 256 };

static int chosen_threads;

void mf_use_threads(int count) {
    chosen_threads = MF_CLAMP(count, 1, MOST_THREADS);
}

bool mf_threads_are_chosen(void) {
    return chosen_threads > 0;
}

typedef struct {
    int64_t count, grain;
    mf_piece *piece;
    void *context;
    _Atomic int64_t next;
} loop;

static bool run_next_piece(loop *work) {
    int64_t first = atomic_fetch_add(&work->next, work->grain);
    if (first < work->count)
        work->piece(work->context, first, MF_MIN(first + work->grain, work->count));
    return first + work->grain < work->count;
}

static void *help(void *work) {
    while (run_next_piece(work))
        continue;
    return NULL;
}

void mf_parallel_for(int64_t count, int64_t grain, mf_piece *piece, void *context) {
    if (count <= grain) {
        if (count > 0)
            piece(context, 0, count);
        return;
    }
    loop work = {count, grain, piece, context, 0};
    pthread_t helpers[MOST_THREADS];
    int64_t wanted = MF_MIN(chosen_threads, count / grain) - 1;
    int started = 0;
    /* The work of a thread that the system refuses falls to the others. */
    while (started < wanted && pthread_create(&helpers[started], NULL, help, &work) == 0)
        started++;
    while (run_next_piece(&work))
        mf_refresh_activity();
    while (started)
        pthread_join(helpers[--started], NULL);
}
