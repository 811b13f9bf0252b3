/* Memrefs with subscripts, which are indices here and affine expressions in the affine dialect; and
 * the ops that move their elements in the background. A transfer is done as soon as it starts. */
#include "dialect/memref/memref.h"
#include "text/affine_syntax.h"

const mf_attr_def mf_prefetch_access = {"access", MF_SPELL_INTEGER, MF_WORDS("read", "write")};
const mf_attr_def mf_prefetch_cache = {"cache", MF_SPELL_INTEGER, MF_WORDS("instr", "data")};

static int rank_of(const mf_type *memref) {
    const mf_attr *sizes = mf_field(memref->parameters, "sizes");
    return sizes ? sizes->count : mf_shape_of(mf_as_tensor(memref)).count;
}

mf_status mf_require_access(mf_inference *in, const char *name, int *next) {
    MF_REQUIRE(in, *next < in->operands.count && mf_is_memref(mf_in(in, *next)),
               "operand %d must be a memref", *next);
    const mf_type *contents = mf_in(in, *next)->contents;
    MF_REQUIRE(in, !contents || contents->rank != MF_UNRANKED, "needs a ranked memref");
    int rank = rank_of(mf_in(in, (*next)++));
    MF_REQUIRE(in,
               name ? mf_map_of(in->op, name)->results.count == rank
                    : (*next += rank) <= in->operands.count,
               "must have a subscript for each of a memref's %d dimensions", rank);
    return name ? mf_require_map_inputs(in, name, next) : MF_OK;
}

mf_status mf_read_subscripts(mf_frame *frame, const mf_op *op, const char *name, int *next,
                             mf_dims *index) {
    enum { FEW = 2 * MF_MAX_RANK };
    int rank = mf_operand_memref(frame, op, (*next)++)->rank, first = *next;
    const mf_affine_map *map = name ? mf_map_of(op, name) : NULL;
    *next += map ? mf_affine_inputs(map) : rank;
    if (!map)
        return mf_read_indices(frame, op, first, rank, index);
    if (mf_affine_inputs(map) > FEW)
        return mf_fail_at(frame->error, MF_UNSUPPORTED, op,
                          "is unsupported: its subscripts have more than %d operands", FEW);
    int64_t inputs[FEW], work = 0;
    for (int i = first; i < *next; i++) {
        mf_scalar input;
        MF_TRY(mf_decide(frame, op, mf_operand(frame, op, i), "an index", &input));
        inputs[i - first] = input.i;
    }
    mf_affine_point point = {inputs, inputs + map->dimensions};
    index->count = rank;
    MF_EACH (d, *index) {
        index->at[d] = mf_affine_value(map->results.items[d], &point);
        work += map->results.items[d]->nodes;
    }
    if (point.undefined)
        return mf_fail_at(frame->error, MF_UNDEFINED, op, "has a divisor that is not positive");
    if (point.overflows && frame->numerics.latitude != MF_NOMINAL)
        return mf_fail_at(frame->error, MF_UNDECIDED, op, "has an expression that overflows");
    return mf_spend(frame, op, work);
}

static const char *map_name(const mf_op *op, int memref) {
    return op->def->attrs ? op->def->attrs[memref].name : NULL;
}

static int count_memrefs(const mf_op *op) {
    return mf_streq(op->def->name, "dma_start") ? 3 : 1;
}

bool mf_parse_transfer(mf_parser *parser, mf_op *op) {
    int places[3], count = 0;
    do {
        if (!mf_parse_operand(parser, op))
            return false;
        int last = op->operands.count - 1;
        if (mf_peek(parser) != '[' || count == count_memrefs(op)) {
            mf_type_indices(parser, op, last);
            continue;
        }
        places[count++] = last;
        if (op->def->attrs)
            mf_parse_subscripts(parser, op, map_name(op, count - 1));
        else if (mf_accept(parser, "[") && mf_parse_operands(parser, op) && mf_expect(parser, "]"))
            mf_type_indices(parser, op, last + 1);
    } while (!parser->failed && mf_accept(parser, ","));
    for (int i = 0; i < count; i++) {
        const mf_type *type = mf_parse_attrs(parser, op) && mf_expect(parser, i ? "," : ":")
                                  ? mf_parse_type(parser)
                                  : NULL;
        if (!type || !mf_type_operand(parser, op, places[i], type))
            return false;
    }
    return !parser->failed;
}

void mf_print_transfer(mf_printer *printer, const mf_op *op) {
    mf_types types = {0};
    for (int i = 0; i < op->operands.count;) {
        const mf_type *type = mf_operand_type(op, i);
        mf_print(printer, i ? ", " : " ");
        mf_print_value(printer, mf_operand_value(op, i++));
        if (!mf_is_memref(type))
            continue;
        mf_push(&types, type);
        if (op->def->attrs) {
            i += mf_print_subscripts(printer, op, map_name(op, types.count - 1), i);
            continue;
        }
        mf_print(printer, "[");
        mf_print_operands(printer, op, i, i + rank_of(type));
        mf_print(printer, "]");
        i += rank_of(type);
    }
    mf_print_attrs(printer, op, " ");
    mf_print(printer, " : ");
    mf_append_types(printer->out, types);
    free(types.items);
}

mf_status mf_infer_transfer(mf_inference *in) {
    int memrefs = 0, wanted = count_memrefs(in->op);
    MF_EACH (i, in->operands) {
        memrefs += !mf_is_index(mf_in(in, i));
        if (!mf_is_index(mf_in(in, i)) && memrefs <= wanted)
            MF_TRY(mf_require_access(in, map_name(in->op, memrefs - 1), &(int){i}));
    }
    MF_REQUIRE(in, memrefs == wanted, "must have %d memrefs, and otherwise indices", wanted);
    return MF_OK;
}

mf_status mf_eval_nothing(mf_frame *frame, const mf_op *op) {
    return MF_OK;
}

/* `count` scalars from the element at `index` on: in runs of `run`, that start `stride` apart. */
static mf_status locate_runs(mf_frame *frame, const mf_op *op, const mf_memref *memref,
                             const mf_dims *index, mf_dims shape, int64_t stride, mf_memref *runs) {
    MF_TRY(mf_index_memref(frame, op, memref, index, runs));
    int64_t lanes = mf_dims_product(runs->shape);
    runs->shape = MF_DIMS(shape.at[0], mf_size_multiply(shape.at[1], lanes));
    runs->view.strides = MF_DIMS(mf_size_multiply(stride, lanes), 1);
    return MF_OK;
}

static int64_t space_of(const mf_type *memref) {
    const mf_attr *space = mf_field(memref->parameters, "space");
    return space && space->kind == MF_ATTR_NUMBER ? (int64_t)space->bits : 0;
}

/* A stride applies to the slower memory, which is the one of the lower number. */
mf_status mf_eval_transfer(mf_frame *frame, const mf_op *op) {
    int places[3], count = 0;
    mf_dims indices[3], numbers = {0}, number;
    if (count_memrefs(op) == 1)
        return MF_OK;
    for (int next = 0; next < op->operands.count;) {
        if (mf_operand_type(op, next)->contents) {
            places[count] = next;
            MF_TRY(mf_read_subscripts(frame, op, map_name(op, count), &next, &indices[count]));
            count++;
        } else {
            MF_TRY(mf_read_indices(frame, op, next++, 1, &number));
            mf_dims_push(&numbers, mf_saturate(number.at[0]));
        }
    }
    if (count != 3 || (numbers.count != 1 && numbers.count != 3) ||
        !mf_same_element_type(mf_as_tensor(mf_operand_type(op, places[0])),
                              mf_as_tensor(mf_operand_type(op, places[1]))))
        return mf_fail_at(frame->error, MF_INVALID, op, "needs a count, and one element type");
    int64_t total = numbers.at[0], run = numbers.count == 3 ? numbers.at[2] : total;
    if (total == 0)
        return MF_OK;
    if (total < 0 || run <= 0 || total % run)
        return mf_fail_at(frame->error, MF_UNDEFINED, op, "moves %lld elements in runs of %lld",
                          (long long)total, (long long)run);
    int slower =
        space_of(mf_operand_type(op, places[1])) < space_of(mf_operand_type(op, places[0]));
    mf_memref sides[2];
    for (int i = 0; i < 2; i++)
        MF_TRY(locate_runs(frame, op, mf_operand_memref(frame, op, places[i]), &indices[i],
                           MF_DIMS(total / run, run),
                           i == slower && numbers.count == 3 ? numbers.at[1] : run, &sides[i]));
    return mf_copy_view(frame, op, &sides[0], &sides[1]);
}

const mf_op_def mf_memref_transfer_ops[] = {
    {"prefetch", .operands = 1, .traits = MF_TOUCHES | MF_VARIADIC,
     .attrs = MF_ATTRS(MF_PREFETCH_ATTRS), .syntax = "% [ %* ] " MF_PREFETCH_SYNTAX,
     .eval = mf_eval_nothing},
    {"dma_start", .operands = 4, .traits = MF_TOUCHES | MF_VARIADIC, .syntax = "@", MF_TRANSFER},
    {"dma_wait", .operands = 2, .traits = MF_TOUCHES | MF_VARIADIC, .syntax = "@", MF_TRANSFER},
    {0},
};
