/* Takes what is known of shapes out of a generated module, as an imported graph lacks it. */
#include "dialect/tf/generate.h"
#include "dialect/tf/shapes/shapes.h"

static const mf_type *loosened(mf_gen *gen, const mf_type *type) {
    if (mf_is_handle(type)) {
        const mf_type *held = mf_tf_held_type(type);
        return held ? mf_tf_holding(gen->arena, type, loosened(gen, held)) : type;
    }
    mf_dims shape = mf_shape_of(type);
    MF_EACH (d, shape)
        shape.at[d] = MF_GEN_CHANCE(gen, "tf.loosen.size", 60) ? MF_DYNAMIC : shape.at[d];
    return MF_GEN_CHANCE(gen, "tf.loosen.rank", 60) ? mf_unranked_type(gen->arena, type)
                                                    : mf_with_shape(gen->arena, type, shape);
}

/* TensorFlow's verifier wants a condition or an index to stay a scalar. */
static void loosen(mf_gen *gen, mf_value *value) {
    MF_EACH_USE (use, value) {
        const mf_op *user = use->user, *parent = mf_parent(user);
        bool tests = !user->next && mf_tf_control_of(parent) == MF_TF_WHILE &&
                     user->block == mf_body(parent, 0);
        if (tests || (mf_tf_first_passed(user) && use == user->operands.items[0]) ||
            mf_starts_with(user->name, "tf_device."))
            return;
    }
    if (MF_GEN_CHANCE(gen, "tf.loosen.value", 75))
        value->type = loosened(gen, value->type);
}

void mf_tf_loosen_shapes(mf_gen *gen) {
    MF_WALK (op, gen->module->root) {
        bool function = mf_has_trait(op, MF_FUNCTION);
        if (!(function ? op != gen->test->entry
                       : op->def->signature && !mf_has_trait(op, MF_CONSTANT)))
            continue;
        MF_EACH (i, op->results)
            loosen(gen, mf_result(op, i));
        MF_EACH (i, op->regions)
            MF_EACH (k, mf_body(op, i)->arguments)
                loosen(gen, mf_body(op, i)->arguments.items[k]);
    }
    MF_EACH_OP (function, mf_body(gen->module->root, 0))
        mf_update_signature(function);
    /* Without a producer's version, TensorFlow's shape inference leaves a module alone. */
    mf_attr versions = {.kind = MF_ATTR_DICTIONARY, .fields = {0}};
    mf_put_attr(gen->arena, &versions.fields, "producer",
                mf_number_attr(gen->arena, MF_I32, (mf_scalar){.i = 2000}));
    mf_set_attr(gen->module->root, "tf.versions", mf_keep_attr(gen->arena, versions));
}
