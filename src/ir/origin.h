/* Where an op or an argument came from in the user's program, as the module's locations tell. An
 * origin lives in the module's arena, and many ops may share one. */
#ifndef MF_IR_ORIGIN_H
#define MF_IR_ORIGIN_H

#include "base/memory.h"
#include "base/text.h"

typedef struct {
    const char *name; /* "jit(f)/h.5/attn/dot_general", or "params['w']"; or NULL */
    const char *file; /* or NULL */
    int line;
} mf_origin;

/* Takes and gives NULL too. */
const mf_origin *mf_copy_origin(mf_arena *arena, const mf_origin *origin);
/* Of an op that is reached through a call: its name is put under the call's layer, and the call's
 * line stands in for one in a library. */
mf_origin mf_origin_under(mf_arena *arena, mf_origin op, mf_origin call);
/* " (model.py:57, h.5/attn)", or as much of it as is known. Takes NULL too. */
void mf_append_origin(mf_buffer *out, const mf_origin *origin);

#endif
