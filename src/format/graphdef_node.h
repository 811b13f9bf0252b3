/* One node of a GraphDef, as an op: what graphdef_read.c wires together. */
#ifndef MF_FORMAT_GRAPHDEF_NODE_H
#define MF_FORMAT_GRAPHDEF_NODE_H

#include "dialect/tf/executor/executor.h"
#include "format/graphdef_attr.h"

typedef struct {
    mf_module *module;
    const mf_limits *limits;
    mf_error *error;
    mf_map library; /* each function's signature, by its name */
} mf_graph_reader;

/* GraphDef's name for each executor op, and its signature. */
typedef struct {
    const char *name, *op, *signature;
    mf_node_role role;
} mf_graph_primitive;

/* Ends in one without a name. */
extern const mf_graph_primitive mf_graph_primitives[];

/* A detached op that has the node's attributes. */
mf_status mf_begin_node(mf_graph_reader *reader, const mf_proto *node, mf_op **made);
/* NULL for an op that misfold does not know, or that calls a function by its name. */
const char *mf_node_signature(const mf_op *op);
/* Which result a function's body means by "name:index", or a graph by `index` if `name` is empty.
 * An op without a signature has as many results as are asked of it. */
mf_status mf_find_output(mf_graph_reader *reader, mf_op *op, mf_span name, int64_t index,
                         int *result);
/* Gives it its results, once it has its operands, and drops the attributes that those now say. */
mf_status mf_finish_node(mf_graph_reader *reader, mf_op *op, int least_results);

#endif
