/* The pass loop-unroll: in full where constants fix the trips, or scf.for by a factor. */
#include "rewrite/unroll.h"

#include "dialect/scf/scf.h"
#include "ir/clone.h"
#include "rewrite/pass.h"

enum { MOST_FACTOR = 64, MOST_THRESHOLD = 4096, GROWTH_FACTOR = 20, GROWTH_ALLOWANCE = 20000 };

typedef struct {
    int factor;     /* 0 to unroll in full */
    int threshold;  /* the most trips that are unrolled in full */
    int64_t budget; /* of new ops: a nest would otherwise grow exponentially */
    mf_constants constants;
} unroller;

/* These two put an op in front of `before`, and give its result. */
static mf_value *number(mf_op *before, const mf_type *type, uint64_t value) {
    mf_tensor *contents =
        mf_tensor_filled(type->element, MF_SCALAR_SHAPE, mf_wrap(type->element, value));
    const mf_dialect *arith = mf_find_dialect(before->module->registry, mf_span_of("arith"));
    mf_op *op = mf_constant_new(before->module, arith, type, contents);
    mf_release(contents);
    mf_insert(before->block, before, op);
    return mf_result(op, 0);
}

static mf_value *compute(mf_op *before, const char *name, mf_value *a, mf_value *b) {
    return mf_result(mf_insert_new(before, name, a->type, (mf_value *[]){a, b}, 2), 0);
}

/* The arguments of the loop's body, with room for the counter. */
static mf_values first_arguments(const mf_op *loop) {
    return mf_operand_values(loop, MF_FOR_CARRIED - 1);
}

static void copy_trip(const mf_op *loop, mf_value *counter, mf_values arguments, mf_op *before) {
    arguments.items[0] = counter;
    mf_values yields = mf_inline_block(mf_body(loop, 0), arguments, before);
    MF_EACH (i, yields)
        arguments.items[i + 1] = yields.items[i];
}

static bool unroll_for(mf_constants *constants, mf_op *loop, int most, int *copies) {
    const mf_type *type = mf_operand_type(loop, 0);
    mf_scalar bounds[3];
    mf_scf_range range;
    for (int i = 0; i < MF_COUNT(bounds); i++) {
        const mf_tensor *known = mf_known(constants, mf_operand_value(loop, i));
        if (!known)
            return false;
        bounds[i] = mf_get(known, 0);
    }
    if (!mf_scf_range_of(type->element, mf_attr_of(loop, "unsignedCmp") != NULL, bounds, &range) ||
        range.overflows || range.trips > (uint64_t)most)
        return false;
    mf_values arguments = first_arguments(loop);
    for (uint64_t trip = 0; trip < range.trips; trip++)
        copy_trip(loop, number(loop, type, range.first + trip * range.step), arguments, loop);
    mf_replace_op(loop, (mf_values){arguments.items + 1, arguments.count - 1});
    *copies = (int)range.trips;
    return true;
}

/* How many times the loop makes `factor` trips. The difference of the bounds is exact when it is
 * read as unsigned. */
static mf_value *count_rounds(mf_op *loop, mf_value *factor) {
    mf_value *lower = mf_operand_value(loop, MF_FOR_LOWER);
    mf_value *end = compute(loop, mf_attr_of(loop, "unsignedCmp") ? "arith.maxui" : "arith.maxsi",
                            lower, mf_operand_value(loop, MF_FOR_UPPER));
    mf_value *trips = compute(loop, "arith.ceildivui", compute(loop, "arith.subi", end, lower),
                              mf_operand_value(loop, MF_FOR_STEP));
    return compute(loop, "arith.divui", trips, factor);
}

/* A new loop counts whole rounds, because the step times the factor may overflow. The old loop then
 * makes the trips that are left. */
static void unroll_by_factor(mf_op *loop, int factor) {
    const mf_type *type = mf_operand_type(loop, 0);
    mf_value *lower = mf_operand_value(loop, MF_FOR_LOWER),
             *step = mf_operand_value(loop, MF_FOR_STEP),
             *times = number(loop, type, (uint64_t)factor), *rounds = count_rounds(loop, times),
             *stride = compute(loop, "arith.muli", step, times);
    mf_op *wide = mf_op_new(loop->module, loop->kind),
          *yield = mf_op_new(loop->module, mf_body(loop, 0)->last->kind);
    wide->location = loop->location;
    mf_add_operand(wide, number(loop, type, 0));
    mf_add_operand(wide, rounds);
    mf_add_operand(wide, number(loop, type, 1));
    mf_insert(loop->block, loop, wide);
    mf_block *body = mf_add_block(mf_add_region(wide));
    mf_insert(body, NULL, yield);
    mf_values arguments = first_arguments(loop);
    mf_value *counter = compute(yield, "arith.addi", lower,
                                compute(yield, "arith.muli", mf_add_argument(body, type), stride));
    MF_EACH (i, loop->results) {
        mf_use *carried = loop->operands.items[MF_FOR_CARRIED + i];
        mf_add_operand(wide, carried->value);
        arguments.items[i + 1] = mf_add_argument(body, carried->value->type);
        mf_set_use(carried, mf_add_result(wide, carried->value->type));
    }
    for (int trip = 0; trip < factor; trip++) {
        counter = trip ? compute(yield, "arith.addi", counter, step) : counter;
        copy_trip(loop, counter, arguments, yield);
    }
    mf_add_operands(yield, arguments.items + 1, loop->results.count);
    mf_set_use(loop->operands.items[MF_FOR_LOWER],
               compute(loop, "arith.addi", lower, compute(loop, "arith.muli", rounds, stride)));
}

static bool unroll(unroller *work, mf_op *loop) {
    bool counted = mf_streq(loop->name, "scf.for") && mf_carries_static_types(loop);
    int size = mf_count_ops(loop) + 1, copies = work->factor,
        affordable = (int)MF_MIN(work->budget / size, MOST_THRESHOLD),
        most = MF_MIN(work->threshold, affordable);
    if (work->factor) {
        if (!counted || work->factor == 1 || work->factor > affordable ||
            mf_operand_type(loop, 0)->element.bits < 8)
            return false;
        unroll_by_factor(loop, work->factor);
    } else if (counted) {
        if (!unroll_for(&work->constants, loop, most, &copies))
            return false;
    } else {
        copies = mf_count_trips(&work->constants, loop, most);
        if (copies < 0)
            return false;
        mf_unroll_trips(loop, copies);
    }
    work->budget -= (int64_t)copies * size;
    return true;
}

static bool read_option(mf_span word, const char *name, int most, int *value) {
    if (!mf_span_is(mf_split(&word, '='), name) || !word.length)
        return false;
    char *end;
    long number = strtol(word.start, &end, 10);
    *value = (int)MF_CLAMP(number, 1, most);
    return end == word.start + word.length && number == *value;
}

static mf_status read_options(const mf_pass_run *run, unroller *work) {
    for (mf_span rest = mf_span_of(run->options); rest.length;) {
        mf_span word = mf_split(&rest, ' ');
        if (word.length && !read_option(word, "unroll-factor", MOST_FACTOR, &work->factor) &&
            !read_option(word, "unroll-full-threshold", MOST_THRESHOLD, &work->threshold))
            return mf_fail(run->error, MF_INVALID, MF_NOWHERE,
                           "'loop-unroll' takes unroll-factor=N, from 1 to %d, and "
                           "unroll-full-threshold=N, from 1 to %d, but not '%.*s'",
                           MOST_FACTOR, MOST_THRESHOLD, MF_SPAN_ARGS(word));
    }
    return MF_OK;
}

/* Inner loops first, so that each is looked at once. */
static mf_status run_unroll(mf_pass_run *run) {
    unroller work = {.threshold = 16,
                     .budget = GROWTH_FACTOR * (int64_t)mf_count_ops(run->module->root) +
                               GROWTH_ALLOWANCE};
    MF_TRY(read_options(run, &work));
    mf_constants_start(&work.constants);
    mf_ops loops = {0};
    MF_WALK (op, run->module->root)
        if (op->def->flow.kind == MF_FLOW_LOOP || op->def->flow.kind == MF_FLOW_RELAY)
            mf_push(&loops, op);
    while (loops.count)
        run->changed |= unroll(&work, loops.items[--loops.count]);
    free(loops.items);
    mf_constants_end(&work.constants);
    return MF_OK;
}

const mf_pass mf_scf_unroll_pass = {
    "loop-unroll",
    "Unrolls loops of up to unroll-full-threshold (16) constant trips, or scf.for by unroll-factor",
    run_unroll};
