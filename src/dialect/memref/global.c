/* Buffers that belong to a module. Each run starts from their initial values. */
#include "dialect/memref/memref.h"
#include "text/literal.h"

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

/* The frame keeps the memref, from the first time that it is asked for. */
static mf_status eval_get_global(mf_frame *frame, const mf_op *op) {
    const mf_op *global = mf_find_symbol(op, mf_attr_of(op, "name")->text.start);
    const mf_type *type = mf_result_type(op, 0);
    if (!mf_is_named(global, "memref.global") ||
        !mf_types_equal(mf_attr_of(global, "type")->type, type))
        return mf_fail_at(frame->error, MF_INVALID, op, "names no global of its type");
    MF_EACH (i, frame->kept)
        if (frame->kept.items[i].op == global)
            return mf_yield(frame, op, mf_retain(frame->kept.items[i].contents));
    const mf_attr *value = mf_attr_of(global, "initial_value");
    bool given =
        value && value->kind == MF_ATTR_DENSE && mf_types_equal(value->type, type->contents);
    if (!mf_is_static(type->contents) || !(given || (value && value->kind == MF_ATTR_UNIT)))
        return mf_fail_at(frame->error, MF_UNSUPPORTED, op,
                          "is unsupported: the module does not say what the global holds");
    mf_memref memref;
    MF_TRY(mf_allocate(frame, op, mf_attr_of(global, "constant") ? MF_READ_ONLY : MF_GLOBAL, type,
                       mf_shape_of(type->contents), given ? value->tensor : NULL, &memref));
    mf_tensor *result = mf_memref_value(&memref);
    mf_keep_value(frame, global, result);
    return mf_yield(frame, op, result);
}

static mf_status infer_get_global(mf_inference *in) {
    MF_TRY(mf_require_memref(in, mf_declared(in, 0), "the result"));
    return mf_infer_declared(in);
}

const mf_op_def mf_memref_global_ops[] = {
    {"global", .traits = MF_EFFECTS,
     .syntax =
         "[[ $sym_visibility ]] [[ constant $constant ]] $sym_name : $type @initial_value attrs",
     .attrs = MF_ATTRS({"sym_name", MF_AS_NAME}, {"sym_visibility", MF_AS_STRING, MF_OPTIONAL},
                       {"type", MF_AS_TYPE}, {"initial_value", MF_AS_ANY, MF_OPTIONAL},
                       {"constant", MF_AS_UNIT, MF_OPTIONAL}, MF_ALIGNMENT_ATTR),
     .parse = parse_initialiser, .print = print_initialiser, .infer = infer_global},
    {"get_global", .results = 1, .traits = MF_TOUCHES, .attrs = MF_ATTRS({"name", MF_AS_SYMBOL}),
     .syntax = "$name : !r attrs", .infer = infer_get_global, .eval = eval_get_global},
    {0},
};
