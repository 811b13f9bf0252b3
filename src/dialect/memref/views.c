/* The ops of the memref dialect that misfold reads and prints, but does not run: views, globals,
 * atomics and transfers. */
#include "dialect/memref/memref.h"
#include "dialect/scf/scf.h"
#include "dialect/tensor/tensor.h"
#include "text/affine_syntax.h"
#include "text/literal.h"

/* As MLIR 22 numbers them; earlier versions differ. The last two are words of MLIR 16. */
const mf_attr_def mf_atomic_kind = {
    "kind", MF_SPELL_INTEGER,
    MF_WORDS("addf", "addi", "andi", "assign", "maximumf", "maxnumf", "maxs", "maxu", "minimumf",
             "minnumf", "mins", "minu", "mulf", "muli", "ori", "xori", "maxf", "minf")};
const mf_attr_def mf_prefetch_access = {"access", MF_SPELL_INTEGER, MF_WORDS("read", "write")};
const mf_attr_def mf_prefetch_cache = {"cache", MF_SPELL_INTEGER, MF_WORDS("instr", "data")};

static bool has_named_kind(const mf_op *op) {
    return mf_is_named_atomic_kind(mf_attr_of(op, "kind"));
}

/* An initial value is written without its type, which is a tensor like the memref. */
static const mf_attr *parse_initial_value(mf_parser *parser, const mf_type *tensor) {
    mf_span keyword;
    if (mf_accept(parser, "uninitialized"))
        return mf_keep_attr(parser->arena, (mf_attr){MF_ATTR_UNIT});
    if (mf_accept(parser, "dense"))
        return mf_parse_dense(parser, tensor);
    const char *text = mf_accept_name(parser, &keyword) ? mf_finish_opaque(parser, keyword) : NULL;
    return text ? mf_opaque_attr(parser->arena, mf_span_of(text), tensor) : NULL;
}

static bool parse_initialiser(mf_parser *parser, mf_op *op) {
    const mf_attr *type = mf_attr_of(op, "type");
    if (type->kind != MF_ATTR_TYPE || !mf_is_memref(type->type))
        return mf_parse_error(parser, op->location, "a global must be a memref");
    if (!mf_accept(parser, "="))
        return true;
    const mf_attr *value = parse_initial_value(parser, mf_as_tensor(type->type));
    if (value)
        mf_set_attr(op, "initial_value", value);
    return value || mf_expected(parser, "a value");
}

static void print_initialiser(mf_printer *printer, const mf_op *op) {
    const mf_attr *value = mf_attr_of(op, "initial_value");
    if (!value)
        return;
    mf_print(printer, value->kind == MF_ATTR_UNIT ? " = uninitialized" : " = ");
    if (value->kind == MF_ATTR_UNIT)
        return;
    mf_buffer text = {0}, type = {0};
    mf_append_attr(&text, value);
    mf_append_type(&type, value->type);
    mf_append_bytes(printer->out, text.bytes, text.length - type.length - strlen(" : "));
    mf_buffer_free(&text);
    mf_buffer_free(&type);
}

static mf_status infer_global(mf_inference *in) {
    const mf_attr *value = mf_attr_of(in->op, "initial_value");
    MF_REQUIRE(in, mf_is_memref(mf_attr_of(in->op, "type")->type), "must be a memref");
    MF_REQUIRE(in,
               !value || value->kind == MF_ATTR_UNIT ||
                   (value->kind != MF_ATTR_TYPE && value->type && mf_is_tensor(value->type)),
               "its initial value must be a tensor");
    return MF_OK;
}

/* An affine map without its keyword. */
static bool parse_permutation(mf_parser *parser, mf_op *op) {
    const mf_attr *map = mf_parse_affine(parser, false);
    if (map)
        mf_set_attr(op, "permutation", map);
    return map != NULL;
}

static void print_permutation(mf_printer *printer, const mf_op *op) {
    mf_print(printer, " ");
    mf_append_affine(printer->out, mf_map_of(op, "permutation"));
}

/* Before MLIR 21 it has no result. */
static bool parse_assumed(mf_parser *parser, mf_op *op) {
    return !parser->names_results || mf_add_result(op, mf_operand_type(op, 0));
}

static bool parse_scope(mf_parser *parser, mf_op *op) {
    return mf_scf_parse_body(parser, op, NULL, "alloca_scope.return");
}

static void print_scope(mf_printer *printer, const mf_op *op) {
    mf_scf_print_body(printer, op, 0);
}

/* MLIR 16's tensor_store does not write the type of its tensor. */
static bool parse_stored(mf_parser *parser, mf_op *op) {
    const mf_type *type = mf_parse_type(parser);
    return type && mf_type_operand(parser, op, 1, type) &&
           (mf_operand_type(op, 0) ||
            mf_parse_error(parser, op->location, "the tensor must be defined first"));
}

static void print_stored(mf_printer *printer, const mf_op *op) {
    mf_print(printer, " ");
    mf_print_operand_types(printer, op, 1, 2);
}

/* clang-format off */
#define ROW(name, operands_, results_, traits_, syntax_)                                           \
    name, .operands = (operands_), .results = (results_), .traits = MF_EFFECTS | (traits_),        \
    .syntax = syntax_
#define MORE MF_VARIADIC

const mf_op_def mf_memref_view_ops[] = {
    {ROW("subview", 1, 1, MORE, "% " MF_SLICE_SYNTAX " attrs : !0 to !r"), .attrs = mf_slice_attrs},
    {ROW("reinterpret_cast", 1, 1, MORE,
         "% to offset ~ : _ [ %static_offsets ] , sizes ~ : _ [ %static_sizes ] , "
         "strides ~ : _ [ %static_strides ] attrs : !0 to !r"), .attrs = mf_slice_attrs},
    {ROW("collapse_shape", 1, 1, 0, "% $reassociation attrs : !0 into !r"),
     .attrs = MF_ATTRS({"reassociation", MF_AS_ANY})},
    {ROW("expand_shape", 1, 1, MORE,
         "% $reassociation [[ output_shape _ [ %static_output_shape ] ]] attrs : !0 into !r"),
     .attrs = MF_ATTRS({"reassociation", MF_AS_ANY}, {"static_output_shape", MF_AS_DIMS, MF_OPTIONAL})},
    {ROW("transpose", 1, 1, 0, "% @permutation attrs : !0 to !r"),
     .attrs = MF_ATTRS({"permutation", MF_AS_MAP}), .parse = parse_permutation,
     .print = print_permutation},
    {ROW("view",              2, 1, MORE, "% [ % ] [ %* ] attrs : !0 to !r")},
    {ROW("reshape",           2, 1, 0,    "% ( % ) attrs :function")},
    {ROW("realloc",           1, 1, MORE, "% [[ ( %* ) ]] attrs : !0 to !r"),
     .attrs = MF_ATTRS(MF_ALIGNMENT_ATTR)},
    {ROW("memory_space_cast", 1, 1, 0,    "% attrs : !0 to !r")},
    {ROW("rank",              1, 1, 0,    "% attrs : !0,ir")},
    {ROW("distinct_objects",                 1, MF_MANY, MORE, "%* attrs : !0,r")},
    {ROW("extract_strided_metadata",         1, MF_MANY, 0,    "% : !0 -> !r attrs")},
    {ROW("extract_aligned_pointer_as_index", 1, 1,       0,    "% : !0 -> !r attrs")},
    {ROW("assume_alignment", 1, MF_MANY, 0, "% , $alignment attrs : !0 @"),
     .attrs = MF_ATTRS({"alignment", MF_AS_I32}), .parse = parse_assumed},
    {ROW("tensor_store", 2, 0, 0, "% , % attrs : @"), .parse = parse_stored, .print = print_stored},

    {ROW("global", 0, 0, 0,
         "[[ $sym_visibility ]] [[ constant $constant ]] $sym_name : $type @initial_value attrs"),
     .attrs = MF_ATTRS({"sym_name", MF_AS_NAME}, {"sym_visibility", MF_AS_STRING, MF_OPTIONAL},
                       {"type", MF_AS_TYPE}, {"initial_value", MF_AS_ANY, MF_OPTIONAL},
                       {"constant", MF_AS_UNIT, MF_OPTIONAL}, MF_ALIGNMENT_ATTR),
     .parse = parse_initialiser, .print = print_initialiser, .infer = infer_global},
    {ROW("get_global", 0, 1, 0, "$name : !r attrs"), .attrs = MF_ATTRS({"name", MF_AS_SYMBOL})},
    {ROW("alloca_scope", 0, MF_MANY, 0, ":arrow @ attrs"), .regions = 1, .parse = parse_scope,
     .print = print_scope},
    {ROW("alloca_scope.return", 0, 0, MORE | MF_TERMINATOR, "attrs %* :operands")},

    {ROW("atomic_rmw", 2, 1, MORE, "$kind % , % [ %* ] attrs : _ ( !0 , !1 ) -> !r"),
     .attrs = MF_ATTRS({"kind", MF_AS_INT, MF_REQUIRED, &mf_atomic_kind}), .fits_syntax = has_named_kind},
    {ROW("generic_atomic_rmw", 1, 1, MORE, "% [ %* ] : !0,er {} attrs"), .regions = 1},
    {ROW("atomic_yield", 1, 0, MF_TERMINATOR, "% attrs :operands")},
    {ROW("prefetch", 1, 0, MORE, "% [ %* ] " MF_PREFETCH_SYNTAX), .attrs = MF_ATTRS(MF_PREFETCH_ATTRS)},
    {ROW("dma_start", 4, 0, MORE, "@"), MF_TRANSFER},
    {ROW("dma_wait",  2, 0, MORE, "@"), MF_TRANSFER},
    {0},
};
/* clang-format on */
