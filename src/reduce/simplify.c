/* Steps that keep the ops, and make their shapes, attributes, types and data plainer. */
#include "reduce/step.h"

/* The entry function's arguments, then the results of its ops. The caller frees the list. */
static mf_values all_values(const mf_case *test) {
    mf_values values = {0};
    MF_EACH (i, mf_entry_block(test)->arguments)
        mf_push(&values, mf_entry_block(test)->arguments.items[i]);
    MF_WALK (op, test->entry)
        MF_EACH (i, op->results)
            mf_push(&values, mf_result(op, i));
    return values;
}

static bool choose_resizing(mf_edit *edit, mf_values values, mf_retyping *change) {
    MF_EACH (i, values) {
        const mf_type *type = values.items[i]->type;
        for (int d = 0; d < type->rank; d++) {
            int64_t size = type->sizes[d];
            if (size < 2)
                continue;
            /* Where only a large size fails, halving is as near as is worth getting. */
            const int64_t smaller[] = {1, 2, size / 2, size <= 8 ? size - 1 : size - size / 4};
            for (int way = 0; way < 2 * MF_COUNT(smaller); way++) {
                *change = (mf_retyping){size, smaller[way / 2], way % 2 ? d : -1};
                if (change->new_size < size && mf_is_turn(edit))
                    return true;
            }
        }
    }
    return false;
}

bool mf_shrink_size(mf_edit *edit) {
    mf_values values = all_values(edit->test);
    mf_retyping change;
    bool chosen = choose_resizing(edit, values, &change);
    free(values.items);
    return chosen && mf_retype_case(edit->test, &change);
}

/* A fault that shows in i32 or f32 is best reported in them. */
bool mf_simplify_element(mf_edit *edit) {
    mf_values values = all_values(edit->test);
    mf_retyping change = {.old_size = -1};
    for (int i = 0; i < values.count && !edit->reached; i++) {
        change.old_element = values.items[i]->type->element;
        for (int way = 0;
             way < 2 && !edit->reached && (mf_class_of(change.old_element) & MF_NUMBERS); way++) {
            change.new_element = way == 0                            ? MF_I32
                                 : mf_is_integer(change.old_element) ? MF_UINT(32)
                                                                     : MF_F32;
            if (mf_same_element(change.old_element, change.new_element))
                break;
            mf_is_turn(edit);
        }
    }
    free(values.items);
    return edit->reached && mf_retype_case(edit->test, &change);
}

static bool simplify_entries(mf_edit *edit, mf_op *op, const mf_attr_spec *spec) {
    mf_dims dims = mf_dims_of(op, spec->name);
    MF_EACH (d, dims) {
        int64_t old = dims.at[d];
        for (int64_t size = 0; size < 2; size++) {
            if ((old > size || old < -size) && mf_is_turn(edit)) {
                dims.at[d] = old < 0 ? -size : size;
                mf_set_dims(op, spec->name, dims);
                return true;
            }
        }
    }
    return false;
}

/* Drops an attribute that is optional or foreign, or takes an entry of a list towards zero. */
bool mf_simplify_attr(mf_edit *edit) {
    mf_op *root = edit->test->module->root;
    for (mf_op *op = root; op; op = mf_next_within(op, root)) {
        MF_EACH (i, op->attrs) {
            const char *name = op->attrs.items[i].name;
            const mf_attr_spec *spec = mf_find_spec(op->def, mf_span_of(name));
            if ((!spec || (spec->optional && !mf_streq(name, "sym_visibility"))) &&
                mf_is_turn(edit))
                mf_remove_attr(op, name);
            else if (!spec || spec->form != MF_AS_DIMS || !simplify_entries(edit, op, spec))
                continue;
            return mf_infer_again(edit->test->entry);
        }
    }
    return false;
}

/* From the plainest: zeros, ones, and a count from 1. */
static mf_tensor *plain_data(const mf_tensor *like, int way) {
    mf_tensor *data = mf_tensor_new(like->element, like->shape);
    for (int64_t i = 0; way > 0 && i < data->count; i++)
        mf_set(data, i * mf_parts(data->element),
               mf_scalar_of(data->element, way == 1 ? 1 : (double)(i % 100 + 1)));
    return data;
}

static bool simplify_contents(mf_edit *edit, mf_value *value, const mf_tensor *contents) {
    for (int way = 0; way < 3; way++) {
        mf_tensor *data = plain_data(contents, way);
        bool plain_already = mf_tensors_identical(data, contents);
        if (!plain_already && mf_is_turn(edit) && value->op)
            mf_replace_by_constant(value, data);
        else if (edit->reached)
            mf_replace_input(edit->test, 0, value->index, mf_retain(data));
        mf_release(data);
        if (plain_already || edit->reached)
            break;
    }
    return edit->reached;
}

bool mf_simplify_data(mf_edit *edit) {
    mf_values values = all_values(edit->test);
    for (int i = 0; i < values.count && !edit->reached; i++) {
        mf_value *value = values.items[i];
        const mf_tensor *contents = mf_recorded(edit->recording, value);
        if (contents && !mf_is_tuple(contents) && (!value->op || mf_constant_attr(value)))
            simplify_contents(edit, value, contents);
    }
    free(values.items);
    return edit->reached;
}
