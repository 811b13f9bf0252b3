#include "dialect/tf/signature.h"

#include "dialect/tf/shape_attr.h"

static bool has(mf_span text, char c) {
    return memchr(text.start, c, text.length) != NULL;
}

static mf_tf_port read_port(mf_span word) {
    mf_tf_port port = {.size = 1};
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

mf_tf_ports mf_tf_ports_of(const char *signature, mf_tf_side side, int total) {
    mf_span results = mf_span_of(signature), operands = mf_split(&results, '>');
    mf_tf_ports ports;
    int variable = 0, first = 0;
    ports.count = 0;
    for (mf_span rest = mf_trim(side == MF_TF_OPERANDS ? operands : results); rest.length;) {
        ports.at[ports.count] = read_port(mf_split(&rest, ' '));
        variable += ports.at[ports.count++].size == MF_MANY;
    }
    MF_EACH (i, ports) {
        mf_tf_port *port = &ports.at[i];
        if (port->size == MF_MANY)
            port->size = MF_MAX(total - (ports.count - variable), 0) / MF_MAX(variable, 1);
        port->first = first;
        first += port->size;
    }
    return ports;
}

const mf_tf_port *mf_tf_port_at(const mf_tf_ports *ports, int index) {
    MF_EACH (i, *ports)
        if (index < ports->at[i].first + ports->at[i].size)
            return &ports->at[i];
    return NULL;
}

int mf_tf_operand_typed(const mf_tf_ports *operands, mf_span name) {
    MF_EACH (i, *operands) {
        const mf_tf_port *port = &operands->at[i];
        if (port->size && !port->fixed && port->type.length == name.length &&
            memcmp(port->type.start, name.start, name.length) == 0)
            return port->first;
    }
    return -1;
}

const mf_type *mf_tf_fixed_type(mf_arena *arena, const mf_tf_port *port) {
    mf_type like = {0};
    if (!mf_element_named(port->type, &like.element))
        like.foreign = mf_bare_type(arena, mf_span_is(port->type, "resource") ? &mf_tf_resource
                                                                              : &mf_tf_variant);
    return mf_with_shape(arena, &like, MF_SCALAR_SHAPE);
}

/* MLIR's tf dialect lets these have either width where TensorFlow names one. */
static bool are_indices(const mf_type *a, const mf_type *b) {
    return (mf_type_class(a) & mf_type_class(b) & MF_SIGNED_INTS) && a->element.bits >= 32 &&
           b->element.bits >= 32;
}

mf_status mf_tf_check_signature(mf_inference *in, const char *signature) {
    mf_tf_ports ports = mf_tf_ports_of(signature, MF_TF_OPERANDS, in->operands.count);
    MF_EACH (i, in->operands) {
        const mf_tf_port *port = mf_tf_port_at(&ports, i);
        MF_REQUIRE(in, port, "cannot take %d operands", in->operands.count);
        if (port->list || mf_span_is(port->type, "_"))
            continue;
        MF_REQUIRE(in, mf_is_tensor(mf_in(in, i)), "operand %d must be a tensor", i);
        if (!port->fixed) {
            MF_TRY(mf_require_same_element(in, mf_tf_operand_typed(&ports, port->type), i));
            continue;
        }
        const mf_type *wanted = mf_tf_fixed_type(in->arena, port);
        MF_REQUIRE(in,
                   mf_same_element_type(wanted, mf_in(in, i)) || are_indices(wanted, mf_in(in, i)),
                   "operand %d must hold %.*s, but is %s", i, MF_SPAN_ARGS(port->type),
                   mf_type_text(mf_in(in, i)).text);
    }
    return MF_OK;
}

const mf_type *mf_tf_result_like(const mf_inference *in, const char *signature, int result) {
    mf_tf_ports results = mf_tf_ports_of(signature, MF_TF_RESULTS, in->op->results.count);
    const mf_tf_port *port = mf_tf_port_at(&results, result);
    if (port && port->fixed)
        return mf_tf_fixed_type(in->arena, port);
    mf_tf_ports operands = mf_tf_ports_of(signature, MF_TF_OPERANDS, in->operands.count);
    int twin = port ? mf_tf_operand_typed(&operands, port->type) : -1;
    if (twin >= 0)
        return mf_in(in, twin + (port->list ? result - port->first : 0));
    return result < in->op->results.count ? mf_declared(in, result) : NULL;
}
