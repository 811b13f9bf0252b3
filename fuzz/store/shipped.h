/* The cases of corpus/ that are compiled into the command, as its known causes. */
#ifndef MF_FUZZ_STORE_SHIPPED_H
#define MF_FUZZ_STORE_SHIPPED_H

#include "fuzz/store/record.h"
#include "oracles/judge/judge.h"

/* Both spans are static. */
typedef struct {
    mf_span name; /* "xla/sort_i2", of corpus/xla/sort_i2.mlir and of sort_i2.FORM.mlir beside it */
    mf_span text;
    bool is_form; /* it is such another form of its cause */
} mf_shipped;

/* Steps a zeroed one through all, in the order of their paths. */
bool mf_next_shipped(mf_shipped *shipped);
/* Its text is empty if there is none. */
mf_shipped mf_find_shipped(const char *name);
/* False if it cannot be run. Free the case whatever the outcome. */
bool mf_load_shipped(const mf_registry *registry, mf_shipped shipped, const mf_limits *limits,
                     mf_case *test);
/* Empty if the header lacks it. */
mf_span mf_shipped_note(mf_shipped shipped, const char *key);
/* How its `versions` line says that it fails on this very release; otherwise agree. */
mf_verdict mf_shipped_verdict(mf_shipped shipped, const char *version);
/* The address of its upstream report, or else of one that is `like` it; or nothing. */
mf_span mf_shipped_link(mf_shipped shipped, bool *like);
/* "name", "verdict" and "why", and "report" or "like" if there is one. */
json_t *mf_shipped_record(const char *name);
/* Its link, or that there is none, for people to read. The caller frees it. */
char *mf_describe_link(const json_t *record);

#endif
