#include "dialect/tf/state/handle.h"

/* The shared_name that TensorFlow keeps for resources that are never shared. */
#define ANONYMOUS "cd2c89b7-88b7-44c8-ad83-06c2a9158347"

mf_tensor *mf_tf_tag(mf_tf_handle_kind kind) {
    return mf_tensor_filled(MF_INT(8), MF_SCALAR_SHAPE, (mf_scalar){.i = kind});
}

mf_status mf_tf_require_handle(mf_step *s, int operand, mf_tf_handle_kind kind) {
    static const char *const names[] = {"a variable", "a list", "a dataset", "an iterator"};
    mf_term handle = mf_arg(s, operand);
    MF_CHECK(s,
             mf_is_tuple(handle) && handle->count && mf_get(mf_tuple_item(handle, 0), 0).i == kind,
             "needs %s as operand %d", names[kind], operand);
    return MF_OK;
}

mf_status mf_tf_require_numbers(mf_step *s, int operand) {
    return mf_is_tuple(mf_arg(s, operand)) ? mf_unsupported(s, "a handle inside another") : MF_OK;
}

mf_status mf_tf_require_held(mf_step *s, const mf_type *handle, mf_term value) {
    const mf_type *held = mf_tf_held_type(handle);
    MF_CHECK(s, !held || mf_is_tuple(value) || mf_conforms(value, held),
             "has %s at run time where its handle's type says %s", mf_value_type_text(value).text,
             mf_type_text(held).text);
    return MF_OK;
}

uint64_t mf_tf_shared_key(const mf_op *op) {
    const char *shared = mf_text_of(op, "shared_name");
    return *shared && !mf_streq(shared, ANONYMOUS)
               ? mf_hash_text(shared, mf_hash_text(mf_text_of(op, "container"), 0))
               : 0;
}

mf_status mf_tf_give_resource(mf_step *s, mf_tf_handle_kind kind) {
    uint64_t shared = mf_tf_shared_key(s->op);
    bool fresh = mf_streq(mf_text_of(s->op, "shared_name"), ANONYMOUS) ||
                 !mf_find_spec(s->op->def, mf_span_of("shared_name"));
    /* Without a name, a resource takes that of its node. */
    mf_scalar key = {.u = fresh    ? (uint64_t) - ++s->frame->effects
                          : shared ? shared
                                   : (uint64_t)mf_result(s->op, 0)->id};
    mf_term name = mf_keep(s, mf_tensor_filled(MF_I64, MF_SCALAR_SHAPE, key));
    mf_tensors items = {0};
    mf_push(&items, mf_tf_tag(kind));
    mf_push(&items, mf_retain(shared ? name : mf_opened(s, name, "the resource has no name")));
    return mf_out_new(s, mf_tensor_tuple(&items));
}

/* The state has a name and then its contents, for each resource. Gives its count for a new name. */
static int64_t place_of(const mf_frame *frame, mf_term handle) {
    int64_t at = 0;
    while (frame->state && at < frame->state->count &&
           mf_get(mf_tuple_item(frame->state, at), 0).u != mf_tf_resource_key(handle))
        at += 2;
    return at;
}

mf_term mf_tf_resource_state(mf_frame *frame, mf_term handle) {
    int64_t at = place_of(frame, handle);
    frame->effects++;
    return frame->state && at < frame->state->count ? mf_tuple_item(frame->state, at + 1) : NULL;
}

void mf_tf_set_resource_state(mf_frame *frame, mf_term handle, mf_term contents) {
    int64_t at = place_of(frame, handle);
    mf_term old = mf_tf_resource_state(frame, handle);
    mf_tensors items = {0};
    if (contents && (!old || contents->count > old->count))
        mf_count_kept(frame, contents);
    for (int64_t i = 0; frame->state && i < frame->state->count; i++)
        if (i / 2 != at / 2)
            mf_push(&items, mf_retain(mf_tuple_item(frame->state, i)));
    if (contents) {
        mf_push(&items, mf_retain(mf_tuple_item(handle, 1)));
        mf_push(&items, mf_retain(contents));
    }
    mf_release(frame->state);
    frame->state = mf_tensor_tuple(&items);
}
