/* Memrefs with subscripts, which are indices here and affine expressions in the affine dialect. */
#include "dialect/memref/memref.h"
#include "text/affine_syntax.h"

static int rank_of(const mf_type *memref) {
    const mf_attr *sizes = mf_field(memref->parameters, "sizes");
    return sizes ? sizes->count : mf_shape_of(mf_as_tensor(memref)).count;
}

mf_status mf_require_access(mf_inference *in, const char *name, int *next) {
    MF_REQUIRE(in, *next < in->operands.count && mf_is_memref(mf_in(in, *next)),
               "operand %d must be a memref", *next);
    int rank = rank_of(mf_in(in, (*next)++));
    MF_REQUIRE(in,
               name ? mf_map_of(in->op, name)->results.count == rank
                    : (*next += rank) <= in->operands.count,
               "must have a subscript for each of a memref's %d dimensions", rank);
    return name ? mf_require_map_inputs(in, name, next) : MF_OK;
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
