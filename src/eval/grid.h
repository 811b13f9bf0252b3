/* A grid of devices, each of which runs the one interpreter in a frame of its own.
 *
 * Only one device runs at a time, until it must wait for others, so a run is repeatable. When all
 * that have not finished are waiting, the run has undefined behaviour, and ends there. The devices
 * share the limits of the frame that started them. */
#ifndef MF_EVAL_GRID_H
#define MF_EVAL_GRID_H

#include "eval/interpreter.h"

enum { MF_MOST_DEVICES = 512 };

typedef struct {
    int replicas, partitions;
    const mf_op *op; /* that starts the devices */
    /* What each device does. `values` are its inputs, and get its results. NULL for a rehearsal: a
     * device that runs by itself, and to which every other seems to offer what it does. */
    mf_status (*run)(mf_frame *frame, const mf_op *op, mf_tensors *values);
    /* The devices have their own programs, so they meet at ops that are alike, not just at one. */
    bool several_programs;
    int inputs_read; /* from a queue that they share */
} mf_grid;

/* Its id is its replica times the number of partitions, plus its partition. */
typedef struct mf_device {
    mf_grid *grid;
    int id;
} mf_device;

static inline int mf_grid_size(const mf_grid *grid) {
    return grid->replicas * grid->partitions;
}

/* `values` has a list for each device, which the caller frees whatever the outcome. */
mf_status mf_run_grid(mf_frame *frame, mf_grid *grid, mf_tensors *values);
/* Gives `values` to every device, and leaves there what permits the results of any. */
mf_status mf_run_on_all(mf_frame *frame, mf_grid *grid, mf_tensors *values);
/* Makes `*copy`, which may be NULL, permit what another device has in its place. */
void mf_merge_copy(const mf_frame *frame, mf_tensor **copy, const mf_tensor *other);

typedef MF_ARRAY(int) mf_ids;

typedef struct mf_meeting {
    const mf_op *op;
    mf_ids members;
    /* Called for one of them when all have come. It appends to each member's list of `shares`. The
     * members' `offers` have the same types. */
    mf_status (*exchange)(mf_frame *frame, const struct mf_meeting *meeting,
                          const mf_tensors *offers, mf_tensors *shares);
    const void *context;
} mf_meeting;

/* Offers `values`, waits for the other members, and leaves there this device's share. A frame
 * without a device is device 0 in a rehearsal. */
mf_status mf_meet(mf_frame *frame, const mf_meeting *meeting, mf_tensors *values);

/* One end of a channel between two devices. */
typedef struct {
    const mf_op *op;
    int64_t channel;
    int peer; /* or -1 for any */
    bool sends;
} mf_transfer;

/* Waits for the other end. The sender's `values` then become the receiver's. */
mf_status mf_hand_over(mf_frame *frame, const mf_transfer *transfer, mf_tensors *values);

#endif
