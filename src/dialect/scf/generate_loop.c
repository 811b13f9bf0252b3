/* Generating for, while and parallel. */
#include "dialect/scf/generate.h"
#include "ir/segments.h"

enum { MOST_CARRIED = 3 };

mf_element mf_scf_gen_counter(mf_gen *gen) {
    mf_element element = mf_gen_element(gen, MF_SIGNED_INTS);
    return element.bits < 8 || MF_GEN_CHANCE(gen, "scf.index_counter", 60) ? MF_INDEX : element;
}

static mf_value *exactly(mf_gen *gen, const mf_type *type, uint64_t bits) {
    return mf_gen_splat(gen, type, mf_wrap(type->element, bits));
}

/* A constant, which lets a compiler count the trips, or an input near it. */
static mf_value *about(mf_gen *gen, const mf_type *type, int64_t value, int64_t least) {
    if (MF_GEN_CHANCE(gen, "scf.exact_bound", 60))
        return exactly(gen, type, (uint64_t)value);
    return mf_gen_fresh(gen, type, MF_WHOLE(MF_MAX(value - 2, least), value + 2));
}

/* Bounds whose difference, or whose sum with a step, is at the edge of the type. */
static mf_scf_bounds extreme_bounds(mf_gen *gen, const mf_type *type) {
    uint64_t most = mf_highest(type->element).u, trips = (uint64_t)mf_gen_between(gen, 1, 6);
    uint64_t step = MF_GEN_CHANCE(gen, "scf.bounds.long_step", 50)
                        ? most / 4
                        : (uint64_t)mf_gen_between(gen, 1, 3);
    uint64_t lower = MF_GEN_CHANCE(gen, "scf.bounds.at_lowest", 50) ? mf_lowest(type->element).u
                                                                    : most - trips * step;
    mf_scf_bounds bounds = {.lower = exactly(gen, type, lower)};
    bounds.upper =
        exactly(gen, type,
                lower + trips * step - (step > 1 && MF_GEN_CHANCE(gen, "scf.bounds.ragged", 50)));
    bounds.step = exactly(gen, type, step);
    return bounds;
}

mf_scf_bounds mf_scf_gen_bounds(mf_gen *gen, mf_element element) {
    static const int trip_counts[] = {-1, 0, 1, 1, 2, 2, 3, 3, 4, 5, 7, 9};
    const mf_type *type = mf_scalar_type(gen->arena, element);
    if (gen->attempt == 0 && MF_GEN_CHANCE(gen, "scf.bounds.extreme", 6))
        return extreme_bounds(gen, type);
    int64_t step = MF_GEN_CHANCE(gen, "scf.bounds.unit_step", 50) ? 1 : mf_gen_between(gen, 2, 4);
    int64_t start = MF_GEN_CHANCE(gen, "scf.bounds.from_zero", 50) ? 0 : mf_gen_between(gen, -4, 6);
    int64_t length = step * MF_CHOOSE_FROM(gen->choices, trip_counts);
    length -= mf_gen_between(gen, 0, step - 1);
    mf_scf_bounds bounds = {.lower = about(gen, type, start, INT8_MIN)};
    int style = mf_choose(gen->choices, 100), pool = gen->pool.count;
    if (style < 12) {
        bounds.upper =
            MF_GEN(gen, "arith.addi", bounds.lower, exactly(gen, type, (uint64_t)length));
    } else if (style < 24) {
        mf_value *any = mf_gen_typed(gen, type);
        pool = gen->pool.count;
        bounds.upper = MF_GEN(gen, "arith.andi", any, exactly(gen, type, 7));
    }
    gen->pool.count = pool;
    bounds.upper = bounds.upper ? bounds.upper : about(gen, type, start + length, INT8_MIN);
    bounds.step = about(gen, type, step, 1);
    return bounds;
}

mf_value *mf_scf_gen_test(mf_gen *gen, mf_value *counter, mf_value *upper) {
    static const mf_arith_predicate predicates[] = {MF_ARITH_SLT, MF_ARITH_SLT, MF_ARITH_SLT,
                                                    MF_ARITH_SLT, MF_ARITH_SGT, MF_ARITH_SGT,
                                                    MF_ARITH_SLE, MF_ARITH_ULT, MF_ARITH_NE};
    mf_arith_predicate predicate =
        gen->attempt ? MF_ARITH_SLT : MF_CHOOSE_FROM(gen->choices, predicates);
    return predicate == MF_ARITH_SGT ? mf_arith_compare(gen, predicate, upper, counter)
                                     : mf_arith_compare(gen, predicate, counter, upper);
}

/* Mostly an accumulation, so that every trip shows in the result. */
mf_value *mf_scf_gen_next(mf_gen *gen, mf_value *carried) {
    static const char *const sums[] = {"arith.addi", "arith.addi", "arith.subi", "arith.xori"};
    if (MF_GEN_CHANCE(gen, "scf.carry.idle", 8))
        return MF_GEN_CHANCE(gen, "scf.carry.unchanged", 50) ? carried
                                                             : mf_gen_typed(gen, carried->type);
    mf_value *next = mf_gen_outcome(gen, carried->type), *total = NULL;
    if (mf_gen_chance(gen, carried->uses ? MF_WEIGHT(gen->choices, "scf.carry.fold_used", 25)
                                         : MF_WEIGHT(gen->choices, "scf.carry.fold_unused", 85))) {
        const char *name = mf_is_inexact(carried->type->element)
                               ? "arith.addf"
                               : MF_CHOOSE_FROM(gen->choices, sums);
        total = MF_GEN(gen, name, carried, next);
    }
    return total ? total : next;
}

/* What goes into the chain of additions and multiplications that is the counter's only use. The
 * terms come from outside the loop, so that a compiler may fold them into its range. */
typedef struct {
    mf_value *terms[2];
    int count;
} chain;

static chain choose_chain(mf_gen *gen, const mf_type *type) {
    chain links = {.count = MF_GEN_CHANCE(gen, "scf.chain.any", 50) ? (int)mf_gen_between(gen, 1, 2)
                                                                    : 0};
    for (int i = 0; i < links.count; i++)
        links.terms[i] = mf_gen_fresh(gen, type, MF_WHOLE(-3, 5));
    return links;
}

/* Leaves the counter, or the end of the chain in its place, as the value to build on. */
static void use_counter(mf_gen *gen, int position, chain links) {
    mf_value *value = gen->pool.items[gen->scope.first_own + position];
    mf_remove(&gen->pool, gen->scope.first_own + position);
    for (int i = 0; i < links.count; i++) {
        const char *name = MF_GEN_CHANCE(gen, "scf.chain.add", 50) ? "arith.addi" : "arith.muli";
        mf_value *next = MF_GEN_CHANCE(gen, "scf.chain.counter_first", 75)
                             ? MF_GEN(gen, name, value, links.terms[i])
                             : MF_GEN(gen, name, links.terms[i], value);
        gen->pool.count -= next != NULL;
        value = next ? next : value;
    }
    mf_push(&gen->pool, value);
}

/* A division by zero for a body that does not run: it shows whoever moves it out. It is not
 * evaluated, and stands for its dividend while the rest of the body is made. */
static void add_hazard(mf_gen *gen, mf_value *dividend, mf_value *zero) {
    static const char *const names[] = {"arith.divsi", "arith.divui",     "arith.remsi",
                                        "arith.remui", "arith.ceildivsi", "arith.floordivsi"};
    mf_op *op =
        MF_GEN_OP(gen, mf_gen_kind(gen, MF_CHOOSE_FROM(gen->choices, names)), dividend, zero);
    mf_value *result = mf_add_result(op, dividend->type);
    if (gen->options->accepts && !gen->options->accepts(gen->options->context, op))
        return;
    mf_insert(gen->scope.block, NULL, op);
    mf_bind(&gen->frame, result, mf_retain(mf_gen_contents(gen, dividend)));
    mf_push(&gen->pool, result);
}

static bool is_idle(const mf_gen *gen, mf_scf_bounds bounds) {
    return mf_get(mf_gen_contents(gen, bounds.lower), 0).i >=
           mf_get(mf_gen_contents(gen, bounds.upper), 0).i;
}

static int pick_carried(mf_gen *gen, mf_value **values) {
    int count =
        MF_GEN_CHANCE(gen, "scf.one_carried", 60) ? 1 : (int)mf_gen_between(gen, 2, MOST_CARRIED);
    for (int i = 0; i < count; i++)
        values[i] = mf_scf_gen_any(gen);
    return count;
}

static bool yield(mf_gen *gen, mf_scope outer, mf_value *const *values, int count) {
    return mf_gen_leave(gen, outer,
                        mf_gen_op_of(gen, mf_gen_kind(gen, "scf.yield"), values, count));
}

bool mf_scf_generate_for(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *values[1 + MOST_CARRIED];
    int count = pick_carried(gen, values + 1);
    mf_scf_bounds bounds = mf_scf_gen_bounds(gen, mf_scf_gen_counter(gen));
    const mf_type *type = bounds.lower->type;
    chain links = choose_chain(gen, type);
    mf_value *zero = is_idle(gen, bounds) && MF_GEN_CHANCE(gen, "scf.zero_divisor", 40)
                         ? mf_gen_fresh(gen, type, MF_WHOLE(0, 0))
                         : NULL;
    mf_op *op = MF_GEN_OP(gen, kind, bounds.lower, bounds.upper, bounds.step);
    mf_add_operands(op, values + 1, count);
    if (gen->attempt == 0 && MF_GEN_CHANCE(gen, "scf.unsigned_loop", 8))
        mf_set_attr(op, "unsignedCmp", mf_keep_attr(gen->arena, (mf_attr){.kind = MF_ATTR_UNIT}));

    values[0] = bounds.lower;
    mf_scope outer = mf_gen_enter(gen, op, values, count + 1);
    use_counter(gen, 0, links);
    if (zero)
        add_hazard(gen, bounds.upper, zero);
    mf_gen_steps(gen, (int)mf_gen_between(gen, 0, 3));
    for (int i = 0; i < count; i++)
        values[i] = mf_scf_gen_next(gen, gen->scope.block->arguments.items[i + 1]);
    return yield(gen, outer, values, count) && mf_gen_emit(gen, op);
}

/* Ends the first region of a while, which took `count` values with the counter first. It passes
 * them on as they are, which is the shape that compilers turn into a for, or else among others and
 * in another order. `passed[order[i]]` is then value i. Returns how many it passes. */
static int end_test(mf_gen *gen, mf_scope outer, mf_value *upper, int count, mf_value **passed,
                    int64_t *order) {
    mf_value **arguments = gen->scope.block->arguments.items;
    bool plain = MF_GEN_CHANCE(gen, "scf.while.plain", 55);
    int total = count + (!plain && MF_GEN_CHANCE(gen, "scf.while.extra_value", 60));
    for (int i = 0; i < total; i++)
        order[i] = i;
    if (mf_gen_chance(gen, plain ? MF_WEIGHT(gen->choices, "scf.while.shuffled_plain", 15)
                                 : MF_WEIGHT(gen->choices, "scf.while.shuffled", 60)))
        mf_choose_order(gen->choices, order, total);
    mf_gen_steps(gen, plain ? 0 : (int)mf_gen_between(gen, 0, 2));
    for (int i = 0; i < count; i++)
        passed[order[i]] = i && !plain && MF_GEN_CHANCE(gen, "scf.while.changes_early", 50)
                               ? mf_scf_gen_next(gen, arguments[i])
                               : arguments[i];
    mf_value *holds = mf_scf_gen_test(gen, arguments[0], upper);
    if (!holds)
        return 0;
    if (total > count)
        passed[order[count]] =
            MF_GEN_CHANCE(gen, "scf.while.passes_test", 30) ? holds : mf_scf_gen_any(gen);
    mf_op *condition = MF_GEN_OP(gen, mf_gen_kind(gen, "scf.condition"), holds);
    mf_add_operands(condition, passed, total);
    mf_gen_leave(gen, outer, condition);
    return total;
}

bool mf_scf_generate_while(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *values[1 + MOST_CARRIED], *passed[2 + MOST_CARRIED];
    int64_t order[MF_COUNT(passed)];
    int count =
        MF_GEN_CHANCE(gen, "scf.while.counter_alone", 15) ? 1 : 1 + pick_carried(gen, values + 1);
    mf_scf_bounds bounds = mf_scf_gen_bounds(gen, mf_scf_gen_counter(gen));
    values[0] = bounds.lower;
    mf_op *op = mf_gen_op_of(gen, kind, values, count);
    mf_scope outer = mf_gen_enter(gen, op, values, count);
    int total = end_test(gen, outer, bounds.upper, count, passed, order);
    if (!total)
        return false;

    mf_gen_enter(gen, op, passed, total);
    mf_value **arguments = gen->scope.block->arguments.items;
    use_counter(gen, (int)order[0], (chain){0});
    mf_gen_steps(gen, count > 1 ? (int)mf_gen_between(gen, 0, 3) : 0);
    for (int i = 1; i < count; i++)
        values[i] = MF_GEN_CHANCE(gen, "scf.while.unchanged", 5)
                        ? values[i]
                        : mf_scf_gen_next(gen, arguments[order[i]]);
    values[0] = MF_GEN(gen, "arith.addi", arguments[order[0]], bounds.step);
    return yield(gen, outer, values, count) && mf_gen_emit(gen, op);
}

static bool add_reduction(mf_gen *gen, mf_op *reduce, mf_value *init, mf_value *item) {
    static const char *const names[] = {"arith.addi",  "arith.addi",  "arith.muli",  "arith.xori",
                                        "arith.andi",  "arith.ori",   "arith.minsi", "arith.maxsi",
                                        "arith.minui", "arith.maxui", "arith.addf",  "arith.mulf"};
    int floats = MF_COUNT(names) - 2,
        name = mf_is_inexact(init->type->element)
                   ? floats + MF_GEN_CHANCE(gen, "scf.parallel.product", 25)
                   : mf_choose(gen->choices, floats);
    mf_scope outer = mf_gen_enter(gen, reduce, (mf_value *[]){init, item}, 2);
    mf_value **pair = gen->scope.block->arguments.items;
    mf_value *total = MF_GEN(gen, names[name], pair[0], pair[1]);
    return mf_gen_leave(gen, outer, MF_GEN_OP(gen, mf_gen_kind(gen, "scf.reduce.return"), total));
}

bool mf_scf_generate_parallel(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *operands[3 * 2 + 2], *items[2];
    int rank = MF_GEN_CHANCE(gen, "scf.parallel.one_loop", 65) ? 1 : 2,
        count = MF_GEN_CHANCE(gen, "scf.parallel.one_result", 75) ? 1 : 2, first = 3 * rank;
    for (int i = 0; i < count; i++)
        operands[first + i] = mf_gen_pick(gen, MF_ARITH_ANY, 0, 0);
    for (int d = 0; d < rank; d++) {
        mf_scf_bounds bounds = mf_scf_gen_bounds(gen, MF_INDEX);
        operands[d] = bounds.lower;
        operands[rank + d] = bounds.upper;
        operands[2 * rank + d] = bounds.step;
    }
    mf_op *op = mf_gen_op_of(gen, kind, operands, first + count);
    mf_set_segment_sizes(op, MF_SEGMENTS, (int[]){rank, rank, rank, count}, 4);

    mf_scope outer = mf_gen_enter(gen, op, operands, rank);
    mf_value **counters = gen->scope.block->arguments.items;
    if (rank == 2)
        MF_GEN(gen, "arith.subi", counters[0], counters[1]);
    mf_gen_steps(gen, (int)mf_gen_between(gen, 1, 3));
    for (int i = 0; i < count; i++)
        items[i] = mf_gen_outcome(gen, operands[first + i]->type);
    mf_op *reduce = mf_gen_op_of(gen, mf_gen_kind(gen, "scf.reduce"), items, count);
    for (int i = 0; i < count; i++)
        if (!add_reduction(gen, reduce, operands[first + i], items[i]))
            return false;
    return mf_gen_leave(gen, outer, reduce) && mf_gen_emit(gen, op);
}
