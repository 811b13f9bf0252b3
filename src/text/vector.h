/* Dense vectors, which the parser keeps as text because misfold has no vector type. */
#ifndef MF_TEXT_VECTOR_H
#define MF_TEXT_VECTOR_H

#include "text/scanner.h"

/* The dense tensor with the shape and elements of `attr`, if that is a dense vector; else NULL. */
const mf_attr *mf_vector_as_tensor(mf_parser *parser, const mf_attr *attr);

#endif
