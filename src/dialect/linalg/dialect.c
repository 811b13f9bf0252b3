#include "compute/normalization.h"
#include "dialect/all.h"
#include "dialect/linalg/linalg.h"
#include "dialect/tensor/tensor.h"
#include "eval/composite.h"

static const mf_attr_def winograd = {"fmr", MF_SPELL_INTEGER, MF_WORDS("F_2_3", "F_4_3", "F_2_5")};

/* On memrefs it has no result. */
static mf_status infer_softmax(mf_inference *in) {
    if (!in->op->results.count)
        return MF_OK;
    mf_dims shape, axis = MF_DIMS(mf_int_of(in->op, "dimension"));
    MF_TRY(mf_common_shape(in, 0, 2, &shape));
    MF_TRY(mf_require_axes(in, "dimension", axis, shape.count));
    return mf_give_shaped(in, mf_in(in, 1), shape);
}

static mf_status compute_softmax(mf_step *s) {
    mf_term x = mf_arg(s, 0);
    if (x->element.kind != MF_KIND_FLOAT || !mf_same_element(x->element, mf_arg(s, 1)->element) ||
        !s->op->results.count)
        return mf_unsupported(s, "these types");
    return mf_out(s, mf_softmax(s, x, (int)mf_int_of(s->op, "dimension")));
}

/* clang-format off */
#define NEST(name, operands_, traits_, ...)                                                        \
    name, .operands = (operands_), .results = MF_MANY, .regions = 1,                               \
    .traits = MF_MAY_BE_UNDEFINED | (traits_), .infer = mf_linalg_infer, .eval = mf_linalg_eval,   \
    .data = &(const mf_linalg_row){__VA_ARGS__}

#define OPERANDS "[[ ins ( %* : !0 ) ]] [[ outs ( %* : !1 ) ]]"
#define NAMED(prefix)                                                                              \
    .syntax = prefix "attrs " OPERANDS " attrs? :arrow @", .parse = mf_linalg_parse_body,          \
    .fits_syntax = mf_linalg_has_implied_body
#define PRIMITIVE(shown)                                                                           \
    .syntax = "@" shown, .parse = mf_linalg_parse_primitive, .print = mf_linalg_print_primitive
#define OWN_MAPS "[[ indexing_maps = $indexing_maps ]] "

#define SEGMENTS {MF_SEGMENTS, MF_AS_ANY}
#define CAST {"cast", MF_AS_DEFINED, MF_OPTIONAL, &mf_linalg_type_fn}
#define MAPS(presence) {"indexing_maps", MF_AS_ANY, presence}

static const mf_attr_spec pointwise_attrs[] = {SEGMENTS, CAST, {0}};
static const mf_attr_spec function_attrs[] = {{"fun", MF_AS_ANY, MF_OPTIONAL}, SEGMENTS, CAST, {0}};
static const mf_attr_spec product_attrs[] = {SEGMENTS, CAST, MAPS(MF_OPTIONAL), {0}};
static const mf_attr_spec window_attrs[] = {
    SEGMENTS, {"strides", MF_AS_ANY, MF_OPTIONAL}, {"dilations", MF_AS_ANY, MF_OPTIONAL}, {0}};

#define POINTWISE(name, inputs, body, ...)                                                         \
    {NEST(name, (inputs) + 1, 0, mf_linalg_pointwise_nest, NULL, MF_LINALG_##body, __VA_ARGS__),   \
     NAMED(""), .attrs = MF_LINALG_##body == MF_LINALG_CAST_APPLY ? function_attrs : pointwise_attrs}
#define FUNCTION(name, inputs) POINTWISE(name, inputs, APPLY, name)
#define LAYOUT(name, operands, layout, body, function)                                             \
    NEST(name, operands, 0, mf_linalg_layout_nest, layout, MF_LINALG_##body, function)
#define PRODUCT(name, layout)                                                                      \
    {LAYOUT(name, 3, layout, CONTRACT, "add"), NAMED(OWN_MAPS), .attrs = product_attrs}
#define WINDOW(name, layout, body, function)                                                       \
    {LAYOUT(name, 3, layout, body, function), NAMED(""), .attrs = window_attrs}
#define CONVOLUTION(name, layout) WINDOW(name, layout, CONTRACT, "add")
#define QUANTIZED(name, layout) {LAYOUT(name, 5, layout, CONTRACT, "add"), NAMED(""), .attrs = window_attrs}
#define CONVOLUTIONS(name, layout) CONVOLUTION(name, layout), QUANTIZED(name "_q", layout)
#define POOLINGS(name, layout)                                                                     \
    WINDOW("pooling_" name "_sum", layout, ACCUMULATE, "add"),                                     \
    WINDOW("pooling_" name "_max", layout, ACCUMULATE, "max_signed")
#define MORE_POOLINGS(name, layout)                                                                \
    POOLINGS(name, layout), WINDOW("pooling_" name "_min", layout, ACCUMULATE, "min_signed")
#define ALL_POOLINGS(name, layout)                                                                 \
    MORE_POOLINGS(name, layout),                                                                   \
    WINDOW("pooling_" name "_max_unsigned", layout, ACCUMULATE, "max_unsigned"),                   \
    WINDOW("pooling_" name "_min_unsigned", layout, ACCUMULATE, "min_unsigned")
/* MLIR 19 has m and r in place of fmr. */
#define WINOGRAD(name)                                                                             \
    {"winograd_" name "_transform", .operands = 2, .results = 1, .traits = MF_EFFECTS,             \
     .attrs = MF_ATTRS({"fmr", MF_AS_I32, MF_OPTIONAL, &winograd}, {"m", MF_AS_INT, MF_OPTIONAL},  \
                       {"r", MF_AS_INT, MF_OPTIONAL}),                                             \
     .syntax = "attrs [[ fmr ( $fmr ) ]] [[ m ( $m ) ]] [[ r ( $r ) ]] ins ( % : !0 ) outs ( % : !1 ) -> !r"}

static const mf_op_def ops[] = {
    {NEST("generic", 1, MF_VARIADIC, mf_linalg_listed_nest),
     .attrs = MF_ATTRS(SEGMENTS, MAPS(MF_REQUIRED),
                       {"iterator_types", MF_AS_CASES, MF_REQUIRED, &mf_linalg_iterator_type},
                       {"doc", MF_AS_STRING, MF_OPTIONAL}, {"library_call", MF_AS_STRING, MF_OPTIONAL}),
     .syntax = "@indexing_maps,iterator_types " OPERANDS " attrs= {} :arrow",
     .parse = mf_linalg_parse_traits, .print = mf_linalg_print_traits},
    {NEST("map", 1, MF_VARIADIC, mf_linalg_pointwise_nest), PRIMITIVE("")},
    {NEST("reduce", 2, MF_VARIADIC, mf_linalg_reduce_nest), PRIMITIVE("dimensions"),
     .attrs = MF_ATTRS({"dimensions", MF_AS_DIMS})},
    {NEST("broadcast", 2, 0, mf_linalg_broadcast_nest), PRIMITIVE("dimensions"),
     .attrs = MF_ATTRS({"dimensions", MF_AS_DIMS}), .fits_syntax = mf_linalg_has_implied_body},
    {NEST("transpose", 2, 0, mf_linalg_transpose_nest), PRIMITIVE("permutation"),
     .attrs = MF_ATTRS({"permutation", MF_AS_DIMS}), .fits_syntax = mf_linalg_has_implied_body},
    {NEST("elementwise", 2, MF_VARIADIC, mf_linalg_pointwise_nest, NULL, MF_LINALG_APPLY, NULL),
     NAMED("kind ~ = ~ $kind " OWN_MAPS), .attrs = MF_ATTRS({"kind", MF_AS_ANY}, SEGMENTS, MAPS(MF_OPTIONAL))},
    {NEST("contract", 3, 0, mf_linalg_listed_nest, NULL, MF_LINALG_CONTRACT, "add"), NAMED(OWN_MAPS),
     .attrs = MF_ATTRS(SEGMENTS, CAST, MAPS(MF_REQUIRED))},
    /* Its result depends on where it stands, so it may be neither merged nor moved. */
    {"index", .results = 1, .traits = MF_EFFECTS, .attrs = MF_ATTRS({"dim", MF_AS_INT}),
     .syntax = "$dim attrs :results", .eval = mf_linalg_eval_index},
    {"yield", .traits = MF_VARIADIC | MF_TERMINATOR, .syntax = "%* attrs :operands"},

    {"softmax", .operands = 2, .results = MF_MANY, .traits = MF_EFFECTS,
     .attrs = MF_ATTRS({"dimension", MF_AS_INT}), .infer = infer_softmax,
     MF_COMPOSITE(compute_softmax),
     .syntax = "attrs dimension ( $dimension ) ins ( % : !0 ) outs ( % : !1 ) :arrow"},
    WINOGRAD("filter"), WINOGRAD("input"), WINOGRAD("output"),

    POINTWISE("fill",            1, COPY,       NULL),
    POINTWISE("copy",            1, COPY,       NULL),
    POINTWISE("fill_rng_2d",     3, RANDOM,     "add"),
    POINTWISE("max",             2, APPLY,      "max_signed"),
    POINTWISE("min",             2, APPLY,      "min_signed"),
    POINTWISE("elemwise_unary",  1, CAST_APPLY, NULL, "exp"),
    POINTWISE("elemwise_binary", 2, CAST_APPLY, NULL, "add"),
    FUNCTION("add", 2), FUNCTION("sub", 2), FUNCTION("mul", 2), FUNCTION("div", 2),
    FUNCTION("div_unsigned", 2), FUNCTION("powf", 2), FUNCTION("select", 3),
    FUNCTION("negf", 1), FUNCTION("abs", 1), FUNCTION("ceil", 1), FUNCTION("floor", 1),
    FUNCTION("round", 1), FUNCTION("exp", 1), FUNCTION("log", 1), FUNCTION("sqrt", 1),
    FUNCTION("rsqrt", 1), FUNCTION("tanh", 1), FUNCTION("erf", 1), FUNCTION("square", 1),
    FUNCTION("reciprocal", 1),

    PRODUCT("dot",                      "k,k,"),
    PRODUCT("matvec",                   "mk,k,m"),
    PRODUCT("vecmat",                   "k,kn,n"),
    PRODUCT("matmul",                   "mk,kn,mn"),
    PRODUCT("matmul_unsigned",          "mk,kn,mn"),
    PRODUCT("matmul_transpose_a",       "km,kn,mn"),
    PRODUCT("matmul_transpose_b",       "mk,nk,mn"),
    PRODUCT("batch_matvec",             "bmk,bk,bm"),
    PRODUCT("batch_vecmat",             "bk,bkn,bn"),
    PRODUCT("batch_matmul",             "bmk,bkn,bmn"),
    PRODUCT("batch_matmul_transpose_a", "bkm,bkn,bmn"),
    PRODUCT("batch_matmul_transpose_b", "bmk,bnk,bmn"),
    PRODUCT("batch_reduce_matmul",      "bmk,bkn,mn"),
    PRODUCT("mmt4d",                    "acmk,bcnk,abmn"),
    PRODUCT("batch_mmt4d",              "zacmk,zbcnk,zabmn"),
    QUANTIZED("quantized_matmul",       "mk,kn,mn"),
    QUANTIZED("quantized_batch_matmul", "bmk,bkn,bmn"),

    CONVOLUTION("conv_1d",                       "W,w,W"),
    CONVOLUTION("conv_2d",                       "HW,hw,HW"),
    CONVOLUTION("conv_3d",                       "DHW,dhw,DHW"),
    CONVOLUTION("conv_1d_nwc_wcf",               "nWc,wcf,nWf"),
    CONVOLUTION("conv_1d_ncw_fcw",               "ncW,fcw,nfW"),
    CONVOLUTIONS("conv_2d_nhwc_hwcf",            "nHWc,hwcf,nHWf"),
    CONVOLUTIONS("conv_2d_nhwc_fhwc",            "nHWc,fhwc,nHWf"),
    CONVOLUTIONS("conv_2d_nchw_fchw",            "ncHW,fchw,nfHW"),
    CONVOLUTION("conv_2d_ngchw_fgchw",           "ngcHW,fgchw,ngfHW"),
    CONVOLUTIONS("conv_2d_ngchw_gfchw",          "ngcHW,gfchw,ngfHW"),
    CONVOLUTIONS("conv_2d_nhwgc_gfhwc",          "nHWgc,gfhwc,nHWgf"),
    CONVOLUTIONS("conv_3d_ndhwc_dhwcf",          "nDHWc,dhwcf,nDHWf"),
    CONVOLUTION("conv_3d_ncdhw_fcdhw",           "ncDHW,fcdhw,nfDHW"),
    CONVOLUTION("depthwise_conv_1d_nwc_wc",      "nWc,wc,nWc"),
    CONVOLUTION("depthwise_conv_1d_ncw_cw",      "ncW,cw,ncW"),
    CONVOLUTION("depthwise_conv_1d_nwc_wcm",     "nWc,wcm,nWcm"),
    CONVOLUTIONS("depthwise_conv_2d_nhwc_hwc",   "nHWc,hwc,nHWc"),
    CONVOLUTION("depthwise_conv_2d_nchw_chw",    "ncHW,chw,ncHW"),
    CONVOLUTIONS("depthwise_conv_2d_nhwc_hwcm",  "nHWc,hwcm,nHWcm"),
    CONVOLUTION("depthwise_conv_3d_ndhwc_dhwc",  "nDHWc,dhwc,nDHWc"),
    CONVOLUTION("depthwise_conv_3d_ncdhw_cdhw",  "ncDHW,cdhw,ncDHW"),
    CONVOLUTION("depthwise_conv_3d_ndhwc_dhwcm", "nDHWc,dhwcm,nDHWcm"),

    POOLINGS("ncw",        "ncW,w,ncW"),
    POOLINGS("nchw",       "ncHW,hw,ncHW"),
    MORE_POOLINGS("ndhwc", "nDHWc,dhw,nDHWc"),
    ALL_POOLINGS("nwc",    "nWc,w,nWc"),
    ALL_POOLINGS("nhwc",   "nHWc,hw,nHWc"),
    {0},
};
/* clang-format on */

static const mf_attr_def *const attrs[] = {&mf_linalg_iterator_type,    &mf_linalg_type_fn,
                                           &mf_linalg_unary_fn,         &mf_linalg_binary_fn,
                                           &mf_linalg_elementwise_kind, NULL};

const mf_dialect mf_linalg_dialect = {.name = "linalg",
                                      .tables = (const mf_op_table[]){ops, mf_pack_ops, NULL},
                                      .attrs = attrs,
                                      .partial = true};
