/* Changes that keep the ops, and alter their data, attributes, types and shapes. */
#include "eval/retype.h"
#include "gen/mutation.h"
#include "gen/peephole.h"
#include "ir/segments.h"

/* A constant becomes an argument, and anything else a constant: compilers treat them differently.
 */
bool mf_toggle_constant(mf_mutation *work) {
    mf_use *use = mf_choose_operand(work);
    const mf_tensor *contents = mf_likely_contents(work, work->recording, use->value);
    if (!contents)
        return false;
    if (!mf_constant_attr(use->value))
        return mf_replace_by_constant(use->value, contents);
    if (!mf_sees_inputs(work->test, work->op))
        return false;
    mf_set_use(use, mf_add_input(work->test, use->value->type, contents));
    return true;
}

static mf_tensor *other_data(mf_choices *choices, const mf_tensor *old) {
    mf_recipe recipe = {.style = (mf_data_style)mf_choose(choices, MF_DATA_DISTINCT + 1)};
    if (MF_CHANCE(choices, "mutate.new_data", 35))
        return mf_choose_tensor(choices, old->element, old->shape, recipe);
    int64_t lane = mf_choose_between(choices, 0, mf_lanes(old) - 1);
    mf_scalar scalar = MF_CHANCE(choices, "mutate.edge_value", 50)
                           ? mf_choose_edge(choices, old->element)
                           : mf_choose_scalar(choices, old->element, recipe);
    if (mf_is_integer(old->element) && MF_CHANCE(choices, "mutate.nudged_value", 25))
        scalar = mf_wrap(old->element,
                         mf_get(old, lane).u + (uint64_t)mf_choose_between(choices, -2, 2));
    if (MF_CHANCE(choices, "mutate.splat", 50))
        return mf_tensor_filled(old->element, old->shape, scalar);
    mf_tensor *contents = mf_tensor_copy(old);
    mf_set(contents, lane, scalar);
    return contents;
}

static bool is_input(const mf_mutation *work, const mf_value *value) {
    return value->block == mf_entry_block(work->test);
}

/* Of an input or a constant that the op's operand derives from. */
bool mf_change_data(mf_mutation *work) {
    mf_value *value = mf_choose_operand(work)->value;
    for (int steps = 0; value->op && value->op->operands.count && steps < 8; steps++)
        value = mf_operand_value(value->op, mf_choose(work->choices, value->op->operands.count));
    const mf_tensor *old = is_input(work, value) ? work->test->inputs.items[0].items[value->index]
                           : mf_constant_attr(value)
                               ? mf_likely_contents(work, work->recording, value)
                               : NULL;
    if (!old || mf_is_tuple(old) || old->count == 0)
        return false;
    mf_tensor *contents = other_data(work->choices, old);
    bool changed = !mf_tensors_identical(old, contents);
    if (is_input(work, value))
        mf_replace_input(work->test, 0, value->index, mf_retain(contents));
    else
        changed &= mf_replace_by_constant(value, contents);
    mf_release(contents);
    return changed;
}

/* A constant of the case, or what is beside it; or else an edge of the type. */
static mf_scalar telling_scalar(mf_mutation *work, mf_element element) {
    mf_choices *choices = work->choices;
    mf_scalar scalar = mf_is_integer(element) || mf_choose(choices, 2)
                           ? mf_choose_edge(choices, element)
                           : mf_choose_scalar(choices, element, MF_STYLE(BOUNDARY));
    int seen = 1;
    MF_WALK (op, work->test->entry) {
        const mf_attr *attr = op->results.count ? mf_constant_attr(mf_result(op, 0)) : NULL;
        if (!attr || attr->kind == MF_ATTR_OPAQUE || !mf_is_plain(mf_result_type(op, 0)) ||
            !mf_same_element(mf_result_type(op, 0)->element, element) || mf_choose(choices, ++seen))
            continue;
        mf_tensor *contents = mf_attr_tensor(attr);
        scalar = contents->count ? mf_get(contents, 0) : scalar;
        mf_release(contents);
    }
    if (MF_CHANCE(choices, "mutate.beside_value", 30))
        return mf_is_integer(element)
                   ? mf_wrap(element, scalar.u + (uint64_t)mf_choose_between(choices, -1, 1))
                   : mf_scalar_of(element, -scalar.f);
    return scalar;
}

/* All in one style, since a fault often needs two odd values to meet. */
bool mf_change_inputs(mf_mutation *work) {
    enum { MOST_LANES = 24 };
    mf_recipe recipe = {.style = (mf_data_style)mf_choose(work->choices, MF_DATA_DISTINCT + 1)};
    bool changed = false, telling = MF_CHANCE(work->choices, "mutate.telling_inputs", 50);
    MF_EACH (i, work->test->inputs.items[0]) {
        const mf_tensor *old = work->test->inputs.items[0].items[i];
        if (!mf_is_plain(mf_entry_block(work->test)->arguments.items[i]->type) ||
            !MF_CHANCE(work->choices, "mutate.each_input", 80))
            continue;
        mf_recipe own = old->element.kind == MF_KIND_INDEX && mf_choose(work->choices, 3)
                            ? MF_WHOLE(0, 2)
                            : recipe;
        mf_tensor *contents = mf_choose_tensor(work->choices, old->element, old->shape, own);
        for (int64_t lane = 0;
             telling && own.style != MF_DATA_WHOLE && lane < MF_MIN(mf_lanes(contents), MOST_LANES);
             lane++)
            mf_set(contents, lane, telling_scalar(work, old->element));
        changed |= !mf_tensors_identical(old, contents);
        mf_replace_input(work->test, 0, i, contents);
    }
    return changed;
}

static int64_t nudged(mf_choices *choices, int64_t number) {
    return MF_CHANCE(choices, "mutate.nudge", 60)
               ? mf_size_add(number, MF_CHANCE(choices, "mutate.nudge_up", 50) ? 1 : -1)
               : mf_choose_between(choices, -2, 4);
}

/* A list of integers, as a list or as a dense attribute, with one changed or two swapped. */
static const mf_attr *other_integers(mf_mutation *work, const mf_attr *old) {
    bool dense = old->kind == MF_ATTR_DENSE;
    mf_element element = dense ? old->type->element : old->element;
    int64_t count = dense ? mf_dims_product(mf_shape_of(old->type)) : old->count;
    int64_t numbers[2 * MF_MAX_RANK];
    if (!mf_is_integer(element) || count == 0 || count > MF_COUNT(numbers))
        return NULL;
    mf_tensor *tensor = dense ? mf_attr_tensor(old) : NULL;
    for (int i = 0; i < count; i++)
        numbers[i] = dense ? mf_get(tensor, i).i : (int64_t)old->entries[i];
    int first = mf_choose(work->choices, (int)count), second = mf_choose(work->choices, (int)count);
    int64_t number = numbers[first];
    if (number != numbers[second] && MF_CHANCE(work->choices, "mutate.swap_entries", 40)) {
        numbers[first] = numbers[second];
        numbers[second] = number;
    } else {
        numbers[first] = mf_wrap(element, (uint64_t)nudged(work->choices, number)).i;
    }
    if (!dense)
        return mf_list_attr(work->gen.arena, element, numbers, (int)count);
    mf_tensor *changed = mf_release_with(work->gen.arena, mf_tensor_copy(tensor));
    mf_release(tensor);
    for (int i = 0; i < count; i++)
        mf_set(changed, i, (mf_scalar){.i = numbers[i]});
    return mf_dense_attr(work->gen.arena, old->type, changed);
}

static const mf_attr *with_swapped_results(mf_mutation *work, const mf_affine_map *old) {
    mf_affine_map map = *mf_copy_affine(work->gen.arena, old);
    int first = mf_choose(work->choices, map.results.count - 1);
    const mf_affine *result = map.results.items[first];
    map.results.items[first] = map.results.items[first + 1];
    map.results.items[first + 1] = result;
    return mf_affine_attr(work->gen.arena, map);
}

static const mf_attr *other_attr(mf_mutation *work, const mf_attr *old);

/* A list of cases, such as the kinds of an op's loops, is left alone: verifiers take its word. */
static const mf_attr *other_array(mf_mutation *work, const mf_attr *old) {
    mf_attr array = {.kind = MF_ATTR_ARRAY, .items = {0}};
    MF_EACH (i, old->items)
        mf_push_in(work->gen.arena, &array.items, old->items.items[i]);
    const mf_attr **item = &array.items.items[mf_choose(work->choices, array.items.count)];
    *item = (*item)->kind == MF_ATTR_ENUM ? NULL : other_attr(work, *item);
    return *item ? mf_keep_attr(work->gen.arena, array) : NULL;
}

/* Another attribute of the same kind, or NULL. */
static const mf_attr *other_attr(mf_mutation *work, const mf_attr *old) {
    mf_arena *arena = work->gen.arena;
    if (old->kind == MF_ATTR_LIST || old->kind == MF_ATTR_DENSE)
        return other_integers(work, old);
    if (old->kind == MF_ATTR_ARRAY && old->items.count)
        return other_array(work, old);
    if (old->kind == MF_ATTR_AFFINE && old->map->results.count > 1)
        return with_swapped_results(work, old->map);
    if (old->kind == MF_ATTR_ENUM)
        return mf_enum_attr(arena, old->dialect, old->def,
                            mf_choose(work->choices, (int)mf_count_cases(old->def)));
    if (old->kind == MF_ATTR_NUMBER && mf_is_integer(old->element))
        return mf_number_attr(
            arena, old->element,
            mf_wrap(old->element, (uint64_t)nudged(work->choices, mf_attr_scalar(old).i)));
    if (old->kind == MF_ATTR_NUMBER)
        return mf_number_attr(arena, old->element,
                              mf_choose_scalar(work->choices, old->element, MF_STYLE(NOTABLE)));
    if (old->kind != MF_ATTR_RECORD || !old->fields.count)
        return NULL;
    mf_named_attrs fields = mf_copy_fields(arena, old->fields);
    mf_named_attr *field = &fields.items[mf_choose(work->choices, fields.count)];
    field->value = other_attr(work, field->value);
    return field->value ? mf_record_attr(arena, old->dialect, old->def, fields) : NULL;
}

static bool set_other_attr(mf_mutation *work, const mf_attr_spec *spec) {
    mf_op *op = work->op;
    const mf_attr *old = mf_attr_of(op, spec->name);
    if (mf_streq(spec->name, MF_SEGMENTS))
        return false;
    if (old && spec->optional && MF_CHANCE(work->choices, "mutate.drop_attr", 30)) {
        mf_remove_attr(op, spec->name);
    } else if (spec->form == MF_AS_DEFINED && spec->def->spelling != MF_SPELL_RECORD) {
        mf_set_int(op, spec->name, mf_choose(work->choices, (int)mf_count_cases(spec->def)));
    } else if (spec->form == MF_AS_BOOL) {
        mf_set_int(op, spec->name, !mf_int_of(op, spec->name));
    } else if (spec->form == MF_AS_UNIT) {
        mf_set_attr(op, spec->name, mf_keep_attr(work->gen.arena, (mf_attr){.kind = MF_ATTR_UNIT}));
    } else {
        const mf_attr *other = old ? other_attr(work, old) : NULL;
        if (other)
            mf_set_attr(op, spec->name, other);
    }
    const mf_attr *now = mf_attr_of(op, spec->name);
    return old && now ? !mf_attrs_equal(old, now) : old != now;
}

/* Some attributes promise something of the operands, or of the body, and a compiler may rely on
 * that. The envelope is open wherever such a promise is broken, so they may change like any other.
 */
bool mf_set_other_attr(mf_mutation *work) {
    const mf_attr_spec *specs = work->op->def->attrs;
    int count = 0;
    while (specs && specs[count].name)
        count++;
    return count && set_other_attr(work, &specs[mf_choose(work->choices, count)]);
}

bool mf_change_attr(mf_mutation *work) {
    return mf_set_other_attr(work) && mf_repair_op(work, work->op);
}

/* Only the op's own operands of that type change, and its users are repaired. */
static bool retype_operands(mf_mutation *work, const mf_type *old, const mf_type *type) {
    mf_op *op = work->op;
    if (!op->results.count || op->regions.count)
        return false;
    mf_generate_at(work, op);
    MF_EACH (i, op->operands) {
        if (!mf_types_equal(mf_operand_type(op, i), old))
            continue;
        mf_value *adapted = mf_adapted(work, mf_operand_value(op, i), type);
        if (!adapted)
            return false;
        mf_set_use(op->operands.items[i], adapted);
    }
    return mf_repair_op(work, op);
}

/* Ops without a row would be left with types that they may not take. */
bool mf_can_retype(const mf_case *test) {
    MF_WALK (op, test->module->root) {
        const mf_attr *value = mf_has_trait(op, MF_CONSTANT) ? mf_attr_of(op, "value") : NULL;
        if (!op->kind || (value && value->kind != MF_ATTR_DENSE && value->kind != MF_ATTR_NUMBER))
            return false;
    }
    return true;
}

static bool retype(mf_mutation *work, const mf_type *old, const mf_type *type,
                   const mf_retyping *change) {
    if (mf_types_equal(old, type))
        return false;
    return MF_CHANCE(work->choices, "mutate.retype_all", 70) && mf_can_retype(work->test)
               ? mf_retype_case(work->test, change)
               : retype_operands(work, old, type);
}

/* Another scale or zero point, for every value that has this type's one. */
static bool change_quantization(mf_mutation *work, const mf_type *old) {
    static const double factors[] = {0.5, 2, 0.0625, 16, 1 + 0x1p-10, 3};
    mf_arena *arena = work->gen.arena;
    mf_type element = *old->foreign;
    mf_attr record = *element.parameters;
    const mf_attr *scale = mf_field(&record, "scales");
    if (scale->kind != MF_ATTR_NUMBER)
        return false;
    record.fields = mf_copy_fields(arena, record.fields);
    if (MF_CHANCE(work->choices, "mutate.zero_point", 50)) {
        const mf_attr *points[] = {mf_field(&record, "least"), mf_field(&record, "greatest"),
                                   mf_int_attr(arena, 0), mf_int_attr(arena, 1)};
        mf_put_attr(arena, &record.fields, "zero_points", MF_CHOOSE_FROM(work->choices, points));
    } else {
        float other = (float)(mf_attr_scalar(scale).f * MF_CHOOSE_FROM(work->choices, factors));
        mf_put_attr(arena, &record.fields, "scales",
                    mf_number_attr(arena, MF_F64, (mf_scalar){.f = other}));
    }
    element.parameters = mf_keep_attr(arena, record);
    const mf_type *changed = mf_arena_copy(arena, &element, sizeof element);
    MF_WALK (op, work->test->entry) {
        MF_EACH (i, op->operands) {
            mf_value *value = mf_operand_value(op, i);
            if (!mf_is_static(value->type) || !mf_types_equal(value->type->foreign, old->foreign))
                continue;
            value->type = mf_with_shape(arena, changed, mf_shape_of(value->type));
            if (value->op)
                mf_repeat_type(value->op, value->type);
        }
    }
    mf_update_signature(work->test->entry);
    return !mf_types_equal(changed, old->foreign);
}

bool mf_change_element(mf_mutation *work) {
    const mf_type *old = mf_choose_operand(work)->value->type;
    if (mf_is_quantized(old))
        return change_quantization(work, old);
    if (!mf_suits_dialect(work, old))
        return false;
    mf_classes classes = MF_CHANCE(work->choices, "mutate.any_type", 25)
                             ? MF_ANY_ELEMENT | MF_INDEXES
                         : mf_is_integer(old->element) ? MF_INTS | MF_INDEXES
                                                       : mf_class_of(old->element);
    mf_retyping change = {.old_size = -1,
                          .old_element = old->element,
                          .new_element = mf_gen_element(&work->gen, classes)};
    return retype(work, old, mf_with_element(work->gen.arena, old, change.new_element), &change);
}

bool mf_change_size(mf_mutation *work) {
    const mf_type *old = mf_choose_operand(work)->value->type;
    if (!mf_suits_dialect(work, old) || old->rank < 1)
        return false;
    mf_dims shape = mf_shape_of(old);
    int dimension = mf_choose(work->choices, old->rank);
    mf_retyping change = {shape.at[dimension], mf_gen_size(&work->gen), dimension};
    change.dimension = MF_CHANCE(work->choices, "mutate.all_sizes", 60) ? -1 : dimension;
    /* Every dimension of every value may change, so growth is gradual. */
    shape.at[dimension] = change.new_size = MF_MIN(change.new_size, change.old_size + 4);
    return retype(work, old, mf_with_shape(work->gen.arena, old, shape), &change);
}
