#include "fuzz/store/progress.h"

#include "base/file.h"
#include "fuzz/store/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <time.h>
#include <unistd.h>

static double seconds_since_1970(void) {
    struct timespec time;
    clock_gettime(CLOCK_REALTIME, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

/* A running hunt locks the byte that its name stands for. Jobs do not inherit this kind of lock, so
 * it is free as soon as the parent is gone. Where a file system has no locks, none is held. */
static bool claim(const mf_progress *progress, uint64_t name) {
    struct flock byte = {.l_type = F_WRLCK, .l_start = (off_t)(name >> 34), .l_len = 1};
    return fcntl(progress->lock, F_SETLK, &byte) == 0 || (errno != EACCES && errno != EAGAIN);
}

static uint64_t name_of(const json_t *plan, uint64_t seed) {
    char *text = json_dumps(plan, JSON_COMPACT | JSON_SORT_KEYS);
    uint64_t name = mf_hash_text(text, seed);
    free(text);
    return name;
}

static uint64_t seed_of(const json_t *record) {
    return (uint64_t)json_integer_value(json_object_get(record, "seed")) & INT64_MAX;
}

static json_t *latest_unfinished(json_t *hunts, const json_t *plan, int64_t seed, int64_t turns) {
    json_t *latest = NULL, *record;
    const char *name;
    json_object_foreach (hunts, name, record) {
        bool unfinished =
            mf_count_at(record, "next") < turns || json_array_size(json_object_get(record, "open"));
        if (unfinished && json_equal(json_object_get(record, "plan"), plan) &&
            (seed < 0 || seed_of(record) == (uint64_t)seed) &&
            mf_real_at(record, "updated") >= mf_real_at(latest, "updated"))
            latest = record;
    }
    return latest;
}

static void resume(mf_progress *progress, json_t *record) {
    size_t i;
    json_t *turn;
    progress->record = json_incref(record);
    progress->resumed = true;
    progress->seed = seed_of(record);
    progress->next = mf_count_at(record, "next");
    json_array_foreach (json_object_get(record, "open"), i, turn)
        mf_push(&progress->open, MF_CLAMP(json_integer_value(turn), 0, progress->next));
}

static void begin(mf_progress *progress, json_t *plan, int64_t seed) {
    uint64_t luck = mf_hash_number((uint64_t)(seconds_since_1970() * 1e6), (uint64_t)getpid());
    progress->seed = seed >= 0 ? (uint64_t)seed : luck % 1000000000;
    progress->record = json_pack("{si sO sI}", "format", MF_RECORD_FORMAT, "plan", plan, "seed",
                                 (json_int_t)progress->seed);
    claim(progress, name_of(plan, progress->seed));
}

mf_status mf_open_progress(mf_progress *progress, const char *out, json_t *plan, int64_t seed,
                           int64_t turns, mf_error *error) {
    *progress = (mf_progress){.lock = -1};
    char *folder = mf_format("%s/" MF_HUNTS, out), *lock = mf_format("%s/.lock", folder);
    mf_results earlier = {0};
    mf_status status = mf_make_directory(folder, error);
    if (status == MF_OK && (progress->lock = open(lock, O_RDWR | O_CREAT | O_CLOEXEC, 0666)) < 0)
        status = mf_fail_errno(error, "write", lock);
    if (status == MF_OK && (status = mf_read_results(out, &earlier, error)) == MF_OK) {
        json_t *record = latest_unfinished(earlier.hunts, plan, seed, turns);
        if (record && claim(progress, name_of(plan, seed_of(record))))
            resume(progress, record);
        else
            begin(progress, plan, seed);
        progress->path =
            mf_format("%s/%016llx.json", folder, (unsigned long long)name_of(plan, progress->seed));
        status = mf_save_progress(progress, error);
    }
    mf_results_free(&earlier);
    free(lock);
    free(folder);
    return status;
}

int64_t mf_turn_left(const mf_progress *progress, int64_t index) {
    return index < progress->open.count ? progress->open.items[index]
                                        : progress->next + index - progress->open.count;
}

void mf_finish_turn(mf_progress *progress, int64_t turn) {
    while (progress->next <= turn)
        mf_push(&progress->open, progress->next++);
    for (int i = progress->open.count - 1; i >= 0; i--)
        if (progress->open.items[i] == turn)
            mf_remove(&progress->open, i);
}

mf_status mf_save_progress(mf_progress *progress, mf_error *error) {
    json_t *open = json_array();
    MF_EACH (i, progress->open)
        json_array_append_new(open, json_integer(progress->open.items[i]));
    json_object_set_new(progress->record, "updated", json_real(seconds_since_1970()));
    json_object_set_new(progress->record, "next", json_integer(progress->next));
    json_object_set_new(progress->record, "open", open);
    return mf_write_record(progress->path, progress->record, error);
}

void mf_progress_free(mf_progress *progress) {
    if (progress->lock > 0)
        close(progress->lock);
    json_decref(progress->record);
    free(progress->open.items);
    free(progress->path);
}
