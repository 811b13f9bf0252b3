/* The one error type. A function that can fail returns an mf_status and describes the failure in
 * an mf_error that its caller owns. */
#ifndef MF_BASE_ERROR_H
#define MF_BASE_ERROR_H

#include <stdarg.h>
#include <stdbool.h>

#define MF_PRINTF(string, first) __attribute__((format(printf, string, first)))

/* Returns from the calling function unless `call` gives MF_OK. */
#define MF_TRY(call)                                                                               \
    do {                                                                                           \
        mf_status mf_tried = (call);                                                               \
        if (mf_tried != MF_OK)                                                                     \
            return mf_tried;                                                                       \
    } while (0)

typedef enum {
    MF_OK,
    MF_INVALID,      /* malformed or ill-typed input, or bad usage */
    MF_LIMIT,        /* input past one of the mf_limits */
    MF_SYSTEM,       /* the operating system refused */
    MF_UNSUPPORTED,  /* valid, but beyond misfold or the engine */
    MF_MISSING,      /* an engine is not installed */
    MF_UNDEFINED,    /* the run reached undefined behaviour */
    MF_UNDECIDED,    /* a loop condition or a shape depends on a value that is not exact */
    MF_OUT_OF_FUEL,  /* the run passed its limit on steps or work */
    MF_CHECK_FAILED, /* the program's own assertion failed */
    MF_TIMED_OUT,    /* a child process passed its deadline */
    MF_DIED,         /* a child process ended early */
    MF_INTERRUPTED,  /* misfold was told to stop while it waited for one */
} mf_status;

/* Counted from 1. Line 0 means that the error has no place in a file. */
typedef struct {
    int line, column;
} mf_location;

#define MF_NOWHERE ((mf_location){0, 0})

typedef struct {
    mf_status status;
    mf_location location;
    char message[600];
} mf_error;

/* Fills in `error` and returns `status`. The arguments may point into `error` itself. */
mf_status mf_fail(mf_error *error, mf_status status, mf_location location, const char *format, ...)
    MF_PRINTF(4, 5);
mf_status mf_vfail(mf_error *error, mf_status status, mf_location location, const char *format,
                   va_list arguments) MF_PRINTF(4, 0);

/* Fails with MF_SYSTEM: "cannot ACTION SUBJECT: " and what errno says. */
mf_status mf_fail_errno(mf_error *error, const char *action, const char *subject);

/* Whether a run that ended so simply has no envelope, as opposed to being at fault. */
static inline bool mf_is_inconclusive(mf_status status) {
    return status == MF_UNDEFINED || status == MF_UNDECIDED || status == MF_OUT_OF_FUEL;
}

#endif
