#include "fuzz/corpus/harvest.h"

#include "eval/edit.h"
#include "gen/data.h"
#include "ir/clone.h"
#include "ir/verify.h"
#include "tensor/layout.h"

enum { MOST_OPS_OF_A_SEED = 100, LONGEST_CUT = 12, MOST_CUTS = 400, SMALL = 6, MOST_SIZES = 32 };

bool mf_is_model(const mf_op *function, const mf_limits *limits) {
    int ops = 0;
    bool large = false;
    MF_WALK (op, function) {
        const mf_op *callee = op->def->flow.kind == MF_FLOW_CALL ? mf_callee(op) : NULL;
        ops += 1 + (callee ? mf_count_ops(callee) : 0);
        MF_EACH (i, op->operands) {
            const mf_type *type = mf_operand_type(op, i);
            large |= mf_is_tensor(type) && mf_is_static(type) &&
                     mf_dims_product(mf_shape_of(type)) > limits->of[MF_LIMIT_ELEMENTS];
        }
    }
    return large || ops > MOST_OPS_OF_A_SEED;
}

typedef struct {
    const mf_recording *recording;
    const mf_op *ops[LONGEST_CUT];
    int count;
    int64_t sizes[MOST_SIZES]; /* of its tensors */
    int size_count;
    bool fixed[MOST_SIZES]; /* a quantised type has a scale for each place along it */
} cut;

static const mf_tensor *contents_of(const cut *c, const mf_value *value) {
    return mf_is_tensor(value->type) ? c->recording->by_id.items[value->id] : NULL;
}

static bool has(const cut *c, const mf_op *op) {
    for (int i = 0; i < c->count; i++)
        if (c->ops[i] == op)
            return true;
    return false;
}

/* Sizes, axes and the like, whether the model has them as constants or computes them. */
static bool describes_shapes(const mf_tensor *contents) {
    return mf_is_integer(contents->element) && contents->element.bits >= 32 &&
           contents->count <= 2 * MF_MAX_RANK && contents->shape.count <= 2;
}

/* An op with no operands that gives no tensor, such as one for an input that is left out. */
static bool is_placeholder(const mf_value *value) {
    return value->op && !value->op->operands.count && !mf_is_tensor(value->type);
}

static bool can_be_cut(const cut *c, const mf_op *op) {
    bool can = op->kind && op->results.count && !mf_has_trait(op, MF_CONSTANT) &&
               !mf_has_effects(op) && op->def->flow.kind == MF_FLOW_NONE;
    MF_EACH (i, op->results)
        can = can && contents_of(c, mf_result(op, i));
    MF_WALK (inner, op)
        MF_EACH (i, inner->operands)
            can &= mf_is_defined_within(mf_operand_value(inner, i), op);
    MF_EACH (i, op->operands)
        can &= contents_of(c, mf_operand_value(op, i)) || is_placeholder(mf_operand_value(op, i));
    return can && !describes_shapes(contents_of(c, mf_result(op, 0)));
}

/* Nearest producers first. Returns a hash of their names. */
static uint64_t grow(cut *c, const mf_op *root, int most) {
    uint64_t hash = 0;
    c->ops[c->count++] = root;
    for (int at = 0; at < c->count; at++) {
        const mf_op *op = c->ops[at];
        hash = mf_hash_text(op->name, hash);
        for (int i = 0; i < op->operands.count && c->count < most; i++) {
            const mf_op *producer = mf_operand_value(op, i)->op;
            if (producer && producer->block == root->block && !has(c, producer) &&
                can_be_cut(c, producer))
                c->ops[c->count++] = producer;
        }
    }
    return hash;
}

static int place_of(const cut *c, int64_t size) {
    int place = 0;
    while (place < c->size_count && c->sizes[place] != size)
        place++;
    return place;
}

static void note_sizes(cut *c, const mf_value *value) {
    const mf_tensor *contents = contents_of(c, value);
    const mf_attr *axis =
        mf_is_quantized(value->type) ? mf_field(value->type->foreign->parameters, "axis") : NULL;
    for (int d = 0; contents && d < contents->shape.count; d++) {
        int place = place_of(c, contents->shape.at[d]);
        if (place == MOST_SIZES)
            continue;
        c->size_count = MF_MAX(c->size_count, place + 1);
        c->sizes[place] = contents->shape.at[d];
        c->fixed[place] |= axis && (int64_t)axis->bits == d;
    }
}

/* Equal sizes stay equal, and one that is the product of two others stays so, for reshapes. Any
 * number that is no size stays as it is. */
static int64_t shrunk(const cut *c, int64_t size) {
    int place = place_of(c, size);
    if (size <= SMALL || place == c->size_count || c->fixed[place])
        return size;
    for (int i = 0; i < c->size_count; i++) {
        int64_t factor = c->sizes[i];
        if (factor > 1 && factor < size && size % factor == 0 &&
            place_of(c, size / factor) < c->size_count)
            return shrunk(c, factor) * shrunk(c, size / factor);
    }
    return 3 + place % 3;
}

static mf_dims shrunk_dims(const cut *c, mf_dims dims) {
    MF_EACH (d, dims)
        dims.at[d] = shrunk(c, dims.at[d]);
    return dims;
}

static const mf_type *shrunk_type(const cut *c, mf_module *module, const mf_value *value) {
    return mf_with_shape(&module->arena, mf_copy_type(&module->arena, value->type),
                         shrunk_dims(c, contents_of(c, value)->shape));
}

/* Weights keep their first corner. What the model computes outside the cut becomes an argument. */
static mf_value *outside_value(const cut *c, const mf_op *user, const mf_value *value,
                               mf_case *test, mf_mapping *mapping) {
    const mf_tensor *contents = contents_of(c, value);
    const mf_type *type = contents ? shrunk_type(c, test->module, value) : NULL;
    bool constant = value->op && mf_has_trait(value->op, MF_CONSTANT);
    mf_op *op = NULL;
    if (!contents || (constant && mf_is_quantized(type) && mf_types_equal(type, value->type))) {
        op = mf_clone_op(test->module, value->op, mapping);
    } else if (mf_is_plain(type) && (constant || (value->op && describes_shapes(contents)))) {
        mf_dims shape = mf_shape_of(type);
        mf_tensor *corner = mf_unshare(mf_slice(contents, mf_dims_filled(shape.count, 0),
                                                mf_dims_filled(shape.count, 1), shape));
        for (int64_t i = 0; describes_shapes(contents) && i < corner->count; i++)
            mf_set(corner, i,
                   mf_wrap(corner->element, (uint64_t)shrunk(c, mf_get_index(corner, i))));
        op = mf_constant_new(test->module, user->kind->dialect, type, corner);
        mf_release(corner);
    }
    if (op)
        mf_insert(mf_entry_block(test), NULL, op);
    return op ? mf_result(op, 0) : mf_add_argument(mf_entry_block(test), type);
}

static void copy_op(const cut *c, const mf_op *op, mf_case *test, mf_mapping *mapping) {
    MF_EACH (i, op->operands) {
        mf_value *operand = mf_operand_value(op, i);
        if (mf_mapped(mapping, operand) == operand)
            mf_map_value(mapping, operand, outside_value(c, op, operand, test, mapping));
    }
    mf_op *copy = mf_clone_op(test->module, op, mapping);
    mf_insert(mf_entry_block(test), NULL, copy);
    for (const mf_attr_spec *spec = op->def->attrs; spec && spec->name; spec++)
        if (spec->form == MF_AS_DIMS && mf_attr_of(op, spec->name))
            mf_set_dims(copy, spec->name, shrunk_dims(c, mf_attr_dims(mf_attr_of(op, spec->name))));
        else if (spec->form == MF_AS_INT && mf_attr_of(op, spec->name))
            mf_set_int(copy, spec->name, shrunk(c, mf_int_of(op, spec->name)));
    MF_EACH (i, op->results)
        mf_result(copy, i)->type = shrunk_type(c, test->module, mf_result(op, i));
    /* A window's result is no size that was mapped. One that does not fit fails to verify. */
    if (copy->results.count == 1 && mf_verify_op(copy, &(mf_error){0}) != MF_OK)
        mf_retype_op(copy, &(mf_error){0});
}

static mf_case cutting_of(cut *c) {
    const mf_op *root = c->ops[0];
    for (int i = 0; i < c->count; i++) {
        MF_EACH (k, c->ops[i]->operands)
            note_sizes(c, mf_operand_value(c->ops[i], k));
        MF_EACH (k, c->ops[i]->results)
            note_sizes(c, mf_result(c->ops[i], k));
    }
    mf_case test = {.module = mf_module_new(root->module->registry)};
    test.entry = mf_function_new(test.module, "main", true);
    mf_mapping mapping = {0};
    MF_EACH_OP (op, root->block)
        if (has(c, op))
            copy_op(c, op, &test, &mapping);
    mf_finish_function(test.entry, mf_entry_block(&test)->last->results);
    mf_mapping_free(&mapping);
    return test;
}

void mf_harvest(mf_case *model, const mf_limits *limits, mf_cuttings *cuttings) {
    mf_choices choices = mf_choices_from_seed(0, 0);
    mf_recording recording = {0};
    uint64_t seen[MOST_CUTS];
    int count = 0;
    if (mf_choose_inputs(model, 1, &(mf_run_options){MF_NOMINAL, limits}, &choices,
                         &(mf_error){0}) != MF_OK ||
        !model->inputs.count)
        return;
    mf_record_run(model, 0, MF_NOMINAL, limits, &recording, &(mf_error){0});
    MF_WALK (op, model->module->root) {
        cut c = {&recording};
        if (count == MOST_CUTS || !mf_has_trait(op->block->region->op, MF_FUNCTION) ||
            !can_be_cut(&c, op))
            continue;
        /* Its length goes by the op, so that a layer is cut as the one before it was. */
        uint64_t hash = grow(&c, op, LONGEST_CUT - (int)(mf_hash_text(op->name, 0) % 9));
        bool repeats = false;
        for (int i = 0; i < count; i++)
            repeats |= seen[i] == hash;
        if (repeats)
            continue;
        seen[count++] = hash;
        mf_push(cuttings, cutting_of(&c));
    }
    mf_recording_free(&recording);
}
