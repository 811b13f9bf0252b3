/* Ops that make a vector from its elements, or read and write some of them. */
#include "compute/convert.h"
#include "dialect/vector/vector.h"
#include "eval/trace.h"

const mf_attr_def mf_vector_punctuation = {
    "punctuation", MF_SPELL_CASE, MF_WORDS("no_punctuation", "newline", "comma", "open", "close")};

enum { POISON_INDEX = -1 };

/* MLIR 16 has "position", which is all static, and its extract does not spell its result's type. */
static const char *position_name(const mf_op *op) {
    return mf_attr_of(op, "position") ? "position" : "static_position";
}

static bool inserts(const mf_op *op) {
    return op->def->operands == 2;
}

static const mf_type *part_type(mf_arena *arena, const mf_type *vector, int depth) {
    return mf_vector_or_scalar(arena, vector, mf_dims_others(vector->rank, mf_dims_range(depth)));
}

static void use_old_position(mf_op *op) {
    mf_set_dims(op, "position", mf_mixed_list(op, "static_position"));
    mf_remove_attr(op, "static_position");
}

static bool parse_position(mf_parser *parser, mf_op *op) {
    const mf_type *first = NULL, *second = NULL;
    if (mf_parse_operands(parser, op) && mf_expect(parser, "[") &&
        mf_parse_mixed_list(parser, op, "static_position") && mf_expect(parser, "]") &&
        mf_parse_attrs(parser, op) && mf_expect(parser, ":"))
        first = mf_parse_type(parser);
    if (first && (inserts(op) ? mf_expect(parser, "into") : mf_accept(parser, "from")))
        second = mf_parse_type(parser);
    if (parser->failed || !first)
        return false;
    mf_dims position = mf_mixed_list(op, "static_position");
    if (op->operands.count != op->def->operands + mf_count_dynamic(position))
        return mf_parse_error(parser, op->location, "'%s' has the wrong operands", op->name);
    if (!second) {
        second = first;
        first = part_type(parser->arena, second, position.count);
        use_old_position(op);
    }
    mf_add_result(op, inserts(op) ? second : first);
    return mf_type_operand(parser, op, inserts(op), second) &&
           (!inserts(op) || mf_type_operand(parser, op, 0, first));
}

static void print_position(mf_printer *printer, const mf_op *op) {
    int next = op->def->operands;
    mf_print(printer, " ");
    mf_print_operands(printer, op, 0, next);
    mf_print(printer, inserts(op) ? " [" : "[");
    mf_print_mixed_list(printer, op, position_name(op), &next);
    mf_print(printer, "]");
    mf_print_attrs(printer, op, " ");
    mf_print(printer, " : ");
    if (inserts(op) || !mf_attr_of(op, "position")) {
        mf_append_type(printer->out, inserts(op) ? mf_operand_type(op, 0) : mf_result_type(op, 0));
        mf_print(printer, inserts(op) ? " into " : " from ");
    }
    mf_append_type(printer->out, mf_operand_type(op, inserts(op)));
}

/* Up to MLIR 20 or so, a vector of one element may stand for the scalar. */
static mf_status infer_position(mf_inference *in) {
    const mf_op *op = in->op;
    const mf_type *whole = mf_in(in, inserts(op));
    mf_dims position = mf_mixed_list(op, position_name(op));
    MF_TRY(mf_require_vector(in, whole, position.count));
    MF_REQUIRE(in, mf_attr_of(op, position_name(op)), "requires attribute 'static_position'");
    MF_TRY(mf_require_indices(in, op->def->operands, mf_count_dynamic(position)));
    MF_EACH (d, position)
        MF_REQUIRE(in,
                   position.at[d] == MF_DYNAMIC ||
                       (position.at[d] >= POISON_INDEX && position.at[d] < whole->sizes[d]),
                   "has the position %s, which is outside %s", mf_dims_text(position).text,
                   mf_type_text(whole).text);
    const mf_type *part = part_type(in->arena, whole, position.count),
                  *given = inserts(op)         ? mf_in(in, 0)
                           : op->results.count ? mf_declared(in, 0)
                                               : part;
    if (!part->vector && given->vector && given->rank <= 1 &&
        mf_dims_product(mf_shape_of(given)) == 1)
        part = mf_with_element(in->arena, given, whole->element);
    MF_REQUIRE(in, !inserts(op) || mf_types_compatible(given, part), "needs %s, but has %s",
               mf_type_text(part).text, mf_type_text(given).text);
    return mf_give(in, inserts(op) ? whole : part);
}

/* Of the part's first lane, or -1 if the position is outside the vector or is poison. For
 * extractelement and insertelement, it is their last operand. */
static mf_status locate_part(mf_frame *frame, const mf_op *op, int64_t *offset) {
    mf_dims shape = mf_operand(frame, op, inserts(op))->shape, strides = mf_strides(shape),
            position = op->def->attrs ? mf_mixed_list(op, position_name(op))
                                      : mf_dims_filled(shape.count, MF_DYNAMIC);
    *offset = -1;
    for (int i = op->def->operands; i < op->operands.count; i++)
        if (mf_state_at(mf_operand(frame, op, i), 0) == MF_POISON)
            return MF_OK;
    MF_TRY(mf_read_entries(frame, op, &position, &(int){op->def->operands}));
    MF_EACH (d, position)
        if (position.at[d] < 0 || position.at[d] >= shape.at[d])
            return MF_OK;
    strides.count = position.count;
    *offset = mf_offset(&position, &strides);
    return MF_OK;
}

static mf_status eval_position(mf_frame *frame, const mf_op *op) {
    const mf_tensor *first = mf_operand(frame, op, 0);
    mf_dims shape = mf_result_shape(frame, op, 0);
    int64_t offset;
    MF_TRY(locate_part(frame, op, &offset));
    if (offset < 0)
        return mf_yield(
            frame, op,
            mf_poison_vector(frame, first->element, shape, "its position is outside the vector"));
    if (!inserts(op))
        return mf_yield(frame, op,
                        mf_read_view(first, (mf_view){offset, mf_strides(shape)}, shape));
    mf_tensor *result = mf_unshare(mf_take_operand(frame, op, 1));
    mf_copy_row(result, (mf_row){offset, 1}, first, (mf_row){0, 1}, first->count);
    return mf_yield(frame, op, result);
}

/* Often where the vector's maker has just put something. */
static mf_dims choose_position(mf_gen *gen, const mf_value *vector, int depth) {
    mf_dims before = mf_is_named(vector->op, "vector.insert")
                         ? mf_mixed_list(vector->op, position_name(vector->op))
                         : MF_SCALAR_SHAPE,
            position = {0};
    for (int d = 0; d < depth; d++) {
        bool same =
            d < before.count && before.at[d] >= 0 && MF_GEN_CHANCE(gen, "vector.same_position", 60);
        mf_dims_push(&position, same ? before.at[d]
                                : MF_GEN_CHANCE(gen, "vector.dynamic_position", 12)
                                    ? MF_DYNAMIC
                                    : mf_gen_between(gen, 0, vector->type->sizes[d] - 1));
    }
    return position;
}

/* `part` is NULL for an extract. */
static mf_op *position_op(mf_gen *gen, mf_value *part, mf_value *vector, mf_dims position) {
    mf_op *op = part ? MF_GEN_OP(gen, mf_gen_kind(gen, "vector.insert"), part, vector)
                     : MF_GEN_OP(gen, mf_gen_kind(gen, "vector.extract"), vector);
    MF_EACH (d, position)
        if (position.at[d] == MF_DYNAMIC)
            mf_add_operand(op, mf_gen_index(gen, 0, vector->type->sizes[d] - 1));
    mf_set_dims(op, "static_position", position);
    mf_add_result(op, part ? vector->type : part_type(gen->arena, vector->type, position.count));
    if (!mf_count_dynamic(position) && mf_dims_find(position, POISON_INDEX) < 0 &&
        !mf_gen_takes(gen, op))
        use_old_position(op);
    return op;
}

mf_value *mf_gen_extract(mf_gen *gen, mf_value *vector, int depth) {
    return vector ? mf_gen_emit(gen,
                                position_op(gen, NULL, vector, choose_position(gen, vector, depth)))
                  : NULL;
}

static int choose_depth(mf_gen *gen, const mf_value *vector) {
    int rank = vector->type->rank;
    return MF_GEN_CHANCE(gen, "vector.whole_part", 3)
               ? 0
               : (int)mf_gen_between(gen, MF_MIN(rank, 1), rank);
}

static bool generate_extract(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *vector = mf_gen_vector(gen, !MF_GEN_CHANCE(gen, "vector.any_rank", 15), MF_MAX_RANK);
    if (!vector->type->vector)
        return false;
    if (!MF_GEN_CHANCE(gen, "vector.poison_position", 3) || !vector->type->rank)
        return mf_gen_extract(gen, vector, choose_depth(gen, vector));
    mf_value *poison =
        mf_arith_emit_poison(gen, position_op(gen, NULL, vector, MF_DIMS(POISON_INDEX)));
    return poison && mf_arith_mask(gen, mf_gen_typed(gen, poison->type), poison);
}

/* A run of inserts may come to cover the vector. */
static bool generate_insert(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *vector = mf_gen_vector(gen, 1, MF_MAX_RANK);
    int depth = choose_depth(gen, vector);
    if (!vector->type->vector)
        return false;
    for (int left = MF_GEN_CHANCE(gen, "vector.insert_run", 25) ? (int)mf_gen_between(gen, 2, 4)
                                                                : 1;
         vector && left > 0; left--) {
        mf_value *part = mf_gen_typed(gen, part_type(gen->arena, vector->type, depth));
        vector =
            mf_gen_emit(gen, position_op(gen, part, vector, choose_position(gen, vector, depth)));
    }
    return vector;
}

static mf_status infer_one_element(mf_inference *in) {
    const mf_type *whole = mf_in(in, inserts(in->op));
    MF_TRY(mf_require_vector(in, whole, 0));
    MF_REQUIRE(in, whole->rank <= 1 && in->operands.count == in->op->def->operands + whole->rank,
               "needs a vector of rank 1 and a position, or one of rank 0 and none");
    const mf_type *position = mf_in(in, in->operands.count - 1);
    MF_REQUIRE(in, !whole->rank || (!mf_is_tensor(position) && mf_is_integer(position->element)),
               "needs an integer for its position");
    if (!inserts(in->op))
        return mf_give(in, mf_element_type(in->arena, whole));
    MF_TRY(mf_require_element_of(in, mf_in(in, 0), whole));
    return mf_give(in, whole);
}

static bool parse_lane(mf_parser *parser, mf_op *op) {
    const mf_type *type = NULL;
    if (mf_peek(parser) != '%')
        return true;
    if (mf_parse_operand(parser, op) && mf_expect(parser, ":"))
        type = mf_parse_type(parser);
    return type && mf_type_operand(parser, op, op->operands.count - 1, type);
}

static void print_lane(mf_printer *printer, const mf_op *op) {
    if (op->operands.count > op->def->operands)
        mf_print_typed_operands(printer, op, op->def->operands, op->operands.count);
}

static bool generate_one_element(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *vector = mf_gen_vector(gen, 1, 1),
             *lane = mf_gen_index(gen, 0, vector->type->sizes[0] - 1);
    if (kind->def->operands == 1)
        return mf_gen_emit(gen, MF_GEN_OP(gen, kind, vector, lane));
    return mf_gen_emit(gen, MF_GEN_OP(gen, kind,
                                      mf_gen_typed(gen, mf_element_type(gen->arena, vector->type)),
                                      vector, lane));
}

static mf_status infer_from_elements(mf_inference *in) {
    const mf_type *type = mf_declared(in, 0);
    MF_TRY(mf_require_vector(in, type, 0));
    MF_REQUIRE(in, mf_dims_product(mf_shape_of(type)) == in->operands.count,
               "cannot make %s from %d elements", mf_type_text(type).text, in->operands.count);
    MF_EACH (i, in->operands)
        MF_TRY(mf_require_element_of(in, mf_in(in, i), type));
    return mf_give(in, type);
}

enum { MOST_ELEMENTS = 8 };

static mf_op *elements_of(mf_gen *gen, mf_value *vector) {
    mf_op *op = MF_GEN_OP(gen, mf_gen_kind(gen, "vector.to_elements"), vector);
    return mf_dims_product(mf_shape_of(vector->type)) <= MOST_ELEMENTS && mf_gen_emit(gen, op)
               ? op
               : NULL;
}

/* Most often a run of another vector's elements, perhaps with a stranger among them. */
static bool generate_from_elements(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *source = mf_gen_vector(gen, 1, 3), *elements[MOST_ELEMENTS];
    if (!source->type->vector)
        return false;
    mf_dims from = mf_shape_of(source->type), shape = MF_DIMS(mf_gen_size_like(gen, from));
    shape.at[0] = MF_MIN(shape.at[0], MOST_ELEMENTS);
    if (shape.at[0] <= MOST_ELEMENTS / 2 && MF_GEN_CHANCE(gen, "vector.element_matrix", 25))
        shape = MF_DIMS(mf_gen_between(gen, 1, 2), shape.at[0]);
    const mf_op *all =
        MF_GEN_CHANCE(gen, "vector.all_elements", 40) ? elements_of(gen, source) : NULL;
    int64_t lanes = mf_dims_product(from), lane = 0;
    int count = (int)mf_dims_product(shape);
    for (int i = 0; i < count; i++, lane++) {
        lane = MF_GEN_CHANCE(gen, "vector.lane_jump", 20) ? mf_gen_between(gen, 0, lanes - 1)
                                                          : lane % lanes;
        elements[i] =
            MF_GEN_CHANCE(gen, "vector.strange_element", 10)
                ? mf_gen_typed(gen, mf_element_type(gen->arena, source->type))
            : all ? mf_result(all, (int)lane)
                  : mf_gen_emit(gen, position_op(gen, NULL, source, mf_index_at(from, lane)));
    }
    return mf_gen_emit_as(gen, mf_gen_op_of(gen, kind, elements, count),
                          mf_vector_of(gen->arena, source->type->element, shape));
}

enum { MOST_RESULTS = 1 << 16 };

static mf_status infer_to_elements(mf_inference *in) {
    int64_t count = mf_dims_product(mf_in_shape(in, 0));
    MF_TRY(mf_require_vector(in, mf_in(in, 0), 0));
    MF_REQUIRE(in, count <= MOST_RESULTS, "would have more than %d results", MOST_RESULTS);
    for (const mf_type *element = mf_element_type(in->arena, mf_in(in, 0)); count > 0; count--)
        mf_give(in, element);
    return MF_OK;
}

static bool parse_element_types(mf_parser *parser, mf_op *op) {
    const mf_type *vector = mf_operand_type(op, 0),
                  *element = mf_element_type(parser->arena, vector);
    for (int64_t left = MF_MIN(mf_dims_product(mf_shape_of(vector)), MOST_RESULTS); left > 0;
         left--)
        mf_add_result(op, element);
    return true;
}

static mf_status eval_to_elements(mf_frame *frame, const mf_op *op) {
    mf_tensors elements = {0};
    MF_EACH (i, op->results)
        mf_push(&elements, mf_element_at(mf_operand(frame, op, 0), i));
    return mf_yield_all(frame, op, &elements);
}

static bool generate_to_elements(mf_gen *gen, const mf_op_kind *kind) {
    return elements_of(gen, mf_gen_vector(gen, 1, 2));
}

static mf_status infer_step(mf_inference *in) {
    MF_TRY(mf_require_vector(in, mf_declared(in, 0), 1));
    MF_REQUIRE(in, mf_declared(in, 0)->rank == 1 && mf_is_integer(mf_declared(in, 0)->element),
               "must give a vector of integers of rank 1");
    return mf_infer_declared(in);
}

static mf_status eval_step(mf_frame *frame, const mf_op *op) {
    return mf_yield(frame, op,
                    mf_iota(&frame->numerics, mf_result_type(op, 0)->element,
                            mf_result_shape(frame, op, 0), 0));
}

/* Compared with a bound near its ends, as a mask is made. */
static bool generate_step(mf_gen *gen, const mf_op_kind *kind) {
    const mf_type *type =
        mf_vector_of(gen->arena, MF_INDEX, mf_shape_of(mf_gen_vector(gen, 1, 1)->type));
    mf_value *step = mf_gen_emit_as(gen, mf_gen_op_of(gen, kind, NULL, 0), type);
    if (!step || MF_GEN_CHANCE(gen, "vector.bare_step", 40))
        return step;
    mf_value *bound =
        mf_arith_number(gen, type, (double)mf_gen_between(gen, -1, type->sizes[0] + 1));
    mf_arith_predicate predicate = (mf_arith_predicate)mf_choose(gen->choices, MF_ARITH_UGE + 1);
    return MF_GEN_CHANCE(gen, "vector.step_on_right", 30)
               ? mf_arith_compare(gen, predicate, bound, step)
               : mf_arith_compare(gen, predicate, step, bound);
}

static bool parse_index_result(mf_parser *parser, mf_op *op) {
    return mf_add_result(op, mf_scalar_type(parser->arena, MF_INDEX));
}

static mf_status infer_vscale(mf_inference *in) {
    return mf_give(in, mf_scalar_type(in->arena, MF_INDEX));
}

static mf_status eval_vscale(mf_frame *frame, const mf_op *op) {
    return mf_yield(frame, op,
                    mf_tensor_filled(MF_INDEX, MF_SCALAR_SHAPE, (mf_scalar){.i = MF_VSCALE}));
}

static bool generate_fma(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *left = mf_gen_pick(gen, MF_FLOATS, 1, MF_MAX_RANK),
             *right = mf_arith_partner(gen, left);
    return mf_gen_emit(gen, MF_GEN_OP(gen, kind, left, right, mf_gen_typed(gen, left->type)));
}

/* What is printed is an event, where events are compared. */
static mf_status eval_print(mf_frame *frame, const mf_op *op) {
    mf_tensors values = {0};
    mf_take_operands(frame, op, 0, op->operands.count, &values);
    mf_status status = frame->options.trace ? mf_record_event(frame, op, &values) : MF_OK;
    mf_tensors_free(&values);
    return status;
}

static bool parse_punctuation(mf_parser *parser, mf_op *op) {
    return !mf_accept(parser, "punctuation") || mf_parse_short_attr(parser, op, op->def->attrs);
}

static void print_punctuation(mf_printer *printer, const mf_op *op) {
    if (mf_int_of(op, "punctuation") != op->def->attrs->fallback)
        mf_appendf(printer->out, " punctuation <%s>",
                   mf_vector_punctuation.words[mf_int_of(op, "punctuation")]);
}

#define POSITION                                                                                   \
    .results = 1, .traits = MF_VARIADIC, .syntax = "@static_position,position",                    \
    .attrs = MF_ATTRS({"static_position", MF_AS_DIMS, MF_OPTIONAL},                                \
                      {"position", MF_AS_DIMS, MF_OPTIONAL, .as_array = true}),                    \
    .parse = parse_position, .print = print_position, .infer = infer_position,                     \
    .eval = eval_position
#define ONE_ELEMENT                                                                                \
    .results = 1, .traits = MF_VARIADIC, .parse = parse_lane, .print = print_lane,                 \
    .infer = infer_one_element, .eval = eval_position, .generate = generate_one_element,           \
    .weight = 3

const mf_op_def mf_vector_element_ops[] = {
    {"extract", .operands = 1, POSITION, .generate = generate_extract, .weight = 24},
    {"insert", .operands = 2, POSITION, .generate = generate_insert, .weight = 16},
    /* Up to MLIR 21. */
    {"extractelement", .operands = 1, ONE_ELEMENT, .syntax = "% [ @ ] attrs : !0,er"},
    {"insertelement", .operands = 2, ONE_ELEMENT, .syntax = "% , % [ @ ] attrs : !1,e0,r"},
    {"from_elements", .results = 1, .traits = MF_VARIADIC, .syntax = "%* attrs : !r,e0",
     .infer = infer_from_elements, .eval = mf_eval_from_elements,
     .generate = generate_from_elements, .weight = 6},
    {"to_elements", .operands = 1, .results = MF_MANY, .syntax = "% attrs : !0 @",
     .parse = parse_element_types, .infer = infer_to_elements, .eval = eval_to_elements,
     .generate = generate_to_elements, .weight = 3},
    {"step", .results = 1, .syntax = "attrs :results", .infer = infer_step, .eval = eval_step,
     .generate = generate_step, .weight = 3},
    {"vscale", .results = 1, .syntax = "attrs @", .parse = parse_index_result,
     .infer = infer_vscale, .eval = eval_vscale},
    {"fma", .operands = 3, .results = 1, .traits = MF_ELEMENTWISE, .takes = MF_FLOATS,
     .like = "math.fma", .syntax = "% , % , % attrs :same", .generate = generate_fma, .weight = 3},
    {"print", .traits = MF_VARIADIC | MF_EFFECTS,
     .attrs = MF_ATTRS({"punctuation", MF_AS_DEFINED, MF_OPTIONAL, &mf_vector_punctuation, 1},
                       {"stringLiteral", MF_AS_STRING, MF_OPTIONAL}),
     .syntax = "%* :operands [[ str $stringLiteral ]] @punctuation attrs",
     .parse = parse_punctuation, .print = print_punctuation, .eval = eval_print},
    {0},
};
