/* A hunt's folder:
 *
 *     findings/ID/      one for each cause
 *     unsettled/ID/     failures that could not be told from old ones
 *     hunts/NAME.json   what each hunt that wrote here has done (fuzz/store/progress.h)
 *     report.html
 *
 * Each of these is written under a temporary name, synced and renamed, so it is whole or absent,
 * and several hunts may write to one folder at once. */
#ifndef MF_FUZZ_STORE_FOLDER_H
#define MF_FUZZ_STORE_FOLDER_H

#include "base/memory.h"
#include "fuzz/store/record.h"

#define MF_FINDINGS "findings"
#define MF_UNSETTLED "unsettled"
#define MF_HUNTS "hunts"
#define MF_FORMS "forms" /* in a finding */

/* Stores a bundle (fuzz/report/finding.h) on `shelf`, MF_FINDINGS or MF_UNSETTLED. If that has its
 * id already, `bundle` may be NULL; otherwise it becomes one of the finding's forms or, if it
 * outranks the finding, takes the lead. Gives the record that is there, with "case" set to the path
 * of its reduced case. */
mf_status mf_shelve(const char *out, const char *shelf, const char *id, json_t *bundle,
                    json_t **record, mf_error *error);
bool mf_is_shelved(const char *out, const char *shelf, const char *id);
void mf_unshelve(const char *out, const char *shelf, const char *id);

typedef enum { MF_SEVERITY_HIGH, MF_SEVERITY_MEDIUM, MF_SEVERITY_LOW } mf_severity;
extern const char *const mf_severity_names[MF_SEVERITY_LOW + 1];
/* Low, if the record names none. */
mf_severity mf_severity_of(const json_t *record);
/* Which of two forms of a cause leads: the more severe, and then the smaller. */
bool mf_outranks(const json_t *record, const json_t *rival);

/* What some hunts came to. A zeroed one may be freed. */
typedef struct {
    json_t *findings, *unsettled; /* records as above, by id */
    json_t *hunts;                /* records, by file name */
    json_t *tally;                /* the sum of the hunts' */
    json_t *damaged; /* an array: why each record that could not be read was left out */
} mf_results;

mf_results mf_no_results(void);
/* Reads all of a folder. Each record's "hits" is brought up to date from the hunts. */
mf_status mf_read_results(const char *out, mf_results *results, mf_error *error);
/* Raises each record's "hits" to what the tally has for it. */
void mf_count_hits(mf_results *results);
void mf_results_free(mf_results *results);
/* The records of `findings` or `unsettled` as an array: by severity, verdict and hits. */
json_t *mf_in_order(json_t *records);
/* The share of a tally's cases whose results were held against an envelope. */
double mf_conclusive_share(const json_t *tally);
/* The share of the judged cases that a pass changed; negative if no target can tell. */
double mf_changed_share(const json_t *tally);
/* A line on how many passes changed a case, and which did not; or NULL. The caller frees it. */
char *mf_describe_fired(const json_t *tally);
/* What a tally counts but does not report, by a line that says why. The caller frees them. */
json_t *mf_skipped_cases(const json_t *tally);
json_t *mf_old_failures(const json_t *tally);
/* The shipped causes that were met, most hits first: mf_shipped_record of each, with "hits". */
json_t *mf_shipped_hits(const json_t *tally);

/* Writes the hits that mf_read_results worked out to each finding.json. */
mf_status mf_store_hits(const mf_results *results, mf_error *error);
/* Copies what `out` lacks from the other folders. Of the findings with one id it takes the
 * most severe and then the smallest, with the others as its forms, and of the records of one hunt
 * the latest, so merging again changes nothing. `damaged` is added to as in mf_results. */
mf_status mf_merge_folders(const mf_strings *sources, const char *out, json_t *damaged,
                           mf_error *error);

#endif
