#include "format/profile_file.h"

#include <ctype.h>

typedef struct {
    const mf_registry *registry;
    mf_profile *profile;
    mf_error *error;
    const char *line;
    int line_number;
    unsigned seen; /* bit i: keys[i] */
} reader;

MF_PRINTF(3, 4)
static mf_status reject(reader *in, mf_span at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    mf_vfail(in->error, MF_INVALID,
             (mf_location){in->line_number, (int)MF_MIN(at.start - in->line + 1, INT32_MAX)},
             format, arguments);
    va_end(arguments);
    return MF_INVALID;
}

static bool separates(char c) {
    return c == ',' || isspace((unsigned char)c);
}

/* Commas and spaces both end a word. It is empty at the end of the list. */
static mf_span next_word(mf_span *rest) {
    const char *at = rest->start, *end = at + rest->length;
    while (at < end && separates(*at))
        at++;
    const char *start = at;
    while (at < end && !separates(*at))
        at++;
    *rest = (mf_span){at, (size_t)(end - at)};
    return (mf_span){start, (size_t)(at - start)};
}

static mf_status read_elements(reader *in, mf_span list, mf_elements *elements) {
    for (mf_span name; (name = next_word(&list)).length;) {
        mf_element element;
        if (!mf_element_named(name, &element))
            return reject(in, name, "'%.*s' is no element type", MF_SPAN_ARGS(name));
        if (mf_find_element(*elements, element) < 0)
            mf_push_in(&in->profile->arena, elements, element);
    }
    return MF_OK;
}

static bool read_count(mf_span digits, int64_t *count) {
    *count = 0;
    for (size_t i = 0; i < digits.length; i++) {
        if (!isdigit((unsigned char)digits.start[i]))
            return false;
        *count = mf_size_add(mf_size_multiply(*count, 10), digits.start[i] - '0');
    }
    return digits.length > 0;
}

static mf_status read_extent(reader *in, mf_span value, mf_extent *extent) {
    const char *dots = memmem(value.start, value.length, "..", 2),
               *end = value.start + value.length;
    mf_span least = dots ? mf_trim((mf_span){value.start, (size_t)(dots - value.start)}) : value,
            most = dots ? mf_trim((mf_span){dots + 2, (size_t)(end - dots - 2)}) : value;
    if (!dots || (least.length && !read_count(least, &extent->least)) ||
        (most.length && !read_count(most, &extent->most)) || extent->least > extent->most)
        return reject(in, value, "expected a range of whole numbers, such as 1..4, ..4 or 1..");
    return MF_OK;
}

static mf_status read_format(reader *in, mf_span value) {
    int64_t format;
    if (read_count(value, &format) && format >= 1 && format <= MF_PROFILE_FORMAT)
        return MF_OK;
    return reject(in, value, "this misfold reads profiles of format %d, not '%.*s'",
                  MF_PROFILE_FORMAT, MF_SPAN_ARGS(value));
}

static mf_status read_dialect(reader *in, mf_span value) {
    for (mf_span name; (name = next_word(&value)).length;) {
        const mf_dialect *dialect = mf_find_dialect(in->registry, name);
        if (!dialect || !dialect->gen)
            return reject(in, name, "misfold does not generate programs in a dialect named '%.*s'",
                          MF_SPAN_ARGS(name));
        mf_push_in(&in->profile->arena, &in->profile->dialects, dialect);
    }
    return MF_OK;
}

/* In the order of their bits. */
static const char *const habits[] = {"finite-floats",    "small-tensors",  "huge-tensors",
                                     "inferred-shapes",  "placed-buffers", "any-dialect",
                                     "unmixed-dialects", "validates",      "quantizes",
                                     "strings",          "hosts"};

static mf_status read_habits(reader *in, mf_span value) {
    for (mf_span name; (name = next_word(&value)).length;) {
        int bit = 0;
        while (bit < MF_COUNT(habits) && !mf_span_is(name, habits[bit]))
            bit++;
        if (bit == MF_COUNT(habits))
            return reject(in, name, "'%.*s' is none of the habits that docs/profiles.md lists",
                          MF_SPAN_ARGS(name));
        in->profile->habits |= 1U << bit;
    }
    return MF_OK;
}

static mf_status read_weights(reader *in, mf_span value) {
    for (mf_span digits; (digits = next_word(&value)).length;) {
        mf_span name = mf_split(&digits, '=');
        int64_t percent;
        if (!read_count(digits, &percent) || percent > UINT8_MAX)
            return reject(in, name, "expected NAME=PERCENT, such as hlo.slice.whole=90");
        if (!mf_set_weight(&in->profile->arena, &in->profile->policy, name, (int)percent))
            return reject(in, name, "no weight is named '%.*s'; 'misfold weights' lists them",
                          MF_SPAN_ARGS(name));
    }
    return MF_OK;
}

static mf_status read_latitude(reader *in, mf_span value) {
    if (mf_latitude_named(mf_arena_text(&in->profile->arena, value.start, value.length),
                          &in->profile->latitude))
        return MF_OK;
    return reject(in, value, "the latitude must be strict, relaxed, gpu or tpu, not '%.*s'",
                  MF_SPAN_ARGS(value));
}

static mf_status read_llvm(reader *in, mf_span value) {
    int64_t release;
    if (!read_count(value, &release) || release < 16 || release > 999)
        return reject(in, value, "expected a release of LLVM from 16 on, such as 19");
    in->profile->llvm = (int)release;
    return MF_OK;
}

static mf_status read_types(reader *in, mf_span value) {
    return read_elements(in, value, &in->profile->types);
}

static mf_status read_ranks(reader *in, mf_span value) {
    return read_extent(in, value, &in->profile->ranks);
}

static mf_status read_sizes(reader *in, mf_span value) {
    return read_extent(in, value, &in->profile->sizes);
}

static mf_status read_element_counts(reader *in, mf_span value) {
    return read_extent(in, value, &in->profile->elements);
}

/* "NAME, NAME" or "NAME, NAME on TYPE, TYPE". An op that is named twice takes the types of both. */
static mf_status read_ops(reader *in, mf_span value) {
    mf_span types = value, word;
    while ((word = next_word(&types)).length && !mf_span_is(word, "on"))
        continue;
    mf_span names = {value.start, (size_t)(word.start - value.start)};
    mf_elements elements = {0};
    MF_TRY(read_elements(in, types, &elements));
    if (!names.length || (word.length && !elements.count))
        return reject(in, word, "expected ops before 'on', and types after it");
    for (mf_span name; (name = next_word(&names)).length;) {
        const mf_op_kind *kind = mf_find_kind(in->registry, name);
        if (!kind)
            return reject(in, name, "misfold has no op named '%.*s'; 'misfold ops' lists them",
                          MF_SPAN_ARGS(name));
        mf_profile_op *entry = mf_profile_entry(in->profile, in->registry, kind);
        bool all = !elements.count || (entry->listed && !entry->types.count);
        entry->listed = true;
        MF_EACH (i, elements)
            if (mf_find_element(entry->types, elements.items[i]) < 0)
                mf_push_in(&in->profile->arena, &entry->types, elements.items[i]);
        entry->types.count = all ? 0 : entry->types.count;
    }
    return MF_OK;
}

static mf_status read_refusal(reader *in, mf_span value) {
    mf_arena *arena = &in->profile->arena;
    mf_push_in(arena, &in->profile->refusals, mf_arena_text(arena, value.start, value.length));
    return MF_OK;
}

static const struct {
    const char *name;
    mf_status (*read)(reader *in, mf_span value);
    bool repeats;
} keys[] = {
    {"profile", read_format},      {"dialect", read_dialect},
    {"habits", read_habits, true}, {"weights", read_weights, true},
    {"latitude", read_latitude},   {"llvm", read_llvm},
    {"types", read_types, true},   {"ranks", read_ranks},
    {"sizes", read_sizes},         {"elements", read_element_counts},
    {"ops", read_ops, true},       {"unsupported", read_refusal, true},
};

static mf_status reject_key(reader *in, mf_span key) {
    mf_buffer names = {0};
    for (int i = 0; i < MF_COUNT(keys); i++)
        mf_appendf(&names, "%s%s", i ? ", " : "", keys[i].name);
    reject(in, key, "expected 'key: value' with one of the keys %s", names.bytes);
    mf_buffer_free(&names);
    return MF_INVALID;
}

/* A message may hold a '#', so its line has no comment. */
static mf_status read_line(reader *in, mf_span line) {
    mf_span value = line, key = mf_trim(mf_split(&value, ':'));
    int i = 0;
    while (i < MF_COUNT(keys) && !mf_span_is(key, keys[i].name))
        i++;
    if (!in->seen && i > 0)
        return reject(in, key, "a profile begins with the line 'profile: %d'", MF_PROFILE_FORMAT);
    if (i == MF_COUNT(keys))
        return reject_key(in, key);
    if (in->seen >> i & 1 && !keys[i].repeats)
        return reject(in, key, "'%s' is given twice", keys[i].name);
    in->seen |= 1U << i;
    value = mf_trim(keys[i].read == read_refusal ? value : mf_split(&value, '#'));
    if (!value.length || memchr(value.start, '\0', value.length) ||
        memchr(value.start, '\r', value.length))
        return reject(in, key, "'%s' needs a value of one line of text", keys[i].name);
    return keys[i].read(in, value);
}

static mf_status read_lines(reader *in, mf_span text) {
    while (text.length) {
        mf_span line = mf_split(&text, '\n'), content = mf_trim(line);
        in->line = line.start;
        in->line_number++;
        if (content.length && content.start[0] != '#')
            MF_TRY(read_line(in, content));
    }
    return in->seen ? MF_OK
                    : mf_fail(in->error, MF_INVALID, MF_NOWHERE,
                              "this profile is empty; 'misfold probe' writes one");
}

mf_status mf_parse_profile(const mf_registry *registry, mf_span text, mf_profile **profile,
                           mf_error *error) {
    *profile = mf_profile_new();
    mf_status status = read_lines(&(reader){registry, *profile, error}, text);
    if (status != MF_OK) {
        mf_profile_free(*profile);
        *profile = NULL;
    }
    return status;
}

void mf_append_elements(mf_buffer *out, mf_elements elements) {
    MF_EACH (i, elements) {
        mf_append(out, i ? ", " : "");
        mf_append_element(out, elements.items[i]);
    }
}

static void append_extent(mf_buffer *out, const char *key, mf_extent extent) {
    mf_appendf(out, "%s: %lld..", key, (long long)extent.least);
    if (extent.most < MF_HUGE)
        mf_append_int(out, extent.most);
    mf_append(out, "\n");
}

void mf_append_profile(mf_buffer *out, const mf_registry *registry, const mf_profile *profile) {
    mf_appendf(out, "profile: %d\n", MF_PROFILE_FORMAT);
    MF_EACH (i, profile->dialects)
        mf_appendf(out, "%s%s%s", i ? ", " : "dialect: ", profile->dialects.items[i]->name,
                   i + 1 < profile->dialects.count ? "" : "\n");
    for (int bit = 0; bit < MF_COUNT(habits); bit++)
        if (profile->habits >> bit & 1)
            mf_appendf(out, "habits: %s\n", habits[bit]);
    MF_EACH_WEIGHT (weight)
        if (mf_percent_of(profile->policy, weight) != weight->usual)
            mf_appendf(out, "weights: %s=%d\n", weight->name,
                       mf_percent_of(profile->policy, weight));
    if (profile->latitude != MF_NOMINAL)
        mf_appendf(out, "latitude: %s\n", mf_latitude_name(profile->latitude));
    if (profile->llvm)
        mf_appendf(out, "llvm: %d\n", profile->llvm);
    mf_append(out, profile->types.count ? "types: " : "");
    mf_append_elements(out, profile->types);
    mf_append(out, profile->types.count ? "\n" : "");
    append_extent(out, "ranks", profile->ranks);
    append_extent(out, "sizes", profile->sizes);
    append_extent(out, "elements", profile->elements);
    MF_EACH (i, profile->refusals)
        mf_appendf(out, "unsupported: %s\n", profile->refusals.items[i]);
    for (int i = 0; profile->ops && i < registry->kinds.count; i++) {
        const mf_profile_op *entry = &profile->ops[i];
        if (!entry->listed)
            continue;
        mf_appendf(out, "ops: %s%s", registry->kinds.items[i]->name,
                   entry->types.count ? " on " : "");
        mf_append_elements(out, entry->types);
        mf_append(out, "\n");
    }
}
