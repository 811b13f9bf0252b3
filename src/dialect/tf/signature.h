/* The signature of a TensorFlow op: which attributes give the types and the number of its operands
 * and results, and what its results are called. MLIR leaves all that out, and GraphDef spells it.
 *
 *   "N*T Tidx > output:T"    N operands of the type T and one of Tidx give `output`, of T
 *   "=i1 *Tin > output:*Tout"  one of a fixed type, and any number whose types are listed in Tin
 *
 * "_" is an operand that may have any type, or be `none`. */
#ifndef MF_DIALECT_TF_SIGNATURE_H
#define MF_DIALECT_TF_SIGNATURE_H

#include "ir/infer.h"

typedef struct {
    mf_span name;  /* of a result */
    mf_span type;  /* an attribute's name, or the fixed type's */
    mf_span count; /* an attribute's name, or empty */
    bool fixed, list;
    int first, size; /* the operands or results that it stands for */
} mf_tf_port;

typedef struct {
    int count;
    mf_tf_port at[12];
} mf_tf_ports;

typedef enum { MF_TF_OPERANDS, MF_TF_RESULTS } mf_tf_side;

/* Ports of any size share what the others leave of `total`. */
mf_tf_ports mf_tf_ports_of(const char *signature, mf_tf_side side, int total);
/* NULL if the signature has no such place. */
const mf_tf_port *mf_tf_port_at(const mf_tf_ports *ports, int index);
/* The first operand whose type is the attribute `name`, or -1. */
int mf_tf_operand_typed(const mf_tf_ports *operands, mf_span name);
/* A type that has the elements of a port of fixed type. */
const mf_type *mf_tf_fixed_type(mf_arena *arena, const mf_tf_port *port);

/* Checks the operands' element types. */
mf_status mf_tf_check_signature(mf_inference *in, const char *signature);
/* A type that has the elements of one result. */
const mf_type *mf_tf_result_like(const mf_inference *in, const char *signature, int result);

#endif
