#include "base/limit.h"

#include "base/text.h"

#include <inttypes.h>
#include <stdlib.h>

#define POWER(n) (INT64_C(1) << (n))

static const struct {
    const char *name, *unit;
    int64_t usual, fuzzing, largest;
} table[MF_LIMIT_COUNT] = {
    [MF_LIMIT_FILE_SIZE] = {"file-size", "bytes", POWER(32), POWER(26), POWER(50)},
    /* The parser and the interpreter recurse, so the stack bounds this one. */
    [MF_LIMIT_NESTING] = {"nesting", "levels", 200, 50, 2000},
    [MF_LIMIT_ELEMENTS] = {"elements", "elements", POWER(30), POWER(18), POWER(50)},
    [MF_LIMIT_MEMORY] = {"memory", "bytes", POWER(33), POWER(28), POWER(50)},
    [MF_LIMIT_STEPS] = {"steps", "ops", POWER(25), POWER(16), POWER(60)},
    [MF_LIMIT_WORK] = {"work", "element operations", POWER(38), POWER(23), POWER(60)},
};

mf_limits mf_default_limits(void) {
    mf_limits limits;
    for (int i = 0; i < MF_LIMIT_COUNT; i++)
        limits.of[i] = table[i].usual;
    return limits;
}

mf_limits mf_fuzzing_limits(void) {
    mf_limits limits;
    for (int i = 0; i < MF_LIMIT_COUNT; i++)
        limits.of[i] = table[i].fuzzing;
    return limits;
}

/* 0 unless the text is a count. */
static int64_t parse_count(const char *text) {
    const char *suffixes = "KMGT";
    char *end;
    int64_t count = strtoll(text, &end, 10);
    const char *suffix = *end ? strchr(suffixes, *end) : NULL;
    if (suffix) {
        count = mf_size_multiply(count, POWER(10 * (suffix - suffixes + 1)));
        end++;
    }
    return *end ? 0 : count;
}

mf_status mf_set_limit(mf_limits *limits, const char *setting, mf_error *error) {
    mf_span value = mf_span_of(setting), name = mf_split(&value, '=');
    for (int i = 0; i < MF_LIMIT_COUNT; i++) {
        if (!mf_span_is(name, table[i].name))
            continue;
        int64_t count = parse_count(value.start);
        if (count < 1 || count > table[i].largest)
            return mf_fail(error, MF_INVALID, MF_NOWHERE,
                           "the limit '%s' takes a count from 1 to %" PRId64 ", not '%s'",
                           table[i].name, table[i].largest, value.start);
        limits->of[i] = count;
        return MF_OK;
    }
    return mf_fail(
        error, MF_INVALID, MF_NOWHERE,
        "no limit is named '%.*s': there are file-size, nesting, elements, memory, steps and work",
        MF_SPAN_ARGS(name));
}

mf_status mf_exceeded(const mf_limits *limits, mf_limit limit, const char *subject,
                      mf_location location, mf_error *error) {
    bool fuel = limit == MF_LIMIT_STEPS || limit == MF_LIMIT_WORK;
    return mf_fail(error, fuel ? MF_OUT_OF_FUEL : MF_LIMIT, location,
                   "%s passes the %s limit of %" PRId64 " %s; raise it with --limit %s=N", subject,
                   table[limit].name, limits->of[limit], table[limit].unit, table[limit].name);
}
