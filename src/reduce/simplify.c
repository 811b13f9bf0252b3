/* Steps that keep the ops, and make their shapes, attributes, types and data plainer. */
#include "ir/clone.h"
#include "ir/strided.h"
#include "reduce/ordinary.h"
#include "reduce/step.h"
#include "text/sharding.h"

/* From the plainest. */
typedef enum { ZEROS, ONES, COUNTING, ALTERNATING, PATTERN_COUNT } pattern;

/* The arguments of uncalled functions, and the results of ops. The caller frees the list. */
static mf_values all_values(const mf_edit *edit) {
    mf_values values = {0};
    MF_WALK (op, edit->test->module->root) {
        for (int i = 0; mf_is_uncalled(edit, op) && i < mf_body(op, 0)->arguments.count; i++)
            mf_push(&values, mf_body(op, 0)->arguments.items[i]);
        MF_EACH (i, op->results)
            mf_push(&values, mf_result(op, i));
    }
    return values;
}

/* Of an input or a constant; otherwise NULL. A splat stays one element, however large its type. */
static mf_tensor *data_of(const mf_case *test, const mf_value *value) {
    const mf_attr *constant = mf_constant_attr(value);
    if (constant)
        return constant->kind == MF_ATTR_DENSE ? mf_retain(constant->tensor)
                                               : mf_attr_tensor(constant);
    const mf_tensor *input = test->inputs.count && value->block == mf_entry_block(test)
                                 ? test->inputs.items[0].items[value->index]
                                 : NULL;
    return input && !mf_is_tuple(input) ? mf_retain(input) : NULL;
}

/* Takes over `data`. */
static void set_data(mf_case *test, const mf_value *value, mf_tensor *data) {
    if (value->op)
        mf_set_attr(value->op, "value", mf_literal_attr(&test->module->arena, value->type, data));
    else
        mf_replace_input(test, 0, value->index, mf_retain(data));
    mf_release(data);
}

/* Gives arguments of dynamic shape the shapes of their inputs. */
bool mf_fix_shapes(mf_edit *edit) {
    mf_case *test = edit->test;
    bool changed = false;
    if (!test->inputs.count || !mf_is_turn(edit))
        return false;
    MF_EACH (i, test->inputs.items[0]) {
        mf_value *argument = mf_entry_block(test)->arguments.items[i];
        const mf_type *contents = argument->type->contents;
        if (contents && !mf_as_tensor(argument->type)->foreign) {
            const mf_type *old = argument->type;
            argument->type = mf_memref_like(&test->module->arena, old,
                                            mf_with_shape(&test->module->arena, contents,
                                                          test->inputs.items[0].items[i]->shape));
            changed |= !mf_types_equal(old, argument->type);
        }
        changed |= !mf_is_static(argument->type);
        argument->type =
            mf_type_of(&test->module->arena, argument->type, test->inputs.items[0].items[i]);
    }
    return changed && mf_infer_all_again(edit);
}

/* Offers each change that `type` suggests, and leaves in `change` the one whose turn it is. */
typedef bool suggester(mf_edit *edit, const mf_type *type, mf_retyping *change);

static bool is_first_of_its_type(mf_values values, int index) {
    for (int i = 0; i < index; i++)
        if (mf_types_equal(values.items[i]->type, values.items[index]->type))
            return false;
    return true;
}

static bool retype(mf_edit *edit, suggester *suggest) {
    mf_values values = all_values(edit);
    mf_retyping change;
    bool chosen = false;
    for (int i = 0; i < values.count && !chosen; i++)
        chosen = is_first_of_its_type(values, i) &&
                 suggest(edit, mf_as_retyped(values.items[i]->type), &change);
    free(values.items);
    if (chosen && change.new_size == MF_NO_DIMENSION)
        mf_drop_sharded_dimension(edit->test, &change);
    return chosen && mf_retype_case(edit->test, &change);
}

static bool suggest_size(mf_edit *edit, const mf_type *type, mf_retyping *change) {
    for (int d = 0; d < type->rank; d++) {
        int64_t size = MF_MAX(type->sizes[d], 0);
        /* Where only a large size fails, three quarters is as near as is worth getting. */
        const int64_t smaller[] = {1, 2, size / 2, size <= 8 ? size - 1 : size - size / 4};
        for (int way = 0; way < 2 * MF_COUNT(smaller) && size > 1; way++) {
            *change = (mf_retyping){size, smaller[way / 2], way % 2 ? d : -1};
            if (change->new_size < size && mf_is_turn(edit))
                return true;
        }
    }
    return false;
}

bool mf_shrink_size(mf_edit *edit) {
    return retype(edit, suggest_size);
}

static bool suggest_rank(mf_edit *edit, const mf_type *type, mf_retyping *change) {
    *change = (mf_retyping){.old_size = 1, .new_size = MF_NO_DIMENSION, .dimension = -1};
    for (; change->dimension < type->rank; change->dimension++)
        if ((change->dimension < 0 ? type->rank > 0 : type->sizes[change->dimension] == 1) &&
            mf_is_turn(edit))
            return true;
    return false;
}

bool mf_drop_dimension(mf_edit *edit) {
    return retype(edit, suggest_rank);
}

static mf_tensor *plain_data(const mf_tensor *like, pattern kind) {
    mf_tensor *data = mf_tensor_new(like->element, like->shape);
    for (int64_t i = 0; kind != ZEROS && i < data->count; i++) {
        double size = kind == ONES ? 1 : (double)(i % 100 + 1);
        bool negative = kind == ALTERNATING && i % 2 == 0 && !mf_is_unsigned(data->element);
        mf_set(data, i * mf_parts(data->element),
               mf_scalar_of(data->element, negative ? -size : size));
    }
    return data;
}

/* A fault that shows in i32 or f32 is best reported in them. */
static bool suggest_element(mf_edit *edit, const mf_type *type, mf_retyping *change) {
    const mf_element plainer[] = {MF_I32, mf_is_integer(type->element) ? MF_UINT(32) : MF_F32};
    for (int way = 0; way < MF_COUNT(plainer) && (mf_class_of(type->element) & MF_NUMBERS) &&
                      !mf_same_element(type->element, plainer[way]);
         way++) {
        *change = (mf_retyping){-1, .old_element = type->element, .new_element = plainer[way]};
        if (mf_is_turn(edit))
            return true;
    }
    return false;
}

/* Where those will not do, as when a conversion needs two widths, any common type is a gain. */
static bool suggest_ordinary_element(mf_edit *edit, const mf_type *type, mf_retyping *change) {
    const mf_element integers[] = {MF_INT(8), MF_I64, MF_UINT(8)},
                     floats[] = {mf_float_element(MF_FORMAT_F16), mf_float_element(MF_FORMAT_BF16),
                                 MF_F64};
    for (int way = 0; way < MF_COUNT(integers) && !mf_is_ordinary_element(type->element); way++) {
        *change =
            (mf_retyping){-1, .old_element = type->element,
                          .new_element = (mf_is_integer(type->element) ? integers : floats)[way]};
        if (mf_is_turn(edit))
            return true;
    }
    return false;
}

bool mf_prefer_ordinary_element(mf_edit *edit) {
    return retype(edit, suggest_ordinary_element);
}

/* Converted data often loses what mattered, as when fractions all become 0. A cause's name depends
 * on the type that is left, so inputs that differ from each other are tried too: -3, 2 and so on,
 * and the same with the other sign. */
static void vary_inputs(mf_case *test, int sign) {
    MF_EACH (i, test->inputs.items[0]) {
        const mf_tensor *old = test->inputs.items[0].items[i];
        if (mf_is_tuple(old) || !(mf_class_of(old->element) & MF_NUMBERS))
            continue;
        mf_tensor *data = mf_tensor_new(old->element, old->shape);
        for (int64_t at = 0; at < data->count; at++) {
            double number = (at + i) % 2 ? 2 * sign : -3 * sign;
            mf_set(
                data, at * mf_parts(data->element),
                mf_scalar_of(data->element, mf_is_unsigned(data->element) ? fabs(number) : number));
        }
        mf_replace_input(test, 0, i, data);
    }
}

/* In a narrow type, a small number is also an end of the range, and that may be what mattered. */
static mf_tensor *with_same_ends(const mf_tensor *old, const mf_tensor *converted) {
    mf_tensor *data = mf_tensor_copy(converted);
    for (int64_t at = 0; at < data->count; at++) {
        mf_scalar value = mf_get(old, at);
        if (value.u == mf_lowest(old->element).u)
            mf_set(data, at, mf_lowest(data->element));
        else if (value.u == mf_highest(old->element).u)
            mf_set(data, at, mf_highest(data->element));
    }
    return data;
}

static void keep_ends(const mf_edit *edit) {
    mf_case *test = edit->test;
    mf_values values = all_values(edit);
    MF_EACH (i, values) {
        mf_value *value = values.items[i];
        const mf_tensor *old = mf_recorded(&edit->survey->recording, value);
        mf_tensor *now = old ? data_of(test, value) : NULL;
        if (now && mf_is_integer(old->element) && mf_is_integer(now->element) &&
            !mf_same_element(old->element, now->element) && now->count <= old->count)
            set_data(test, value, with_same_ends(old, now));
        mf_release(now);
    }
    free(values.items);
}

bool mf_simplify_element(mf_edit *edit) {
    enum { CONVERTED, VARIED, NEGATED, SAME_ENDS, WAYS };
    int ways = edit->test->inputs.count ? WAYS : 1, way = edit->index % ways;
    edit->index /= ways;
    if (!retype(edit, suggest_element))
        return false;
    if (way == SAME_ENDS)
        keep_ends(edit);
    else if (way != CONVERTED)
        vary_inputs(edit->test, way == VARIED ? 1 : -1);
    return true;
}

static bool simplify_entries(mf_edit *edit, mf_op *op, const mf_attr_spec *spec) {
    mf_dims dims = mf_dims_of(op, spec->name);
    MF_EACH (d, dims) {
        int64_t old = dims.at[d];
        for (int64_t size = mf_streq(spec->name, "static_strides"); size < 2; size++) {
            if ((old > size || old < -size) && mf_is_turn(edit)) {
                dims.at[d] = old < 0 ? -size : size;
                mf_set_dims(op, spec->name, dims);
                return true;
            }
        }
    }
    return false;
}

/* Without its count of partitions a case could be sharded anew, and the other two say what a
 * collective's ids are. */
static bool is_needed_for_devices(const mf_op *op, const char *name) {
    return mf_has_word(MF_PARTITIONS " channel_handle use_global_device_ids", name) &&
           mf_count_partitions(op->module) > 1;
}

/* Drops an attribute that is optional or foreign, or takes an entry of a list towards zero. */
bool mf_simplify_attr(mf_edit *edit) {
    mf_op *root = edit->test->module->root;
    for (mf_op *op = root; op; op = mf_next_within(op, root)) {
        MF_EACH (i, op->attrs) {
            const char *name = op->attrs.items[i].name;
            const mf_attr_spec *spec = mf_find_spec(op->def, mf_span_of(name));
            if ((!spec || (spec->optional && !mf_streq(name, "sym_visibility"))) &&
                !mf_names_opset(name) && !is_needed_for_devices(op, name) && mf_is_turn(edit))
                mf_remove_attr(op, name);
            else if (!spec || spec->form != MF_AS_DIMS || !simplify_entries(edit, op, spec))
                continue;
            return !op->results.count || mf_infer_all_again(edit);
        }
    }
    return false;
}

/* Offers plainer data, and returns the one whose turn it is, or NULL. */
typedef mf_tensor *data_suggester(mf_edit *edit, const mf_tensor *old);

static bool change_data(mf_edit *edit, data_suggester *suggest) {
    mf_values values = all_values(edit);
    for (int i = 0; i < values.count && !edit->reached; i++) {
        mf_value *value = values.items[i];
        mf_tensor *old = data_of(edit->test, value), *data = old ? suggest(edit, old) : NULL;
        if (data)
            set_data(edit->test, value, data);
        mf_release(old);
    }
    free(values.items);
    return edit->reached;
}

/* PATTERN_COUNT if it follows none. */
static pattern pattern_of(const mf_tensor *data) {
    pattern kind = ZEROS;
    for (; kind < PATTERN_COUNT; kind++) {
        mf_tensor *plain = plain_data(data, kind);
        bool same = mf_tensors_identical(plain, data);
        mf_release(plain);
        if (same)
            break;
    }
    return kind;
}

static mf_tensor *suggest_pattern(mf_edit *edit, const mf_tensor *old) {
    pattern now = pattern_of(old);
    for (pattern kind = ZEROS; kind < now; kind++)
        if (mf_is_turn(edit))
            return plain_data(old, kind);
    return NULL;
}

bool mf_simplify_data(mf_edit *edit) {
    return change_data(edit, suggest_pattern);
}

static mf_tensor *suggest_zeros(mf_edit *edit, const mf_tensor *old) {
    enum { FINEST = 8 };
    size_t size = mf_element_size(old->element);
    int64_t finest = pattern_of(old) == PATTERN_COUNT ? MF_MIN(old->count, FINEST) : 0;
    for (int64_t parts = 2; parts < 2 * finest; parts *= 2) {
        for (int64_t part = 0; part < parts; part++) {
            if (!mf_is_turn(edit))
                continue;
            int64_t first = old->count * part / parts, end = old->count * (part + 1) / parts;
            mf_tensor *data = mf_unshare(mf_retain(old));
            memset((char *)data->data + (size_t)first * size, 0, (size_t)(end - first) * size);
            return data;
        }
    }
    return NULL;
}

/* Where no pattern will do, zeros show which elements matter. */
bool mf_zero_elements(mf_edit *edit) {
    return change_data(edit, suggest_zeros);
}
