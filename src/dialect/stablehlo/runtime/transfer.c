/* Ops that talk to the host or to another device, and asynchronous ones. Only in
 * interpreter.run_parallel is there a host, and the other programs then play its part. */
#include "dialect/stablehlo/runtime/collective.h"
#include "dialect/stablehlo/runtime/custom_call.h"
#include "dialect/stablehlo/tuple.h"
#include "dialect/stablehlo/types.h"

enum { DEVICE_TO_DEVICE = 1, DEVICE_TO_HOST, HOST_TO_DEVICE };

static mf_status require_tensors_then_token(mf_inference *in, mf_types types, const char *what) {
    MF_REQUIRE(in, types.count > 0, "its %s must end in a token", what);
    for (int i = 0; i < types.count - 1; i++)
        MF_REQUIRE(in, mf_is_tensor(types.items[i]),
                   "all its %s but the last are expected to be of tensor type, but got %s", what,
                   mf_type_text(types.items[i]).text);
    return mf_hlo_require_token(in, types.items[types.count - 1], "the last value");
}

static mf_status infer_outgoing(mf_inference *in) {
    MF_TRY(require_tensors_then_token(in, in->operands, "operands"));
    return mf_give(in, mf_hlo_token_type(in));
}

static mf_status infer_incoming(mf_inference *in) {
    MF_TRY(mf_hlo_require_token(in, mf_in(in, 0), "the operand"));
    mf_infer_declared(in);
    return require_tensors_then_token(in, in->results, "results");
}

static mf_status infer_infeed(mf_inference *in) {
    MF_TRY(infer_incoming(in));
    const mf_attr *layouts = mf_attr_of(in->op, "layout");
    int count = in->results.count - 1;
    MF_REQUIRE(in, !layouts || (layouts->kind == MF_ATTR_ARRAY && layouts->items.count == count),
               "layout-attribute size must be %d, one for each tensor result", count);
    for (int i = 0; layouts && i < count; i++) {
        const mf_attr *layout = layouts->items.items[i];
        MF_REQUIRE(in, layout->kind == MF_ATTR_ARRAY && mf_read_dims(layout, &(mf_dims){0}),
                   "layout-attribute expected to have arrays of integers as its elements");
    }
    return MF_OK;
}

static mf_status check_channel(mf_inference *in, int host_type, const char *host_name) {
    bool host = mf_int_of(in->op, "is_host_transfer");
    MF_REQUIRE(in, mf_hlo_channel_field(in->op, "type") == (host ? host_type : DEVICE_TO_DEVICE),
               "channel_type should be %s when is_host_transfer is %s",
               host ? host_name : "DEVICE_TO_DEVICE", host ? "true" : "false");
    return MF_OK;
}

static mf_status infer_send(mf_inference *in) {
    MF_TRY(check_channel(in, DEVICE_TO_HOST, "DEVICE_TO_HOST"));
    return infer_outgoing(in);
}

static mf_status infer_recv(mf_inference *in) {
    MF_TRY(check_channel(in, HOST_TO_DEVICE, "HOST_TO_DEVICE"));
    return infer_incoming(in);
}

static bool has_host(const mf_frame *frame) {
    return frame->device && frame->device->grid->several_programs;
}

static mf_status refuse_alone(mf_frame *frame, const mf_op *op) {
    return mf_fail_at(frame->error, MF_UNSUPPORTED, op,
                      "is unsupported: misfold does not know what is at the other end");
}

/* Yields the values, and then a token. */
static mf_status finish_transfer(mf_frame *frame, const mf_op *op, mf_status status,
                                 mf_tensors *values) {
    bool fits = values->count == op->results.count - 1;
    for (int i = 0; fits && i < values->count; i++)
        fits = mf_conforms(values->items[i], mf_result_type(op, i));
    if (status == MF_OK && !fits)
        status =
            mf_fail_at(frame->error, MF_UNDEFINED, op, "gets values of other types than its own");
    mf_push(values, mf_tensor_tuple(&(mf_tensors){0}));
    return mf_finish(frame, op, status, values);
}

static mf_status eval_outfeed(mf_frame *frame, const mf_op *op) {
    return has_host(frame) ? finish_transfer(frame, op, MF_OK, &(mf_tensors){0})
                           : refuse_alone(frame, op);
}

/* The queue is a list of functions, each of which gives one entry. */
static mf_status eval_infeed(mf_frame *frame, const mf_op *op) {
    if (!has_host(frame))
        return refuse_alone(frame, op);
    mf_grid *grid = frame->device->grid;
    const mf_attr *queue = mf_attr_of(grid->op, "infeed");
    if (!queue || grid->inputs_read == queue->items.count)
        return mf_fail_at(frame->error, MF_UNDEFINED, op, "waits for ever, on an empty queue");
    const mf_op *entry =
        mf_find_symbol(grid->op, queue->items.items[grid->inputs_read++]->text.start);
    mf_tensors values = {0};
    frame->effects++;
    return finish_transfer(frame, op, mf_call(frame, entry, &values), &values);
}

/* Without pairs, any device on the channel will do. `idle` says that the pairs leave this out. */
static mf_status find_peer(mf_frame *frame, mf_transfer *end, bool *idle) {
    mf_ids pairs = {0};
    mf_status status =
        mf_int_of(end->op, "is_host_transfer") ? MF_OK : mf_hlo_find_pairs(frame, end->op, &pairs);
    for (int i = !end->sends; status == MF_OK && i < pairs.count; i += 2)
        end->peer = pairs.items[i] == frame->device->id ? pairs.items[i ^ 1] : end->peer;
    *idle = pairs.count && end->peer < 0;
    if (status == MF_OK && !pairs.count && !has_host(frame))
        status = refuse_alone(frame, end->op);
    free(pairs.items);
    return status;
}

enum { RECEIVES, SENDS };

static mf_status eval_send_or_recv(mf_frame *frame, const mf_op *op) {
    mf_transfer end = {op, mf_hlo_channel_field(op, "handle"), -1, op->def->variant == SENDS};
    bool idle;
    if (!frame->device || !frame->device->grid->run)
        return refuse_alone(frame, op);
    MF_TRY(find_peer(frame, &end, &idle));
    if (idle && !end.sends)
        return mf_hlo_yield_unknown(frame, op, "no device sends to this one");
    mf_tensors values = {0};
    mf_take_operands(frame, op, 0, idle ? 0 : op->operands.count - 1, &values);
    return finish_transfer(frame, op, idle ? MF_OK : mf_hand_over(frame, &end, &values), &values);
}

static bool may_be_asynchronous(const mf_op *op) {
    const char *const *names = MF_WORDS(
        "all_gather", "all_reduce", "all_to_all", "collective_broadcast", "collective_permute",
        "collective_reduce", "reduce_scatter", "slice", "dynamic_slice", "dynamic_update_slice");
    for (; op->kind && *names; names++)
        if (mf_streq(op->def->name, *names))
            return true;
    return false;
}

static mf_status infer_async_start(mf_inference *in) {
    const mf_block *body = mf_body(in->op, 0);
    MF_TRY(mf_require_arguments(in, body, in->operands, "its region"));
    MF_REQUIRE(in, body->first->next == body->last,
               "region must contain exactly one operation and a return");
    MF_REQUIRE(in, may_be_asynchronous(body->first),
               "region must contain a collective or slice operation");
    return mf_give(in, mf_named_type(in->arena, &mf_hlo_future, mf_yield_types(in, body)));
}

static mf_status infer_async_done(mf_inference *in) {
    return mf_hlo_read_members(in, mf_in(in, 0), &mf_hlo_future, &in->results);
}

#define TRANSFER (MF_ANY_TYPES | MF_EFFECTS)
#define CHANNEL_ATTRS                                                                              \
    MF_ATTRS(MF_HLO_CHANNEL(MF_REQUIRED), {"is_host_transfer", MF_AS_BOOL, MF_OPTIONAL},           \
             {"source_target_pairs", MF_AS_LITERAL, MF_OPTIONAL})

const mf_op_def mf_hlo_transfer_ops[] = {
    {"infeed", .operands = 1, .results = MF_MANY, .traits = TRANSFER,
     .attrs =
         MF_ATTRS({"infeed_config", MF_AS_STRING, MF_OPTIONAL}, {"layout", MF_AS_ANY, MF_OPTIONAL}),
     .infer = infer_infeed, .eval = eval_infeed},
    {"outfeed", .operands = 1, .results = 1, .traits = TRANSFER | MF_VARIADIC,
     .attrs = MF_ATTRS({"outfeed_config", MF_AS_STRING, MF_OPTIONAL}), .infer = infer_outgoing,
     .eval = eval_outfeed},
    {"send", .operands = 1, .results = 1, .traits = TRANSFER | MF_VARIADIC, .attrs = CHANNEL_ATTRS,
     .infer = infer_send, .eval = eval_send_or_recv, .variant = SENDS},
    {"recv", .operands = 1, .results = MF_MANY, .traits = TRANSFER, .attrs = CHANNEL_ATTRS,
     .infer = infer_recv, .eval = eval_send_or_recv, .variant = RECEIVES},
    {"async_start", .results = 1, .regions = 1, .traits = TRANSFER | MF_VARIADIC | MF_ISOLATED,
     .infer = infer_async_start},
    {"async_done", .operands = 1, .results = MF_MANY, .traits = TRANSFER,
     .infer = infer_async_done},
    {0},
};
