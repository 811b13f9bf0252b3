/* The activations of neural networks. One with two terms can be a row's `formula`. */
#ifndef MF_COMPUTE_ACTIVATION_H
#define MF_COMPUTE_ACTIVATION_H

#include "compute/algebra.h"

#define MF_SELU_SCALE 1.0507009873554804934193349852946
#define MF_SELU_SCALED_ALPHA 1.7580993408473768599402175208123

mf_term mf_relu(mf_step *s, mf_term x, mf_term unused);
mf_term mf_relu6(mf_step *s, mf_term x, mf_term unused);
mf_term mf_leaky_relu(mf_step *s, mf_term x, mf_term slope);
mf_term mf_prelu(mf_step *s, mf_term x, mf_term slopes);
mf_term mf_elu(mf_step *s, mf_term x, mf_term unused);
mf_term mf_selu(mf_step *s, mf_term x, mf_term unused);
mf_term mf_softplus(mf_step *s, mf_term x, mf_term unused);
mf_term mf_softsign(mf_step *s, mf_term x, mf_term unused);
mf_term mf_hard_swish(mf_step *s, mf_term x, mf_term unused);
mf_term mf_gelu(mf_step *s, mf_term x, bool by_tanh);

#endif
