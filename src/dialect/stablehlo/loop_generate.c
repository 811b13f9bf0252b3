/* Generating while: counted loops, and the scans that frameworks make of them. */
#include "dialect/stablehlo/stablehlo.h"

enum { MOST_CARRIED = 4 };

/* A counter that runs up or down, by any step, for a chosen number of trips. */
typedef struct {
    mf_element element;
    int64_t start, step, bound;
    mf_hlo_direction direction;
} counter;

static counter choose_counter(mf_gen *gen) {
    static const int trip_counts[] = {0, 0, 1, 1, 2, 2, 3, 3, 4, 5, 8, 13};
    counter loop = {.element = mf_hlo_index_element(gen)};
    int64_t trips = MF_CHOOSE_FROM(gen->choices, trip_counts),
            size = MF_GEN_CHANCE(gen, "hlo.while.unit_step", 60) ? 1 : mf_gen_between(gen, 2, 4);
    bool rises = MF_GEN_CHANCE(gen, "hlo.while.rises", 75),
         inclusive = MF_GEN_CHANCE(gen, "hlo.while.inclusive", 30),
         exactly = !inclusive && MF_GEN_CHANCE(gen, "hlo.while.not_equal", 12);
    loop.step = rises ? size : -size;
    loop.start = (MF_GEN_CHANCE(gen, "hlo.while.from_zero", 55)
                      ? 0
                      : mf_gen_between(gen, mf_is_unsigned(loop.element) ? 1 : -4, 6)) +
                 (rises ? 0 : (trips + 1) * size);
    /* Near the top of a narrow type, an analysis may overflow where the loop does not. */
    if (loop.element.bits < 64 && MF_GEN_CHANCE(gen, "hlo.while.near_overflow", 8))
        loop.start = mf_highest(loop.element).i - (rises ? (trips + 1) * size : 0);
    int64_t short_by = exactly ? 0 : mf_gen_between(gen, 0, size - 1) + inclusive;
    loop.bound = loop.start + trips * loop.step - (rises ? short_by : -short_by);
    loop.direction = exactly ? MF_HLO_NE
                     : rises ? (inclusive ? MF_HLO_LE : MF_HLO_LT)
                             : (inclusive ? MF_HLO_GE : MF_HLO_GT);
    return loop;
}

/* Mostly a constant, since that is what lets a compiler count the trips. */
static mf_value *counter_value(mf_gen *gen, const counter *loop, int64_t value) {
    if (MF_GEN_CHANCE(gen, "hlo.while.constant_bound", 75))
        return mf_gen_number(gen, loop->element, (double)value);
    return mf_gen_fresh(gen, mf_hlo_scalar_type(gen, loop->element), MF_WHOLE(value, value));
}

/* Reads or writes the row of `rows` at the counter. */
static mf_value *use_row(mf_gen *gen, mf_value *rows, mf_value *index, bool writes) {
    mf_dims sizes = mf_shape_of(rows->type);
    sizes.at[0] = MF_MIN(sizes.at[0], 1);
    mf_value *starts[MF_MAX_RANK],
        *zero = sizes.count > 1 ? mf_gen_number(gen, index->type->element, 0) : NULL;
    MF_EACH (d, sizes)
        starts[d] = d ? zero : index;
    mf_value *row =
        writes ? mf_gen_outcome(gen, mf_with_shape(gen->arena, rows->type, sizes)) : NULL;
    return mf_hlo_dynamic_window(gen, rows, row, starts, sizes);
}

/* Besides what the body computed: a row of a scan, a second counter, or the value unchanged. */
static mf_value *next_value(mf_gen *gen, mf_value *carried, mf_value *index, bool scans) {
    const mf_type *type = carried->type;
    if (type->rank > 0 &&
        mf_gen_chance(gen, scans ? MF_WEIGHT(gen->choices, "hlo.while.scan_row", 60)
                                 : MF_WEIGHT(gen->choices, "hlo.while.row", 10)))
        return use_row(gen, carried, index, true);
    if (!mf_is_bool(type->element) &&
        mf_gen_chance(gen, type->rank ? MF_WEIGHT(gen->choices, "hlo.while.count_tensor", 5)
                                      : MF_WEIGHT(gen->choices, "hlo.while.count_scalar", 40)))
        return MF_GEN(gen, "add", carried,
                      mf_gen_splat(gen, type,
                                   mf_choose_scalar(gen->choices, type->element, MF_STYLE(SMALL))));
    return MF_GEN_CHANCE(gen, "hlo.while.unchanged", 10) ? carried : mf_gen_outcome(gen, type);
}

static mf_value *test_counter(mf_gen *gen, const counter *loop, mf_value *index) {
    static const mf_hlo_direction mirrored[] = {[MF_HLO_NE] = MF_HLO_NE,
                                                [MF_HLO_GE] = MF_HLO_LE,
                                                [MF_HLO_GT] = MF_HLO_LT,
                                                [MF_HLO_LE] = MF_HLO_GE,
                                                [MF_HLO_LT] = MF_HLO_GT};
    mf_value *bound = counter_value(gen, loop, loop->bound);
    return MF_GEN_CHANCE(gen, "hlo.while.counter_left", 85)
               ? mf_hlo_compare(gen, loop->direction, index, bound)
               : mf_hlo_compare(gen, mirrored[loop->direction], bound, index);
}

static mf_value *step_counter(mf_gen *gen, const counter *loop, mf_value *index) {
    bool subtracts = loop->step < 0 && MF_GEN_CHANCE(gen, "hlo.while.subtracts", 50);
    mf_value *step = counter_value(gen, loop, subtracts ? -loop->step : loop->step);
    return !subtracts && MF_GEN_CHANCE(gen, "hlo.while.step_first", 10)
               ? MF_GEN(gen, "add", step, index)
               : MF_GEN(gen, subtracts ? "subtract" : "add", index, step);
}

bool mf_hlo_generate_while(mf_gen *gen, const mf_op_kind *kind) {
    counter loop = choose_counter(gen);
    mf_value *carried[MOST_CARRIED];
    bool scans = MF_GEN_CHANCE(gen, "hlo.while.scans", 30);
    int count = (int)mf_gen_between(
            gen, 2, MOST_CARRIED - MF_GEN_CHANCE(gen, "hlo.while.fewer_carried", 75)),
        place =
            MF_GEN_CHANCE(gen, "hlo.while.counter_first", 70) ? 0 : mf_choose(gen->choices, count);
    for (int i = 0; i < count; i++)
        carried[i] = i == place || MF_GEN_CHANCE(gen, "hlo.while.second_counter", 15)
                         ? counter_value(gen, &loop, loop.start + (i != place))
                         : mf_gen_pick(gen, MF_ANY_ELEMENT, scans, MF_MAX_RANK);
    mf_op *op = mf_gen_op_of(gen, kind, carried, count);

    mf_scope outer = mf_gen_enter(gen, op, carried, count);
    mf_value *holds = test_counter(gen, &loop, gen->scope.block->arguments.items[place]);
    if (!mf_hlo_leave(gen, outer, &holds, 1))
        return false;

    mf_gen_enter(gen, op, carried, count);
    mf_value **arguments = gen->scope.block->arguments.items;
    if (scans)
        use_row(gen, mf_gen_pick(gen, MF_ANY_ELEMENT, 1, 3), arguments[place], false);
    mf_gen_steps(gen, (int)mf_gen_between(gen, !scans, 4));
    for (int i = count - 1; i >= 0; i--)
        if (i != place)
            carried[i] = next_value(gen, arguments[i], arguments[place], scans);
    carried[place] = step_counter(gen, &loop, arguments[place]);
    return mf_hlo_leave(gen, outer, carried, count) && mf_gen_emit(gen, op);
}
