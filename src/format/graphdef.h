/* TensorFlow's GraphDef, as text, in and out. docs/tensorflow.md says what each direction keeps. */
#ifndef MF_FORMAT_GRAPHDEF_H
#define MF_FORMAT_GRAPHDEF_H

#include "format/format.h"

/* The graph becomes @main, and its library private functions. A body is in executor form only if it
 * has Switch, Merge or the like. `text` is followed by a NUL. The caller frees the module. */
mf_status mf_read_graphdef(const mf_registry *registry, mf_span text, mf_graph_ends ends,
                           const mf_limits *limits, mf_module **module, mf_error *error);

/* The `read` of its format. The notes "feed" and "fetch" stand in for absent ends. */
mf_status mf_convert_graphdef(const mf_reading *reading, const mf_source *source, mf_case *header,
                              mf_buffer *out, mf_error *error);

typedef struct {
    bool numbered; /* feeds are in0, in1, ... and fetches out0, out1, ..., and no name is kept */
    bool placed;   /* but its devices are */
    bool compiled; /* the entry is a function that XLA must compile */
    bool switch_merge; /* TensorFlow is told to lower loops and branches to Switch and Merge */
} mf_graphdef_options;

/* Gives MF_UNSUPPORTED for what a GraphDef cannot say. */
mf_status mf_append_graphdef(mf_buffer *out, const mf_op *entry, mf_graphdef_options options,
                             mf_error *error);

#endif
