/* The interpreter recurses, so each device needs a stack: a thread, which sleeps until its turn. */
#include "eval/grid.h"

#include "compute/compare.h"

#include <errno.h>
#include <pthread.h>
#include <semaphore.h>

typedef struct schedule schedule;

typedef struct {
    mf_device device; /* first, so that a frame's device leads here */
    schedule *all;
    mf_frame frame;
    mf_error error;
    mf_tensors *values;
    pthread_t thread;
    sem_t turn;
    bool done;
    /* While it waits: one of these two, and what it has brought. */
    const mf_meeting *meeting;
    const mf_transfer *transfer;
    mf_tensors *brought;
} runner;

struct schedule {
    mf_frame *outer;
    runner *runners;
    int count;
    mf_status status; /* the first failure, which ends every device */
    int64_t steps, work, bytes;
};

static const mf_op *waits_at(const runner *device) {
    return device->meeting ? device->meeting->op : device->transfer ? device->transfer->op : NULL;
}

/* Whether two devices have come to the same meeting. */
static bool are_together(const runner *a, const runner *b) {
    if (!a->meeting || !b->meeting)
        return false;
    const mf_op *x = a->meeting->op, *y = b->meeting->op;
    return x == y || (a->device.grid->several_programs && x->kind == y->kind &&
                      mf_fields_equal(x->attrs, y->attrs));
}

static mf_status fail_in_deadlock(const schedule *all, const runner *stuck) {
    const runner *missing =
        stuck->transfer && stuck->transfer->peer >= 0 ? &all->runners[stuck->transfer->peer] : NULL;
    for (int i = 0; stuck->meeting && !missing && i < stuck->meeting->members.count; i++)
        if (!are_together(stuck, &all->runners[stuck->meeting->members.items[i]]))
            missing = &all->runners[stuck->meeting->members.items[i]];
    const mf_op *there = missing ? waits_at(missing) : NULL;
    char *why = there     ? mf_format("device %d waits at '%s' on line %d", missing->device.id,
                                      there->name, there->location.line)
                : missing ? mf_format("device %d has finished", missing->device.id)
                          : mf_strdup("no device comes to the other end");
    mf_fail_at(all->outer->error, MF_UNDEFINED, waits_at(stuck),
               "is a deadlock: device %d waits there for ever, since %s", stuck->device.id, why);
    free(why);
    return MF_UNDEFINED;
}

/* NULL when all have finished. After a failure, those that wait go on, to unwind. */
static runner *next_to_run(schedule *all, int after) {
    runner *stuck = NULL;
    for (int i = 1; i <= all->count; i++) {
        runner *device = &all->runners[(after + i) % all->count];
        if (!device->done && (!waits_at(device) || all->status != MF_OK))
            return device;
        stuck = !device->done && (!stuck || device < stuck) ? device : stuck;
    }
    if (stuck)
        all->status = fail_in_deadlock(all, stuck);
    return stuck;
}

static void await_turn(runner *self) {
    while (sem_wait(&self->turn) != 0 && errno == EINTR)
        continue;
    self->frame.steps = self->all->steps;
    self->frame.work = self->all->work;
    self->frame.bytes = self->all->bytes;
}

static void end_turn(runner *self) {
    schedule *all = self->all;
    all->steps = self->frame.steps;
    all->work = self->frame.work;
    all->bytes = self->frame.bytes;
    runner *next = next_to_run(all, self->device.id);
    if (next)
        sem_post(&next->turn);
}

static void *run_device(void *opaque) {
    runner *self = opaque;
    schedule *all = self->all;
    const mf_grid *grid = self->device.grid;
    await_turn(self);
    mf_status status =
        all->status == MF_OK ? grid->run(&self->frame, grid->op, self->values) : MF_OK;
    if (status != MF_OK && all->status == MF_OK)
        all->status = mf_fail(all->outer->error, status, self->error.location, "%s (on device %d)",
                              self->error.message, self->device.id);
    mf_frame_end(&self->frame);
    self->done = true;
    end_turn(self);
    return NULL;
}

static void prepare_runner(schedule *all, mf_grid *grid, int id, mf_tensors *values) {
    const mf_frame *outer = all->outer;
    runner *device = &all->runners[id];
    *device = (runner){{grid, id}, all, .values = values};
    mf_run_options options = outer->options;
    options.trace = NULL;
    mf_frame_start(&device->frame, &options, &device->error);
    device->frame.numerics = outer->numerics;
    device->frame.depth = outer->depth;
    device->frame.device = &device->device;
    sem_init(&device->turn, 0, id == 0);
}

mf_status mf_run_grid(mf_frame *frame, mf_grid *grid, mf_tensors *values) {
    int count = mf_grid_size(grid), started = 1;
    assert(count > 0 && count <= MF_MOST_DEVICES);
    MF_TRY(mf_spend(frame, grid->op, count));
    schedule all = {frame,        mf_alloc((size_t)count, sizeof(runner)),
                    count,        MF_OK,
                    frame->steps, frame->work,
                    frame->bytes};
    for (int id = 0; id < count; id++)
        prepare_runner(&all, grid, id, &values[id]);
    while (started < count && (errno = pthread_create(&all.runners[started].thread, NULL,
                                                      run_device, &all.runners[started])) == 0)
        started++;
    if (started < count)
        all.status = mf_fail_errno(frame->error, "start", "a thread for each device");
    all.count = started;
    run_device(&all.runners[0]);
    for (int id = 1; id < started; id++)
        pthread_join(all.runners[id].thread, NULL);
    for (int id = 0; id < count; id++)
        sem_destroy(&all.runners[id].turn);
    frame->steps = all.steps;
    frame->work = all.work;
    free(all.runners);
    return all.status;
}

void mf_merge_copy(const mf_frame *frame, mf_tensor **copy, const mf_tensor *other) {
    if (!*copy)
        *copy = mf_retain(other);
    else if (*copy != other && frame->numerics.latitude != MF_NOMINAL &&
             (mf_is_tuple(other) || mf_has_bounds(other) || !mf_tensors_identical(*copy, other)))
        *copy = mf_widen(&frame->numerics, *copy, other);
}

static bool are_alike(const mf_tensors *a, const mf_tensors *b) {
    bool alike = a->count == b->count;
    for (int i = 0; alike && i < a->count; i++)
        alike = mf_same_element(a->items[i]->element, b->items[i]->element) &&
                mf_dims_equal(a->items[i]->shape, b->items[i]->shape);
    return alike;
}

static mf_status require_alike(mf_frame *frame, const mf_op *op, const mf_tensors *lists,
                               int count) {
    for (int i = 1; i < count; i++)
        if (!are_alike(&lists[0], &lists[i]))
            return mf_fail_at(frame->error, MF_UNDEFINED, op,
                              "has values of different types on different devices");
    return MF_OK;
}

mf_status mf_run_on_all(mf_frame *frame, mf_grid *grid, mf_tensors *values) {
    int count = mf_grid_size(grid);
    mf_tensors *each = mf_alloc((size_t)count, sizeof *each);
    for (int id = 0; id < count; id++)
        each[id] = mf_tensors_copy(values);
    mf_tensors_free(values);
    mf_status status = mf_run_grid(frame, grid, each);
    if (status == MF_OK)
        status = require_alike(frame, grid->op, each, count);
    *values = each[0];
    for (int id = 1; id < count; id++) {
        for (int i = 0; status == MF_OK && i < values->count; i++)
            mf_merge_copy(frame, &values->items[i], each[id].items[i]);
        mf_tensors_free(&each[id]);
    }
    free(each);
    return status;
}

/* NULL in a rehearsal. */
static runner *runner_of(const mf_frame *frame) {
    return frame->device && frame->device->grid->run ? (runner *)frame->device : NULL;
}

static mf_status wait_for_others(runner *self) {
    end_turn(self);
    await_turn(self);
    self->meeting = NULL;
    self->transfer = NULL;
    return self->all->status == MF_OK
               ? MF_OK
               : mf_fail(&self->error, self->all->status, MF_NOWHERE, "another device failed");
}

/* Replaces what each member has brought by its share, and lets it go on. */
static mf_status hold(mf_frame *frame, const mf_meeting *meeting, mf_tensors *values) {
    runner *self = runner_of(frame);
    mf_ids members = meeting->members;
    mf_tensors *offers = mf_alloc(2 * (size_t)members.count, sizeof *offers),
               *shares = offers + members.count;
    MF_EACH (i, members)
        offers[i] = self ? *self->all->runners[members.items[i]].brought : *values;
    mf_status status = require_alike(frame, meeting->op, offers, members.count);
    if (status == MF_OK)
        status = meeting->exchange(frame, meeting, offers, shares);
    MF_EACH (i, members) {
        runner *member = self ? &self->all->runners[members.items[i]] : NULL;
        bool own = members.items[i] == (frame->device ? frame->device->id : 0);
        mf_tensors *place = member ? member->brought : own ? values : NULL;
        mf_tensors_free(place ? place : &shares[i]);
        if (place)
            *place = shares[i];
        if (member)
            member->meeting = NULL;
    }
    free(offers);
    return status;
}

mf_status mf_meet(mf_frame *frame, const mf_meeting *meeting, mf_tensors *values) {
    runner *self = runner_of(frame);
    frame->effects += meeting->members.count > 1;
    MF_TRY(mf_spend(frame, meeting->op, meeting->members.count));
    if (!self)
        return hold(frame, meeting, values);
    self->meeting = meeting;
    self->brought = values;
    MF_EACH (i, meeting->members)
        if (!are_together(self, &self->all->runners[meeting->members.items[i]]))
            return wait_for_others(self);
    return hold(frame, meeting, values);
}

static bool accepts_peer(const runner *device, const runner *peer) {
    return device->transfer->peer < 0 || device->transfer->peer == peer->device.id;
}

mf_status mf_hand_over(mf_frame *frame, const mf_transfer *transfer, mf_tensors *values) {
    runner *self = runner_of(frame);
    assert(self);
    frame->effects++;
    self->transfer = transfer;
    self->brought = values;
    for (runner *peer = self->all->runners; peer < self->all->runners + self->all->count; peer++) {
        if (!peer->transfer || peer->transfer->sends == transfer->sends ||
            peer->transfer->channel != transfer->channel || !accepts_peer(self, peer) ||
            !accepts_peer(peer, self))
            continue;
        mf_tensors theirs = *peer->brought;
        *peer->brought = *values;
        *values = theirs;
        self->transfer = peer->transfer = NULL;
        return MF_OK;
    }
    return wait_for_others(self);
}
