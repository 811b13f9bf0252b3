/* Runs on several hosts. A remote run goes on by itself: it gets as far as it can at once, pauses
 * at a receive that has nothing yet, and is resumed when another host has to wait. The host that
 * began it waits only for its results, and at the end of the block. A send never waits. */
#include "dialect/tf/device/device.h"
#include "dialect/tf/executor/executor.h"
#include "ir/framework.h"

typedef struct task {
    mf_coroutine call;
    const mf_op *run;
    /* Who began it: a task or NULL, at this depth of regions within that. */
    const struct task *owner;
    int owner_depth;
    int depth; /* the frame's, when it was last resumed */
    bool running;
} task;

typedef struct {
    const mf_op *send;
    mf_tensor *value;
} message;

typedef struct {
    MF_ARRAY(message) sent;
    int taken;
} mailbox;

typedef struct {
    mf_background background;
    mf_arena arena;
    mf_map by_key;
    MF_ARRAY(mailbox *) mailboxes;
    MF_ARRAY(task *) tasks;
    const task *current;
} hosts;

mf_span mf_host_of(const char *device) {
    const char *end = device;
    while (mf_starts_with(end, "/job:") || mf_starts_with(end, "/replica:") ||
           mf_starts_with(end, "/task:"))
        end += 1 + strcspn(end + 1, "/");
    return (mf_span){device, (size_t)(end - device)};
}

static mailbox *mail_for(const hosts *all, const mf_op *receive) {
    mailbox *box = mf_map_get(&all->by_key, mf_attr_of(receive, "key")->text);
    return box && box->taken < box->sent.count ? box : NULL;
}

static int depth_here(const mf_frame *frame) {
    const hosts *all = (const hosts *)frame->background;
    return frame->depth - (all->current ? all->current->depth : 0);
}

static bool is_awaited(const mf_frame *frame, const task *one, const mf_op *op) {
    if (one->run->block != op->block || one->owner != ((const hosts *)frame->background)->current ||
        one->owner_depth != depth_here(frame))
        return false;
    bool awaited = !op->next;
    mf_values inputs = {0};
    mf_node_inputs(op, &inputs);
    MF_EACH (i, inputs)
        awaited |= inputs.items[i]->op == one->run;
    free(inputs.items);
    return awaited;
}

static bool is_ready(const mf_frame *frame, const mf_op *op) {
    const hosts *all = (const hosts *)frame->background;
    MF_EACH (i, all->tasks)
        if (!all->tasks.items[i]->call.ended && is_awaited(frame, all->tasks.items[i], op))
            return false;
    return op->def->eval != mf_eval_receive || mail_for(all, op);
}

static mf_status resume(mf_frame *frame, task *one) {
    hosts *all = (hosts *)frame->background;
    const task *outer = all->current;
    all->current = one;
    one->depth = frame->depth;
    one->running = true;
    mf_status status = mf_resume(frame, &one->call, is_ready);
    one->running = false;
    all->current = outer;
    return status;
}

static bool has_sender(const mf_op *receive) {
    MF_WALK (op, receive->module->root)
        if (op->def->eval == mf_eval_send &&
            mf_attrs_equal(mf_attr_of(op, "key"), mf_attr_of(receive, "key")))
            return true;
    return false;
}

/* A task cannot pause inside a loop, a branch or a call, so from there its owner cannot go on. */
static mf_status fail_as_stuck(mf_frame *frame, const mf_op *op) {
    const hosts *all = (const hosts *)frame->background;
    for (int i = 0; op->def->eval != mf_eval_receive && i < all->tasks.count; i++)
        if (!all->tasks.items[i]->running && all->tasks.items[i]->call.next)
            op = all->tasks.items[i]->call.next->def->eval == mf_eval_receive
                     ? all->tasks.items[i]->call.next
                     : op;
    bool receives = op->def->eval == mf_eval_receive;
    if (all->current && (!receives || has_sender(op)))
        return mf_fail_at(frame->error, MF_UNSUPPORTED, op,
                          "is unsupported: it makes a remote run wait inside a region or a call");
    return mf_fail_at(frame->error, MF_UNDEFINED, op, "waits for ever%s%s%s",
                      receives ? " for '" : "", mf_text_of(op, "key"), receives ? "'" : "");
}

static mf_status take_turns(mf_frame *frame, const mf_op *op) {
    hosts *all = (hosts *)frame->background;
    while (!is_ready(frame, op)) {
        bool moved = false;
        for (int i = 0; i < all->tasks.count && !moved; i++) {
            task *one = all->tasks.items[i];
            const mf_op *before = one->call.next;
            if (one->running || one->call.ended)
                continue;
            MF_TRY(resume(frame, one));
            moved = one->call.ended || one->call.next != before;
        }
        if (!moved)
            return fail_as_stuck(frame, op);
    }
    return MF_OK;
}

static void free_task(mf_frame *frame, task *one) {
    mf_coroutine_free(frame, &one->call);
    free(one);
}

static mf_status collect(mf_frame *frame, task *one) {
    hosts *all = (hosts *)frame->background;
    int at = all->tasks.count - 1;
    while (all->tasks.items[at] != one)
        at--;
    mf_remove(&all->tasks, at);
    mf_status status = mf_yield_all(frame, one->run, &one->call.values);
    free_task(frame, one);
    return status;
}

static mf_status await(mf_frame *frame, const mf_op *op) {
    hosts *all = (hosts *)frame->background;
    MF_TRY(mf_spend(frame, op, all->tasks.count));
    MF_TRY(take_turns(frame, op));
    for (int i = all->tasks.count - 1; i >= 0; i--)
        if (is_awaited(frame, all->tasks.items[i], op))
            MF_TRY(collect(frame, all->tasks.items[i]));
    return MF_OK;
}

static void end_hosts(mf_frame *frame) {
    hosts *all = (hosts *)frame->background;
    MF_EACH (i, all->tasks)
        free_task(frame, all->tasks.items[i]);
    MF_EACH (i, all->mailboxes) {
        mailbox *box = all->mailboxes.items[i];
        while (box->taken < box->sent.count)
            mf_release(box->sent.items[box->taken++].value);
    }
    mf_arena_free(&all->arena);
    free(all);
}

static hosts *hosts_of(mf_frame *frame) {
    if (!frame->background) {
        frame->background = mf_alloc(1, sizeof(hosts));
        *frame->background = (mf_background){await, end_hosts};
    }
    return (hosts *)frame->background;
}

mf_status mf_eval_send(mf_frame *frame, const mf_op *op) {
    hosts *all = hosts_of(frame);
    void **slot = mf_map_slot(&all->arena, &all->by_key, mf_attr_of(op, "key")->text);
    if (!*slot)
        mf_push_in(&all->arena, &all->mailboxes, *slot = MF_NEW(&all->arena, mailbox));
    mailbox *box = *slot;
    if (box->taken == box->sent.count)
        box->taken = box->sent.count = 0;
    else
        mf_count_kept(frame, mf_operand(frame, op, 0));
    mf_push_in(&all->arena, &box->sent, (message){op, mf_take_operand(frame, op, 0)});
    return MF_OK;
}

static bool may_be_one_host(const char *device, const char *other) {
    mf_span a = mf_host_of(device), b = mf_host_of(other);
    return !a.length || !b.length || (a.length == b.length && !memcmp(a.start, b.start, a.length));
}

mf_status mf_eval_receive(mf_frame *frame, const mf_op *op) {
    hosts *all = hosts_of(frame);
    MF_TRY(take_turns(frame, op));
    mailbox *box = mail_for(all, op);
    const mf_op *send = box->sent.items[box->taken].send;
    if (!may_be_one_host(mf_text_of(send, "dst_host"), mf_text_of(op, "device")) ||
        !may_be_one_host(mf_text_of(send, "device"), mf_text_of(op, "src_host")))
        return mf_fail_at(frame->error, MF_UNDEFINED, op,
                          "waits for ever for '%s', which line %d sends between other hosts",
                          mf_text_of(op, "key"), send->location.line);
    return mf_yield(frame, op, box->sent.items[box->taken++].value);
}

mf_status mf_eval_remote_run(mf_frame *frame, const mf_op *op) {
    const mf_op *function = mf_find_symbol(op, mf_attr_of(op, "callee")->text.start);
    if (!function || !mf_has_trait(function, MF_FUNCTION) ||
        function->regions.items[0]->blocks.count != 1)
        return mf_fail_at(frame->error, MF_UNSUPPORTED, op,
                          "is unsupported: it needs a function of one block");
    hosts *all = hosts_of(frame);
    task *one = mf_alloc(1, sizeof *one);
    *one = (task){{function}, op, all->current, depth_here(frame)};
    mf_push_in(&all->arena, &all->tasks, one);
    mf_take_operands(frame, op, 0, op->operands.count, &one->call.values);
    MF_TRY(resume(frame, one));
    /* Whoever runs ops one at a time wants their results at once. */
    if (!one->call.ended && !frame->depth)
        return fail_as_stuck(frame, op);
    return one->call.ended ? collect(frame, one) : MF_OK;
}
