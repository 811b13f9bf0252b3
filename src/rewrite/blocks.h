/* Tidies the graphs of blocks that folded branches leave behind. */
#ifndef MF_REWRITE_BLOCKS_H
#define MF_REWRITE_BLOCKS_H

#include "ir/ir.h"

/* In every region inside `root`, removes the blocks that cannot be reached, and joins each block to
 * one that alone leads to it and leads nowhere else. Returns whether anything changed. */
bool mf_simplify_blocks(mf_op *root);

#endif
