#include "ir/signature.h"

#include "ir/segments.h"

#include <stdio.h>

static bool has(mf_span text, char c) {
    return memchr(text.start, c, text.length) != NULL;
}

static mf_port read_port(mf_span word) {
    mf_port port = {.size = 1};
    if (has(word, ':'))
        port.name = mf_split(&word, ':');
    if (has(word, '*')) {
        port.count = mf_split(&word, '*');
        port.list = !port.count.length;
        port.size = MF_MANY;
    }
    port.fixed = word.start[0] == '=';
    port.type = (mf_span){word.start + port.fixed, word.length - port.fixed};
    return port;
}

mf_ports mf_ports_of(const char *signature, mf_side side, int total) {
    mf_span results = mf_span_of(signature), operands = mf_split(&results, '>');
    mf_ports ports;
    int variable = 0, first = 0;
    ports.count = 0;
    for (mf_span rest = mf_trim(side == MF_INPUT_PORTS ? operands : results); rest.length;) {
        assert(ports.count < MF_COUNT(ports.at));
        ports.at[ports.count] = read_port(mf_split(&rest, ' '));
        variable += ports.at[ports.count++].size == MF_MANY;
    }
    MF_EACH (i, ports) {
        mf_port *port = &ports.at[i];
        if (port->size == MF_MANY)
            port->size = MF_MAX(total - (ports.count - variable), 0) / MF_MAX(variable, 1);
        port->first = first;
        first += port->size;
    }
    return ports;
}

mf_ports mf_ports_in(const mf_op *op, const char *signature, mf_side side, int total) {
    mf_ports ports = mf_ports_of(signature, side, total);
    const char *name = side == MF_INPUT_PORTS ? MF_SEGMENTS : MF_RESULT_SEGMENTS;
    if (!mf_attr_of(op, name) || mf_require_segments(&(mf_inference){op, .error = &(mf_error){0}},
                                                     name, ports.count, total) != MF_OK)
        return ports;
    for (int i = 0, first = 0; i < ports.count; first += ports.at[i++].size) {
        ports.at[i].first = first;
        ports.at[i].size = mf_segment_size(op, name, i);
    }
    return ports;
}

const mf_port *mf_port_at(const mf_ports *ports, int index) {
    MF_EACH (i, *ports)
        if (index < ports->at[i].first + ports->at[i].size)
            return &ports->at[i];
    return NULL;
}

int mf_operand_typed(const mf_ports *operands, mf_span name) {
    MF_EACH (i, *operands) {
        const mf_port *port = &operands->at[i];
        if (port->size && !port->fixed && port->type.length == name.length &&
            memcmp(port->type.start, name.start, name.length) == 0)
            return port->first;
    }
    return -1;
}

const mf_type *mf_fixed_type(mf_arena *arena, const mf_op *op, const mf_port *port) {
    mf_type like = {0};
    if (!mf_element_named(port->type, &like.element)) {
        char name[64];
        int length = snprintf(name, sizeof name, "%s%.*s", op->kind->dialect->type_prefix,
                              MF_SPAN_ARGS(port->type));
        const mf_type_def *def =
            mf_map_get(&op->module->registry->types, (mf_span){name, (size_t)length});
        assert(def);
        like = (mf_type){.foreign = mf_bare_type(arena, def)};
    }
    return mf_with_shape(arena, &like, MF_SCALAR_SHAPE);
}

/* MLIR's dialects let these have either width where a framework names one. */
static bool are_indices(const mf_type *a, const mf_type *b) {
    return (mf_type_class(a) & mf_type_class(b) & MF_SIGNED_INTS) && a->element.bits >= 32 &&
           b->element.bits >= 32;
}

mf_status mf_check_signature(mf_inference *in) {
    mf_ports ports =
        mf_ports_in(in->op, in->op->def->signature, MF_INPUT_PORTS, in->operands.count);
    MF_EACH (i, in->operands) {
        const mf_port *port = mf_port_at(&ports, i);
        MF_REQUIRE(in, port, "cannot take %d operands", in->operands.count);
        if (port->list || mf_span_is(port->type, "_") ||
            (i >= in->op->def->operands && port->size == 1 && !port->count.length &&
             mf_is_token(mf_in(in, i))))
            continue;
        MF_REQUIRE(in, mf_is_tensor(mf_in(in, i)), "operand %d must be a tensor", i);
        if (!port->fixed) {
            MF_TRY(mf_require_same_element(in, mf_operand_typed(&ports, port->type), i));
            continue;
        }
        const mf_type *wanted = mf_fixed_type(in->arena, in->op, port);
        MF_REQUIRE(in,
                   mf_same_element_type(wanted, mf_in(in, i)) || are_indices(wanted, mf_in(in, i)),
                   "operand %d must hold %.*s, but is %s", i, MF_SPAN_ARGS(port->type),
                   mf_type_text(mf_in(in, i)).text);
    }
    return MF_OK;
}

static const mf_type *result_like(const mf_inference *in, int result) {
    const char *signature = in->op->def->signature;
    mf_ports results = mf_ports_in(in->op, signature, MF_OUTPUT_PORTS, in->op->results.count);
    const mf_port *port = mf_port_at(&results, result);
    if (port && port->fixed)
        return mf_fixed_type(in->arena, in->op, port);
    mf_ports operands = mf_ports_in(in->op, signature, MF_INPUT_PORTS, in->operands.count);
    int twin = port ? mf_operand_typed(&operands, port->type) : -1;
    if (twin >= 0)
        return mf_in(in, twin + (port->list ? result - port->first : 0));
    return result < in->op->results.count ? mf_declared(in, result) : NULL;
}

mf_status mf_give_port(mf_inference *in, mf_dims shape) {
    if (shape.count < 0)
        return mf_infer_declared(in);
    const mf_type *like = result_like(in, in->results.count);
    MF_REQUIRE(in, like, "needs a type for its result");
    return mf_give_shaped(in, like, shape);
}

const mf_type *mf_main_type(const mf_op *op) {
    mf_ports ports = mf_ports_of(op->def->signature, MF_INPUT_PORTS, op->operands.count);
    return op->operands.count
               ? mf_operand_type(op, MF_MAX(mf_operand_typed(&ports, mf_span_of("T")), 0))
               : NULL;
}

static bool is_understood(const mf_op *op, const mf_type *type) {
    if (mf_has_trait(op, MF_OWN_SHAPES) && mf_is_handle(type))
        return true;
    if (mf_is_string(type->element) && !mf_has_trait(op, MF_ON_STRINGS))
        return false;
    return mf_is_tensor(type) ? type->element.kind != MF_KIND_NONE : mf_is_token(type);
}

/* References and quantised numbers are only carried along. */
const mf_type *mf_strange_type(const mf_op *op) {
    MF_EACH (i, op->operands)
        if (!is_understood(op, mf_operand_type(op, i)))
            return mf_operand_type(op, i);
    MF_EACH (i, op->results)
        if (!is_understood(op, mf_result_type(op, i)))
            return mf_result_type(op, i);
    return NULL;
}
