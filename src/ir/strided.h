/* The layouts of memrefs: the attribute strided<[4, ?], offset: 2>, and what a type promises. */
#ifndef MF_IR_STRIDED_H
#define MF_IR_STRIDED_H

#include "ir/attr.h"
#include "tensor/layout.h"

/* A record of the list "strides" and the number "offset". MF_DYNAMIC stands for "?". */
extern const mf_attr_def mf_strided_layout;

const mf_attr *mf_strided_attr(mf_arena *arena, const int64_t *strides, int count, int64_t offset);

/* For a ranked memref: its strides and offset, each of which may be MF_DYNAMIC. False for a layout
 * that has none, such as an affine map that tiles. */
bool mf_layout_of(const mf_type *memref, mf_view *layout);
bool mf_is_identity_map(const mf_attr *attr);
/* Whether it is ranked, and has no layout but the row-major one. */
bool mf_has_identity_layout(const mf_type *memref);
/* A row-major memref in the same memory space, with the shape and elements of `tensor`. */
const mf_type *mf_memref_like(mf_arena *arena, const mf_type *memref, const mf_type *tensor);

#endif
