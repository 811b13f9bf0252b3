/* Ops that combine a vector's lanes. Floats may be combined in any order. */
#include "compute/reduction.h"
#include "compute/convert.h"
#include "dialect/vector/vector.h"

/* The last two are MLIR 16's names for the two before them. */
typedef enum {
    ADD,
    MUL,
    AND,
    OR,
    XOR,
    MINSI,
    MAXSI,
    MINUI,
    MAXUI,
    MINNUMF,
    MAXNUMF,
    MINIMUMF,
    MAXIMUMF,
    MINF,
    MAXF
} combining_kind;

const mf_attr_def mf_vector_kind = {"kind", MF_SPELL_CASE,
                                    MF_WORDS("add", "mul", "and", "or", "xor", "minsi", "maxsi",
                                             "minui", "maxui", "minnumf", "maxnumf", "minimumf",
                                             "maximumf", "minf", "maxf")};

mf_status mf_require_kind(mf_inference *in, mf_element element) {
    int64_t kind = mf_int_of(in->op, "kind");
    MF_REQUIRE(in,
               mf_is_integer(element)
                   ? kind <= MAXUI
                   : element.kind == MF_KIND_FLOAT && (kind <= MUL || kind > MAXUI),
               "cannot combine these elements by '%s'", mf_vector_kind.words[kind]);
    return MF_OK;
}

mf_numerics mf_regrouping_numerics(const mf_frame *frame) {
    mf_numerics numerics = frame->numerics;
    numerics.latitude = mf_is_strict(numerics.latitude) ? MF_RELAXED : numerics.latitude;
    numerics.poisons = true;
    return numerics;
}

/* As a signed number, a true i1 is the less. */
static const mf_kernel *kernel_of(const mf_op *op, mf_element element) {
    static const mf_kernel *const kernels[][2] = {[ADD] = {&mf_kernel_add, &mf_kernel_xor},
                                                  [MUL] = {&mf_kernel_multiply, &mf_kernel_and},
                                                  [AND] = {&mf_kernel_and, &mf_kernel_and},
                                                  [OR] = {&mf_kernel_or, &mf_kernel_or},
                                                  [XOR] = {&mf_kernel_xor, &mf_kernel_xor},
                                                  [MINSI] = {&mf_kernel_minimum, &mf_kernel_or},
                                                  [MAXSI] = {&mf_kernel_maximum, &mf_kernel_and},
                                                  [MINUI] = {&mf_kernel_minimum, &mf_kernel_and},
                                                  [MAXUI] = {&mf_kernel_maximum, &mf_kernel_or},
                                                  [MINNUMF] = {&mf_kernel_lesser_number},
                                                  [MAXNUMF] = {&mf_kernel_greater_number},
                                                  [MINIMUMF] = {&mf_kernel_minimum},
                                                  [MAXIMUMF] = {&mf_kernel_maximum},
                                                  [MINF] = {&mf_kernel_minimum},
                                                  [MAXF] = {&mf_kernel_maximum}};
    return kernels[mf_int_of(op, "kind")][element.bits == 1];
}

/* How one op combines. Kernels take an integer's signedness from its type, so the operands are read
 * as `element`. */
typedef struct {
    mf_frame *frame;
    mf_element declared, element;
    mf_site site;
    bool loosened;
} combiner;

static combiner combiner_of(mf_frame *frame, const mf_op *op, mf_element element) {
    int64_t kind = mf_int_of(op, "kind");
    combiner how = {frame, element, element};
    if (kind >= MINSI && kind <= MAXUI && element.bits > 1)
        how.element = kind >= MINUI ? MF_UINT(element.bits) : MF_INT(element.bits);
    how.loosened = mf_is_inexact(element) && (kind <= MUL || mf_is_named(op, "vector.contract") ||
                                              mf_is_named(op, "vector.outerproduct"));
    mf_numerics numerics = how.loosened ? mf_regrouping_numerics(frame) : frame->numerics;
    how.site = kind <= MUL ? mf_any_order_site(&numerics, kernel_of(op, element), how.element)
                           : mf_site_of(&numerics, kernel_of(op, element), how.element);
    return how;
}

static mf_tensor *read_as(const combiner *how, const mf_tensor *tensor, mf_element element) {
    return mf_same_element(tensor->element, element)
               ? mf_retain(tensor)
               : mf_bitcast(&how->frame->numerics, tensor, element, tensor->shape);
}

/* Takes over the reference. What is an exact zero under relaxed has either sign. */
static mf_tensor *as_declared(const combiner *how, mf_tensor *computed) {
    mf_tensor *result = read_as(how, computed, how->declared);
    mf_release(computed);
    return how->loosened && mf_is_strict(how->frame->numerics.latitude)
               ? mf_forget_signs_of_zeros(&how->frame->numerics, result)
               : result;
}

/* With no lane to combine, lowerings agree only on what integers and sums start from. */
static mf_cell empty_total(const combiner *how) {
    const mf_kernel *kernel = how->site.kernel;
    bool agreed = kernel->identity && (mf_is_integer(how->element) || !kernel->idempotent);
    mf_cell total =
        mf_given_cell(how->element, agreed ? kernel->identity(how->element) : (mf_scalar){0});
    mf_bound open = mf_open(&how->site.numerics, "every lane is masked off");
    if (!agreed)
        mf_open_cell(&how->site.numerics, &total, &open);
    return total;
}

mf_tensor *mf_combine_lanes(mf_frame *frame, const mf_op *op, const mf_tensor *terms, mf_dims kept,
                            const mf_tensor *start, const mf_tensor *mask) {
    combiner how = combiner_of(frame, op, terms->element);
    mf_dims strides = mf_strides(terms->shape), reduced = mf_dims_others(strides.count, kept),
            shape = mf_dims_select(terms->shape, kept), steps = mf_dims_select(strides, kept),
            window = mf_dims_select(terms->shape, reduced);
    mf_tensor *lanes = read_as(&how, terms, how.element),
              *result = start ? mf_unshare(read_as(&how, start, how.element))
                              : mf_tensor_new(how.element, shape);
    int64_t *offsets = mf_offsets(window, mf_dims_select(strides, reduced)),
            count = mf_dims_product(window), place = 0;
    MF_EACH_INDEX (index, shape) {
        mf_cell total = empty_total(&how), term;
        bool begun = start != NULL;
        if (begun)
            mf_read_cell(result, place, &total);
        for (int64_t i = 0, base = mf_offset(&index, &steps); i < count; i++) {
            if (!mf_is_lane_on(mask, base + offsets[i]))
                continue;
            mf_read_cell(lanes, base + offsets[i], begun ? &term : &total);
            if (begun)
                mf_apply(&how.site, &total, &term, &total);
            begun = true;
        }
        mf_write_cell(result, place++, &total);
    }
    free(offsets);
    mf_release(lanes);
    return as_declared(&how, result);
}

void mf_gen_combining_kind(mf_gen *gen, mf_op *op) {
    int64_t kind = MF_GEN_CHANCE(gen, "vector.sum", 35)       ? ADD
                   : MF_GEN_CHANCE(gen, "vector.product", 15) ? MUL
                   : mf_is_integer(mf_result_type(op, 0)->element)
                       ? mf_gen_between(gen, AND, MAXUI)
                       : mf_gen_between(gen, MINNUMF, MAXIMUMF);
    mf_set_int(op, "kind", kind);
    if (kind >= MINNUMF && !mf_gen_takes(gen, op))
        mf_set_int(op, "kind", MINF + (kind - MINNUMF) % 2);
}

static mf_dims kept_dimensions(const mf_op *op) {
    return mf_find_spec(op->def, mf_span_of("reduction_dims"))
               ? mf_dims_others(mf_operand_type(op, 0)->rank, mf_dims_of(op, "reduction_dims"))
               : MF_SCALAR_SHAPE;
}

static mf_status infer_reduction(mf_inference *in) {
    const mf_type *source = mf_in(in, 0);
    MF_TRY(mf_require_vector(in, source, 0));
    MF_TRY(mf_require_kind(in, source->element));
    MF_TRY(
        mf_require_axes(in, "its dimensions", mf_dims_of(in->op, "reduction_dims"), source->rank));
    MF_REQUIRE(
        in, in->operands.count <= 2 && (source->rank <= 1 || mf_attr_of(in->op, "reduction_dims")),
        "takes a vector of rank 0 or 1, and may take an accumulator");
    MF_TRY(mf_require_outer_mask(in, mf_shape_of(source)));
    const mf_type *result = mf_vector_or_scalar(in->arena, source, kept_dimensions(in->op));
    MF_REQUIRE(in, in->operands.count == 1 || mf_types_compatible(mf_in(in, 1), result),
               "its accumulator must be %s", mf_type_text(result).text);
    return mf_give(in, result);
}

/* Whether it may hold a NaN or an infinity that the flags promise it has not. */
static bool breaks_promise(unsigned flags, const mf_tensor *values, const mf_tensor *mask) {
    for (int64_t lane = 0; values && mf_is_inexact(values->element) && lane < values->count;
         lane++) {
        double value = mf_get(values, lane).f;
        if (mf_is_lane_on(mask, lane) &&
            (((flags & MF_NNAN) && isnan(value)) || ((flags & MF_NINF) && isinf(value))))
            return true;
    }
    return false;
}

static mf_status eval_reduction(mf_frame *frame, const mf_op *op) {
    const mf_tensor *mask, *source = mf_operand(frame, op, 0),
                           *start = op->operands.count == 2 ? mf_operand(frame, op, 1) : NULL;
    unsigned flags = mf_arith_flags(op, "fastmath");
    MF_TRY(mf_read_mask(frame, op, -1, &mask));
    MF_TRY(mf_spend(frame, op, source->count));
    mf_tensor *result = mf_combine_lanes(frame, op, source, kept_dimensions(op), start, mask);
    if (breaks_promise(flags, source, mask) || breaks_promise(flags, start, NULL) ||
        breaks_promise(flags, result, NULL)) {
        mf_release(result);
        result = mf_poison_vector(frame, source->element, mf_result_shape(frame, op, 0),
                                  "it meets what its flag nnan or ninf rules out");
    }
    return mf_yield(frame, op,
                    flags & MF_NSZ ? mf_forget_signs_of_zeros(&frame->numerics, result) : result);
}

static bool generate_reduction(mf_gen *gen, const mf_op_kind *kind) {
    bool many = kind->def->operands == 2;
    mf_value *source = mf_gen_vector(gen, 1, many ? 4 : 1);
    int rank = source->type->rank;
    mf_dims reduced = mf_dims_sort(mf_gen_axes(
        gen, rank,
        (int)mf_gen_between(gen, !many || !MF_GEN_CHANCE(gen, "vector.reduce_nothing", 8), rank)));
    const mf_type *type =
        mf_vector_or_scalar(gen->arena, source->type, mf_dims_others(rank, reduced));
    mf_op *op = MF_GEN_OP(gen, kind, source);
    if (many || MF_GEN_CHANCE(gen, "vector.accumulator", 60))
        mf_add_operand(op, mf_gen_typed(gen, type));
    if (many)
        mf_set_dims(op, "reduction_dims", reduced);
    mf_add_result(op, type);
    mf_gen_combining_kind(gen, op);
    return mf_gen_maskable(gen, op, mf_shape_of(source->type));
}

static mf_status infer_scan(mf_inference *in) {
    const mf_type *source = mf_in(in, 0);
    mf_dims axis = MF_DIMS(mf_int_of(in->op, "reduction_dim"));
    MF_TRY(mf_require_vector(in, source, 1));
    MF_TRY(mf_require_kind(in, source->element));
    MF_TRY(mf_require_axes(in, "its dimension", axis, source->rank));
    MF_TRY(
        mf_require_lanes(in, mf_in(in, 1), source->element,
                         mf_dims_select(mf_shape_of(source), mf_dims_others(source->rank, axis))));
    return mf_infer_operands(in);
}

static bool parse_scan_types(mf_parser *parser, mf_op *op) {
    return mf_add_result(op, mf_operand_type(op, 0)) && mf_add_result(op, mf_operand_type(op, 1));
}

/* As upstream lowers it: an inclusive scan ignores the initial value, and the second result is the
 * last of the first. */
static mf_status eval_scan(mf_frame *frame, const mf_op *op) {
    combiner how = combiner_of(frame, op, mf_result_type(op, 0)->element);
    mf_tensor *source = read_as(&how, mf_operand(frame, op, 0), how.element),
              *last = mf_unshare(read_as(&how, mf_operand(frame, op, 1), how.element)),
              *scanned = mf_tensor_new(how.element, source->shape);
    int axis = (int)mf_int_of(op, "reduction_dim");
    int64_t step = mf_strides(source->shape).at[axis], length = source->shape.at[axis];
    bool inclusive = mf_int_of(op, "inclusive");
    for (int64_t line = 0; line < last->count && length; line++) {
        int64_t lane = line / step * step * length + line % step;
        mf_cell total, term;
        mf_read_cell(inclusive ? source : last, inclusive ? lane : line, &total);
        mf_write_cell(scanned, lane, &total);
        for (int64_t i = 1; i < length; i++, lane += step) {
            mf_read_cell(source, inclusive ? lane + step : lane, &term);
            mf_apply(&how.site, &total, &term, &total);
            mf_write_cell(scanned, lane + step, &total);
        }
        mf_write_cell(last, line, &total);
    }
    mf_release(source);
    mf_tensors results = {0};
    mf_push(&results, as_declared(&how, scanned));
    mf_push(&results, as_declared(&how, last));
    return mf_yield_all(frame, op, &results);
}

static bool generate_scan(mf_gen *gen, const mf_op_kind *kind) {
    mf_value *source = mf_gen_vector(gen, 1, 3);
    int axis = mf_choose(gen->choices, source->type->rank);
    mf_value *first =
        mf_gen_lanes(gen, source->type->element,
                     mf_dims_splice(mf_shape_of(source->type), axis, 1, MF_SCALAR_SHAPE));
    mf_op *op = MF_GEN_OP(gen, kind, source, first);
    mf_set_int(op, "reduction_dim", axis);
    mf_set_int(op, "inclusive", MF_GEN_CHANCE(gen, "vector.inclusive", 50));
    mf_add_results(op, mf_operand_types(gen->arena, op, 0));
    mf_gen_combining_kind(gen, op);
    return mf_gen_emit(gen, op);
}

static bool parse_accumulator(mf_parser *parser, mf_op *op) {
    return (!mf_accept(parser, ",") || mf_parse_operand(parser, op)) &&
           mf_arith_parse_fastmath(parser, op);
}

static void print_accumulator(mf_printer *printer, const mf_op *op) {
    mf_print(printer, op->operands.count > 1 ? ", " : "");
    mf_print_operands(printer, op, 1, op->operands.count);
    mf_arith_print_fastmath(printer, op);
}

static void type_accumulator(mf_parser *parser, mf_op *op) {
    if (op->operands.count == 2 && op->results.count == 1)
        mf_type_operand(parser, op, 1, mf_result_type(op, 0));
}

#define KIND "_ < $kind > , "
#define REDUCTION                                                                                  \
    .results = 1, .infer = infer_reduction, .eval = eval_reduction, .generate = generate_reduction

const mf_op_def mf_vector_reduction_ops[] = {
    {"reduction", .operands = 1, REDUCTION, .weight = 10, .traits = MF_VARIADIC,
     .attrs = MF_ATTRS(MF_KIND_ATTR(MF_REQUIRED), MF_FASTMATH_ATTR),
     .syntax = KIND "% @fastmath attrs : !0 into !r", .parse = parse_accumulator,
     .print = print_accumulator, .respell = type_accumulator},
    {"multi_reduction", .operands = 2, REDUCTION, .weight = 12,
     .attrs = MF_ATTRS(MF_KIND_ATTR(MF_REQUIRED), {"reduction_dims", MF_AS_DIMS}),
     .syntax = KIND "% , % attrs _ $reduction_dims : !0 to !r,1"},
    {"scan", .operands = 2, .results = 2,
     .attrs = MF_ATTRS(MF_KIND_ATTR(MF_REQUIRED), {"reduction_dim", MF_AS_INT},
                       {"inclusive", MF_AS_BOOL}),
     .syntax = KIND "% , % attrs : !0 , !1 @", .parse = parse_scan_types, .infer = infer_scan,
     .eval = eval_scan, .generate = generate_scan, .weight = 4},
    {0},
};
