/* A function as the subgraphs of a .tflite file, before they are written. */
#ifndef MF_FORMAT_TFLITE_PLAN_H
#define MF_FORMAT_TFLITE_PLAN_H

#include "format/tflite/schema.h"

typedef MF_ARRAY(int32_t) mf_tflite_indices;

typedef struct {
    const mf_op *op;
    int code;
    mf_tflite_indices inputs, outputs; /* of tensors; -1 for none */
    int subgraphs[2];
} mf_tflite_node;

typedef struct {
    MF_ARRAY(const mf_value *) tensors;
    MF_ARRAY(mf_tflite_node) nodes;
    mf_tflite_indices inputs, outputs;
} mf_tflite_graph;

typedef MF_ARRAY(mf_tflite_graph *) mf_tflite_graphs;

/* All of it lies in the arena. */
mf_status mf_plan_tflite(const mf_op *function, mf_arena *arena, mf_tflite_graphs *graphs,
                         mf_error *error);

#endif
