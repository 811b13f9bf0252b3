/* Where each engine's bugs are filed, and the form that its tracker asks for. */
#ifndef MF_FUZZ_REPORT_TRACKER_H
#define MF_FUZZ_REPORT_TRACKER_H

typedef struct {
    const char *engine;
    const char *address; /* NULL for a compiler that misfold does not know */
    /* Lines of "HEADING=CONTENT". The content is text, or names parts of the report with '$'. */
    const char *form;
} mf_tracker;

/* `engine` may be NULL. */
const mf_tracker *mf_tracker_of(const char *engine);

#endif
