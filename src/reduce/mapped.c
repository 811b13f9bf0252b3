/* Steps for an op that runs a region over its operands by "indexing_maps", as linalg.generic does.
 */
#include "ir/segments.h"
#include "reduce/step.h"

/* NULL for any other op. */
static const mf_attr *maps_of(const mf_op *op) {
    const mf_attr *maps = mf_attr_of(op, "indexing_maps"), *sizes = mf_attr_of(op, MF_SEGMENTS);
    bool fits = op->regions.count && mf_find_spec(op->def, mf_span_of("iterator_types")) && maps &&
                maps->kind == MF_ATTR_ARRAY && maps->items.count == op->operands.count &&
                mf_body(op, 0)->arguments.count == op->operands.count && sizes &&
                sizes->kind == MF_ATTR_LIST && sizes->count == 2 &&
                sizes->entries[1] == (uint64_t)mf_body(op, 0)->last->operands.count &&
                sizes->entries[0] + sizes->entries[1] == (uint64_t)op->operands.count;
    for (int i = 0; fits && i < maps->items.count; i++)
        fits = maps->items.items[i]->kind == MF_ATTR_AFFINE;
    return fits ? maps : NULL;
}

/* An entry that is NULL goes. */
static void set_entry(mf_op *op, const char *name, int index, const mf_attr *entry) {
    mf_attr array = {.kind = MF_ATTR_ARRAY, .items = {0}};
    MF_EACH (i, mf_attr_of(op, name)->items)
        if (i != index || entry)
            mf_push_in(&op->module->arena, &array.items,
                       i == index ? entry : mf_attr_of(op, name)->items.items[i]);
    mf_set_attr(op, name, mf_keep_attr(&op->module->arena, array));
}

static void remove_operand(mf_op *op, int index) {
    int sizes[2] = {mf_segment_size(op, MF_SEGMENTS, 0), mf_segment_size(op, MF_SEGMENTS, 1)};
    sizes[index >= sizes[0]]--;
    mf_set_segment_sizes(op, MF_SEGMENTS, sizes, 2);
    mf_remove_argument(mf_body(op, 0), index);
    mf_remove_operand(op, index);
    set_entry(op, "indexing_maps", index, NULL);
}

/* Some dimension must still bound each loop. */
static bool are_loops_bounded(const mf_op *op) {
    unsigned bounded = 0;
    MF_EACH (i, maps_of(op)->items) {
        mf_dims loops;
        mf_read_projection(maps_of(op)->items.items[i]->map, &loops);
        MF_EACH (d, loops)
            bounded |= 1U << (loops.at[d] % MF_MAX_RANK);
    }
    return __builtin_popcount(bounded) == mf_attr_of(op, "iterator_types")->items.count;
}

/* An input that the region has no use for, or an output whose result has none. */
bool mf_drop_mapped_operand(mf_edit *edit) {
    MF_WALK (op, edit->test->module->root) {
        int inputs = maps_of(op) ? mf_segment_size(op, MF_SEGMENTS, 0) : 0;
        for (int i = 0; maps_of(op) && i < op->operands.count; i++) {
            mf_value *argument = mf_body(op, 0)->arguments.items[i];
            bool spare = i < inputs ? !argument->uses
                                    : op->results.count > 1 &&
                                          op->results.count == op->operands.count - inputs &&
                                          !mf_result(op, i - inputs)->uses;
            if (!spare || !mf_is_turn(edit))
                continue;
            if (i >= inputs) {
                mf_remove_operand(mf_body(op, 0)->last, i - inputs);
                mf_remove_result(op, i - inputs);
            }
            if (argument->uses && !mf_to_constant(edit, argument))
                return false;
            remove_operand(op, i);
            return are_loops_bounded(op);
        }
    }
    return false;
}

/* A map that permutes its operand's dimensions leaves them in order, if their sizes allow it. */
bool mf_straighten_map(mf_edit *edit) {
    MF_WALK (op, edit->test->module->root) {
        for (int i = 0; maps_of(op) && i < op->operands.count; i++) {
            const mf_affine_map *map = maps_of(op)->items.items[i]->map;
            mf_arena *arena = &op->module->arena;
            mf_dims loops;
            if (!mf_read_projection(map, &loops) || !mf_are_axes(loops, map->dimensions) ||
                mf_dims_sorted(loops) || !mf_is_turn(edit))
                continue;
            set_entry(
                op, "indexing_maps", i,
                mf_affine_attr(arena, mf_projection(arena, map->dimensions, mf_dims_sort(loops))));
            return true;
        }
    }
    return false;
}
