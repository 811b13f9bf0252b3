#include "reduce/ordinary.h"

#include "base/choice.h"
#include "reduce/step.h"

bool mf_is_ordinary_element(mf_element element) {
    if (element.kind == MF_KIND_FLOAT)
        return element.format <= MF_FORMAT_BF16;
    if (!mf_is_integer(element))
        return !mf_is_complex(element);
    return element.bits == 1 || element.bits == 8 || element.bits == 32 ||
           (element.bits == 64 && element.kind != MF_KIND_UNSIGNED);
}

static bool any_is_rare(mf_values values) {
    MF_EACH (i, values) {
        const mf_type *type = values.items[i]->type;
        type = type->contents ? type->contents : type;
        if (!mf_is_ordinary_element(mf_is_quantized(type) ? mf_stored_element(type)
                                                          : type->element))
            return true;
    }
    return false;
}

/* Programs combine booleans by logic. */
static bool computes_with_booleans(const mf_op *op) {
    if (!mf_has_trait(op, MF_ELEMENTWISE) || !op->operands.count ||
        !mf_is_bool(mf_operand_type(op, 0)->element))
        return false;
    for (const char *const *stem = MF_WORDS("add", "sub", "mul", "div", "rem", "shl", "shr"); *stem;
         stem++)
        if (strcasestr(op->def->name, *stem))
            return true;
    return false;
}

bool mf_has_rare_types(const mf_module *module) {
    MF_WALK (op, module->root)
        if (any_is_rare(op->results) || computes_with_booleans(op) ||
            (mf_has_trait(op, MF_FUNCTION) && mf_has_body(op) &&
             any_is_rare(mf_body(op, 0)->arguments)))
            return true;
    return false;
}

/* Every value of a narrow integer is in daily use. */
static bool is_extreme(mf_element element, mf_scalar value) {
    const double large = 0x1p24, small = 0x1p-40;
    double number = mf_scalar_number(mf_part_element(element), value), size = fabs(number);
    if (!mf_is_inexact(element))
        return size > large;
    return !(size <= large) || (size && size < fmax(small, mf_format_of(element)->tiny));
}

/* A negative zero is ordinary as a result, as of -1 * 0, but nobody supplies one. */
static bool is_extreme_lane(const mf_tensor *data, int64_t lane, bool given) {
    mf_scalar value = mf_get(data, lane);
    return is_extreme(data->element, value) ||
           (given && mf_is_inexact(data->element) && value.f == 0 && signbit(value.f));
}

/* Frameworks start each maximum at minus infinity. */
static bool starts_reductions(const mf_value *value) {
    MF_EACH_USE (use, value)
        if (!use->user->regions.count || use->user->def->flow.kind == MF_FLOW_LOOP ||
            use == use->user->operands.items[0])
            return false;
    return mf_constant_attr(value) && mf_is_tensor(value->type) && value->type->rank == 0;
}

static bool is_given(const mf_value *value) {
    return value->op ? mf_has_trait(value->op, MF_CONSTANT)
                     : mf_has_trait(value->block->region->op, MF_FUNCTION);
}

static bool holds_extremes(const mf_value *value, const mf_tensor *data) {
    if (!(mf_class_of(data->element) & (MF_NUMBERS | MF_INDEXES)) || starts_reductions(value) ||
        (!value->op && !is_given(value)))
        return false;
    for (int64_t lane = 0; lane < mf_lanes(data); lane++)
        if (mf_state_at(data, lane) != MF_POISON && is_extreme_lane(data, lane, is_given(value)))
            return true;
    /* An empty list of axes or sizes is no empty tensor to speak of. */
    return !data->count && !(value->op && is_given(value) && data->shape.count == 1);
}

bool mf_has_extreme_values(const mf_recording *recording) {
    MF_EACH (i, recording->order)
        if (holds_extremes(recording->order.items[i],
                           mf_recorded(recording, recording->order.items[i])))
            return true;
    return false;
}

bool mf_has_least_integer(const mf_recording *recording) {
    MF_EACH (i, recording->order) {
        const mf_tensor *data = mf_recorded(recording, recording->order.items[i]);
        for (int64_t at = 0; mf_class_of(data->element) == MF_SIGNED_INTS && at < data->count; at++)
            if (mf_get(data, at).i == mf_lowest(data->element).i)
                return true;
    }
    return false;
}

static mf_tensor *tamed(const mf_tensor *old, bool wholly, bool positive, mf_choices *choices) {
    mf_tensor *data = mf_tensor_new(old->element, old->shape);
    for (int64_t lane = 0; lane < mf_lanes(old); lane++) {
        bool inexact = mf_is_inexact(old->element),
             negative = !positive && !mf_is_unsigned(old->element) && mf_choose(choices, 2);
        double size = (double)(1 + mf_choose(choices, 9)) / (inexact ? 4 : 1);
        mf_set(data, lane,
               wholly || is_extreme_lane(old, lane, true)
                   ? mf_scalar_of(mf_part_element(old->element), negative ? -size : size)
                   : mf_get(old, lane));
    }
    return data;
}

static void tame_case(mf_case *test, int attempt) {
    mf_choices choices = mf_choices_from_seed(0, (uint64_t)attempt);
    bool positive = attempt % 2, wholly = attempt % 4 >= 2;
    MF_EACH (i, test->inputs.items[0]) {
        const mf_tensor *old = test->inputs.items[0].items[i];
        if (mf_class_of(old->element) & (MF_NUMBERS | MF_INDEXES))
            mf_replace_input(test, 0, i, tamed(old, wholly, positive, &choices));
    }
    MF_WALK (op, test->module->root) {
        const mf_attr *constant = op->results.count ? mf_constant_attr(mf_result(op, 0)) : NULL;
        mf_tensor *old = !constant                         ? NULL
                         : constant->kind == MF_ATTR_DENSE ? mf_retain(constant->tensor)
                                                           : mf_attr_tensor(constant);
        if (old && !mf_is_quantized(mf_result_type(op, 0)) &&
            holds_extremes(mf_result(op, 0), old)) {
            mf_tensor *data = tamed(old, false, positive, &choices);
            mf_set_attr(op, "value",
                        mf_literal_attr(&test->module->arena, mf_result_type(op, 0), data));
            mf_release(data);
        }
        mf_release(old);
    }
}

/* Small numbers take the place of the extreme ones, or of all inputs. Only a candidate in which
 * nothing extreme is left is worth a test. */
bool mf_tame_values(mf_edit *edit) {
    enum { ATTEMPTS = 12 };
    int attempt = 0;
    if (!edit->test->inputs.count || !mf_has_extreme_values(&edit->survey->recording))
        return false;
    while (attempt < ATTEMPTS && !mf_is_turn(edit))
        attempt++;
    if (!edit->reached)
        return false;
    tame_case(edit->test, attempt);
    mf_recording recording;
    bool tame = mf_record_run(edit->test, 0, edit->survey->latitude, edit->survey->fuel, &recording,
                              &(mf_error){0}) == MF_OK &&
                !mf_has_extreme_values(&recording);
    mf_recording_free(&recording);
    return tame;
}
