/* GraphDef's types, shapes, tensors and attribute values, in both directions. */
#ifndef MF_FORMAT_GRAPHDEF_ATTR_H
#define MF_FORMAT_GRAPHDEF_ATTR_H

#include "format/text_proto.h"
#include "ir/ir.h"

/* The name that a node had, which is kept on its op. */
#define MF_NODE_NAME "_node"
/* For an op without a row: what a function's body calls each of its results. */
#define MF_OUTPUT_NAMES "_output_names"
/* The elements of such an op's results. */
#define MF_UNKNOWN_DTYPE "DT_UNKNOWN"

/* An unranked tensor of "DT_FLOAT" or the like. A handle is a scalar. */
const mf_type *mf_dtype_type(mf_arena *arena, const char *dtype);
void mf_append_dtype(mf_buffer *out, const mf_type *like);
bool mf_has_unknown_dtype(const mf_type *type);

void mf_append_proto_shape(mf_buffer *out, const mf_type *type);

/* An AttrValue. Writing gives false for an attribute that has none. */
mf_status mf_read_attr_value(mf_arena *arena, const mf_proto *value, const mf_limits *limits,
                             const mf_attr **attr, mf_error *error);
bool mf_append_attr_value(mf_buffer *out, const mf_attr *attr);

#endif
