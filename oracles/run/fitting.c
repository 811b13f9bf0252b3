/* A local search. It changes the numbers that reach the op where a run fails, to those that are
 * written near that op, and keeps a change unless the run then stops sooner. */
#include "oracles/run/fitting.h"

#include "eval/memref.h"
#include "gen/data.h"

enum { MOST_PROBES = 6000, PROBES_AFTER_A_FIT = 100, PROBES_BEFORE_A_RESTART = 1500 };
enum { PROBE_STEPS = 1 << 13, MOST_EFFORT = 1 << 24, MOST_NUMBER = 1 << 13 };

typedef struct {
    int argument;
    int dimension; /* or -1 for the value of a scalar */
} unknown;

typedef struct {
    int count;
    unknown at[MF_MOST_UNKNOWNS];
} unknowns;

static const mf_type *argument_type(const mf_op *function, int index) {
    const mf_type *type = mf_signature(function)->inputs.items[index];
    return type->contents ? type->contents : type;
}

/* None if an argument is not one tensor or scalar. */
static unknowns unknowns_of(const mf_op *function) {
    unknowns all = {0};
    MF_EACH (i, mf_signature(function)->inputs) {
        const mf_type *type = argument_type(function, i);
        if (type->element.kind == MF_KIND_NONE)
            return (unknowns){0};
        if (mf_signature(function)->inputs.items[i]->kind == MF_TYPE_SCALAR &&
            mf_is_integer(type->element) && !mf_is_bool(type->element) &&
            all.count < MF_MOST_UNKNOWNS)
            all.at[all.count++] = (unknown){i, -1};
        for (int d = 0; d < type->rank && all.count < MF_MOST_UNKNOWNS; d++)
            if (type->sizes[d] == MF_DYNAMIC)
                all.at[all.count++] = (unknown){i, d};
    }
    return all;
}

typedef struct {
    unknowns unknowns;
    const mf_fit *fit;
    mf_input_maker filler;
    int64_t most_elements;
    int argument;
    bool too_large;
} fitted_maker;

static mf_tensor *make_fitted(void *context, mf_element element, mf_dims shape) {
    fitted_maker *maker = context;
    int argument = maker->argument++;
    MF_EACH (i, maker->unknowns) {
        unknown own = maker->unknowns.at[i];
        if (own.argument == argument && own.dimension < 0)
            return mf_tensor_filled(element, shape, mf_wrap(element, (uint64_t)maker->fit->at[i]));
        if (own.argument == argument)
            shape.at[own.dimension] = maker->fit->at[i];
    }
    maker->too_large |= mf_dims_product(shape) > maker->most_elements;
    return maker->filler.make(maker->filler.context, element,
                              maker->too_large ? MF_SCALAR_SHAPE : shape);
}

mf_status
mf_make_fitted_inputs(const mf_op *function, const mf_fit *fit,
                      mf_tensor *(*make)(void *context, mf_element element, mf_dims shape),
                      void *context, const mf_limits *limits, mf_tensors *inputs, mf_error *error) {
    fitted_maker maker = {
        unknowns_of(function), fit, {make, context}, limits->of[MF_LIMIT_ELEMENTS]};
    MF_TRY(mf_make_inputs(function, &(mf_input_maker){make_fitted, &maker, {1}}, limits, inputs,
                          error));
    return maker.too_large
               ? mf_exceeded(limits, MF_LIMIT_ELEMENTS, "an argument", function->location, error)
               : MF_OK;
}

typedef MF_ARRAY(int64_t) numbers;

typedef struct {
    const mf_op *function;
    mf_world world;
    mf_limits limits;
    mf_choices choices;
    unknowns unknowns;
    int64_t effort;
    /* By value id: the probe that last gave it a value, and its shape then or, of an integer, the
     * number. */
    int *bound_in;
    mf_dims *seen;
    int probes, reached;
    /* For the op in hand: */
    numbers pool;
    MF_ARRAY(int) suspects; /* unknowns */
} search;

typedef enum { FAILS, RUNS_ON, ENDS } ending;

typedef struct {
    ending ending;
    int reached;       /* values */
    mf_location place; /* of a failure */
} progress;

static void observe(void *context, const mf_value *value, const mf_tensor *contents) {
    search *s = context;
    s->reached += s->bound_in[value->id] != s->probes;
    s->bound_in[value->id] = s->probes;
    bool number = value->type->kind == MF_TYPE_SCALAR && mf_is_integer(contents->element);
    s->seen[value->id] = value->type->contents ? mf_memref_of(contents)->shape
                         : number              ? MF_DIMS(mf_get_index(contents, 0))
                                               : contents->shape;
}

/* Only an integer can be an undefined divisor, or an index. */
static mf_tensor *make_harmless(void *effort, mf_element element, mf_dims shape) {
    *(int64_t *)effort += mf_dims_product(shape) / 64;
    if (!mf_is_integer(element))
        return mf_tensor_new(element, shape);
    return mf_tensor_filled(element, shape, mf_scalar_of(element, element.kind != MF_KIND_INDEX));
}

static progress probe(search *s, const mf_fit *fit) {
    mf_tensors inputs = {0}, results = {0};
    mf_trace trace = {s->world};
    mf_error error = {0};
    s->probes++;
    s->reached = 0;
    mf_status status = mf_make_fitted_inputs(s->function, fit, make_harmless, &s->effort,
                                             &s->limits, &inputs, &error);
    if (status == MF_OK)
        status = mf_run(&(mf_run_options){MF_NOMINAL, &s->limits, observe, s, &trace}, s->function,
                        &inputs, &results, &error);
    s->effort = mf_size_add(s->effort, trace.effort);
    mf_trace_free(&trace);
    mf_tensors_free(&inputs);
    mf_tensors_free(&results);
    return (progress){status == MF_OK            ? ENDS
                      : status == MF_OUT_OF_FUEL ? RUNS_ON
                                                 : FAILS,
                      s->reached, status == MF_OK ? MF_NOWHERE : error.location};
}

static int compare_progress(progress a, progress b) {
    return a.ending != b.ending ? (int)a.ending - (int)b.ending : a.reached - b.reached;
}

static void pool_numbers(search *s, mf_dims list) {
    MF_EACH (i, list) {
        bool wanted = list.at[i] > 0 && list.at[i] <= MOST_NUMBER;
        MF_EACH (j, s->pool)
            wanted &= s->pool.items[j] != list.at[i];
        if (wanted)
            mf_push(&s->pool, list.at[i]);
    }
}

static void pool_written_numbers(search *s, const mf_op *op) {
    mf_dims list;
    MF_EACH (i, op->attrs)
        if (op->attrs.items[i].value->kind == MF_ATTR_LIST &&
            mf_read_dims(op->attrs.items[i].value, &list))
            pool_numbers(s, list);
    MF_EACH (i, op->results) {
        const mf_type *type = mf_result_type(op, i);
        type = type->contents ? type->contents : type;
        if (type->rank > 0)
            pool_numbers(s, mf_shape_of(type));
    }
}

/* Marks the values that flow into the op, or into one around it. */
static void mark_sources(const search *s, const mf_op *op, bool *marked) {
    MF_ARRAY(const mf_op *) left = {0};
    for (; op != s->function; op = mf_parent(op))
        mf_push(&left, op);
    while (left.count) {
        op = left.items[--left.count];
        MF_EACH (i, op->operands) {
            const mf_value *value = mf_operand_value(op, i);
            if (value->op && !marked[value->id])
                mf_push(&left, value->op);
            marked[value->id] = true;
        }
    }
    free(left.items);
}

/* Where the place is at no op of the function, all are suspects. */
static void focus(search *s, mf_location place) {
    bool *marked = mf_alloc((size_t)s->function->module->value_count, sizeof *marked);
    mf_values arguments = mf_body(s->function, 0)->arguments;
    s->pool.count = s->suspects.count = 0;
    pool_numbers(s, MF_DIMS(1, 2, 3));
    MF_WALK (op, s->function) {
        if (op->location.line != place.line || op->location.column != place.column)
            continue;
        mark_sources(s, op, marked);
        pool_written_numbers(s, op);
        MF_EACH (i, op->operands)
            pool_numbers(s, s->seen[mf_operand_value(op, i)->id]);
    }
    for (int all = 0; all < 2 && !s->suspects.count; all++)
        MF_EACH (i, s->unknowns)
            if (all || marked[arguments.items[s->unknowns.at[i].argument]->id])
                mf_push(&s->suspects, i);
    free(marked);
}

static int64_t pooled(search *s) {
    return s->pool.items[mf_choose(&s->choices, s->pool.count)];
}

/* One of the pool, or what a sum, a reshape or a tiling makes of two. */
static int64_t propose(search *s) {
    int64_t a = pooled(s), b = pooled(s);
    int64_t made[] = {a * b, (a + b - 1) / b, a + b, a - b};
    return mf_chance(&s->choices, 65) ? a : MF_CHOOSE_FROM(&s->choices, made);
}

/* Changes some of the suspects. Sizes often must be equal and indices small; and numbers that suit
 * each other already often still do when they grow together. */
static mf_fit change(search *s, mf_fit fit) {
    typedef enum { APART, ALIKE, SCALED, SHIFTED } manner;
    static const manner manners[] = {APART, APART, APART, APART, ALIKE, ALIKE, SCALED, SHIFTED};
    static const int shares[] = {0, 0, 30, 60, 100};
    manner how = MF_CHOOSE_FROM(&s->choices, manners);
    int share = MF_CHOOSE_FROM(&s->choices, shares),
        first = mf_choose(&s->choices, s->suspects.count);
    int64_t size = propose(s), index = mf_choose(&s->choices, 3);
    MF_EACH (i, s->suspects) {
        bool scalar = s->unknowns.at[s->suspects.items[i]].dimension < 0;
        int64_t *number = &fit.at[s->suspects.items[i]];
        if (i != first && !mf_chance(&s->choices, share))
            continue;
        switch (how) {
        case APART:
            *number = scalar && mf_chance(&s->choices, 50) ? mf_choose(&s->choices, 2) : propose(s);
            break;
        case ALIKE: *number = scalar ? index : size; break;
        case SCALED: *number *= 2 + index; break;
        case SHIFTED: *number += size; break;
        }
        *number = MF_CLAMP(*number, !scalar, MOST_NUMBER);
    }
    return fit;
}

static void keep(mf_fits *fits, const mf_fit *fit) {
    MF_EACH (i, *fits)
        if (!memcmp(&fits->at[i], fit, sizeof *fit))
            return;
    if (fits->count < MF_MOST_FITS)
        fits->at[fits->count++] = *fit;
}

static void run_search(search *s, mf_fits *fits) {
    mf_fit current = {0};
    progress now = {0}, best = {RUNS_ON};
    int end = MOST_PROBES, restart = 0;
    while (s->probes < end && s->effort < MOST_EFFORT) {
        bool afresh = s->probes >= restart;
        mf_fit next = afresh ? (mf_fit){0} : change(s, current);
        for (int i = 0; afresh && i < s->unknowns.count; i++)
            next.at[i] = 1 + (s->unknowns.at[i].dimension >= 0) * mf_choose(&s->choices, 3);
        progress made = probe(s, &next);
        int gain = afresh ? 1 : compare_progress(made, now);
        /* The numbers that the search itself has tried stay out of the pool. */
        if (gain > 0) {
            focus(s, made.place);
            restart = s->probes + PROBES_BEFORE_A_RESTART;
        }
        current = gain >= 0 ? next : current;
        now = gain >= 0 ? made : now;
        if (compare_progress(made, best) > 0) {
            best = made;
            fits->count = 0;
            end = MF_MIN(s->probes + PROBES_AFTER_A_FIT, MOST_PROBES);
        }
        if (compare_progress(made, best) == 0)
            keep(fits, &next);
    }
}

void mf_find_fits(const mf_op *function, mf_world world, const mf_limits *limits, mf_fits *fits) {
    search s = {function, world, *limits, mf_choices_from_seed(world.seed, 0),
                unknowns_of(function)};
    fits->count = 0;
    if (!s.unknowns.count)
        return;
    s.limits.of[MF_LIMIT_STEPS] = MF_MIN(limits->of[MF_LIMIT_STEPS], PROBE_STEPS);
    s.limits.of[MF_LIMIT_WORK] = MF_MIN(limits->of[MF_LIMIT_WORK], MOST_EFFORT / 4);
    s.bound_in = mf_alloc((size_t)function->module->value_count, sizeof *s.bound_in);
    s.seen = mf_alloc((size_t)function->module->value_count, sizeof *s.seen);
    run_search(&s, fits);
    free(s.bound_in);
    free(s.seen);
    free(s.pool.items);
    free(s.suspects.items);
}
