/* What a hunt has done, which is kept in OUT/hunts/NAME.json so that the hunt can be resumed.
 *
 * A hunt is a row of turns, each one batch of cases. A turn and its counts are recorded together,
 * so wherever a hunt is cut off, resuming it counts each case once. */
#ifndef MF_FUZZ_STORE_PROGRESS_H
#define MF_FUZZ_STORE_PROGRESS_H

#include "base/memory.h"
#include "fuzz/store/record.h"

typedef struct {
    char *path;
    json_t *record;
    int lock;
    uint64_t seed;
    int64_t next;           /* no turn from here on is done... */
    MF_ARRAY(int64_t) open; /* ...nor are these earlier ones */
    bool resumed;
} mf_progress;

/* Takes up the latest hunt in `out` that has this plan and fewer than `turns` turns done, or else
 * begins one. A plan is all that its cases depend on but the seed, which is negative if any will
 * do. Free the progress whatever the outcome. */
mf_status mf_open_progress(mf_progress *progress, const char *out, json_t *plan, int64_t seed,
                           int64_t turns, mf_error *error);
/* The turn that is left to do after `index` others. */
int64_t mf_turn_left(const mf_progress *progress, int64_t index);
void mf_finish_turn(mf_progress *progress, int64_t turn);
mf_status mf_save_progress(mf_progress *progress, mf_error *error);
void mf_progress_free(mf_progress *progress);

#endif
