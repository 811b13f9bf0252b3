/* The statements of a program, and what all their generators build with. */
#include "dialect/affine/generate.h"
#include "dialect/arith/arith.h"

mf_op *mf_nest_op(mf_nest *nest, const char *name, const mf_type *type, mf_value *const *operands,
                  int count) {
    mf_op *op = mf_gen_op_of(nest->gen, mf_gen_kind(nest->gen, name), operands, count);
    if (type)
        mf_add_result(op, type);
    return op;
}

/* After a failure nothing more is evaluated, so that the builders need not look out for one. */
mf_value *mf_nest_put(mf_nest *nest, mf_op *op) {
    if (nest->block) {
        mf_insert(nest->block, NULL, op);
        nest->gen->made += !mf_has_trait(op, MF_TERMINATOR);
    } else if (!*nest->failed) {
        bool computes = op->results.count && !mf_is_index(mf_result_type(op, 0));
        *nest->failed = !mf_gen_emit_first(nest->gen, op,
                                           computes || op->regions.count ? op->results.count : 0);
    }
    return op->results.count ? mf_result(op, 0) : NULL;
}

/* What the inner scope adds to a list goes to a copy of it. */
mf_nest mf_nest_enter(const mf_nest *outer, mf_op *op) {
    mf_nest inner = *outer;
    inner.block = mf_add_block(mf_add_region(op));
    inner.arrays.capacity = inner.arrays.count;
    inner.scalars.capacity = inner.scalars.count;
    inner.carried.capacity = inner.carried.count;
    return inner;
}

/* Passes compare bounds as values, so each constant is made once. */
mf_value *mf_nest_number(mf_nest *nest, const mf_type *type, int64_t number) {
    const mf_scope *scope = &nest->gen->scope;
    mf_scalar value = mf_scalar_of(type->element, (double)number);
    for (mf_op *op = scope->block->first; op != scope->before; op = op->next)
        if (mf_has_trait(op, MF_CONSTANT) && mf_types_equal(mf_result_type(op, 0), type) &&
            mf_attr_scalar(mf_attr_of(op, "value")).u == value.u)
            return mf_result(op, 0);
    nest->gen->made--;
    return mf_gen_splat(nest->gen, type, value);
}

mf_recipe mf_nest_recipe(const mf_nest *nest) {
    return mf_is_inexact(nest->scalar->element) ? MF_WHOLE(1, 9) : MF_WHOLE(-99, 99);
}

/* Most features are off in any one case, since each keeps some pass from doing anything. */
static mf_theme theme_of(const mf_gen *gen) {
    static const int sizes[] = {1, 2, 3, 3, 4, 4, 4, 5, 5, 6, 6, 7, 8, 8, 9},
                     long_sizes[] = {12, 16, 17, 33, 40}, ranks[] = {1, 1, 1, 2, 2, 2, 2, 3};
    mf_choices own = mf_choices_from_seed(gen->config.theme, 0), *choices = &own;
    own.policy = gen->choices->policy;
    mf_theme theme = {.rank = MF_CHOOSE_FROM(choices, ranks)};
    theme.size = theme.rank == 1 && MF_CHANCE(choices, "affine.theme.long", 20)
                     ? MF_CHOOSE_FROM(choices, long_sizes)
                     : MF_CHOOSE_FROM(choices, sizes);
    theme.size = theme.rank == 3 ? MF_MIN(theme.size, 5) : theme.size;
    theme.scf_percent = MF_CHANCE(choices, "affine.theme.scf", 25)    ? 100
                        : MF_CHANCE(choices, "affine.theme.mixed", 8) ? 40
                                                                      : 0;
    theme.shift_percent = MF_CHANCE(choices, "affine.theme.shifts", 60) ? 70 : 0;
    theme.odd_bound_percent = MF_CHANCE(choices, "affine.theme.odd_bounds", 55) ? 40 : 0;
    theme.odd_subscript_percent = MF_CHANCE(choices, "affine.theme.odd_subscripts", 40) ? 25 : 0;
    theme.branch_percent = MF_CHANCE(choices, "affine.theme.branches", 25) ? 35 : 0;
    bool carries = theme.scf_percent ? MF_CHANCE(choices, "affine.theme.scf_carries", 70)
                                     : MF_CHANCE(choices, "affine.theme.carries", 35);
    theme.carry_percent = carries ? 55 : 0;
    theme.imperfect_percent = MF_CHANCE(choices, "affine.theme.imperfect", 40) ? 30 : 0;
    theme.alias_percent = MF_CHANCE(choices, "affine.theme.aliases", 25) ? 70 : 0;
    theme.dynamic_percent = MF_CHANCE(choices, "affine.theme.dynamic", 22) ? 55 : 0;
    theme.local_percent = MF_CHANCE(choices, "affine.theme.locals", 55) ? 70 : 0;
    theme.layout_percent = MF_CHANCE(choices, "affine.theme.layouts", 10) ? 60 : 0;
    /* Fusion and vectorisation take only static, perfect nests of affine loops, which the features
     * above seldom leave by chance. What is left to vary is how the nests meet in memory. */
    if (MF_CHANCE(choices, "affine.theme.plain", 30))
        theme = (mf_theme){
            theme.size, MF_MIN(theme.rank, 2), .shift_percent = theme.shift_percent / 2,
            .alias_percent = MF_CHANCE(choices, "affine.theme.plain_aliases", 40) ? 70 : 0,
            .local_percent = 70};
    return theme;
}

static bool holds_scalars(const mf_nest *nest, const mf_value *value) {
    const mf_type *tensor = mf_as_tensor(value->type);
    return tensor && !tensor->vector && mf_same_element(tensor->element, nest->scalar->element) &&
           tensor->rank >= 0 && tensor->rank <= MF_DEEPEST_NEST &&
           (value->type->contents || mf_is_static(tensor));
}

static void note_value(mf_nest *nest, mf_value *value) {
    const mf_tensor *contents = mf_gen_contents(nest->gen, value);
    if (contents && mf_types_equal(value->type, nest->scalar) && !mf_is_index(value->type))
        mf_push_in(nest->gen->arena, &nest->scalars, value);
    if (!contents || !holds_scalars(nest, value))
        return;
    const mf_memref *memref = value->type->contents ? mf_memref_of(contents) : NULL;
    mf_array array = {value, memref ? memref->shape : contents->shape,
                      memref ? memref->allocation : -1};
    if (mf_dims_product(array.shape))
        mf_push_in(nest->gen->arena, &nest->arrays, array);
}

/* It sees the function's arguments, and what its statements so far have given. */
static mf_nest begin_statement(mf_gen *gen) {
    mf_nest nest = {gen, theme_of(gen), mf_scalar_type(gen->arena, gen->config.palette[0]),
                    mf_scalar_type(gen->arena, MF_INDEX), MF_NEW(gen->arena, bool)};
    nest.inputs = mf_arena_alloc(gen->arena, sizeof *nest.inputs);
    nest.uses_scf = MF_THEMED(&nest, scf);
    const mf_block *block = gen->scope.block;
    MF_EACH (i, block->arguments) /* a case that is being mutated has a type already */
        if (block->arguments.items[i]->type->contents) {
            mf_element element = block->arguments.items[i]->type->contents->element;
            if (mf_find_element(gen->elements, element) >= 0)
                nest.scalar = mf_scalar_type(gen->arena, element);
            break;
        }
    MF_EACH (i, block->arguments)
        if (block->arguments.items[i]->uses)
            note_value(&nest, block->arguments.items[i]);
    for (mf_op *op = block->first; op != gen->scope.before; op = op->next)
        for (int i = 0; i < op->results.count && !mf_has_trait(op, MF_CONSTANT); i++)
            note_value(&nest, mf_result(op, i));
    *nest.failed =
        mf_is_bool(nest.scalar->element) || !(mf_class_of(nest.scalar->element) & MF_ARITH_ANY);
    return nest;
}

static bool end_statement(mf_nest *nest) {
    mf_gen *gen = nest->gen;
    for (int i = 0;
         i < nest->arrays.count && !*nest->failed && mf_is_inexact(nest->scalar->element); i++) {
        const mf_value *value = nest->arrays.items[i].value;
        mf_tensor *contents = NULL;
        gen->frame.work = 0;
        if (value->type->contents)
            mf_read_memref(&gen->frame, gen->test->entry, mf_memref_of(mf_gen_contents(gen, value)),
                           &contents);
        *nest->failed = contents && !mf_is_exact(contents);
        mf_release(contents);
    }
    return !*nest->failed;
}

/* A loop needs something to read, and often something else to write. */
static mf_nest begin_with_buffers(mf_gen *gen) {
    mf_nest nest = begin_statement(gen);
    if (!nest.arrays.count)
        mf_add_buffer(&nest);
    if (nest.arrays.count < 5 && MF_GEN_CHANCE(gen, "affine.statement.new_buffer", 50))
        mf_add_buffer(&nest);
    if (MF_THEMED(&nest, alias) && MF_GEN_CHANCE(gen, "affine.statement.view", 55))
        mf_add_view(&nest);
    return nest;
}

static void add_sequential(mf_nest *nest) {
    mf_gen *gen = nest->gen;
    mf_values carried = {0};
    int levels = MF_GEN_CHANCE(gen, "affine.nest.as_buffers", 75) ? nest->theme.rank
                                                                  : (int)mf_gen_between(gen, 1, 3);
    for (int i = 0; i < 2 && MF_THEMED(nest, carry); i++) {
        mf_value *start = nest->uses_scf && MF_GEN_CHANCE(gen, "affine.nest.tensor", 30)
                              ? mf_add_argument_array(nest, true).value
                              : mf_any_value(nest);
        mf_push_in(gen->arena, &carried, start);
    }
    mf_add_loops(nest, levels, carried);
}

bool mf_affine_generate_loop(mf_gen *gen, const mf_op_kind *kind) {
    if (gen->scope.depth > 0 || gen->options->dialect->gen != &mf_affine_gen)
        return false;
    mf_nest nest = begin_with_buffers(gen);
    nest.uses_scf = false;
    if (kind->def->traits & MF_PARALLEL)
        mf_add_parallel(&nest, kind->name);
    else
        add_sequential(&nest);
    return end_statement(&nest);
}

static bool generate_nest(mf_gen *gen, const mf_op_kind *unused) {
    mf_nest nest = begin_with_buffers(gen);
    bool parallel = nest.uses_scf ? MF_GEN_CHANCE(gen, "affine.nest.scf_parallel", 40)
                                  : MF_GEN_CHANCE(gen, "affine.nest.parallel", 7);
    if (!parallel) {
        add_sequential(&nest);
    } else if (!nest.uses_scf) {
        mf_add_parallel(&nest, "affine.parallel");
    } else if (MF_GEN_CHANCE(gen, "affine.nest.forall", 35)) {
        if (MF_GEN_CHANCE(gen, "affine.nest.shared_outs", 40))
            return mf_add_tiled_forall(&nest) && end_statement(&nest);
        mf_add_parallel(&nest, "scf.forall");
    } else {
        /* Neighbours are what fusion looks for. */
        for (int count = 1 + MF_GEN_CHANCE(gen, "affine.nest.neighbours", 50); count > 0; count--)
            mf_add_parallel(&nest, "scf.parallel");
    }
    return end_statement(&nest);
}

static void add_stage(mf_nest *nest, const mf_array *from, const mf_array *into, bool parallel) {
    mf_nest stage = *nest;
    stage.from = from;
    stage.into = into;
    stage.theme.alias_percent = 0;
    if (parallel)
        mf_add_parallel(&stage, "scf.parallel");
    else
        mf_add_loops(&stage, nest->theme.rank, (mf_values){0});
    nest->arrays = stage.arrays;
}

/* A producer and its consumer, or two readers of one buffer; and between them, often something that
 * must keep them apart. */
static bool generate_pair(mf_gen *gen, const mf_op_kind *unused) {
    mf_nest nest = begin_statement(gen);
    mf_array arrays[3];
    for (int i = 0; i < MF_COUNT(arrays); i++) {
        if (i == 1)
            mf_add_buffer(&nest);
        else if (i || !nest.arrays.count)
            mf_add_argument_array(&nest, false);
        arrays[i] = i ? nest.arrays.items[nest.arrays.count - 1] : mf_any_array(&nest, true);
    }
    bool parallel = nest.uses_scf && MF_GEN_CHANCE(gen, "affine.pair.parallel", 70);
    add_stage(&nest, &arrays[0], &arrays[1], parallel);
    mf_array touched = arrays[MF_GEN_CHANCE(gen, "affine.pair.touches_middle", 70)
                                  ? 1
                                  : 2 * mf_choose(gen->choices, 2)];
    if (nest.theme.alias_percent)
        mf_add_hidden_access(&nest, touched);
    else if (MF_GEN_CHANCE(gen, "affine.pair.interrupted", 30))
        add_stage(&nest, &arrays[1], &touched, parallel);
    add_stage(&nest, &arrays[!MF_GEN_CHANCE(gen, "affine.pair.siblings", 20)], &arrays[2],
              parallel);
    return end_statement(&nest);
}

static bool generate_access(mf_gen *gen, const mf_op_kind *unused) {
    mf_nest nest = begin_with_buffers(gen);
    if (MF_GEN_CHANCE(gen, "affine.statement.load", 35)) {
        mf_place place = mf_any_place(&nest, mf_any_array(&nest, false));
        mf_load_place(&nest, &place);
    } else {
        mf_add_statement(&nest);
    }
    return end_statement(&nest);
}

static bool generate_opaque(mf_gen *gen, const mf_op_kind *unused) {
    mf_nest nest = begin_statement(gen);
    return nest.arrays.count &&
           (nest.theme.alias_percent || MF_GEN_CHANCE(gen, "affine.statement.opaque", 20)) &&
           (MF_GEN_CHANCE(gen, "affine.statement.call", 25) ? mf_add_call : mf_add_copy)(&nest) &&
           end_statement(&nest);
}

static void observe_buffers(mf_gen *gen) {
    mf_op *exit = gen->scope.before = mf_return_of(gen->test->entry);
    mf_nest nest = begin_statement(gen);
    for (int i = 0, count = nest.arrays.count; i < count; i++) {
        mf_array array = nest.arrays.items[i];
        const mf_op *maker = array.value->op;
        if (mf_is_named(maker, "memref.alloc") || mf_is_named(maker, "memref.alloca") ||
            mf_is_named(maker, "memref.get_global"))
            mf_observe_buffer(&nest, array, exit);
    }
    MF_EACH (i, gen->begun)
        if (!gen->begun.items[i]->block)
            mf_erase(gen->begun.items[i]);
    mf_update_signature(gen->test->entry);
}

/* Rows are drawn only by the mutator, for the arithmetic in a body. */
static double favour(const mf_op_kind *kind) {
    return kind->dialect == &mf_arith_dialect;
}

static mf_value *adapt(mf_gen *gen, mf_value *value, const mf_type *type) {
    return mf_arith_gen.adapt(gen, value, type);
}

#define INT(bits)                                                                                  \
    { MF_KIND_SIGNLESS, bits, 0 }
#define SINGLE                                                                                     \
    { MF_KIND_FLOAT, 32, MF_FORMAT_F32 }

static const mf_element elements[] = {INT(32),
                                      INT(32),
                                      INT(32),
                                      INT(32),
                                      INT(32),
                                      INT(64),
                                      INT(16),
                                      SINGLE,
                                      SINGLE,
                                      SINGLE,
                                      {MF_KIND_INDEX, 64, 0},
                                      {MF_KIND_NONE}};
static const mf_idiom statements[] = {
    {generate_nest, 60}, {generate_pair, 32}, {generate_access, 14}, {generate_opaque, 22}, {0}};

MF_DEFINE_WEIGHT(scalars, "affine.scalars", 100);

const mf_dialect_gen mf_affine_gen = {
    .dialects = MF_WORDS("affine", "memref", "arith", "scf", "tensor", "func"),
    .elements = elements,
    .scalars = &scalars,
    .adapt = adapt,
    .statements = statements,
    .refuses = mf_has_invalid_index,
    .favour = favour,
    .finish = observe_buffers};
