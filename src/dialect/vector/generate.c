/* Programs in the vector dialect: what its rows build with, and the signature that they end with.
 */
#include "dialect/linalg/generate.h"
#include "compute/convert.h"
#include "dialect/vector/vector.h"
#include "eval/edit.h"

int64_t mf_gen_size_like(mf_gen *gen, mf_dims shape) {
    if (!shape.count || !MF_GEN_CHANCE(gen, "vector.like_size", 60))
        return mf_gen_size(gen);
    int64_t size = shape.at[mf_choose(gen->choices, shape.count)];
    for (int d = 0; size == 1 && d < shape.count; d++)
        size = shape.at[d];
    return size;
}

/* These are too many to count as ops. */
mf_value *mf_gen_start_index(mf_gen *gen, int64_t usual, int64_t most) {
    int made = gen->made;
    if (most && mf_linalg_gen_counter(gen) && MF_GEN_CHANCE(gen, "vector.moving_index", 30))
        return mf_linalg_gen_counter(gen);
    mf_value *index = MF_GEN_CHANCE(gen, "vector.dynamic_index", 20)
                          ? mf_gen_index(gen, 0, most)
                          : mf_gen_index(gen, usual, usual);
    gen->made = made;
    return index;
}

/* A buffer is written in full when it is made. */
static mf_value *new_buffer(mf_gen *gen, const mf_type *tensor) {
    mf_value *contents = mf_gen_lanes(gen, tensor->element, mf_shape_of(tensor)),
             *zero = mf_gen_index(gen, 0, 0);
    mf_op *allocation = mf_gen_op_of(gen, mf_gen_kind(gen, "memref.alloc"), NULL, 0);
    mf_set_segment_sizes(allocation, MF_SEGMENTS, (int[]){0, 0}, 2);
    mf_add_result(allocation, mf_memref_type(gen->arena, tensor, NULL));
    if (!mf_gen_emit_first(gen, allocation, 0))
        return NULL;
    mf_op *write = mf_whole_transfer(allocation, contents, mf_result(allocation, 0), zero);
    mf_detach(write);
    mf_push(&gen->pool, mf_result(allocation, 0));
    return mf_gen_emit_first(gen, write, 0) ? mf_result(allocation, 0) : NULL;
}

static bool can_hold(const mf_value *value, mf_element element, int rank, bool buffer) {
    const mf_type *type = buffer ? value->type->contents : value->type;
    return type && mf_is_tensor(type) && !type->vector && mf_is_plain(type) && type->rank >= rank &&
           (element.kind == MF_KIND_NONE ? (mf_class_of(type->element) & MF_STORED) != 0
                                         : mf_same_element(type->element, element));
}

mf_value *mf_gen_base(mf_gen *gen, mf_element element, mf_dims shape, bool buffer) {
    for (int i = gen->pool.count - 1; i >= gen->scope.first_visible; i--)
        if (can_hold(gen->pool.items[i], element, shape.count, buffer) &&
            MF_GEN_CHANCE(gen, "vector.same_base", 75))
            return gen->pool.items[i];
    MF_EACH (d, shape)
        if (MF_GEN_CHANCE(gen, "vector.roomy_base", 50))
            shape.at[d] += mf_gen_between(gen, 1, 3);
    while (shape.count < 4 && mf_dims_product(shape) < gen->config.most_elements / 4 &&
           MF_GEN_CHANCE(gen, "vector.deeper_base", 40))
        shape = mf_dims_splice(shape, mf_choose(gen->choices, shape.count + 1), 0,
                               MF_DIMS(mf_gen_between(gen, 1, 4)));
    const mf_type *tensor = mf_tensor_type(
        gen->arena, element.kind == MF_KIND_NONE ? mf_gen_element(gen, MF_STORED) : element, shape);
    return buffer ? new_buffer(gen, tensor) : mf_gen_typed(gen, tensor);
}

/* Another shape is reached through rank 1, where a shuffle changes the length. */
static mf_value *adapt(mf_gen *gen, mf_value *value, const mf_type *type) {
    if ((mf_is_tensor(type) && !type->vector) ||
        (mf_is_tensor(value->type) && !value->type->vector))
        return NULL;
    mf_dims from = mf_shape_of(value->type), to = mf_shape_of(type);
    int64_t have = mf_dims_product(from), want = mf_dims_product(to);
    if (!type->vector && value->type->vector) {
        value = mf_gen_extract(gen, value, from.count);
    } else if (type->vector && (!value->type->vector || (!from.count && to.count))) {
        value = mf_gen_emit_as(gen, MF_GEN_OP(gen, mf_gen_kind(gen, "vector.broadcast"), value),
                               mf_vector_of(gen->arena, value->type->element, to));
    } else if (!mf_dims_equal(from, to)) {
        value = mf_gen_shape_cast(gen, value, MF_DIMS(have));
        value = have == want ? value : mf_gen_shuffle(gen, value, value, (int)want);
        value = mf_gen_shape_cast(gen, value, to);
    }
    return mf_arith_convert(gen, value, type->element);
}

static bool add_row(mf_gen *gen, const char *name) {
    return mf_gen_row(gen, mf_gen_kind(gen, name));
}

/* Where every size is 1 or the same, a fold that compares the wrong ones finds that they fit. */
static void begin_with_square(mf_gen *gen) {
    int64_t size = mf_gen_between(gen, 2, 3);
    mf_dims shape = mf_dims_filled((int)mf_gen_between(gen, 1, 2), size);
    for (int units = (int)mf_gen_between(gen, 0, 2); units > 0; units--)
        shape = mf_dims_splice(shape, mf_choose(gen->choices, shape.count + 1), 0, MF_DIMS(1));
    mf_element element = mf_gen_element(gen, MF_STORED);
    mf_push(&gen->pool,
            mf_gen_fresh(gen, mf_vector_of(gen->arena, element, shape), MF_STYLE(DISTINCT)));
}

/* Folds match a short run of ops that move lanes, each on the result of the one before. */
static bool generate_moves(mf_gen *gen, const mf_op_kind *unused) {
    static const char *const moves[] = {"vector.broadcast",
                                        "vector.broadcast",
                                        "vector.broadcast",
                                        "vector.shape_cast",
                                        "vector.shape_cast",
                                        "vector.shape_cast",
                                        "vector.transpose",
                                        "vector.transpose",
                                        "vector.extract",
                                        "vector.extract",
                                        "vector.insert",
                                        "vector.extract_strided_slice",
                                        "vector.insert_strided_slice",
                                        "vector.shuffle",
                                        "vector.bitcast"};
    int made = 0;
    if (MF_GEN_CHANCE(gen, "vector.square", 60))
        begin_with_square(gen);
    for (int left = (int)mf_gen_between(gen, 2, 4); left > 0; left--)
        made += add_row(gen, MF_CHOOSE_FROM(gen->choices, moves));
    return made > 0;
}

/* Arithmetic on two vectors that were moved alike, which may sink below it or become a contraction.
 */
static bool generate_twins(mf_gen *gen, const mf_op_kind *unused) {
    static const char *const moves[] = {"vector.broadcast", "vector.transpose",
                                        "vector.shape_cast"},
                             *const users[] = {"vector.multi_reduction", "vector.extract",
                                               "vector.transpose"};
    if (!add_row(gen, MF_CHOOSE_FROM(gen->choices, moves)))
        return false;
    mf_value *left = gen->pool.items[gen->pool.count - 1];
    mf_op *twin = MF_GEN_OP(gen, left->op->kind, mf_gen_typed(gen, mf_operand_type(left->op, 0)));
    twin->attrs = mf_copy_fields(gen->arena, left->op->attrs);
    mf_value *right = MF_GEN_CHANCE(gen, "vector.unlike_twin", 25)
                          ? mf_arith_partner(gen, left)
                          : mf_gen_emit_as(gen, twin, left->type);
    const char *name = !MF_GEN_CHANCE(gen, "vector.twin_product", 40)
                           ? mf_linalg_gen_binary(gen, left->type->element, false)
                       : mf_is_integer(left->type->element) ? "arith.muli"
                                                            : "arith.mulf";
    if (!MF_GEN(gen, name, left, right))
        return false;
    add_row(gen, MF_CHOOSE_FROM(gen->choices, users));
    return true;
}

/* Transfers, between slices of the tensors that they use. */
static bool generate_transfers(mf_gen *gen, const mf_op_kind *unused) {
    static const char *const steps[] = {"vector.transfer_write", "vector.transfer_write",
                                        "vector.transfer_read",  "vector.transfer_read",
                                        "tensor.extract_slice",  "tensor.insert_slice"};
    int made = 0;
    for (int left = (int)mf_gen_between(gen, 2, 4); left > 0; left--)
        made += add_row(gen, MF_CHOOSE_FROM(gen->choices, steps));
    return made > 0;
}

static bool read_and_write(mf_gen *gen, mf_value *carried) {
    if (!add_row(gen, "vector.transfer_read"))
        return false;
    mf_value *read = gen->pool.items[gen->pool.count - 1];
    if (MF_GEN_CHANCE(gen, "vector.second_read", 30))
        add_row(gen, "vector.transfer_read");
    mf_value *other = mf_gen_typed(gen, read->type);
    return MF_GEN(gen, mf_linalg_gen_binary(gen, read->type->element, false), read, other) &&
           add_row(gen, "vector.transfer_write");
}

/* A pair of transfers that may be hoisted out of their loop. */
static bool generate_loop(mf_gen *gen, const mf_op_kind *unused) {
    return mf_linalg_gen_loop(
        gen, mf_gen_base(gen, (mf_element){0}, MF_DIMS(mf_gen_size(gen)), false), read_and_write);
}

static mf_value *constant_before(mf_op *before, mf_element element) {
    mf_arena *arena = &before->module->arena;
    mf_op *op = mf_insert_new(before, "arith.constant", mf_scalar_type(arena, element), NULL, 0);
    mf_set_attr(op, "value", mf_number_attr(arena, element, (mf_scalar){0}));
    return mf_result(op, 0);
}

/* A vector of i1 is packed in memory, and a tensor of them is not. */
static mf_element stored_element(const mf_type *vector) {
    return mf_is_bool(vector->element) ? MF_INT(8) : vector->element;
}

static mf_value *cast_before(mf_op *before, const char *name, mf_value *vector,
                             mf_element element) {
    if (mf_same_element(vector->type->element, element))
        return vector;
    return mf_result(mf_insert_new(before, name,
                                   mf_with_element(&before->module->arena, vector->type, element),
                                   &vector, 1),
                     0);
}

static mf_value *read_before(mf_op *before, mf_value *base, mf_value *zero) {
    mf_value *padding = constant_before(before, mf_as_tensor(base->type)->element);
    return mf_result(mf_whole_transfer(before, padding, base, zero), 0);
}

static void take_tensor(mf_gen *gen, mf_value *argument, mf_value *zero) {
    const mf_type *vector = argument->type;
    mf_value *stand_in = mf_value_new(gen->module, vector);
    mf_op *before = zero->op->next;
    mf_replace_uses(argument, stand_in);
    argument->type = mf_tensor_type(gen->arena, stored_element(vector), mf_shape_of(vector));
    mf_replace_input(gen->test, 0, argument->index,
                     mf_convert(&(mf_numerics){MF_NOMINAL},
                                gen->test->inputs.items[0].items[argument->index],
                                argument->type->element));
    mf_replace_uses(stand_in, cast_before(before, "arith.trunci",
                                          read_before(before, argument, zero), vector->element));
}

static void give_tensor(mf_gen *gen, mf_use *result, mf_value *zero) {
    mf_op *exit = result->user;
    mf_value *vector =
        cast_before(exit, "arith.extui", result->value, stored_element(result->value->type));
    const mf_type *tensor =
        mf_tensor_type(gen->arena, vector->type->element, mf_shape_of(vector->type));
    mf_value *empty = mf_result(mf_insert_new(exit, "tensor.empty", tensor, NULL, 0), 0);
    mf_set_use(result, mf_result(mf_whole_transfer(exit, vector, empty, zero), 0));
}

/* What the buffers hold in the end is returned too. Engines pass tensors, not vectors. */
static void finish(mf_gen *gen) {
    mf_block *body = mf_entry_block(gen->test);
    mf_op *exit = mf_return_of(gen->test->entry);
    for (const char *const *name =
             MF_WORDS("vector.transfer_read", "vector.transfer_write", "tensor.empty");
         *name; name++)
        if (!mf_profile_lists(gen->options->profile, mf_gen_kind(gen, *name)))
            return;
    mf_value *zero = constant_before(body->first, MF_INDEX);
    MF_EACH_OP (op, body)
        if (mf_is_named(op, "memref.alloc") && mf_result(op, 0)->uses && exit->block == body)
            mf_add_operand(exit, read_before(exit, mf_result(op, 0), zero));
    MF_EACH (i, body->arguments)
        if (body->arguments.items[i]->type->vector)
            take_tensor(gen, body->arguments.items[i], zero);
    MF_EACH (i, exit->operands)
        if (mf_operand_type(exit, i)->vector)
            give_tensor(gen, exit->operands.items[i], zero);
    if (!zero->uses)
        mf_erase(zero->op);
    mf_update_signature(gen->test->entry);
}

static double favour(const mf_op_kind *kind) {
    return kind->dialect == &mf_vector_dialect   ? 1
           : kind->dialect == &mf_tensor_dialect ? (strstr(kind->name, "_slice") ? 0.7 : 0.1)
           : kind->dialect == &mf_scf_dialect ? (mf_has_word("for if", kind->def->name) ? 0.2 : 0)
                                              : 0.15;
}

#define INT(bits)                                                                                  \
    { MF_KIND_SIGNLESS, bits, 0 }
#define FLOAT(bits, format)                                                                        \
    { MF_KIND_FLOAT, bits, MF_FORMAT_##format }

static const mf_element elements[] = {
    INT(1),         INT(8),         INT(8),         INT(16),        INT(32),
    INT(32),        INT(32),        INT(32),        INT(64),        {MF_KIND_INDEX, 64, 0},
    FLOAT(16, F16), FLOAT(32, F32), FLOAT(32, F32), FLOAT(32, F32), FLOAT(64, F64),
    {MF_KIND_NONE}};

MF_DEFINE_WEIGHT(scalars, "vector.scalars", 15);

const mf_dialect_gen mf_vector_gen = {
    .dialects = MF_WORDS("vector", "arith", "math", "ub", "tensor", "scf"),
    .elements = elements,
    .scalars = &scalars,
    .adapt = adapt,
    .idioms = (const mf_idiom[]){{generate_moves, 8},
                                 {generate_transfers, 4},
                                 {generate_twins, 2},
                                 {generate_loop, 2},
                                 {0}},
    .vector = &mf_vector_type,
    .favour = favour,
    .finish = finish};
