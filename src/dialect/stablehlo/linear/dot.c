/* dot_general and dot. */
#include "dialect/stablehlo/linear/dot.h"

const mf_attr_def mf_hlo_precision = {"precision", MF_SPELL_WORD,
                                      MF_WORDS("DEFAULT", "HIGH", "HIGHEST", "PACKED_NIBBLE")};
const mf_attr_def mf_hlo_dot_dims = {"dot", MF_SPELL_RECORD,
                                     MF_WORDS("lhs_batching_dimensions", "rhs_batching_dimensions",
                                              "lhs_contracting_dimensions",
                                              "rhs_contracting_dimensions")};
const mf_attr_def mf_hlo_dot_algorithm = {
    "dot_algorithm", MF_SPELL_RECORD,
    MF_WORDS("lhs_precision_type", "rhs_precision_type", "accumulation_type", "lhs_component_count",
             "rhs_component_count", "num_primitive_operations", "allow_imprecise_accumulation")};

mf_dot_dims mf_hlo_read_dot_dims(const mf_attr *record) {
    mf_dot_dims dims;
    for (int side = 0; side < 2; side++) {
        dims.batching[side] = mf_attr_dims(mf_field(record, mf_hlo_dot_dims.words[side]));
        dims.contracting[side] = mf_attr_dims(mf_field(record, mf_hlo_dot_dims.words[2 + side]));
    }
    return dims;
}

static void set_dot_dims(mf_op *op, const mf_dot_dims *dims) {
    mf_dims fields[] = {dims->batching[0], dims->batching[1], dims->contracting[0],
                        dims->contracting[1]};
    mf_hlo_set_record(op, "dot_dimension_numbers", fields, MF_COUNT(fields));
}

static bool parse_sides(mf_parser *parser, mf_dims sides[2]) {
    return mf_expect(parser, "=") && mf_parse_dims(parser, &sides[0]) && mf_expect(parser, "x") &&
           mf_parse_dims(parser, &sides[1]);
}

static bool parse_dot_dims(mf_parser *parser, mf_op *op) {
    mf_dot_dims dims = {0};
    if (mf_accept(parser, "batching_dims") &&
        !(parse_sides(parser, dims.batching) && mf_expect(parser, ",")))
        return false;
    if (!mf_expect(parser, "contracting_dims") || !parse_sides(parser, dims.contracting))
        return false;
    set_dot_dims(op, &dims);
    return true;
}

static void print_sides(mf_printer *printer, const char *name, const mf_dims sides[2]) {
    mf_appendf(printer->out, " %s = %s x %s", name, mf_dims_text(sides[0]).text,
               mf_dims_text(sides[1]).text);
}

static void print_dot_dims(mf_printer *printer, const mf_op *op) {
    mf_dot_dims dims = mf_hlo_read_dot_dims(mf_attr_of(op, "dot_dimension_numbers"));
    if (dims.batching[0].count) {
        print_sides(printer, "batching_dims", dims.batching);
        mf_print(printer, ",");
    }
    print_sides(printer, "contracting_dims", dims.contracting);
}

/* A plain dot contracts the left operand's last dimension with the right one's first. */
mf_dot_dims mf_hlo_dot_dims_of(const mf_op *op, int left_rank) {
    const char *name = "dot_dimension_numbers";
    const mf_attr *record = mf_find_spec(op->def, mf_span_of(name)) ? mf_attr_of(op, name) : NULL;
    return record ? mf_hlo_read_dot_dims(record)
                  : (mf_dot_dims){.contracting = {MF_DIMS(left_rank - 1), MF_DIMS(0)}};
}

mf_status mf_hlo_dot_shape(mf_inference *in, const mf_dot_dims *dims, mf_dims *shape) {
    mf_dims operands[] = {mf_in_shape(in, 0), mf_in_shape(in, 1)}, others[2];
    for (int side = 0; side < 2; side++) {
        mf_dims taken = mf_dims_join(dims->batching[side], dims->contracting[side]);
        MF_REQUIRE(
            in, dims->batching[side].count + dims->contracting[side].count <= operands[side].count,
            "names more dimensions than operand %d has", side);
        MF_TRY(mf_require_axes(in, "the batching and contracting dimensions", taken,
                               operands[side].count));
        others[side] = mf_dims_select(operands[side], mf_dims_others(operands[side].count, taken));
    }
    mf_dims batch = mf_dims_select(operands[0], dims->batching[0]);
    MF_REQUIRE(in, mf_shapes_compatible(batch, mf_dims_select(operands[1], dims->batching[1])),
               "batching dimension sizes must match for lhs and rhs");
    MF_REQUIRE(in,
               mf_shapes_compatible(mf_dims_select(operands[0], dims->contracting[0]),
                                    mf_dims_select(operands[1], dims->contracting[1])),
               "contracting dimension sizes must match for lhs and rhs");
    MF_REQUIRE(in, batch.count + others[0].count + others[1].count <= MF_MAX_RANK,
               "would have a result of more than %d dimensions", MF_MAX_RANK);
    *shape = mf_dims_join(batch, mf_dims_join(others[0], others[1]));
    return MF_OK;
}

mf_status mf_hlo_check_precision(mf_inference *in) {
    const mf_attr *precision = mf_attr_of(in->op, "precision_config");
    MF_REQUIRE(in, !precision || precision->items.count <= 2,
               "precision_config must have at most 2 entries");
    return MF_OK;
}

static mf_status infer_dot_general(mf_inference *in) {
    mf_dot_dims dims = mf_hlo_dot_dims_of(in->op, mf_in(in, 0)->rank);
    mf_dims shape;
    MF_TRY(mf_hlo_check_precision(in));
    MF_TRY(mf_hlo_dot_shape(in, &dims, &shape));
    return mf_give_shaped(in, in->op->results.count ? mf_declared(in, 0) : mf_in(in, 0), shape);
}

static mf_status infer_dot(mf_inference *in) {
    for (int side = 0; side < 2; side++)
        MF_REQUIRE(in, mf_in(in, side)->rank == 1 || mf_in(in, side)->rank == 2,
                   "operand %d must have rank 1 or 2", side);
    return infer_dot_general(in);
}

mf_status mf_hlo_dot(mf_step *s, const mf_dot_dims *dims, mf_term left, mf_term *sums) {
    int64_t depth = mf_dims_product(mf_dims_select(left->shape, dims->contracting[0]));
    MF_TRY(mf_spend(s->frame, s->op, mf_size_multiply(mf_dims_product(mf_out_shape(s, 0)), depth)));
    left = mf_hlo_factor(s, 0, left);
    *sums = mf_keep(s, mf_dot(s->numerics, dims, left, mf_hlo_factor(s, 1, mf_arg(s, 1))));
    return MF_OK;
}

static mf_status compute_dot(mf_step *s) {
    mf_dot_dims dims = mf_hlo_dot_dims_of(s->op, mf_arg(s, 0)->shape.count);
    mf_term sums;
    MF_TRY(mf_hlo_dot(s, &dims, mf_arg(s, 0), &sums));
    return mf_hlo_give_sums(s, sums);
}

mf_op *mf_hlo_begin_dot(mf_gen *gen, mf_value *left, mf_value *right, const mf_dot_dims *dims) {
    mf_op *op = MF_GEN_OP(gen, mf_gen_kind(gen, "dot_general"), left, right);
    if (op)
        set_dot_dims(op, dims);
    return op;
}

/* Splits the latest value's dimensions into batching, contracting and other ones, and makes a
 * second operand to match. */
static bool generate_dot_general(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *operands[2];
    int given = MF_GEN_CHANCE(gen, "hlo.dot.given_right", 35), made = !given;
    operands[given] = mf_gen_pick(
        gen, MF_GEN_CHANCE(gen, "hlo.dot.any_type", 5) ? MF_ANY_ELEMENT : MF_NUMBERS, 1, 4);
    const mf_type *type = operands[given]->type;
    int contracting = MF_GEN_CHANCE(gen, "hlo.dot.one_contracted", 70)
                          ? 1
                          : (int)mf_gen_between(gen, 0, type->rank);
    int batching = contracting < type->rank && MF_GEN_CHANCE(gen, "hlo.dot.batched", 30),
        others = MF_GEN_CHANCE(gen, "hlo.dot.one_free", 65) ? 1 : (int)mf_gen_between(gen, 0, 2);
    mf_dims shape = mf_gen_shape(gen, batching + contracting + others);
    mf_dims own = mf_gen_axes(gen, type->rank, batching + contracting),
            matching = mf_gen_axes(gen, shape.count, own.count);
    bool squared = MF_GEN_CHANCE(gen, "hlo.dot.squared", 8);
    mf_dot_dims dims = {0};
    MF_EACH (i, own) {
        mf_dims *lists = i < batching ? dims.batching : dims.contracting;
        mf_dims_push(&lists[given], own.at[i]);
        mf_dims_push(&lists[made], squared ? own.at[i] : matching.at[i]);
        shape.at[matching.at[i]] = type->sizes[own.at[i]];
    }
    if (mf_dims_product(shape) > 2 * gen->config.most_elements)
        return false;
    const mf_type *other = mf_with_shape(gen->arena, type, shape);
    operands[made] = squared        ? operands[given]
                     : gen->attempt ? mf_gen_fresh(gen, other, MF_BETWEEN(0, 2))
                                    : mf_gen_typed(gen, other);
    mf_op *op = mf_hlo_begin_dot(gen, operands[0], operands[1], &dims);
    /* Narrow operands are often accumulated in a wider type. */
    mf_types inferred;
    bool widens = type->element.bits < 32 && !mf_is_bool(type->element) &&
                  MF_GEN_CHANCE(gen, "hlo.dot.widened", 25);
    if (!widens || mf_infer(op, gen->arena, &inferred, &gen->error) != MF_OK)
        return mf_gen_emit(gen, op);
    return mf_gen_emit_as(gen, op,
                          mf_with_element(gen->arena, inferred.items[0],
                                          mf_is_integer(type->element)
                                              ? mf_as_kind(MF_I32, type->element.kind)
                                              : MF_F32));
}

const mf_op_def mf_hlo_dot_ops[] = {
    {"dot_general", .operands = 2, .results = 1,
     .attrs = MF_ATTRS({"dot_dimension_numbers", MF_AS_DEFINED, MF_REQUIRED, &mf_hlo_dot_dims},
                       MF_HLO_PRECISION_CONFIG,
                       {"algorithm", MF_AS_DEFINED, MF_OPTIONAL, &mf_hlo_dot_algorithm}),
     .syntax = "% , % , @dot_dimension_numbers [[ , precision = $precision_config ]] [[ , "
               "algorithm = $algorithm ]] attrs :function",
     .parse = parse_dot_dims, .print = print_dot_dims, .infer = infer_dot_general,
     MF_COMPOSITE(compute_dot), .generate = generate_dot_general, .weight = 16},
    {"dot", .operands = 2, .results = 1, .attrs = MF_ATTRS(MF_HLO_PRECISION_CONFIG),
     .syntax = "% , % [[ , precision = $precision_config ]] attrs :function", .infer = infer_dot,
     MF_COMPOSITE(compute_dot)},
    {0},
};
