#include "dialect/tf/derived.h"

#include "dialect/tf/control.h"
#include "dialect/tf/shape_attr.h"
#include "ir/segments.h"

enum { MOST_RESULTS = 1 << 14 };

/* The first to be derived under a name stands. */
static void put(mf_arena *arena, mf_named_attrs *attrs, mf_span name, const mf_attr *value) {
    const char *key = mf_arena_text(arena, name.start, name.length);
    if (!mf_find_attr(*attrs, key))
        mf_put_attr(arena, attrs, key, value);
}

static const mf_attr *dtype_of(mf_arena *arena, const mf_type *type) {
    return mf_type_attr(arena, mf_element_type(arena, type));
}

static void derive_side(mf_arena *arena, mf_ports ports, mf_values values,
                        bool (*is_unknown)(const mf_type *type), mf_named_attrs *attrs) {
    MF_EACH (i, ports) {
        const mf_port *port = &ports.at[i];
        mf_attr list = {MF_ATTR_ARRAY, .items = {0}};
        bool known = port->first + port->size <= values.count && (port->list || port->size);
        for (int k = 0; known && k < port->size; k++) {
            const mf_type *type = values.items[port->first + k]->type;
            known = !is_unknown || !is_unknown(type);
            mf_push_in(arena, &list.items, dtype_of(arena, type));
        }
        if (port->count.length)
            put(arena, attrs, port->count, mf_int_attr(arena, port->size));
        if (known && !port->fixed)
            put(arena, attrs, port->type,
                port->list ? mf_keep_attr(arena, list) : list.items.items[0]);
    }
}

mf_named_attrs mf_tf_derive_attrs(const mf_op *op, const char *signature, mf_values operands,
                                  mf_values results, bool (*is_unknown)(const mf_type *type)) {
    mf_arena *arena = &op->module->arena;
    mf_named_attrs attrs = {0};
    derive_side(arena, mf_ports_in(op, signature, MF_INPUT_PORTS, operands.count), operands,
                is_unknown, &attrs);
    derive_side(arena, mf_ports_in(op, signature, MF_OUTPUT_PORTS, results.count), results,
                is_unknown, &attrs);
    bool variable = mf_is_named(op, "tf.VarHandleOp");
    const mf_type *held = results.count ? mf_tf_held_type(results.items[0]->type) : NULL;
    if (held && (variable || mf_is_named(op, "tf.EmptyTensorList") ||
                 mf_is_named(op, "tf.TensorListReserve")))
        put(arena, &attrs, mf_span_of(variable ? "dtype" : "element_dtype"), dtype_of(arena, held));
    if (held && variable)
        put(arena, &attrs, mf_span_of("shape"), mf_tf_shape_attr(arena, held));
    mf_tf_control control = mf_tf_control_of(op);
    if ((control && control != MF_TF_CALL) ||
        (mf_starts_with(op->name, "tf.IteratorGetNext") && !mf_attr_of(op, "output_shapes"))) {
        mf_attr shapes = {MF_ATTR_ARRAY, .items = {0}};
        MF_EACH (i, results)
            mf_push_in(arena, &shapes.items, mf_tf_shape_attr(arena, results.items[i]->type));
        put(arena, &attrs, mf_span_of("output_shapes"), mf_keep_attr(arena, shapes));
    }
    return attrs;
}

static const mf_attr *attr_named(const mf_op *op, mf_span name) {
    char key[40] = "";
    memcpy(key, name.start, MF_MIN(name.length, sizeof key - 1));
    return mf_attr_of(op, key);
}

int mf_tf_port_size(const mf_op *op, const mf_port *port) {
    const mf_attr *attr = port->list           ? attr_named(op, port->type)
                          : port->count.length ? attr_named(op, port->count)
                                               : NULL;
    if (port->list)
        return attr && attr->kind == MF_ATTR_ARRAY ? attr->items.count : 0;
    return attr && attr->kind == MF_ATTR_NUMBER ? (int)MF_MIN(attr->bits, MOST_RESULTS) : 1;
}

const mf_type *mf_tf_type_from(mf_arena *arena, const mf_attr *attr) {
    if (!attr || attr->kind != MF_ATTR_TYPE)
        return NULL;
    const mf_type *type = mf_unranked_type(arena, attr->type);
    return mf_is_handle(type) ? mf_with_shape(arena, type, MF_SCALAR_SHAPE) : type;
}

/* What a type attribute is when it is left out; or of MF_KIND_NONE. */
static mf_element default_element(const mf_op *op, mf_span name) {
    if (mf_span_is(name, "Tout") || mf_is_named(op, "tf.StringToNumber"))
        return mf_is_named(op, "tf.Complex") ? mf_as_kind(MF_F32, MF_KIND_COMPLEX) : MF_F32;
    return mf_span_is(name, "output_type") ? MF_I64
           : mf_span_is(name, "out_type") || mf_span_is(name, "out_idx") ||
                   mf_span_is(name, "index_type")
               ? MF_I32
               : (mf_element){MF_KIND_NONE};
}

static const mf_type *type_of_port(mf_op *op, const mf_ports *operands, const mf_port *port,
                                   int index, const mf_type *unknown) {
    mf_arena *arena = &op->module->arena;
    const mf_attr *attr = attr_named(op, port->type);
    int twin = mf_operand_typed(operands, port->type);
    const mf_type usual = {.element = default_element(op, port->type)},
                  *type = port->fixed ? mf_fixed_type(arena, op, port)
                                      : mf_tf_type_from(arena, port->list ? attr->items.items[index]
                                                                          : attr);
    if (!type)
        type = twin >= 0 && twin < op->operands.count ? mf_operand_type(op, twin)
               : usual.element.kind != MF_KIND_NONE   ? &usual
                                                      : unknown;
    return mf_is_handle(type) ? type : mf_unranked_type(arena, type);
}

/* Some results have types that say more than their ports do. */
static void refine_result(mf_op *op) {
    mf_arena *arena = &op->module->arena;
    const mf_attr *value = mf_attr_of(op, "value");
    mf_value *result = mf_result(op, 0);
    bool variable = mf_is_named(op, "tf.VarHandleOp");
    const mf_type *held =
        mf_tf_type_from(arena, mf_attr_of(op, variable ? "dtype" : "element_dtype"));
    mf_dims shape;
    bool shaped = mf_tf_read_shape(mf_attr_of(op, "shape"), &shape);
    if (mf_has_trait(op, MF_CONSTANT) && value && value->kind == MF_ATTR_DENSE)
        result->type = value->type;
    else if (mf_is_handle(result->type) && held)
        result->type = mf_tf_handle_type(arena, variable ? &mf_tf_resource : &mf_tf_variant,
                                         shaped ? mf_with_shape(arena, held, shape) : held);
    else if (mf_is_named(op, "tf.Placeholder") && shaped)
        result->type = mf_with_shape(arena, result->type, shape);
}

static void set_segments(mf_op *op, const char *name, const mf_ports *ports) {
    int sizes[MF_COUNT(ports->at)];
    if (!mf_find_spec(op->def, mf_span_of(name)))
        return;
    MF_EACH (i, *ports)
        sizes[i] = mf_tf_port_size(op, &ports->at[i]);
    mf_set_segment_sizes(op, name, sizes, ports->count);
}

void mf_tf_add_derived_results(mf_op *op, const char *signature, const mf_type *unknown) {
    mf_ports operands = mf_ports_of(signature, MF_INPUT_PORTS, op->operands.count),
             results = mf_ports_of(signature, MF_OUTPUT_PORTS, 0);
    set_segments(op, MF_SEGMENTS, &operands);
    set_segments(op, MF_RESULT_SEGMENTS, &results);
    MF_EACH (i, results)
        for (int k = 0; k < mf_tf_port_size(op, &results.at[i]); k++)
            mf_add_result(op, type_of_port(op, &operands, &results.at[i], k, unknown));
    if (op->results.count)
        refine_result(op);
}
