#include "oracles/judge/convention.h"

#include "ir/strided.h"

bool mf_has_other_layout(const mf_type *old, const mf_type *now) {
    return old->contents && now->contents && mf_field(old->parameters, "layout") &&
           mf_has_identity_layout(now);
}

/* Where the layout of `old` puts an element, in a row-major buffer of `shape`; or -1. */
static int64_t place_of(const mf_type *old, const mf_dims *index, const mf_dims *shape) {
    const mf_attr *attr = mf_field(old->parameters, "layout");
    mf_dims place = {0}, strides = mf_strides(*shape);
    mf_view layout;
    if (attr->kind == MF_ATTR_AFFINE && !attr->map->symbols &&
        attr->map->dimensions == index->count) {
        MF_EACH (d, attr->map->results)
            mf_dims_push(&place, mf_affine_value(attr->map->results.items[d],
                                                 &(mf_affine_point){index->at}));
    } else if (mf_layout_of(old, &layout) && layout.offset != MF_DYNAMIC &&
               mf_dims_find(layout.strides, MF_DYNAMIC) < 0) {
        place = MF_DIMS(layout.offset);
        MF_EACH (d, layout.strides)
            place.at[0] =
                mf_size_add(place.at[0], mf_size_multiply(index->at[d], layout.strides.at[d]));
    }
    bool fits = place.count == shape->count;
    MF_EACH (d, place)
        fits &= place.at[d] >= 0 && place.at[d] < shape->at[d];
    return fits ? mf_offset(&place, &strides) : -1;
}

/* Replaces a buffer's contents by the same in the other layout: from `old` if `forward`. */
static mf_status lay_out(const mf_type *old, const mf_type *now, bool forward,
                         const mf_limits *limits, mf_tensor **contents, mf_error *error) {
    if (!mf_has_other_layout(old, now) || mf_conforms(*contents, forward ? now : old))
        return MF_OK;
    mf_dims logical = mf_shape_of(old->contents), physical = mf_shape_of(now->contents);
    bool known = mf_is_static(old->contents) && mf_is_static(now->contents) &&
                 mf_same_element_type(old->contents, now->contents) &&
                 MF_MAX(mf_dims_product(physical), mf_dims_product(logical)) <=
                     limits->of[MF_LIMIT_ELEMENTS];
    mf_tensor *moved =
        known ? mf_tensor_new((*contents)->element, forward ? physical : logical) : NULL;
    for (int64_t at = 0; known && at < mf_dims_product(logical); at++) {
        mf_dims index = mf_index_at(logical, at);
        int64_t place = place_of(old, &index, &physical);
        known = place >= 0;
        if (known)
            mf_copy_element(moved, forward ? place : at, *contents, forward ? at : place);
    }
    mf_release(known ? *contents : moved);
    *contents = known ? moved : *contents;
    return known ? MF_OK
                 : mf_fail(error, MF_UNSUPPORTED, MF_NOWHERE, "misfold cannot pass %s as %s",
                           mf_type_text(old).text, mf_type_text(now).text);
}

static bool is_buffered(const mf_type *type) {
    return type->contents || (mf_is_tensor(type) && !type->vector);
}

typedef struct {
    mf_latitude latitude;
    mf_types types;
    const mf_tensors *expected, *given, *buffers;
    int tries;
} alignment;

static bool permits(alignment *a, int result, const mf_tensor *value) {
    mf_buffer line = {0};
    bool wrong = !value || a->tries-- <= 0 ||
                 mf_describe_wrong_value(a->latitude, "", a->expected->items[result], value, &line);
    mf_buffer_free(&line);
    return !wrong;
}

/* Nothing says which results were dropped for which arguments, so any way that fits will do. */
static bool align(alignment *a, int result, int next, mf_tensors *whole) {
    if (result == a->expected->count)
        return next == a->given->count;
    for (int drops = 0; drops < 2; drops++) {
        const mf_tensor *value = !drops && next < a->given->count ? a->given->items[next] : NULL;
        value = permits(a, result, value) ? value : NULL;
        for (int i = 0;
             drops && !value && i < a->buffers->count && is_buffered(a->types.items[result]); i++)
            value = permits(a, result, a->buffers->items[i]) ? a->buffers->items[i] : NULL;
        if (!value)
            continue;
        mf_push(whole, mf_retain(value));
        if (align(a, result + 1, next + !drops, whole))
            return true;
        mf_release(whole->items[--whole->count]);
    }
    return false;
}

static void restore_dropped(alignment a, mf_tensors *results) {
    mf_tensors whole = {0};
    if (align(&a, 0, 0, &whole)) {
        mf_tensors_free(results);
        *results = whole;
    } else {
        mf_tensors_free(&whole);
    }
}

/* Each result that is a buffer has become a last argument. */
static bool has_output_buffers(const mf_type *old, const mf_type *now) {
    int moved = 0;
    MF_EACH (i, old->results)
        moved += is_buffered(old->results.items[i]);
    bool fits = moved && now->inputs.count == old->inputs.count + moved &&
                now->results.count == old->results.count - moved;
    for (int i = old->inputs.count; fits && i < now->inputs.count; i++)
        fits = now->inputs.items[i]->contents;
    return fits;
}

static bool can_hold(const mf_type *old, const mf_type *now) {
    if (!is_buffered(old) || !now->contents)
        return mf_types_equal(old, now);
    const mf_type *contents = old->contents ? old->contents : old;
    return mf_has_other_layout(old, now) ? mf_same_element_type(contents, now->contents)
                                         : mf_types_compatible(contents, now->contents);
}

bool mf_is_bufferized_form(const mf_type *old, const mf_type *now) {
    bool fits = old->inputs.count == now->inputs.count || has_output_buffers(old, now),
         lends = false;
    for (int i = 0; fits && i < old->inputs.count; i++)
        fits = can_hold(old->inputs.items[i], now->inputs.items[i]);
    MF_EACH (i, now->inputs)
        lends |= now->inputs.items[i]->contents != NULL;
    int next = 0;
    MF_EACH (i, old->results) {
        bool kept =
            next < now->results.count && can_hold(old->results.items[i], now->results.items[next]);
        fits &= kept || (lends && is_buffered(old->results.items[i]));
        next += kept;
    }
    return fits && next == now->results.count;
}

static bool is_chained(mf_types old, mf_types now) {
    bool fits = now.count == old.count + 1 && mf_is_token(now.items[0]);
    for (int i = 1; fits && i < now.count; i++)
        fits = mf_holds_any_value(now.items[i]);
    return fits;
}

bool mf_is_chained_form(const mf_type *old, const mf_type *now) {
    return is_chained(old->inputs, now->inputs) && is_chained(old->results, now->results);
}

static mf_status run_chained(const mf_tensors *given, const mf_op *variant,
                             const mf_run_options *options, mf_tensors *results, mf_error *error) {
    mf_tensors inputs = {0};
    mf_push(&inputs, mf_tensor_tuple(&(mf_tensors){0}));
    MF_EACH (i, *given)
        mf_push(&inputs, mf_retain(given->items[i]));
    mf_status status = mf_run_flat(options, variant, &inputs, results, error);
    if (status == MF_OK && options->trace)
        mf_remove(&options->trace->arguments, 0);
    mf_tensors_free(&inputs);
    return status;
}

static void add_output_buffers(const mf_op *variant, mf_types types, const mf_tensors *expected,
                               mf_tensors *inputs) {
    const mf_numerics numerics = {MF_NOMINAL, variant, true};
    mf_bound poison = mf_undefined(&numerics, "nothing has been written to it");
    MF_EACH (i, types) {
        if (!is_buffered(types.items[i]))
            continue;
        mf_tensor *buffer = mf_tensor_new(expected->items[i]->element, expected->items[i]->shape);
        mf_open_all(&numerics, buffer, &poison);
        mf_push(inputs, buffer);
    }
}

static void take_output_buffers(const mf_type *old, const mf_tensors *buffers,
                                mf_tensors *results) {
    mf_tensors whole = {0};
    for (int i = 0, given = 0, buffer = old->inputs.count; i < old->results.count; i++)
        mf_push(&whole, mf_retain(is_buffered(old->results.items[i]) ? buffers->items[buffer++]
                                                                     : results->items[given++]));
    mf_tensors_free(results);
    *results = whole;
}

static mf_status run_adapted(const mf_expectation *expectation, int index, const mf_op *variant,
                             const mf_run_options *options, mf_tensors *inputs, mf_tensors *results,
                             mf_error *error) {
    enum { MOST_COMPARISONS = 1000 };
    const mf_type *old = mf_signature(expectation->entry), *now = mf_signature(variant);
    const mf_tensors *expected = &expectation->results.items[index];
    mf_tensors *buffers = &options->trace->arguments;
    int shared = MF_MIN(old->inputs.count, now->inputs.count);
    bool outputs = has_output_buffers(old, now);
    for (int i = 0; i < shared; i++)
        MF_TRY(lay_out(old->inputs.items[i], now->inputs.items[i], true, options->limits,
                       &inputs->items[i], error));
    if (outputs)
        add_output_buffers(variant, old->results, expected, inputs);
    MF_TRY(mf_run_flat(options, variant, inputs, results, error));
    for (int i = 0; i < shared; i++)
        MF_TRY(lay_out(old->inputs.items[i], now->inputs.items[i], false, options->limits,
                       &buffers->items[i], error));
    if (results->count != now->results.count)
        return MF_OK;
    for (int i = 0; results->count == old->results.count && i < results->count; i++)
        MF_TRY(lay_out(old->results.items[i], now->results.items[i], false, options->limits,
                       &results->items[i], error));
    if (outputs)
        take_output_buffers(old, buffers, results);
    else if (results->count < expected->count)
        restore_dropped((alignment){expectation->latitude, old->results, expected, results, buffers,
                                    MOST_COMPARISONS},
                        results);
    return MF_OK;
}

mf_status mf_run_variant(const mf_expectation *expectation, int index, const mf_op *variant,
                         const mf_run_options *options, mf_tensors *results, mf_error *error) {
    if (expectation->entry &&
        mf_is_chained_form(mf_signature(expectation->entry), mf_signature(variant)))
        return run_chained(&expectation->inputs.items[index], variant, options, results, error);
    const mf_type *old = options->trace ? mf_signature(expectation->entry) : NULL;
    if (!old || old->results.count != expectation->results.items[index].count)
        return mf_run_flat(options, variant, &expectation->inputs.items[index], results, error);
    mf_tensors inputs = mf_tensors_copy(&expectation->inputs.items[index]);
    mf_status status = run_adapted(expectation, index, variant, options, &inputs, results, error);
    mf_tensors_free(&inputs);
    return status;
}
