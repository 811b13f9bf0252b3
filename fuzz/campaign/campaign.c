#include "fuzz/campaign/campaign.h"

#include "base/file.h"
#include "base/interrupt.h"
#include "base/process.h"
#include "fuzz/campaign/job.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* After a stop, a job has this long to hand over what it has. After the search, what is in hand may
 * take twice the timeout, or this long if that is more. */
enum { GRACE_SECONDS = 4, OVERTIME_SECONDS = 60 };
enum { SAVING_INTERVAL = 1, REPORT_MILLISECONDS = 250, READ_SIZE = 1 << 16 };

typedef struct {
    pid_t id;
    mf_buffer received;
    json_t *suspects; /* by verdict, its last message about one */
} job;

typedef struct {
    mf_campaign *campaign;
    job *jobs;
    struct pollfd *channels;
    mf_board *board;
    double stop_at, kill_at; /* when the jobs are asked to stop, and made to */
    bool stopping;
    double saved_at, cpu_saved;
    mf_error *error; /* the first failure; its status is MF_OK until then */
} parent;

static mf_status start_job(parent *work, int number) {
    int ends[2];
    pid_t self = getpid();
    if (pipe2(ends, O_CLOEXEC) != 0)
        return mf_fail_errno(work->error, "start", "a job");
    fflush(NULL);
    pid_t id = fork();
    if (id == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        close(ends[0]);
        if (getppid() == self)
            mf_run_job(work->campaign, number, work->board, ends[1]);
        _exit(0);
    }
    close(ends[1]);
    work->jobs[number].id = MF_MAX(id, 0);
    work->channels[number] = (struct pollfd){.fd = ends[0], .events = POLLIN};
    return id > 0 ? MF_OK : mf_fail_errno(work->error, "start", "a job");
}

/* A tally that is `lasting` counts for whoever resumes the hunt too. */
static void add_tally(mf_campaign *campaign, json_t *tally, bool lasting) {
    mf_add_record(campaign->results.tally, tally);
    mf_add_record(campaign->fresh_tally, tally);
    if (lasting)
        mf_add_record(mf_part_of(campaign->progress.record, "tally"), tally);
}

static void add_own_time(parent *work) {
    double now = mf_now(), cpu = mf_cpu_seconds();
    json_t *own = json_pack("{sf s{sf}}", "seconds", now - work->saved_at, "cpu_seconds", "harness",
                            cpu - work->cpu_saved);
    add_tally(work->campaign, own, true);
    json_decref(own);
    work->saved_at = now;
    work->cpu_saved = cpu;
}

static void save(parent *work) {
    mf_error later;
    add_own_time(work);
    mf_save_progress(&work->campaign->progress,
                     work->error->status == MF_OK ? work->error : &later);
}

/* When a finding was first seen, and on which of the targets. */
static void note_sighting(parent *work, const char *shelf, const char *id, const json_t *record) {
    mf_campaign *campaign = work->campaign;
    json_t *found = mf_part_of(campaign->progress.record, mf_sightings_key(shelf));
    int target = campaign->target_count - 1;
    while (target > 0 && !mf_streq(campaign->targets[target].name, mf_text_at(record, "target")))
        target--;
    add_own_time(work);
    if (!json_object_get(found, id))
        json_object_set_new(found, id,
                            json_pack("{sf si}", "seconds",
                                      mf_real_at(campaign->results.tally, "seconds"), "target",
                                      target));
    save(work);
}

/* A finding is announced only once it is stored. */
static void take_cause(parent *work, const char *shelf, const char *id, json_t *bundle) {
    mf_campaign *campaign = work->campaign;
    bool finding = mf_streq(shelf, MF_FINDINGS);
    json_t *records = finding ? campaign->results.findings : campaign->results.unsettled, *record;
    bool seen = json_object_get(records, id);
    if ((seen ? !bundle : json_object_get(campaign->results.findings, id) != NULL) ||
        mf_shelve(campaign->out, shelf, id, bundle, &record, work->error) != MF_OK)
        return;
    json_object_set_new(record, "hits", json_integer(1)); /* those of other hunts do not count */
    json_object_set_new(records, id, record);
    if (seen)
        return;
    if (finding || json_is_false(json_object_get(record, "reduced")))
        note_sighting(work, shelf, id, record);
    if (!finding)
        return;
    json_object_del(campaign->results.unsettled, id);
    campaign->report(campaign, record, campaign->context);
}

/* A failure that was not triaged to its end is a finding only if it can be no other's double. */
static void take_suspect(parent *work, json_t *message) {
    json_t *bundle = json_object_get(message, "suspect"),
           *record = json_object_get(bundle, "record"), *other;
    bool sure = json_is_true(json_object_get(message, "sure"));
    const char *id;
    json_object_foreach (work->campaign->results.findings, id, other)
        sure &= json_is_true(json_object_get(other, "flaky")) ||
                !mf_streq(mf_text_at(other, "verdict"), mf_text_at(record, "verdict"));
    if (record && work->error->status == MF_OK)
        take_cause(work, sure ? MF_FINDINGS : MF_UNSETTLED, mf_text_at(record, "id"), bundle);
}

static void drop_replaced(parent *work, const char *shelf, const char *id) {
    mf_unshelve(work->campaign->out, shelf, id);
    json_object_del(json_object_get(work->campaign->progress.record, mf_sightings_key(shelf)), id);
}

/* After an error, such as a full disk, no turn is recorded as done: its finding may be unstored. */
static void take_message(parent *work, int number, mf_span line) {
    mf_campaign *campaign = work->campaign;
    json_t *message = json_loadb(line.start, line.length, 0, NULL), *turn;
    bool sound = work->error->status == MF_OK;
    json_t *done = sound ? json_object_get(message, "done") : NULL;
    size_t i;
    if (sound && json_object_get(message, "cause"))
        take_cause(work, mf_text_at(message, "shelf"), mf_text_at(message, "cause"),
                   json_object_get(message, "bundle"));
    if (sound && json_object_get(message, "replaced"))
        drop_replaced(work, mf_text_at(message, "shelf"), mf_text_at(message, "replaced"));
    if (sound && json_object_get(message, "error"))
        mf_fail(work->error, (mf_status)mf_count_at(message, "status"), MF_NOWHERE, "%s",
                mf_text_at(message, "error"));
    json_t *suspect = json_object_get(message, "suspect");
    if (json_is_null(suspect))
        json_object_del(work->jobs[number].suspects, mf_text_at(message, "verdict"));
    else if (suspect)
        json_object_set(work->jobs[number].suspects,
                        mf_text_at(json_object_get(suspect, "record"), "verdict"), message);
    add_tally(campaign, json_object_get(message, "tally"), done != NULL);
    json_array_foreach (done, i, turn)
        mf_finish_turn(&campaign->progress, json_integer_value(turn));
    json_decref(message);
}

static void collect_job(parent *work, int number) {
    int status = 0;
    close(work->channels[number].fd);
    work->channels[number].fd = -1;
    while (work->jobs[number].id && waitpid(work->jobs[number].id, &status, 0) < 0 &&
           errno == EINTR)
        continue;
    work->jobs[number].id = 0;
    mf_buffer_free(&work->jobs[number].received);
    if (!status || work->stopping || work->error->status != MF_OK)
        return;
    if (WIFEXITED(status) && WEXITSTATUS(status) == MF_EXIT_NO_MEMORY)
        mf_fail(work->error, MF_SYSTEM, MF_NOWHERE, "a job ran out of memory");
    else
        mf_fail(work->error, MF_SYSTEM, MF_NOWHERE,
                "a job ended with wait status %d near case %lld of seed %lld; unless it was "
                "killed, this is a fault in misfold",
                status, (long long)work->board->current_case[number],
                (long long)work->campaign->seed);
}

static void read_channel(parent *work, int number) {
    mf_buffer *received = &work->jobs[number].received;
    size_t before = received->length;
    ssize_t count =
        read(work->channels[number].fd, mf_buffer_reserve(received, READ_SIZE), READ_SIZE);
    if (count == 0)
        collect_job(work, number);
    if (count <= 0)
        return;
    mf_buffer_commit(received, (size_t)count);
    if (!memchr(received->bytes + before, '\n', (size_t)count))
        return;
    mf_span rest = mf_buffer_span(received);
    while (memchr(rest.start, '\n', rest.length))
        take_message(work, number, mf_split(&rest, '\n'));
    memmove(received->bytes, rest.start, rest.length + 1);
    received->length = rest.length;
}

static void signal_jobs(const parent *work, int signal_number) {
    for (int i = 0; i < work->campaign->jobs; i++)
        if (work->jobs[i].id)
            kill(work->jobs[i].id, signal_number);
}

/* Returns whether any job is still running. */
static bool attend(parent *work) {
    mf_campaign *campaign = work->campaign;
    double now = mf_now();
    if (!work->stopping &&
        (mf_interrupted() || work->error->status != MF_OK || now >= work->stop_at)) {
        work->stopping = true;
        work->kill_at = fmin(work->kill_at, now + GRACE_SECONDS);
        campaign->cut_short = now >= work->stop_at;
        signal_jobs(work, SIGTERM);
    }
    if (now >= work->kill_at)
        signal_jobs(work, SIGKILL);
    double wait = 1000 * ((work->stopping ? work->kill_at : work->stop_at) - now);
    bool ready = poll(work->channels, (nfds_t)campaign->jobs,
                      (int)MF_CLAMP(wait, 1, REPORT_MILLISECONDS)) > 0,
         running = false;
    for (int i = 0; i < campaign->jobs; i++) {
        if (ready && work->channels[i].revents)
            read_channel(work, i);
        running |= work->channels[i].fd >= 0;
    }
    if (now > work->saved_at + SAVING_INTERVAL)
        save(work);
    campaign->report(campaign, NULL, campaign->context);
    return running;
}

/* Of the time left, the last quarter is for triage. It ends with one margin for the jobs to wind up
 * in, and another for writing the results. */
static void allot_time(parent *work) {
    mf_campaign *campaign = work->campaign;
    double left = campaign->deadline - campaign->started, margin = MF_CLAMP(left / 20, 0.2, 3);
    campaign->seconds = fmin(campaign->seconds, 0.75 * left);
    double overtime = fmax(OVERTIME_SECONDS, 2 * campaign->targets[0].timeout);
    work->stop_at =
        fmin(campaign->deadline - 2 * margin, campaign->started + campaign->seconds + overtime);
    work->kill_at = campaign->deadline - margin;
}

/* Each job starts engines of its own. */
static void reset_targets(mf_target *targets, int count) {
    for (int i = 0; targets && i < count; i++)
        mf_reset_target(&targets[i], true);
}

mf_status mf_run_campaign(mf_campaign *campaign, mf_error *error) {
    size_t jobs = (size_t)campaign->jobs, size = sizeof(mf_board) + jobs * sizeof(int64_t);
    mf_board *board = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (board == MAP_FAILED)
        return mf_fail_errno(error, "start", "the jobs");
    reset_targets(campaign->targets, campaign->target_count);
    reset_targets(campaign->baselines, campaign->target_count);
    *error = (mf_error){0};
    campaign->started = mf_now();
    parent work = {campaign, mf_alloc(jobs, sizeof(job)),   mf_alloc(jobs, sizeof(struct pollfd)),
                   board,    .saved_at = campaign->started, .error = error};
    allot_time(&work);
    for (int i = 0; i < campaign->jobs; i++) {
        work.channels[i].fd = -1;
        work.jobs[i].suspects = json_object();
        if (error->status == MF_OK)
            start_job(&work, i);
    }
    while (attend(&work))
        continue;
    for (int i = 0; i < campaign->jobs; i++) {
        const char *verdict;
        json_t *message;
        json_object_foreach (work.jobs[i].suspects, verdict, message)
            take_suspect(&work, message);
        json_decref(work.jobs[i].suspects);
    }
    save(&work);
    mf_count_hits(&campaign->results);
    munmap(board, size);
    free(work.channels);
    free(work.jobs);
    return error->status;
}

static json_t *describe_targets(const mf_target *targets, int count) {
    json_t *list = json_array();
    for (int i = 0; targets && i < count; i++)
        json_array_append_new(list, json_pack("{so so}", "name", mf_json_text(targets[i].name),
                                              "version", mf_json_text(targets[i].version)));
    return list;
}

static int64_t turn_count(const mf_campaign *campaign) {
    int64_t batches = (campaign->cases + campaign->batch_size - 1) / campaign->batch_size,
            targets = campaign->target_count, cycle = targets * campaign->shards;
    return batches / cycle * targets +
           MF_CLAMP(batches % cycle - targets * campaign->shard, 0, targets);
}

mf_status mf_prepare_campaign(mf_campaign *campaign, mf_error *error) {
    campaign->results = mf_no_results();
    campaign->fresh_tally = json_object();
    campaign->batch_size = MF_LEAST_BATCH;
    for (int i = 0; i < campaign->target_count; i++)
        campaign->batch_size = MF_MAX(campaign->batch_size, campaign->targets[i].def->pack);
    /* Few cases are still shared among all the targets. */
    if (campaign->target_count > 1)
        campaign->batch_size =
            (int)MF_CLAMP(campaign->cases / campaign->target_count, 1, campaign->batch_size);
    json_t *plan =
        json_pack("{ss so so sO si si so*}", "misfold", MF_VERSION, "targets",
                  describe_targets(campaign->targets, campaign->target_count), "baselines",
                  describe_targets(campaign->baselines, campaign->target_count), "flags",
                  campaign->flags, "shard", campaign->shard, "shards", campaign->shards, "cases",
                  campaign->cases < MF_HUGE ? json_integer(campaign->cases) : NULL);
    char *folder = mf_format("%s/" MF_FINDINGS, campaign->out);
    mf_status status = mf_make_directory(folder, error);
    if (status == MF_OK)
        status = mf_open_progress(&campaign->progress, campaign->out, plan, campaign->seed,
                                  turn_count(campaign), error);
    campaign->seed = (int64_t)campaign->progress.seed;
    mf_add_record(campaign->results.tally, json_object_get(campaign->progress.record, "tally"));
    json_decref(plan);
    free(folder);
    return status;
}

void mf_campaign_free(mf_campaign *campaign) {
    mf_progress_free(&campaign->progress);
    mf_results_free(&campaign->results);
    json_decref(campaign->fresh_tally);
}
