/* Records: the JSON objects that jobs send and that a hunt's folder holds. A key that is absent, or
 * of another type, reads as nothing, so a record from elsewhere needs no checking first. */
#ifndef MF_FUZZ_STORE_RECORD_H
#define MF_FUZZ_STORE_RECORD_H

#include "base/counters.h"

#include <jansson.h>
#include <stdint.h>

/* The "format" of every stored record. */
enum { MF_RECORD_FORMAT = 1 };

/* Never NULL: in text that is not UTF-8, each byte beyond ASCII becomes '?'. */
json_t *mf_json_text(const char *text);

const char *mf_text_at(const json_t *record, const char *key);
long long mf_count_at(const json_t *record, const char *key);
double mf_real_at(const json_t *record, const char *key);
/* The one over the other, or 0. */
double mf_ratio_at(const json_t *record, const char *numerator, const char *denominator);
/* The object under a key, which is added if need be. */
json_t *mf_part_of(json_t *record, const char *key);

void mf_add_count(json_t *record, const char *key, int64_t amount);
void mf_add_real(json_t *record, const char *key, double amount);
/* Sets each field of `fields` in the record, and frees `fields`. */
void mf_take_fields(json_t *record, json_t *fields);
/* Adds each number of `part`, at any depth, to the same place in `total`. */
void mf_add_record(json_t *total, json_t *part);
/* An object's counts, largest first. The names are borrowed, and the caller frees the array. */
mf_counter *mf_rank_counts(json_t *counts);

/* `*record` is NULL on failure. */
mf_status mf_read_record(const char *path, json_t **record, mf_error *error);
mf_status mf_write_record(const char *path, const json_t *record, mf_error *error);

#endif
