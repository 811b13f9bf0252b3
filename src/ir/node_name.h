/* In a graph, a node has a name and so has each of its outputs. An op's origin has both, as
 * "NODE -> OUTPUT", with the first of the outputs. Optimisers keep that name while they keep the
 * value, whatever becomes of the node. */
#ifndef MF_IR_NODE_NAME_H
#define MF_IR_NODE_NAME_H

#include "ir/origin.h"

#define MF_NODE_GIVES " -> "

/* NULL if the origin, which may be NULL, is not of that form. */
static inline const char *mf_output_name(const mf_origin *origin) {
    const char *arrow = origin && origin->name ? strstr(origin->name, MF_NODE_GIVES) : NULL;
    return arrow ? arrow + strlen(MF_NODE_GIVES) : NULL;
}

static inline mf_span mf_node_name(const mf_origin *origin) {
    const char *output = mf_output_name(origin);
    return output ? (mf_span){origin->name, (size_t)(output - origin->name) - strlen(MF_NODE_GIVES)}
                  : mf_span_of(origin && origin->name ? origin->name : "");
}

#endif
