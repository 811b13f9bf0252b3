/* A row's signature: which of an op's operands and results share an element type, how many there
 * are of each, and what its results are called. The names are those that a graph format, such as
 * GraphDef, gives to the attributes that spell all that.
 *
 *   "N*T Tidx > output:T"    N operands of the type T and one of Tidx give `output`, of T
 *   "=i1 *Tin > output:*Tout"  one of a fixed type, and any number whose types are listed in Tin
 *
 * "_" is an operand that may have any type, or be `none`, as an optional one may too. An op with a
 * signature is only checked if it has tensors of numbers, or with MF_OWN_SHAPES handles too, or
 * with MF_ON_STRINGS strings; others are as declared. */
#ifndef MF_IR_SIGNATURE_H
#define MF_IR_SIGNATURE_H

#include "ir/infer.h"

typedef struct {
    mf_span name;  /* of a result */
    mf_span type;  /* an attribute's name, or the fixed type's */
    mf_span count; /* an attribute's name, or empty */
    bool fixed, list;
    int first, size; /* the operands or results that it stands for */
} mf_port;

typedef struct {
    int count;
    mf_port at[12];
} mf_ports;

typedef enum { MF_INPUT_PORTS, MF_OUTPUT_PORTS } mf_side;

/* Ports of any size share what the others leave of `total`. */
mf_ports mf_ports_of(const char *signature, mf_side side, int total);
/* The same, but of the sizes that the op lists in its operandSegmentSizes or resultSegmentSizes. */
mf_ports mf_ports_in(const mf_op *op, const char *signature, mf_side side, int total);
/* NULL if the signature has no such place. */
const mf_port *mf_port_at(const mf_ports *ports, int index);
/* The first operand whose type is the attribute `name`, or -1. */
int mf_operand_typed(const mf_ports *operands, mf_span name);
/* A type that has the elements of a port of fixed type. */
const mf_type *mf_fixed_type(mf_arena *arena, const mf_op *op, const mf_port *port);

/* Checks the operands' element types. */
mf_status mf_check_signature(mf_inference *in);
/* Gives the next result this shape, and the elements that the signature says. A count of -1
 * means that not even the rank is known: then all results are as declared. */
mf_status mf_give_port(mf_inference *in, mf_dims shape);
/* That of its first operand of the type T, or else of its first; NULL if it has none. */
const mf_type *mf_main_type(const mf_op *op);
/* The first type of an operand or a result that keeps it from being checked, or NULL. */
const mf_type *mf_strange_type(const mf_op *op);

#endif
