#include "ir/strided.h"

static void append_entry(mf_buffer *out, const char *before, uint64_t entry) {
    mf_append(out, before);
    if ((int64_t)entry == MF_DYNAMIC)
        mf_append(out, "?");
    else
        mf_append_int(out, (int64_t)entry);
}

static void print_strided(mf_buffer *out, const mf_attr *record) {
    const mf_attr *strides = mf_field(record, "strides");
    mf_append(out, "[");
    MF_EACH (d, *strides)
        append_entry(out, d ? ", " : "", strides->entries[d]);
    mf_append(out, "]");
    if (mf_field(record, "offset")->bits)
        append_entry(out, ", offset: ", mf_field(record, "offset")->bits);
}

const mf_attr_def mf_strided_layout = {"strided", .words = MF_WORDS("strides", "offset"),
                                       .print = print_strided};

const mf_attr *mf_strided_attr(mf_arena *arena, const int64_t *strides, int count, int64_t offset) {
    mf_named_attrs fields = {0};
    mf_put_attr(arena, &fields, "strides", mf_list_attr(arena, MF_I64, strides, count));
    mf_put_attr(arena, &fields, "offset", mf_int_attr(arena, offset));
    return mf_record_attr(arena, NULL, &mf_strided_layout, fields);
}

static int64_t times(int64_t a, int64_t b) {
    return a == MF_DYNAMIC || b == MF_DYNAMIC ? MF_DYNAMIC : mf_size_multiply(a, b);
}

static bool has_dimension(const mf_affine *node) {
    return node->left ? has_dimension(node->left) || has_dimension(node->right)
                      : node->kind == MF_AFFINE_DIMENSION;
}

/* Adds `factor` times the expression to the layout. False unless it is linear. */
static bool add_terms(const mf_affine *node, int64_t factor, mf_view *layout) {
    if (node->kind == MF_AFFINE_ADD)
        return add_terms(node->left, factor, layout) && add_terms(node->right, factor, layout);
    if (node->kind == MF_AFFINE_MULTIPLY) {
        bool swaps = has_dimension(node->right);
        const mf_affine *scale = swaps ? node->left : node->right;
        int64_t by = scale->kind == MF_AFFINE_NUMBER ? scale->number : MF_DYNAMIC;
        return !has_dimension(scale) &&
               add_terms(swaps ? node->right : node->left, times(factor, by), layout);
    }
    bool strides = node->kind == MF_AFFINE_DIMENSION;
    int64_t *sum = strides ? &layout->strides.at[node->number] : &layout->offset;
    int64_t term = strides                          ? factor
                   : node->kind == MF_AFFINE_NUMBER ? times(factor, node->number)
                                                    : MF_DYNAMIC;
    *sum = *sum == MF_DYNAMIC || term == MF_DYNAMIC ? MF_DYNAMIC : mf_size_add(*sum, term);
    return !node->left;
}

bool mf_is_identity_map(const mf_attr *attr) {
    const mf_affine_map *map = attr->kind == MF_ATTR_AFFINE ? attr->map : NULL;
    bool same = map && !map->is_set && !map->symbols && map->results.count == map->dimensions;
    for (int d = 0; same && d < map->dimensions; d++)
        same = map->results.items[d]->kind == MF_AFFINE_DIMENSION &&
               map->results.items[d]->number == d;
    return same;
}

bool mf_has_identity_layout(const mf_type *memref) {
    return !mf_field(memref->parameters, "layout") && mf_as_tensor(memref)->rank != MF_UNRANKED;
}

bool mf_layout_of(const mf_type *memref, mf_view *layout) {
    const mf_attr *attr = mf_field(memref->parameters, "layout");
    mf_dims shape = mf_shape_of(mf_as_tensor(memref));
    *layout = (mf_view){0, mf_dims_filled(shape.count, 0)};
    if (mf_has_identity_layout(memref)) {
        int64_t stride = 1;
        for (int d = shape.count - 1; d >= 0; stride = times(stride, shape.at[d--]))
            layout->strides.at[d] = stride;
        return true;
    }
    if (attr && attr->kind == MF_ATTR_AFFINE)
        return attr->map->dimensions == shape.count && attr->map->results.count == 1 &&
               add_terms(attr->map->results.items[0], 1, layout);
    if (!attr || attr->def != &mf_strided_layout || mf_field(attr, "strides")->count != shape.count)
        return false;
    for (int d = -1; d < shape.count; d++) {
        int64_t entry = (int64_t)(d < 0 ? mf_field(attr, "offset")->bits
                                        : mf_field(attr, "strides")->entries[d]);
        *(d < 0 ? &layout->offset : &layout->strides.at[d]) = times(entry, 1);
    }
    return true;
}

const mf_type *mf_memref_like(mf_arena *arena, const mf_type *memref, const mf_type *tensor) {
    mf_type *type = (mf_type *)mf_bare_type(arena, memref->def);
    mf_named_attrs fields = {0};
    mf_put_attr(arena, &fields, "tensor", mf_type_attr(arena, tensor));
    if (mf_field(memref->parameters, "space"))
        mf_put_attr(arena, &fields, "space", mf_field(memref->parameters, "space"));
    type->parameters = mf_record_attr(arena, NULL, memref->def->parameters, fields);
    return memref->def->settle(arena, type);
}
