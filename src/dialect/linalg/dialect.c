#include "compute/normalization.h"
#include "dialect/all.h"
#include "dialect/linalg/generate.h"
#include "eval/composite.h"
#include "eval/memref.h"

static const mf_attr_def winograd = {"fmr", MF_SPELL_INTEGER, MF_WORDS("F_2_3", "F_4_3", "F_2_5")};

/* On memrefs it has no result. */
static mf_status infer_softmax(mf_inference *in) {
    const mf_type *source = mf_as_tensor(mf_in(in, 0)), *target = mf_as_tensor(mf_in(in, 1));
    MF_REQUIRE(in,
               source && target && mf_shapes_compatible(mf_shape_of(source), mf_shape_of(target)),
               "needs operands of one shape");
    MF_TRY(mf_require_axes(in, "dimension", MF_DIMS(mf_int_of(in->op, "dimension")), source->rank));
    return mf_is_tensor(mf_in(in, 1)) ? mf_give(in, mf_in(in, 1)) : MF_OK;
}

static mf_status compute_softmax(mf_step *s) {
    const mf_op *op = s->op;
    mf_element element = mf_as_tensor(mf_operand_type(op, 1))->element;
    mf_tensor *x;
    MF_TRY(mf_read_operand(s->frame, op, 0, &x));
    mf_release_with(&s->arena, x);
    if (element.kind != MF_KIND_FLOAT || !mf_same_element(x->element, element))
        return mf_unsupported(s, "these types");
    MF_CHECK(s, mf_dims_equal(x->shape, mf_operand_shape(s->frame, op, 1)),
             "has operands of unsuited shapes");
    mf_term result = mf_softmax(s, x, (int)mf_int_of(op, "dimension"));
    return op->results.count || !result
               ? mf_out(s, result)
               : mf_write_memref(s->frame, op, mf_operand_memref(s->frame, op, 1), result);
}

/* clang-format off */
#define NEST(name, operands_, traits_, ...)                                                        \
    name, .operands = (operands_), .results = MF_MANY, .regions = 1,                               \
    .traits = MF_MAY_BE_UNDEFINED | MF_MEMORY | (traits_),                                         \
    .infer = mf_linalg_infer, .eval = mf_linalg_eval,                                              \
    .data = &(const mf_linalg_row){__VA_ARGS__}

#define IMPLIED MF_IMPLIED_REGION
#define DRAWN(weight_) .generate = mf_linalg_generate_named, .weight = (weight_)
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

#define POINTWISE(name, weight, inputs, body, ...)                                                 \
    {NEST(name, (inputs) + 1, IMPLIED, mf_linalg_pointwise_nest, NULL, MF_LINALG_##body, __VA_ARGS__), \
     NAMED(""), .attrs = MF_LINALG_##body == MF_LINALG_CAST_APPLY ? function_attrs : pointwise_attrs, \
     DRAWN(weight)}
#define FUNCTION(name, inputs) POINTWISE(name, (inputs) > 1 ? 2 : 0.5, inputs, APPLY, name)
#define LAYOUT(name, operands, layout, body, function)                                             \
    NEST(name, operands, IMPLIED, mf_linalg_layout_nest, layout, MF_LINALG_##body, function)
#define PRODUCT(name, weight, layout)                                                              \
    {LAYOUT(name, 3, layout, CONTRACT, "add"), NAMED(OWN_MAPS), .attrs = product_attrs, DRAWN(weight)}
#define WINDOW(name, layout, body, function)                                                       \
    {LAYOUT(name, 3, layout, body, function), NAMED(""), .attrs = window_attrs, DRAWN(0.8)}
#define CONVOLUTION(name, layout) WINDOW(name, layout, CONTRACT, "add")
#define QUANTIZED(name, layout)                                                                    \
    {LAYOUT(name, 5, layout, CONTRACT, "add"), NAMED(""), .attrs = window_attrs, DRAWN(0.5)}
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
     .parse = mf_linalg_parse_traits, .print = mf_linalg_print_traits,
     .generate = mf_linalg_generate_generic, .weight = 170},
    {NEST("map", 1, MF_VARIADIC, mf_linalg_pointwise_nest), PRIMITIVE(""),
     .generate = mf_linalg_generate_map, .weight = 8},
    {NEST("reduce", 2, MF_VARIADIC, mf_linalg_reduce_nest), PRIMITIVE("dimensions"),
     .attrs = MF_ATTRS({"dimensions", MF_AS_DIMS}), .generate = mf_linalg_generate_reduce, .weight = 12},
    {NEST("broadcast", 2, IMPLIED, mf_linalg_broadcast_nest), PRIMITIVE("dimensions"),
     .attrs = MF_ATTRS({"dimensions", MF_AS_DIMS}), .fits_syntax = mf_linalg_has_implied_body, DRAWN(18)},
    {NEST("transpose", 2, IMPLIED, mf_linalg_transpose_nest), PRIMITIVE("permutation"),
     .attrs = MF_ATTRS({"permutation", MF_AS_DIMS}), .fits_syntax = mf_linalg_has_implied_body, DRAWN(18)},
    {NEST("elementwise", 2, MF_VARIADIC | IMPLIED, mf_linalg_pointwise_nest, NULL, MF_LINALG_APPLY, NULL),
     NAMED("kind ~ = ~ $kind " OWN_MAPS), .attrs = MF_ATTRS({"kind", MF_AS_ANY}, SEGMENTS, MAPS(MF_OPTIONAL)),
     DRAWN(12)},
    {NEST("contract", 3, IMPLIED, mf_linalg_listed_nest, NULL, MF_LINALG_CONTRACT, "add"), NAMED(OWN_MAPS),
     .attrs = MF_ATTRS(SEGMENTS, CAST, MAPS(MF_REQUIRED)), DRAWN(5)},
    /* Its result depends on where it stands, so it may be neither merged nor moved. */
    {"index", .results = 1, .traits = MF_EFFECTS, .attrs = MF_ATTRS({"dim", MF_AS_INT}),
     .syntax = "$dim attrs :results", .eval = mf_linalg_eval_index},
    {"yield", .traits = MF_VARIADIC | MF_TERMINATOR, .syntax = "%* attrs :operands"},

    {"softmax", .operands = 2, .results = MF_MANY, .traits = MF_MEMORY | MF_MAY_BE_UNDEFINED,
     .attrs = MF_ATTRS({"dimension", MF_AS_INT}), .infer = infer_softmax,
     MF_COMPOSITE(compute_softmax), .generate = mf_linalg_generate_softmax, .weight = 1,
     .syntax = "attrs dimension ( $dimension ) ins ( % : !0 ) outs ( % : !1 ) :arrow"},
    WINOGRAD("filter"), WINOGRAD("input"), WINOGRAD("output"),

    POINTWISE("fill",             8, 1, COPY,       NULL),
    POINTWISE("copy",            10, 1, COPY,       NULL),
    {NEST("fill_rng_2d", 4, IMPLIED, mf_linalg_pointwise_nest, NULL, MF_LINALG_RANDOM, "add"), NAMED(""),
     .attrs = pointwise_attrs},
    POINTWISE("max",              2, 2, APPLY,      "max_signed"),
    POINTWISE("min",              2, 2, APPLY,      "min_signed"),
    POINTWISE("elemwise_unary",   2, 1, CAST_APPLY, NULL, "exp"),
    POINTWISE("elemwise_binary",  4, 2, CAST_APPLY, NULL, "add"),
    FUNCTION("add", 2), FUNCTION("sub", 2), FUNCTION("mul", 2), FUNCTION("div", 2),
    FUNCTION("div_unsigned", 2), FUNCTION("powf", 2), FUNCTION("select", 3),
    FUNCTION("negf", 1), FUNCTION("abs", 1), FUNCTION("ceil", 1), FUNCTION("floor", 1),
    FUNCTION("round", 1), FUNCTION("exp", 1), FUNCTION("log", 1), FUNCTION("sqrt", 1),
    FUNCTION("rsqrt", 1), FUNCTION("tanh", 1), FUNCTION("erf", 1), FUNCTION("square", 1),
    FUNCTION("reciprocal", 1),

    PRODUCT("dot",                       2, "k,k,"),
    PRODUCT("matvec",                    3, "mk,k,m"),
    PRODUCT("vecmat",                    2, "k,kn,n"),
    PRODUCT("matmul",                   14, "mk,kn,mn"),
    PRODUCT("matmul_unsigned",           1, "mk,kn,mn"),
    PRODUCT("matmul_transpose_a",        1, "km,kn,mn"),
    PRODUCT("matmul_transpose_b",        1, "mk,nk,mn"),
    PRODUCT("batch_matvec",              1, "bmk,bk,bm"),
    PRODUCT("batch_vecmat",              1, "bk,bkn,bn"),
    PRODUCT("batch_matmul",              5, "bmk,bkn,bmn"),
    PRODUCT("batch_matmul_transpose_a",  1, "bkm,bkn,bmn"),
    PRODUCT("batch_matmul_transpose_b",  1, "bmk,bnk,bmn"),
    PRODUCT("batch_reduce_matmul",       2, "bmk,bkn,mn"),
    PRODUCT("mmt4d",                     2, "acmk,bcnk,abmn"),
    PRODUCT("batch_mmt4d",               1, "zacmk,zbcnk,zabmn"),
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
                                      .tables =
                                          (const mf_op_table[]){ops, mf_linalg_pack_ops, NULL},
                                      .attrs = attrs,
                                      .constant_for = mf_arith_constant_for,
                                      .gen = &mf_linalg_gen,
                                      .partial = true};
