/* What takes the place of a value whose op is to go. */
#include "eval/memref.h"
#include "ir/segments.h"
#include "reduce/step.h"

enum { MOST_ZEROS = 1 << 24, MOST_NEIGHBOURS = 1000 };

bool mf_is_uncalled(const mf_edit *edit, const mf_op *op) {
    return mf_has_trait(op, MF_FUNCTION) && mf_has_body(op) &&
           (op == edit->test->entry ||
            !mf_map_get(&edit->survey->named, mf_span_of(mf_symbol_name(op))));
}

mf_op *mf_exit_after(const mf_edit *edit, const mf_op *op) {
    mf_op *exit = mf_is_uncalled(edit, mf_parent(op)) ? mf_return_of(mf_parent(op)) : NULL;
    return exit && exit->block == op->block ? exit : NULL;
}

/* The last op of a block may be a terminator that has no row. */
bool mf_is_removable(const mf_op *op) {
    return mf_is_counted(op) && !mf_symbol_name(op) &&
           (op->kind || op->next || mf_has_trait(mf_parent(op), MF_SYMBOL_TABLE)) &&
           !(mf_has_trait(op, MF_CONSTANT) && mf_result(op, 0)->uses);
}

/* A buffer has no one value. These elements differ, so that a wrong one shows. */
static mf_tensor *stand_in_for_buffer(const mf_memref *memref) {
    if (mf_dims_product(memref->shape) > MOST_ZEROS)
        return NULL;
    mf_tensor *contents = mf_tensor_new(memref->element, memref->shape);
    for (int64_t lane = 0; lane < mf_lanes(contents); lane++)
        mf_set(contents, lane, mf_scalar_of(memref->element, (double)(lane % 50 + 11)));
    return contents;
}

/* NULL if it cannot be written down. */
static mf_tensor *contents_of(const mf_edit *edit, const mf_value *value) {
    const mf_tensor *recorded = mf_recorded(&edit->survey->recording, value);
    if (recorded && value->type->contents)
        return stand_in_for_buffer(mf_memref_of(recorded));
    if (recorded)
        return mf_is_tuple(recorded) ? NULL : mf_retain(recorded);
    mf_dims shape = mf_shape_of(value->type);
    return mf_is_plain(value->type) && mf_dims_product(shape) <= MOST_ZEROS
               ? mf_tensor_new(value->type->element, shape)
               : NULL;
}

bool mf_to_argument(const mf_edit *edit, mf_value *value, const mf_op *place) {
    mf_op *function = mf_parent(place);
    while (!mf_has_trait(function, MF_ISOLATED | MF_CLOSED_REGIONS))
        function = mf_parent(function);
    if (!mf_is_uncalled(edit, function))
        return false;
    if (function != edit->test->entry || !edit->test->inputs.count) {
        mf_replace_uses(value, mf_add_argument(mf_body(function, 0), value->type));
        mf_update_signature(function);
        return true;
    }
    mf_tensor *contents = contents_of(edit, value);
    if (!contents)
        return false;
    mf_replace_uses(value, mf_add_input(edit->test, value->type, contents));
    mf_release(contents);
    return true;
}

/* A comparator or a combiner that gives a constant is valid, but nobody would believe the report.
 */
static bool ends_a_body(const mf_value *value) {
    MF_EACH_USE (use, value) {
        const mf_op *parent = mf_parent(use->user);
        if (mf_has_trait(use->user, MF_TERMINATOR) && mf_has_trait(parent, MF_CLOSED_REGIONS))
            return parent->def->flow.kind == MF_FLOW_NONE;
    }
    return false;
}

/* With no constant's dialect in the module, the tool under test may not know the one chosen. */
bool mf_to_constant(const mf_edit *edit, mf_value *value) {
    if (mf_is_memref(value->type) || (!edit->survey->has_constants && mf_is_tensor(value->type)) ||
        ends_a_body(value))
        return false;
    mf_tensor *contents = contents_of(edit, value);
    bool replaced = contents && mf_replace_by_constant(value, contents);
    mf_release(contents);
    return replaced;
}

/* The farthest one leaves the most ops unused. */
static bool to_neighbour(mf_value *value, const mf_op *place) {
    mf_values visible = {0};
    mf_visible_values(place, MOST_NEIGHBOURS, &visible);
    int at = visible.count - 1;
    while (at >= 0 &&
           (visible.items[at] == value || !mf_types_equal(visible.items[at]->type, value->type)))
        at--;
    if (at >= 0)
        mf_replace_uses(value, visible.items[at]);
    free(visible.items);
    return at >= 0;
}

bool mf_stand_in(const mf_edit *edit, mf_value *value, const mf_op *place) {
    return !value->uses || mf_to_argument(edit, value, place) ||
           (edit->survey->has_constants
                ? mf_to_constant(edit, value) || to_neighbour(value, place)
                : to_neighbour(value, place) || mf_to_constant(edit, value));
}

void mf_drop_counted_operand(mf_op *op, int index) {
    const mf_attr *old = mf_attr_of(op, MF_SEGMENTS);
    mf_dims sizes = mf_attr_dims(old);
    mf_remove_operand(op, index);
    MF_EACH (i, sizes) {
        if (index < sizes.at[i]) {
            sizes.at[i]--;
            mf_set_attr(op, MF_SEGMENTS,
                        mf_list_attr(&op->module->arena, MF_I32, sizes.at, sizes.count));
            return;
        }
        index -= (int)sizes.at[i];
    }
}

bool mf_infer_all_again(const mf_edit *edit) {
    MF_WALK (op, edit->test->module->root)
        if (mf_has_trait(op, MF_FUNCTION) && mf_has_body(op) && !mf_infer_again(op))
            return false;
    return true;
}
