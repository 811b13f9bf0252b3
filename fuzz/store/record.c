#include "fuzz/store/record.h"

#include "base/file.h"
#include "format/source.h"

json_t *mf_json_text(const char *text) {
    json_t *json = json_string(text);
    if (json)
        return json;
    char *plain = mf_strdup(text);
    for (char *at = plain; *at; at++)
        *at = (unsigned char)*at > 127 ? '?' : *at;
    json = json_string(plain);
    free(plain);
    return json;
}

const char *mf_text_at(const json_t *record, const char *key) {
    const char *text = json_string_value(json_object_get(record, key));
    return text ? text : "";
}

long long mf_count_at(const json_t *record, const char *key) {
    return MF_CLAMP(json_integer_value(json_object_get(record, key)), 0, MF_HUGE);
}

double mf_real_at(const json_t *record, const char *key) {
    return json_number_value(json_object_get(record, key));
}

double mf_ratio_at(const json_t *record, const char *numerator, const char *denominator) {
    double whole = mf_real_at(record, denominator);
    return whole > 0 ? mf_real_at(record, numerator) / whole : 0;
}

json_t *mf_part_of(json_t *record, const char *key) {
    if (!json_is_object(json_object_get(record, key)))
        json_object_set_new(record, key, json_object());
    return json_object_get(record, key);
}

void mf_add_count(json_t *record, const char *key, int64_t amount) {
    json_t *count = json_object_get(record, key);
    int64_t sum = mf_size_add(json_integer_value(count), amount);
    if (json_integer_set(count, sum) != 0)
        json_object_set_new(record, key, json_integer(sum));
}

void mf_take_fields(json_t *record, json_t *fields) {
    json_object_update(record, fields);
    json_decref(fields);
}

void mf_add_real(json_t *record, const char *key, double amount) {
    json_object_set_new(record, key, json_real(mf_real_at(record, key) + amount));
}

void mf_add_record(json_t *total, json_t *part) {
    const char *key;
    json_t *value;
    json_object_foreach (part, key, value) {
        if (json_is_object(value))
            mf_add_record(mf_part_of(total, key), value);
        else if (json_is_integer(value))
            mf_add_count(total, key, json_integer_value(value));
        else if (json_is_real(value))
            mf_add_real(total, key, json_real_value(value));
    }
}

static int by_count(const void *a, const void *b) {
    const mf_counter *first = a, *second = b;
    return first->count != second->count ? (first->count < second->count ? 1 : -1)
                                         : strcmp(first->name, second->name);
}

mf_counter *mf_rank_counts(json_t *counts) {
    mf_counter *ranked = mf_alloc(json_object_size(counts) + 1, sizeof *ranked);
    size_t size = 0;
    const char *name;
    json_t *count;
    json_object_foreach (counts, name, count)
        ranked[size++] = (mf_counter){name, json_integer_value(count)};
    qsort(ranked, size, sizeof *ranked, by_count);
    return ranked;
}

static mf_status parse_record(mf_span text, json_t **record, mf_error *error) {
    json_error_t problem;
    *record = json_loadb(text.start, text.length, 0, &problem);
    if (!*record)
        return mf_fail(error, MF_INVALID, MF_NOWHERE, "%s on line %d", problem.text, problem.line);
    if (mf_count_at(*record, "format") != MF_RECORD_FORMAT)
        return mf_fail(error, MF_INVALID, MF_NOWHERE,
                       "its \"format\" is not %d, so this version of misfold did not write it",
                       MF_RECORD_FORMAT);
    return MF_OK;
}

mf_status mf_read_record(const char *path, json_t **record, mf_error *error) {
    mf_limits limits = mf_fuzzing_limits();
    mf_source source;
    *record = NULL;
    mf_status status = mf_read_source(path, &limits, &source, error);
    if (status == MF_OK)
        status = parse_record(source.text, record, error);
    if (status == MF_INVALID)
        mf_fail(error, status, MF_NOWHERE, "cannot use %s: %s", path, error->message);
    if (status != MF_OK) {
        json_decref(*record);
        *record = NULL;
    }
    mf_source_free(&source);
    return status;
}

mf_status mf_write_record(const char *path, const json_t *record, mf_error *error) {
    char *json = json_dumps(record, JSON_INDENT(2) | JSON_REAL_PRECISION(14)),
         *text = mf_format("%s\n", json);
    mf_status status = mf_write_file_synced(path, mf_span_of(text), error);
    free(text);
    free(json);
    return status;
}
