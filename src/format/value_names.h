/* The names by which users may call the arguments of a case's entry, or its results.
 *
 * Names are compared as paths, so params['h'][0] is params.h.0 and params/h/0, and x:0 is x. A file
 * of weights knows nothing of the argument that holds them, so a path may also lack its first part,
 * and then a first "params". A name that lacks less wins. */
#ifndef MF_FORMAT_VALUE_NAMES_H
#define MF_FORMAT_VALUE_NAMES_H

#include "eval/case.h"

typedef struct {
    mf_arena arena;
    mf_map paths;
    const char **shown; /* for each value, its best name */
    int count;
} mf_value_names;

enum { MF_NO_SUCH_VALUE = -1, MF_SEVERAL_VALUES = -2 };

/* Of `count` values, listed flat. Free the arena afterwards. */
mf_value_names mf_name_values(const mf_case *test, bool inputs, int count);
/* The position of the value called `name`, within `holder` if that is not NULL; or one of the two
 * above. */
int mf_find_value(const mf_value_names *names, const char *holder, const char *name);

#endif
