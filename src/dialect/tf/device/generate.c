#include "dialect/tf/control.h"
#include "dialect/tf/device/device.h"

/* Returns what the region yields, or NULL. */
static mf_value *fill_region(mf_gen *gen, mf_op *op, mf_value *const *like, int count) {
    mf_scope outer = mf_gen_enter(gen, op, like, count);
    mf_gen_steps(gen, (int)mf_gen_between(gen, 1, 4));
    mf_value *result = mf_gen_pick(gen, MF_ANY_ELEMENT, 0, MF_MAX_RANK);
    return mf_gen_leave(gen, outer, MF_GEN_OP(gen, mf_gen_kind(gen, "tf_device.return"), result))
               ? result
               : NULL;
}

bool mf_generate_placement(mf_gen *gen, const mf_op_kind *kind) {
    mf_op *op = mf_gen_op_of(gen, kind, NULL, 0);
    if (kind->def->attrs)
        mf_set_text(op, "device", "/device:CPU:0");
    return fill_region(gen, op, NULL, 0) && mf_gen_emit(gen, op);
}

/* Replicas run at once, so they must share no variable. */
bool mf_generate_replicate(mf_gen *gen, const mf_op_kind *kind) {
    int replicas = (int)mf_gen_between(gen, 2, 3);
    mf_value *like[] = {mf_gen_pick(gen, MF_ANY_ELEMENT, 0, MF_MAX_RANK),
                        mf_gen_pick(gen, MF_ANY_ELEMENT, 0, MF_MAX_RANK)};
    mf_op *op = MF_GEN_OP(gen, kind, like[1]);
    for (int i = 1; i < replicas; i++)
        mf_add_operand(op, mf_gen_typed(gen, like[1]->type));
    mf_add_operand(op, like[0]);
    mf_set_int(op, "n", replicas);
    mf_set_attr(op, "operandSegmentSizes",
                mf_list_attr(gen->arena, MF_I32, (int64_t[]){replicas, 1}, 2));
    mf_value *result = fill_region(gen, op, (mf_value *[]){like[1], like[0]}, 2);
    for (int i = 0; result && i < replicas; i++)
        mf_add_result(op, result->type);
    return result && !mf_tf_is_stateful(op) && mf_gen_emit(gen, op);
}

const char *const mf_tf_devices[3] = {MF_LOCAL_HOST "/device:CPU:0",
                                      "/job:worker/replica:0/task:1/device:CPU:0",
                                      "/job:worker/replica:0/task:2/device:CPU:0"};

static bool has_handles(const mf_op *op) {
    bool any = false;
    MF_EACH (i, op->operands)
        any |= mf_is_handle(mf_operand_type(op, i));
    MF_EACH (i, op->results)
        any |= mf_is_handle(mf_result_type(op, i));
    return any;
}

void mf_place_on_hosts(mf_module *module, mf_choices *choices) {
    const char *state = MF_CHOOSE_FROM(choices, mf_tf_devices), *latest = state;
    mf_ops mapped = {0};
    mf_map seen = {0};
    MF_WALK (op, module->root) {
        if (!op->def->signature || !mf_starts_with(op->name, "tf."))
            continue;
        if (MF_CHANCE(choices, "tf.hosts.moves", 50))
            latest = MF_CHOOSE_FROM(choices, mf_tf_devices);
        if (has_handles(op) || MF_CHANCE(choices, "tf.hosts.placed", 90))
            mf_set_text(op, "device", has_handles(op) ? state : latest);
        if (mf_tf_map_function(op))
            mf_push(&mapped, mf_tf_map_function(op));
    }
    /* What a dataset calls runs where its iterator is. */
    MF_EACH (i, mapped) {
        const mf_op *function = mapped.items[i];
        if (mf_map_get(&seen, mf_span_of(mf_symbol_name(function))))
            continue;
        *mf_map_slot(&module->arena, &seen, mf_span_of(mf_symbol_name(function))) = module;
        MF_WALK (op, function) {
            if (op->def->signature)
                mf_remove_attr(op, "device");
            mf_named_functions(op, &mapped);
        }
    }
    free(mapped.items);
}
