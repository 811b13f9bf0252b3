/* What stands behind the handles of include/misfold.h. Only the shared library has these files, and
 * it exports nothing but that header's names. */
#ifndef MF_API_API_H
#define MF_API_API_H

#include "include/misfold.h"

#include "format/format.h"
#include "gen/generator.h"

#include <fenv.h>
#include <locale.h>

struct misfold_context {
    mf_registry registry;
    mf_limits limits;
    mf_gen_options options; /* the latitude is MF_NOMINAL and the dialect NULL until they are set */
    mf_profile *profile;    /* that the options point to */
    struct mf_patterns *patterns; /* likewise */
    locale_t plain_locale;
    mf_error error; /* of the call that is under way */
    misfold_status status;
    mf_buffer message;
};

struct misfold_tensor {
    misfold_context *context;
    mf_tensor *contents;
    char *element;
};

typedef MF_ARRAY(misfold_tensor *) api_tensors;

struct misfold_case {
    misfold_context *context;
    mf_case contents; /* with at most one set of inputs, and no entry if none stands out */
    api_tensors inputs, results;
};

/* The host may have a locale with decimal commas, or have floats flushed or rounded in another way.
 * A call that reads, writes or computes numbers sets those aside until it returns or calls back. */
typedef struct {
    locale_t locale;
    fenv_t floats;
} api_host;

api_host api_enter(const misfold_context *context);
void api_leave(const api_host *host);

#define API_ENTER(context)                                                                         \
    __attribute__((cleanup(api_leave), unused)) api_host host = api_enter(context)

/* Both end a call. api_report takes a failure's message from the context's error, and quotes its
 * line if there is a `source`. */
misfold_status api_conclude(misfold_context *context, misfold_status status, const char *message);
misfold_status api_report(misfold_context *context, mf_status status, const mf_source *source);

#define API_REFUSE(context, ...) mf_fail(&(context)->error, MF_INVALID, MF_NOWHERE, __VA_ARGS__)

/* The one that is set, or else StableHLO. */
const mf_dialect *api_dialect(const misfold_context *context);
/* Types separated by commas; none for NULL. */
mf_status api_parse_types(misfold_context *context, const char *text, mf_arena *arena,
                          mf_types *types);

/* Replaces the handles in `list` by one for each tensor in `values`. */
void api_list_tensors(misfold_context *context, const mf_tensors *values, api_tensors *list);
/* Appends the contents of the caller's tensors. `what` is the word for one of them. */
mf_status api_read_tensors(misfold_context *context, misfold_tensor *const *tensors, size_t count,
                           const char *what, mf_tensors *values);
/* A literal's value, and the type that it is written with, in `arena`. */
mf_status api_parse_literal(misfold_context *context, const char *literal, mf_arena *arena,
                            const mf_type **type, mf_tensor **value);

/* Takes over `contents`. */
misfold_case *api_case_of(misfold_context *context, mf_case contents);
/* With the latitude that is set, or else the case's own, or else relaxed. */
mf_status api_choose_options(const misfold_case *test, mf_run_options *options);
/* The same, but fails unless the case has an entry and inputs. */
mf_status api_prepare_run(const misfold_case *test, mf_run_options *options);

#endif
