#include "dialect/all.h"
#include "dialect/linalg/linalg.h"

/* clang-format off */
#define NEST(name, operands_, traits_, parse_, ...)                                                \
    name, .operands = (operands_), .results = MF_MANY, .regions = 1,                               \
    .traits = MF_MAY_BE_UNDEFINED | (traits_), .syntax = "@", .parse = mf_linalg_parse_##parse_,   \
    .infer = mf_linalg_infer, .eval = mf_linalg_eval, .data = &(const mf_linalg_row){__VA_ARGS__}

#define SEGMENTS {MF_SEGMENTS, MF_AS_ANY}
#define CAST {"cast", MF_AS_DEFINED, MF_OPTIONAL, &mf_linalg_type_fn}

static const mf_attr_spec pointwise_attrs[] = {SEGMENTS, CAST, {0}};
static const mf_attr_spec product_attrs[] = {SEGMENTS, CAST, {"indexing_maps", MF_AS_ANY, MF_OPTIONAL}, {0}};
static const mf_attr_spec window_attrs[] = {
    SEGMENTS, {"strides", MF_AS_LITERAL, MF_OPTIONAL}, {"dilations", MF_AS_LITERAL, MF_OPTIONAL}, {0}};

#define POINTWISE(name, inputs, body, floats, integers)                                            \
    {NEST(name, (inputs) + 1, 0, named, mf_linalg_pointwise_nest, NULL, MF_LINALG_##body, floats,  \
          integers), .attrs = pointwise_attrs}
#define PRODUCT(name, layout)                                                                      \
    {NEST(name, 3, 0, named, mf_linalg_layout_nest, layout, MF_LINALG_CONTRACT, "arith.addf",      \
          "arith.addi"), .attrs = product_attrs}
#define WINDOW(name, layout, body, floats, integers)                                               \
    {NEST(name, 3, 0, named, mf_linalg_layout_nest, layout, MF_LINALG_##body, floats, integers),   \
     .attrs = window_attrs}
#define CONVOLUTION(name, layout) WINDOW(name, layout, CONTRACT, "arith.addf", "arith.addi")
#define POOLINGS(name, layout)                                                                     \
    WINDOW("pooling_" name "_sum", layout, ACCUMULATE, "arith.addf", "arith.addi"),                \
    WINDOW("pooling_" name "_max", layout, ACCUMULATE, "arith.maximumf", "arith.maxsi"),           \
    WINDOW("pooling_" name "_min", layout, ACCUMULATE, "arith.minimumf", "arith.minsi")
#define UNSIGNED_POOLINGS(name, layout)                                                            \
    WINDOW("pooling_" name "_max_unsigned", layout, ACCUMULATE, "arith.maximumf", "arith.maxui"),  \
    WINDOW("pooling_" name "_min_unsigned", layout, ACCUMULATE, "arith.minimumf", "arith.minui")

static const mf_op_def ops[] = {
    {NEST("generic", 1, MF_VARIADIC, generic, mf_linalg_listed_nest),
     .attrs = MF_ATTRS(SEGMENTS, {"indexing_maps", MF_AS_ANY},
                       {"iterator_types", MF_AS_CASES, MF_REQUIRED, &mf_linalg_iterator_type},
                       {"doc", MF_AS_STRING, MF_OPTIONAL}, {"library_call", MF_AS_STRING, MF_OPTIONAL})},
    {NEST("map", 1, MF_VARIADIC, primitive, mf_linalg_pointwise_nest)},
    {NEST("reduce", 2, MF_VARIADIC, primitive, mf_linalg_reduce_nest),
     .attrs = MF_ATTRS({"dimensions", MF_AS_DIMS})},
    {NEST("broadcast", 2, 0, primitive, mf_linalg_broadcast_nest),
     .attrs = MF_ATTRS({"dimensions", MF_AS_DIMS})},
    {NEST("transpose", 2, 0, primitive, mf_linalg_transpose_nest),
     .attrs = MF_ATTRS({"permutation", MF_AS_DIMS})},
    /* Its result depends on where it stands, so it may be neither merged nor moved. */
    {"index", .results = 1, .traits = MF_EFFECTS, .attrs = MF_ATTRS({"dim", MF_AS_INT}),
     .syntax = "$dim attrs :results", .eval = mf_linalg_eval_index},
    {"yield", .traits = MF_VARIADIC | MF_TERMINATOR, .syntax = "%* attrs :operands"},

    POINTWISE("fill",         1, COPY,  NULL,             NULL),
    POINTWISE("copy",         1, COPY,  NULL,             NULL),
    POINTWISE("add",          2, APPLY, "arith.addf",     "arith.addi"),
    POINTWISE("sub",          2, APPLY, "arith.subf",     "arith.subi"),
    POINTWISE("mul",          2, APPLY, "arith.mulf",     "arith.muli"),
    POINTWISE("div",          2, APPLY, "arith.divf",     "arith.divsi"),
    POINTWISE("div_unsigned", 2, APPLY, NULL,             "arith.divui"),
    POINTWISE("max",          2, APPLY, "arith.maximumf", "arith.maxsi"),
    POINTWISE("min",          2, APPLY, "arith.minimumf", "arith.minsi"),
    POINTWISE("powf",         2, APPLY, "math.powf",      NULL),
    POINTWISE("select",       3, APPLY, "arith.select",   NULL),
    POINTWISE("negf",         1, APPLY, "arith.negf",     NULL),
    POINTWISE("abs",          1, APPLY, "math.absf",      NULL),
    POINTWISE("ceil",         1, APPLY, "math.ceil",      NULL),
    POINTWISE("floor",        1, APPLY, "math.floor",     NULL),
    POINTWISE("round",        1, APPLY, "math.round",     NULL),
    POINTWISE("exp",          1, APPLY, "math.exp",       NULL),
    POINTWISE("log",          1, APPLY, "math.log",       NULL),
    POINTWISE("sqrt",         1, APPLY, "math.sqrt",      NULL),
    POINTWISE("rsqrt",        1, APPLY, "math.rsqrt",     NULL),
    POINTWISE("tanh",         1, APPLY, "math.tanh",      NULL),
    POINTWISE("erf",          1, APPLY, "math.erf",       NULL),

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

    CONVOLUTION("conv_1d",                       "W,w,W"),
    CONVOLUTION("conv_2d",                       "HW,hw,HW"),
    CONVOLUTION("conv_3d",                       "DHW,dhw,DHW"),
    CONVOLUTION("conv_1d_nwc_wcf",               "nWc,wcf,nWf"),
    CONVOLUTION("conv_1d_ncw_fcw",               "ncW,fcw,nfW"),
    CONVOLUTION("conv_2d_nhwc_hwcf",             "nHWc,hwcf,nHWf"),
    CONVOLUTION("conv_2d_nhwc_fhwc",             "nHWc,fhwc,nHWf"),
    CONVOLUTION("conv_2d_nchw_fchw",             "ncHW,fchw,nfHW"),
    CONVOLUTION("conv_2d_ngchw_fgchw",           "ngcHW,fgchw,ngfHW"),
    CONVOLUTION("conv_2d_ngchw_gfchw",           "ngcHW,gfchw,ngfHW"),
    CONVOLUTION("conv_2d_nhwgc_gfhwc",           "nHWgc,gfhwc,nHWgf"),
    CONVOLUTION("conv_3d_ndhwc_dhwcf",           "nDHWc,dhwcf,nDHWf"),
    CONVOLUTION("conv_3d_ncdhw_fcdhw",           "ncDHW,fcdhw,nfDHW"),
    CONVOLUTION("depthwise_conv_1d_nwc_wc",      "nWc,wc,nWc"),
    CONVOLUTION("depthwise_conv_1d_ncw_cw",      "ncW,cw,ncW"),
    CONVOLUTION("depthwise_conv_1d_nwc_wcm",     "nWc,wcm,nWcm"),
    CONVOLUTION("depthwise_conv_2d_nhwc_hwc",    "nHWc,hwc,nHWc"),
    CONVOLUTION("depthwise_conv_2d_nchw_chw",    "ncHW,chw,ncHW"),
    CONVOLUTION("depthwise_conv_2d_nhwc_hwcm",   "nHWc,hwcm,nHWcm"),
    CONVOLUTION("depthwise_conv_3d_ndhwc_dhwc",  "nDHWc,dhwc,nDHWc"),
    CONVOLUTION("depthwise_conv_3d_ncdhw_cdhw",  "ncDHW,cdhw,ncDHW"),
    CONVOLUTION("depthwise_conv_3d_ndhwc_dhwcm", "nDHWc,dhwcm,nDHWcm"),

    POOLINGS("nwc",   "nWc,w,nWc"),
    POOLINGS("nhwc",  "nHWc,hw,nHWc"),
    POOLINGS("ndhwc", "nDHWc,dhw,nDHWc"),
    UNSIGNED_POOLINGS("nwc",  "nWc,w,nWc"),
    UNSIGNED_POOLINGS("nhwc", "nHWc,hw,nHWc"),
    WINDOW("pooling_ncw_sum",  "ncW,w,ncW",    ACCUMULATE, "arith.addf",     "arith.addi"),
    WINDOW("pooling_ncw_max",  "ncW,w,ncW",    ACCUMULATE, "arith.maximumf", "arith.maxsi"),
    WINDOW("pooling_nchw_sum", "ncHW,hw,ncHW", ACCUMULATE, "arith.addf",     "arith.addi"),
    WINDOW("pooling_nchw_max", "ncHW,hw,ncHW", ACCUMULATE, "arith.maximumf", "arith.maxsi"),
    {0},
};
/* clang-format on */

static const mf_attr_def *const attrs[] = {&mf_linalg_iterator_type, &mf_linalg_type_fn, NULL};

const mf_dialect mf_linalg_dialect = {.name = "linalg",
                                      .tables = (const mf_op_table[]){ops, NULL},
                                      .attrs = attrs,
                                      .prints_generic = true,
                                      .partial = true};
