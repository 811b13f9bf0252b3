/* Ops that cut a window out of a tensor, write one into it, or pad it. */
#include "dialect/stablehlo/movement/slice.h"

static bool parse_ranges(mf_parser *parser, mf_op *op) {
    mf_dims starts = {0}, limits = {0}, strides = {0};
    mf_expect(parser, "[");
    while (mf_more(parser, starts.count, "]")) {
        int64_t start, limit, stride = 1;
        if (starts.count == MF_MAX_RANK)
            return mf_parse_error(parser, mf_here(parser), "misfold takes at most %d dimensions",
                                  MF_MAX_RANK);
        if (!mf_parse_int(parser, &start) || !mf_expect(parser, ":") ||
            !mf_parse_int(parser, &limit) ||
            (mf_accept(parser, ":") && !mf_parse_int(parser, &stride)))
            return false;
        mf_dims_push(&starts, start);
        mf_dims_push(&limits, limit);
        mf_dims_push(&strides, stride);
    }
    mf_set_dims(op, "start_indices", starts);
    mf_set_dims(op, "limit_indices", limits);
    mf_set_dims(op, "strides", strides);
    return !parser->failed;
}

static void print_ranges(mf_printer *printer, const mf_op *op) {
    mf_dims starts = mf_dims_of(op, "start_indices"), limits = mf_dims_of(op, "limit_indices"),
            strides = mf_dims_of(op, "strides");
    mf_print(printer, " [");
    MF_EACH (d, starts) {
        mf_appendf(printer->out, "%s%lld:%lld", d ? ", " : "", (long long)starts.at[d],
                   (long long)limits.at[d]);
        if (strides.at[d] != 1)
            mf_appendf(printer->out, ":%lld", (long long)strides.at[d]);
    }
    mf_print(printer, "]");
}

mf_status mf_hlo_require_rank(mf_inference *in, const char *what, mf_dims dims, int rank) {
    MF_REQUIRE(in, dims.count == rank, "%s must have %d entries, but has %d", what, rank,
               dims.count);
    return MF_OK;
}

mf_status mf_hlo_give_slice(mf_inference *in, mf_dims starts, mf_dims limits, mf_dims strides) {
    mf_dims shape = mf_in_shape(in, 0);
    MF_TRY(mf_hlo_require_rank(in, "start_indices", starts, shape.count));
    MF_TRY(mf_hlo_require_rank(in, "limit_indices", limits, shape.count));
    MF_TRY(mf_hlo_require_rank(in, "strides", strides, shape.count));
    MF_EACH (d, shape) {
        MF_REQUIRE(in,
                   0 <= starts.at[d] && starts.at[d] <= limits.at[d] &&
                       (shape.at[d] == MF_DYNAMIC || limits.at[d] <= shape.at[d]),
                   "needs 0 <= start <= limit <= size in dimension %d, but slices %s from %s to %s",
                   d, mf_dims_text(mf_in_shape(in, 0)).text, mf_dims_text(starts).text,
                   mf_dims_text(limits).text);
        MF_REQUIRE(in, strides.at[d] > 0, "stride must be positive in dimension %d", d);
        shape.at[d] = limits.at[d] == starts.at[d]
                          ? 0
                          : (limits.at[d] - starts.at[d] - 1) / strides.at[d] + 1;
    }
    return mf_give_shaped(in, mf_in(in, 0), shape);
}

static mf_status infer_slice(mf_inference *in) {
    return mf_hlo_give_slice(in, mf_dims_of(in->op, "start_indices"),
                             mf_dims_of(in->op, "limit_indices"), mf_dims_of(in->op, "strides"));
}

static mf_status eval_slice(mf_frame *frame, const mf_op *op) {
    return mf_yield(frame, op,
                    mf_slice(mf_operand(frame, op, 0), mf_dims_of(op, "start_indices"),
                             mf_dims_of(op, "strides"), mf_result_shape(frame, op, 0)));
}

static bool generate_slice(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *operand = mf_gen_pick(gen, MF_ANY_ELEMENT, 1, MF_MAX_RANK);
    mf_dims limits = mf_shape_of(operand->type), starts = mf_dims_filled(limits.count, 0),
            strides = mf_dims_filled(limits.count, 1);
    int surely = mf_choose(gen->choices, limits.count), least = !gen->config.empties;
    MF_EACH (d, limits) {
        if (d != surely && MF_GEN_CHANCE(gen, "hlo.slice.whole", 60))
            continue;
        starts.at[d] = MF_GEN_CHANCE(gen, "hlo.slice.from_start", 35)
                           ? 0
                           : mf_gen_between(gen, 0, limits.at[d] - least);
        limits.at[d] = MF_GEN_CHANCE(gen, "hlo.slice.to_end", 35)
                           ? limits.at[d]
                           : mf_gen_between(gen, starts.at[d] + least, limits.at[d]);
        strides.at[d] =
            MF_GEN_CHANCE(gen, "hlo.slice.unit_stride", 70) ? 1 : mf_gen_between(gen, 2, 4);
    }
    return mf_hlo_slice(gen, operand, starts, limits, strides);
}

mf_status mf_hlo_give_padded(mf_inference *in, mf_dims low, mf_dims high, mf_dims interior) {
    mf_dims shape = mf_in_shape(in, 0);
    MF_REQUIRE(in, mf_in(in, 1)->rank == 0, "the padding value must have rank 0");
    MF_TRY(mf_require_same_element(in, 0, 1));
    MF_TRY(mf_hlo_require_rank(in, "edge_padding_low", low, shape.count));
    MF_TRY(mf_hlo_require_rank(in, "edge_padding_high", high, shape.count));
    MF_TRY(mf_hlo_require_rank(in, "interior_padding", interior, shape.count));
    MF_EACH (d, shape) {
        MF_REQUIRE(in, interior.at[d] >= 0, "interior padding cannot be negative");
        if (shape.at[d] != MF_DYNAMIC)
            shape.at[d] =
                mf_size_add(mf_size_add(low.at[d], high.at[d]),
                            mf_size_add(shape.at[d], mf_size_multiply(MF_MAX(shape.at[d] - 1, 0),
                                                                      interior.at[d])));
    }
    return mf_give_shaped(in, mf_in(in, 0), shape);
}

static mf_status infer_pad(mf_inference *in) {
    return mf_hlo_give_padded(in, mf_dims_of(in->op, "edge_padding_low"),
                              mf_dims_of(in->op, "edge_padding_high"),
                              mf_dims_of(in->op, "interior_padding"));
}

static mf_status eval_pad(mf_frame *frame, const mf_op *op) {
    return mf_yield(frame, op,
                    mf_pad(mf_operand(frame, op, 0), mf_operand(frame, op, 1),
                           mf_dims_of(op, "edge_padding_low"), mf_dims_of(op, "interior_padding"),
                           mf_result_shape(frame, op, 0)));
}

static bool generate_pad(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *operand = mf_gen_pick(gen, MF_ANY_ELEMENT, 1, MF_MAX_RANK);
    mf_element element = operand->type->element;
    mf_dims low = mf_dims_filled(operand->type->rank, 0), high = low, interior = low;
    int surely = mf_choose(gen->choices, low.count),
        least = MF_GEN_CHANCE(gen, "hlo.pad.negative", 40) ? -2 : 0;
    MF_EACH (d, low) {
        if (d != surely && MF_GEN_CHANCE(gen, "hlo.pad.none", 60))
            continue;
        low.at[d] = mf_gen_between(gen, least, 2);
        high.at[d] = mf_gen_between(gen, least, 2);
        interior.at[d] = MF_GEN_CHANCE(gen, "hlo.pad.interior", 30) ? mf_gen_between(gen, 1, 2) : 0;
    }
    mf_value *filler = MF_GEN_CHANCE(gen, "hlo.pad.zero", 40)
                           ? mf_gen_number(gen, element, 0)
                           : mf_gen_typed(gen, mf_hlo_scalar_type(gen, element));
    return mf_hlo_pad(gen, operand, filler, low, high, interior);
}

static mf_status require_starts(mf_inference *in, int first) {
    MF_REQUIRE(in, in->operands.count - first == mf_in(in, 0)->rank,
               "needs %d start indices, one for each dimension, but has %d", mf_in(in, 0)->rank,
               in->operands.count - first);
    for (int i = first; i < in->operands.count; i++) {
        MF_TRY(mf_require_class(in, mf_in(in, i), MF_INTS, "a start index"));
        MF_REQUIRE(in, mf_in(in, i)->rank == 0, "start indices must have rank 0");
        MF_TRY(mf_require_same_element(in, first, i));
    }
    return MF_OK;
}

mf_status mf_hlo_require_window(mf_inference *in, const char *what, mf_dims sizes) {
    mf_dims shape = mf_in_shape(in, 0);
    MF_TRY(mf_hlo_require_rank(in, what, sizes, shape.count));
    MF_EACH (d, shape)
        MF_REQUIRE(in,
                   sizes.at[d] == MF_DYNAMIC || (sizes.at[d] >= 0 && (shape.at[d] == MF_DYNAMIC ||
                                                                      sizes.at[d] <= shape.at[d])),
                   "%s %s must lie within the operand's shape %s", what, mf_dims_text(sizes).text,
                   mf_dims_text(shape).text);
    return MF_OK;
}

int64_t mf_hlo_clamped_start(const mf_numerics *numerics, const mf_tensor *indices, int64_t lane,
                             int64_t last, mf_bound *doubt) {
    mf_state state = mf_state_at(indices, lane);
    if (state != MF_EXACT && (last > 0 || state == MF_POISON)) {
        mf_bound open = state >= MF_OPEN ? mf_bound_at(indices, lane)
                                         : mf_open(numerics, "an index is not exact");
        *doubt = *mf_less_known(doubt, &open);
    }
    int64_t index = mf_get_index(indices, lane);
    return MF_CLAMP(index, 0, last);
}

/* Starts are clamped so that the window always lies inside the operand. */
static mf_dims read_starts(mf_frame *frame, const mf_op *op, int first, mf_dims sizes,
                           mf_bound *doubt) {
    mf_dims starts = mf_operand(frame, op, 0)->shape;
    MF_EACH (d, starts)
        starts.at[d] = mf_hlo_clamped_start(&frame->numerics, mf_operand(frame, op, first + d), 0,
                                            starts.at[d] - sizes.at[d], doubt);
    return starts;
}

static mf_status yield_with_doubt(mf_frame *frame, const mf_op *op, mf_tensor *result,
                                  const mf_bound *doubt) {
    if (mf_is_open(doubt))
        mf_open_all(&frame->numerics, result, doubt);
    return mf_yield(frame, op, result);
}

static mf_status infer_dynamic_slice(mf_inference *in) {
    mf_dims sizes = mf_dims_of(in->op, "slice_sizes");
    MF_TRY(require_starts(in, 1));
    MF_TRY(mf_hlo_require_window(in, "slice_sizes", sizes));
    MF_REQUIRE(in, mf_dims_find(sizes, MF_DYNAMIC) < 0, "slice_sizes cannot be negative");
    return mf_give_shaped(in, mf_in(in, 0), sizes);
}

static mf_status eval_dynamic_slice(mf_frame *frame, const mf_op *op) {
    mf_bound doubt = {0};
    mf_dims sizes = mf_dims_of(op, "slice_sizes"),
            starts = read_starts(frame, op, 1, sizes, &doubt);
    const mf_tensor *operand = mf_operand(frame, op, 0);
    return yield_with_doubt(
        frame, op, mf_read_view(operand, mf_window(operand->shape, starts), sizes), &doubt);
}

static mf_status infer_dynamic_update_slice(mf_inference *in) {
    MF_TRY(require_starts(in, 2));
    MF_TRY(mf_require_same_element(in, 0, 1));
    MF_TRY(mf_hlo_require_window(in, "the update's shape", mf_in_shape(in, 1)));
    return mf_give(in, mf_in(in, 0));
}

static mf_status eval_dynamic_update_slice(mf_frame *frame, const mf_op *op) {
    mf_bound doubt = {0};
    const mf_tensor *update = mf_operand(frame, op, 1);
    mf_dims starts = read_starts(frame, op, 2, update->shape, &doubt);
    mf_tensor *result = mf_unshare(mf_take_operand(frame, op, 0));
    mf_update_slice(result, update, starts);
    return yield_with_doubt(frame, op, result, &doubt);
}

mf_dims mf_hlo_choose_window(mf_gen *gen, mf_dims shape) {
    MF_EACH (d, shape)
        if (shape.at[d] > 0 && MF_GEN_CHANCE(gen, "hlo.partial_window", 65))
            shape.at[d] = mf_gen_between(gen, !gen->config.empties, shape.at[d]);
    return shape;
}

static bool emit_anywhere(mf_gen *gen, mf_value *value, mf_value *update, mf_dims sizes) {
    mf_element element = mf_hlo_index_element(gen);
    mf_value *starts[MF_MAX_RANK];
    MF_EACH (d, sizes)
        starts[d] =
            mf_hlo_indices(gen, element, MF_SCALAR_SHAPE, value->type->sizes[d] - sizes.at[d]);
    return mf_hlo_dynamic_window(gen, value, update, starts, sizes);
}

static bool generate_dynamic_slice(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *value = mf_gen_pick(gen, MF_ANY_ELEMENT, 1, 3);
    return emit_anywhere(gen, value, NULL, mf_hlo_choose_window(gen, mf_shape_of(value->type)));
}

/* The latest value is as often the update as the tensor that is updated. */
static bool generate_dynamic_update_slice(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *picked = mf_gen_pick(gen, MF_ANY_ELEMENT, 1, 3);
    mf_dims shape = mf_shape_of(picked->type);
    bool is_update = MF_GEN_CHANCE(gen, "hlo.update_given", 40);
    for (int d = 0; is_update && d < shape.count; d++)
        shape.at[d] += MF_GEN_CHANCE(gen, "hlo.update_smaller", 60) ? mf_gen_between(gen, 1, 3) : 0;
    mf_value *other =
        mf_gen_typed(gen, mf_with_shape(gen->arena, picked->type,
                                        is_update ? shape : mf_hlo_choose_window(gen, shape)));
    mf_value *update = is_update ? picked : other;
    return emit_anywhere(gen, is_update ? other : picked, update, mf_shape_of(update->type));
}

const mf_op_def mf_hlo_slice_ops[] = {
    {"slice", .operands = 1, .results = 1,
     .attrs = MF_ATTRS({"start_indices", MF_AS_DIMS}, {"limit_indices", MF_AS_DIMS},
                       {"strides", MF_AS_DIMS}),
     .syntax = "% @start_indices,limit_indices,strides attrs :function", .parse = parse_ranges,
     .print = print_ranges, .infer = infer_slice, .eval = eval_slice, .generate = generate_slice,
     .weight = 14},
    {"pad", .operands = 2, .results = 1,
     .attrs = MF_ATTRS({"edge_padding_low", MF_AS_DIMS}, {"edge_padding_high", MF_AS_DIMS},
                       {"interior_padding", MF_AS_DIMS}),
     .syntax = "% , % , low = $edge_padding_low , high = $edge_padding_high , interior = "
               "$interior_padding attrs :function",
     .infer = infer_pad, .eval = eval_pad, .generate = generate_pad, .weight = 14},
    {"dynamic_slice", .operands = 1, .results = 1, .traits = MF_VARIADIC,
     .attrs = MF_ATTRS({"slice_sizes", MF_AS_DIMS}),
     .syntax = "%* , sizes = $slice_sizes attrs :function", .infer = infer_dynamic_slice,
     .eval = eval_dynamic_slice, .generate = generate_dynamic_slice, .weight = 10},
    {"dynamic_update_slice", .operands = 2, .results = 1, .traits = MF_VARIADIC,
     .syntax = "%* attrs :function", .infer = infer_dynamic_update_slice,
     .eval = eval_dynamic_update_slice, .generate = generate_dynamic_update_slice, .weight = 10},
    {0},
};
