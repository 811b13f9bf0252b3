/* Large sums of products of floats, as products of matrices, a tile of the result at a time. Only a
 * tile's share of an operand is ever unpacked, so weights are never held twice. */
#ifndef MF_COMPUTE_TILED_H
#define MF_COMPUTE_TILED_H

#include "number/kernel.h"
#include "tensor/tensor.h"

/* An element's offset is the sum of one entry from each of its operand's three tables. */
typedef struct {
    const mf_tensor *tensor;
    int64_t *batches, *lines, *depths;
    bool padded; /* some of its zeros are padding, which an engine may skip */
} mf_tabled_factor;

typedef struct mf_tabled_product {
    int64_t batches, lines[2], depth;
    mf_tabled_factor factors[2];
} mf_tabled_product;

/* Whether a product of these sizes is for mf_multiply_in_tiles. It needs no tables yet. */
bool mf_suits_tiles(const mf_tabled_product *product, mf_element element);
/* As mf_contract. NULL if it leaves this product to that. */
mf_tensor *mf_multiply_in_tiles(const mf_numerics *numerics, const mf_tabled_product *product);

/* What the rule for a sum of products must know of each of its two lines, whose lanes are finite.
 */
typedef struct {
    bool exact;
    int quantum;
    int64_t nonzero;
    float steps, up, down;
} mf_line_summary;

/* The sum and product rules, applied to two lines at once. The three sums are over the products of
 * their lanes' intervals. */
mf_bound mf_sum_of_products_rule(const mf_site *site, const mf_line_summary *a,
                                 const mf_line_summary *b, double centre, double radius,
                                 double magnitude);

#endif
