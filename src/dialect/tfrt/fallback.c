/* The fallback ops. Each names an op of tf and has its attributes, with its types among them, as a
 * node of a GraphDef does. It is run by making that op for the moment. */
#include "dialect/all.h"
#include "dialect/tf/control.h"
#include "dialect/tf/derived.h"
#include "dialect/tf/state/handle.h"
#include "dialect/tfrt/tfrt.h"
#include "ir/verify.h"
#include "text/syntax.h"

#define TF_PREFIX "!tf_type."
#define CORERT_PREFIX "!corert."

enum { MOST_RESULTS = 1 << 14 };

const mf_type_def mf_tfrt_tensor = {"!tfrt_fallback.tf_tensor", MF_ANY_VALUE},
                  mf_tfrt_tensor_handle = {"!corert.tensorhandle", MF_ANY_VALUE};

static const mf_type *respell_type(mf_arena *arena, const mf_type *type, bool back) {
    mf_short_text text = mf_type_text(type);
    const char *prefix = back ? CORERT_PREFIX : TF_PREFIX, *name = text.text + strlen(prefix);
    if (!mf_starts_with(text.text, prefix))
        return type;
    char *other =
        mf_format("%s%.*s", back ? TF_PREFIX : CORERT_PREFIX, (int)strcspn(name, "<"), name);
    type = mf_streq(other, MF_STRING_NAME)        ? mf_scalar_type(arena, MF_STRING)
           : mf_streq(other, mf_tf_resource.name) ? mf_bare_type(arena, &mf_tf_resource)
           : mf_streq(other, mf_tf_variant.name)
               ? mf_bare_type(arena, &mf_tf_variant)
               : mf_verbatim_type(arena, &mf_opaque, mf_span_of(other));
    free(other);
    return type;
}

const mf_attr *mf_respell_for_fallback(mf_arena *arena, const mf_attr *attr, bool back) {
    mf_attr list = {MF_ATTR_ARRAY, .items = {0}};
    if (attr->kind == MF_ATTR_TYPE && (attr->type->def || mf_is_string(attr->type->element)))
        return mf_type_attr(arena, respell_type(arena, attr->type, back));
    if (attr->def == &mf_tf_shape_def)
        return mf_record_attr(arena, back ? "tf_type" : "corert", attr->def, attr->fields);
    if (attr->kind == MF_ATTR_ENUM && attr->def->spelling == MF_SPELL_STRING)
        return mf_text_attr(arena, MF_ATTR_STRING, mf_span_of(attr->def->words[attr->bits]));
    if (attr->kind != MF_ATTR_ARRAY)
        return attr;
    MF_EACH (i, attr->items)
        mf_push_in(arena, &list.items, mf_respell_for_fallback(arena, attr->items.items[i], back));
    return mf_keep_attr(arena, list);
}

const mf_attr *mf_fallback_attrs(mf_arena *arena, mf_named_attrs attrs) {
    mf_attr list = {MF_ATTR_ARRAY, .items = {0}};
    MF_EACH (i, attrs) {
        mf_attr pair = {MF_ATTR_ARRAY, .items = {0}};
        mf_push_in(arena, &pair.items,
                   mf_text_attr(arena, MF_ATTR_STRING, mf_span_of(attrs.items[i].name)));
        mf_push_in(arena, &pair.items, attrs.items[i].value);
        mf_push_in(arena, &list.items, mf_keep_attr(arena, pair));
    }
    return mf_keep_attr(arena, list);
}

/* Returns false unless it lists pairs, each under a name of its own. */
static bool read_pairs(mf_arena *arena, const mf_attr *list, mf_named_attrs *attrs) {
    for (int i = 0; list->kind == MF_ATTR_ARRAY && i < list->items.count; i++) {
        const mf_attr *pair = list->items.items[i];
        if (pair->kind != MF_ATTR_ARRAY || pair->items.count != 2 ||
            pair->items.items[0]->kind != MF_ATTR_STRING || !*pair->items.items[0]->text.start)
            return false;
        mf_put_attr(arena, attrs, pair->items.items[0]->text.start, pair->items.items[1]);
    }
    return list->kind == MF_ATTR_ARRAY && attrs->count == list->items.count;
}

static const char *const lists[] = {"op_attrs", "op_func_attrs"};

/* A row's variant is how many chains come first, among both its operands and its results. */
static const mf_type *type_at(mf_arena *arena, const mf_op *op, int index) {
    return mf_bare_type(arena, index < op->def->variant ? &mf_tfrt_chain : &mf_tfrt_tensor);
}

static mf_status require_operands(mf_inference *in) {
    MF_EACH (i, in->operands)
        MF_REQUIRE(in, mf_types_equal(mf_in(in, i), type_at(in->arena, in->op, i)),
                   "operand %d must be %s", i, mf_type_text(type_at(in->arena, in->op, i)).text);
    return MF_OK;
}

static mf_status infer_execute(mf_inference *in) {
    MF_TRY(require_operands(in));
    for (int i = 0; i < MF_COUNT(lists); i++)
        MF_REQUIRE(in, read_pairs(in->arena, mf_attr_of(in->op, lists[i]), &(mf_named_attrs){0}),
                   "attribute '%s' must list pairs of a name and a value", lists[i]);
    for (int i = 0; i < MF_MAX(in->op->results.count, in->op->def->variant); i++)
        mf_give(in, type_at(in->arena, in->op, i));
    return MF_OK;
}

static bool type_operands(mf_parser *parser, mf_op *op) {
    MF_EACH (i, op->operands)
        mf_type_operand(parser, op, i, type_at(parser->arena, op, i));
    return !parser->failed;
}

/* "{attributes} {functions} : number of results", of which each is left out if there are none. */
static bool parse_execute(mf_parser *parser, mf_op *op) {
    int64_t results = 0;
    for (int i = 0; i < MF_COUNT(lists); i++) {
        mf_named_attrs attrs = {0};
        if (mf_peek(parser) == '{' && !mf_parse_dictionary(parser, &attrs))
            return false;
        mf_set_attr(op, lists[i], mf_fallback_attrs(parser->arena, attrs));
    }
    if (op->def->results == MF_MANY && mf_accept(parser, ":") && mf_parse_int(parser, &results) &&
        (results < 0 || results > MOST_RESULTS))
        return mf_parse_error(parser, op->location, "an op has up to %d results", MOST_RESULTS);
    for (int i = 0; i < op->def->variant + results; i++)
        mf_add_result(op, type_at(parser->arena, op, i));
    return type_operands(parser, op);
}

static void print_execute(mf_printer *printer, const mf_op *op) {
    mf_arena arena = {0};
    for (int i = 0; i < MF_COUNT(lists); i++) {
        mf_attr attrs = {MF_ATTR_DICTIONARY, .fields = {0}};
        read_pairs(&arena, mf_attr_of(op, lists[i]), &attrs.fields);
        if (!attrs.fields.count && !mf_attr_of(op, lists[1])->items.count)
            continue;
        mf_print(printer, " ");
        mf_append_attr(printer->out, &attrs);
    }
    if (op->results.count > op->def->variant)
        mf_appendf(printer->out, " : %d", op->results.count - op->def->variant);
    mf_arena_free(&arena);
}

static mf_span name_result(const mf_op *op, int index) {
    return mf_span_of(op->def->results != MF_MANY || !op->def->variant ? ""
                      : index                                          ? "results"
                                                                       : "out_op_chain");
}

static const mf_type *type_of_operand(mf_op *op, const mf_port *port, const mf_tensor *value) {
    mf_arena *arena = &op->module->arena;
    if (!mf_is_tuple(value))
        return mf_tensor_type(arena, value->element, value->shape);
    const mf_type *fixed = port && port->fixed ? mf_fixed_type(arena, op, port) : NULL;
    int64_t kind = mf_get(mf_tuple_item(value, 0), 0).i;
    return fixed && mf_is_handle(fixed)
               ? fixed
               : mf_tf_handle_type(arena,
                                   kind == MF_TF_LIST || kind == MF_TF_DATASET ? &mf_tf_variant
                                                                               : &mf_tf_resource,
                                   NULL);
}

static void copy_attrs(mf_op *to, const mf_op *from) {
    mf_arena *arena = &to->module->arena;
    for (int i = 0; i < MF_COUNT(lists) && mf_attr_of(from, lists[i]); i++) {
        mf_named_attrs attrs = {0};
        read_pairs(arena, mf_attr_of(from, lists[i]), &attrs);
        MF_EACH (k, attrs) {
            const mf_attr *value = attrs.items[k].value;
            mf_set_attr(to, attrs.items[k].name,
                        i && value->kind == MF_ATTR_STRING
                            ? mf_text_attr(arena, MF_ATTR_SYMBOL, value->text)
                            : mf_respell_for_fallback(arena, value, true));
        }
    }
    mf_read_cases(to);
}

/* `own` is a new op, whose values become those of `op` under their real types. */
static mf_status run_in_place_of(mf_frame *frame, mf_op *own, const mf_op *op) {
    mf_arena *arena = &own->module->arena;
    int chains = op->def->variant, count = op->operands.count - chains;
    if (!own->def->signature || !own->def->eval || !mf_starts_with(own->name, "tf.") ||
        mf_tf_control_of(own))
        return mf_fail_at(frame->error, MF_UNSUPPORTED, op,
                          "is unsupported: misfold cannot evaluate '%s' in it", own->name);
    own->block = op->block;
    own->location = op->location;
    copy_attrs(own, op);
    mf_ports ports = mf_ports_of(own->def->signature, MF_INPUT_PORTS, count);
    MF_ARRAY(uint64_t) keys = {0};
    for (int i = 0; i < count; i++) {
        const mf_tensor *value = mf_operand(frame, op, chains + i);
        mf_value *operand = MF_NEW(arena, mf_value);
        *operand = (mf_value){type_of_operand(own, mf_port_at(&ports, i), value),
                              .block = op->block, .id = mf_operand_value(op, chains + i)->id};
        mf_add_operand(own, operand);
        if (mf_tf_is_resource(operand->type) && value->count == 2 &&
            !mf_is_tuple(mf_tuple_item(value, 1)) && mf_tuple_item(value, 1)->count &&
            mf_has_trait(own, MF_EFFECTS) && own->def->access <= MF_ACCESS_READS)
            mf_push_in(arena, &keys, mf_tf_resource_key(value));
    }
    mf_tf_add_derived_results(own, own->def->signature,
                              mf_verbatim_type(arena, &mf_opaque, mf_span_of(TF_PREFIX "unknown")));
    if (own->results.count != op->results.count - chains)
        return mf_fail_at(frame->error, MF_UNDEFINED, op, "has %d results, but '%s' gives %d",
                          op->results.count - chains, own->name, own->results.count);
    MF_EACH (i, own->results) {
        const mf_type *type = mf_result_type(own, i);
        *mf_result(own, i) = *mf_result(op, chains + i);
        mf_result(own, i)->type = type;
    }
    MF_TRY(mf_verify_op(own, frame->error));
    MF_TRY(mf_give_chain(frame, op, keys.items, keys.count, own->def->access == MF_ACCESS_WRITES));
    return mf_eval_instead(frame, own, op);
}

static mf_status eval_as(mf_frame *frame, const mf_op *op, mf_span name) {
    mf_module passing = {.registry = op->module->registry, .root = op->module->root};
    mf_status status = run_in_place_of(frame, mf_op_named(&passing, name), op);
    frame->inferred_op = NULL;
    mf_arena_free(&passing.arena);
    mf_arena_free(&passing.scratch);
    return status;
}

static mf_status eval_execute(mf_frame *frame, const mf_op *op) {
    return eval_as(frame, op, mf_attr_of(op, "op_name")->text);
}

static mf_status eval_create(mf_frame *frame, const mf_op *op) {
    return mf_give_chain(frame, op, NULL, 0, false);
}

static mf_status eval_predicate(mf_frame *frame, const mf_op *op) {
    return eval_as(frame, op, mf_span_of("tf.ToBool"));
}

/* A row's data is the integer that it gives, unless that is a tensor. */
static const mf_type *sole_result(mf_arena *arena, const mf_op *op) {
    const mf_element *element = op->def->data;
    return element ? mf_scalar_type(arena, *element) : mf_bare_type(arena, &mf_tfrt_tensor);
}

static mf_status infer_sole(mf_inference *in) {
    MF_TRY(require_operands(in));
    return mf_give(in, sole_result(in->arena, in->op));
}

static bool parse_sole(mf_parser *parser, mf_op *op) {
    mf_add_result(op, sole_result(parser->arena, op));
    return type_operands(parser, op);
}

static mf_status infer_dense(mf_inference *in) {
    MF_REQUIRE(in, mf_attr_of(in->op, "value")->kind == MF_ATTR_DENSE, "needs dense elements");
    return infer_sole(in);
}

static mf_status eval_dense(mf_frame *frame, const mf_op *op) {
    const mf_attr *value = mf_attr_of(op, "value");
    MF_TRY(mf_afford(frame, op, value->type->element, mf_shape_of(value->type)));
    return mf_yield(frame, op, mf_attr_tensor(value));
}

/* One string may stand for all. */
static mf_status infer_strings(mf_inference *in) {
    const mf_attr *value = mf_attr_of(in->op, "value");
    mf_dims shape = mf_dims_of(in->op, "shape");
    bool fits = value->kind == MF_ATTR_ARRAY;
    MF_EACH (d, shape)
        fits &= shape.at[d] >= 0;
    for (int i = 0; fits && i < value->items.count; i++)
        fits = value->items.items[i]->kind == MF_ATTR_STRING;
    MF_REQUIRE(in,
               fits && (value->items.count == 1 || value->items.count == mf_dims_product(shape)),
               "needs a string for each element of its shape");
    return infer_sole(in);
}

static mf_status eval_strings(mf_frame *frame, const mf_op *op) {
    mf_attr_list items = mf_attr_of(op, "value")->items;
    MF_TRY(mf_afford(frame, op, MF_STRING, mf_dims_of(op, "shape")));
    mf_tensor *strings = mf_tensor_new(MF_STRING, mf_dims_of(op, "shape"));
    for (int64_t i = 0; i < strings->count; i++)
        mf_set(strings, i,
               i < items.count ? mf_string_value(items.items[i]->text) : mf_get(strings, 0));
    return mf_yield(frame, op, strings);
}

static mf_status infer_handles(mf_inference *in) {
    MF_TRY(require_operands(in));
    MF_EACH (i, in->operands)
        mf_give(in, mf_bare_type(in->arena, &mf_tfrt_tensor_handle));
    return MF_OK;
}

static mf_status infer_index(mf_inference *in) {
    MF_REQUIRE(in, mf_in(in, 0)->def == &mf_tfrt_tensor_handle, "needs a tensor handle");
    return mf_give(in, mf_scalar_type(in->arena, MF_I32));
}

static bool parse_index(mf_parser *parser, mf_op *op) {
    mf_add_result(op, mf_scalar_type(parser->arena, MF_I32));
    return mf_type_operand(parser, op, 0, mf_bare_type(parser->arena, &mf_tfrt_tensor_handle));
}

static mf_status eval_index(mf_frame *frame, const mf_op *op) {
    const mf_tensor *x = mf_operand(frame, op, 0);
    return x->count == 1 && mf_same_element(x->element, MF_I32)
               ? mf_yield(frame, op, mf_reshape(x, MF_SCALAR_SHAPE))
               : mf_fail_at(frame->error, MF_UNDEFINED, op, "needs one i32");
}

#define NAMES_AN_OP(syntax_, number)                                                               \
    .attrs = MF_ATTRS({"op_key", MF_AS_INT}, {number, MF_AS_INT}, {"device", MF_AS_STRING},        \
                      {"op_name", MF_AS_STRING}, {"op_attrs", MF_AS_ANY},                          \
                      {"op_func_attrs", MF_AS_ANY}),                                               \
    .syntax = (syntax_), .parse = parse_execute, .print = print_execute, .infer = infer_execute
#define KEY "key ~ ( $op_key ) "
#define CALL(operands) "device ~ ( $device ) $op_name ~ ( " operands ") @op_attrs,op_func_attrs"
#define EXECUTE KEY "cost ~ ( $_tfrt_cost ) " CALL("%* ")
#define SOLE(inference, evaluator)                                                                 \
    .results = 1, .traits = MF_OWN_SHAPES, .parse = parse_sole, .infer = (inference),              \
    .eval = (evaluator)

static const mf_element truth = {MF_KIND_SIGNLESS, 1, 0};

static const mf_op_def ops[] = {
    {"executeop", 0, MF_MANY, .traits = MF_VARIADIC | MF_OWN_SHAPES | MF_MAY_BE_UNDEFINED,
     NAMES_AN_OP(EXECUTE, "_tfrt_cost"), .eval = eval_execute},
    {"executeop.seq", 1, MF_MANY, .traits = MF_VARIADIC | MF_OWN_SHAPES | MF_EFFECTS,
     NAMES_AN_OP("~ ( % ) " EXECUTE, "_tfrt_cost"), .variant = 1, .eval = eval_execute},
    {"createop", 1, 1, .traits = MF_OWN_SHAPES | MF_EFFECTS,
     NAMES_AN_OP("~ ( % ) " KEY CALL("") " num_args ~ ( $num_args )", "num_args"), .variant = 1,
     .eval = eval_create},
    {"predicate", 1, SOLE(infer_sole, eval_predicate), .syntax = "% attrs @", .data = &truth},
    {"const_dense_tensor", 0, SOLE(infer_dense, eval_dense),
     .attrs = MF_ATTRS({"value", MF_AS_LITERAL}), .syntax = "$value attrs @"},
    {"const_string_tensor", 0, SOLE(infer_strings, eval_strings),
     .attrs = MF_ATTRS({"shape", MF_AS_DIMS}, {"value", MF_AS_ANY}), .syntax = "attrs @"},
    {"fallback_tensor_to_corert_tensorhandle", 0, MF_MANY, .traits = MF_VARIADIC | MF_OWN_SHAPES,
     .syntax = "%* attrs :function", .infer = infer_handles, .eval = mf_eval_identity},
    {0},
};

static const mf_op_def corert_ops[] = {
    {"tensorhandle_to_int32", 1, 1, .traits = MF_OWN_SHAPES | MF_MAY_BE_UNDEFINED,
     .syntax = "% attrs @", .parse = parse_index, .infer = infer_index, .eval = eval_index},
    {0},
};

const mf_dialect mf_tfrt_fallback_dialect = {
    .name = "tfrt_fallback",
    .types = (const mf_type_def *const[]){&mf_tfrt_tensor, NULL},
    .partial = true};
const mf_dialect mf_tfrt_fallback_async_dialect = {.name = "tfrt_fallback_async",
                                                   .tables = (const mf_op_table[]){ops, NULL},
                                                   .array_dims = true,
                                                   .fails_at_run_time = true,
                                                   .name_result = name_result,
                                                   .partial = true};
const mf_dialect mf_corert_dialect = {
    .name = "corert",
    .tables = (const mf_op_table[]){corert_ops, NULL},
    .attrs = (const mf_attr_def *const[]){&mf_tf_shape_def, NULL},
    .types = (const mf_type_def *const[]){&mf_tfrt_tensor_handle, NULL},
    .partial = true};
