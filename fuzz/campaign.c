#include "fuzz/campaign.h"

#include "base/file.h"
#include "base/process.h"
#include "fuzz/finding.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* After a stop, a job may finish what it has in hand for this long. */
enum { GRACE_SECONDS = 8, REPORT_MILLISECONDS = 250, READ_SIZE = 1 << 16 };

typedef struct {
    pid_t id;
    mf_buffer received;
} job;

typedef struct {
    mf_campaign *campaign;
    job *jobs;
    struct pollfd *channels;
    mf_totals *shared;
    double stopped_at; /* 0 until the jobs are told to stop */
    mf_error *error;   /* the first failure; its status is MF_OK until then */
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
            mf_run_job(work->campaign, number, &work->shared[number], ends[1]);
        _exit(0);
    }
    close(ends[1]);
    work->jobs[number].id = MF_MAX(id, 0);
    work->channels[number] = (struct pollfd){.fd = ends[0], .events = POLLIN};
    return id > 0 ? MF_OK : mf_fail_errno(work->error, "start", "a job");
}

static void add_counts(mf_counters *counters, json_t *counts) {
    const char *name;
    json_t *count;
    json_object_foreach (counts, name, count)
        mf_count(counters, name, json_integer_value(count));
}

static mf_status take_hit(mf_campaign *campaign, const char *id, json_t *bundle, mf_error *error) {
    json_t *record = json_object_get(campaign->findings, id);
    bool fresh = !record && bundle;
    if (fresh) {
        mf_status status = mf_store_finding(campaign->out, bundle, &record, error);
        if (status != MF_OK) {
            json_decref(record);
            return status;
        }
        json_object_set_new(record, "hits", json_integer(0));
        json_object_set_new(campaign->findings, id, record);
    }
    if (!record)
        return MF_OK;
    json_t *hits = json_object_get(record, "hits");
    json_integer_set(hits, json_integer_value(hits) + 1);
    if (fresh)
        campaign->report(campaign, record, campaign->context);
    return mf_add_hits(campaign->out, id, 1, error);
}

static void take_message(parent *work, mf_span line) {
    mf_campaign *campaign = work->campaign;
    json_t *message = json_loadb(line.start, line.length, 0, NULL);
    const char *id = json_string_value(json_object_get(message, "hit")),
               *problem = json_string_value(json_object_get(message, "error"));
    mf_error error = {0};
    if (id)
        take_hit(campaign, id, json_object_get(message, "bundle"), &error);
    if (problem)
        mf_fail(&error, (mf_status)json_integer_value(json_object_get(message, "status")),
                MF_NOWHERE, "%s", problem);
    if (work->error->status == MF_OK)
        *work->error = error;
    add_counts(&campaign->skips, json_object_get(message, "skips"));
    add_counts(&campaign->counters, json_object_get(message, "counters"));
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
    if (status != 0 && !work->stopped_at && work->error->status == MF_OK)
        mf_fail(work->error, MF_SYSTEM, MF_NOWHERE,
                "a job ended with wait status %d near case %lld of seed %llu; unless it was "
                "killed, this is a fault in misfold",
                status, (long long)work->shared[number].current_case,
                (unsigned long long)work->campaign->seed);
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
        take_message(work, mf_split(&rest, '\n'));
    memmove(received->bytes, rest.start, rest.length + 1);
    received->length = rest.length;
}

static void add_up(const parent *work) {
    mf_totals *sum = &work->campaign->totals;
    *sum = (mf_totals){.harness_seconds = mf_cpu_seconds()};
    for (int i = 0; i < work->campaign->jobs; i++) {
        const mf_totals *own = &work->shared[i];
        sum->cases += own->cases;
        sum->steered += own->steered;
        for (int verdict = 0; verdict < MF_VERDICT_COUNT; verdict++)
            sum->verdicts[verdict] += own->verdicts[verdict];
        for (int j = 0; j < MF_TOLERANCE_COUNT; j++)
            sum->false_alarms[j] += own->false_alarms[j];
        sum->sharpness += own->sharpness;
        sum->float_sharpness += own->float_sharpness;
        sum->sharpness_cases += own->sharpness_cases;
        sum->float_cases += own->float_cases;
        mf_tally_add(&sum->floats, &own->floats);
        sum->harness_seconds += own->harness_seconds;
        sum->target_seconds += own->target_seconds;
    }
}

static void signal_jobs(const parent *work, int signal_number) {
    for (int i = 0; i < work->campaign->jobs; i++)
        if (work->jobs[i].id)
            kill(work->jobs[i].id, signal_number);
}

/* Returns whether any job is still running. */
static bool attend(parent *work) {
    mf_campaign *campaign = work->campaign;
    if ((*campaign->stop || work->error->status != MF_OK) && !work->stopped_at) {
        work->stopped_at = mf_now();
        signal_jobs(work, SIGTERM);
    }
    if (work->stopped_at && mf_now() > work->stopped_at + GRACE_SECONDS)
        signal_jobs(work, SIGKILL);
    bool ready = poll(work->channels, (nfds_t)campaign->jobs, REPORT_MILLISECONDS) > 0,
         running = false;
    for (int i = 0; i < campaign->jobs; i++) {
        if (ready && work->channels[i].revents)
            read_channel(work, i);
        running |= work->channels[i].fd >= 0;
    }
    add_up(work);
    campaign->report(campaign, NULL, campaign->context);
    return running;
}

mf_status mf_run_campaign(mf_campaign *campaign, mf_error *error) {
    campaign->findings = json_object();
    char *folder = mf_format("%s/findings", campaign->out);
    mf_status status = mf_make_directory(folder, error);
    free(folder);
    MF_TRY(status);
    size_t jobs = (size_t)campaign->jobs;
    mf_totals *shared = mmap(NULL, jobs * sizeof *shared, PROT_READ | PROT_WRITE,
                             MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED)
        return mf_fail_errno(error, "start", "the jobs");
    /* Each job starts engines of its own. */
    for (int i = 0; i < campaign->target_count; i++)
        if (campaign->targets[i].def->reset)
            campaign->targets[i].def->reset(&campaign->targets[i]);

    parent work = {
        campaign, mf_alloc(jobs, sizeof(job)), mf_alloc(jobs, sizeof(struct pollfd)), shared, 0,
        error};
    *error = (mf_error){0};
    campaign->started = mf_now();
    for (int i = 0; i < campaign->jobs; i++) {
        work.channels[i].fd = -1;
        if (error->status == MF_OK)
            start_job(&work, i);
    }
    while (attend(&work))
        continue;
    munmap(shared, jobs * sizeof *shared);
    free(work.channels);
    free(work.jobs);
    return error->status;
}

void mf_campaign_free(mf_campaign *campaign) {
    json_decref(campaign->findings);
    mf_counters_free(&campaign->skips);
    mf_counters_free(&campaign->counters);
}
