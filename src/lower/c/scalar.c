/* The ops of arith, math and index, on scalars. Flags only ever permit more, and are ignored. */
#include "lower/c/emitter.h"

static void emit_cmpi(mf_emitter *e, const mf_op *op) {
    static const char *const tests[] = {"$0 == $1",  "$0 != $1",   "$s0 < $s1", "$s0 <= $s1",
                                        "$s0 > $s1", "$s0 >= $s1", "$0 < $1",   "$0 <= $1",
                                        "$0 > $1",   "$0 >= $1"};
    mf_c_compute(e, op, 0, tests[mf_int_of(op, op->def->attrs[0].name)]);
}

static void emit_cmpf(mf_emitter *e, const mf_op *op) {
    static const char *const tests[] = {"0",
                                        "$f0 == $f1",
                                        "$f0 > $f1",
                                        "$f0 >= $f1",
                                        "$f0 < $f1",
                                        "$f0 <= $f1",
                                        "($f0 < $f1) | ($f0 > $f1)",
                                        "($f0 == $f0) & ($f1 == $f1)",
                                        "1 ^ (($f0 < $f1) | ($f0 > $f1))",
                                        "1 ^ ($f0 <= $f1)",
                                        "1 ^ ($f0 < $f1)",
                                        "1 ^ ($f0 >= $f1)",
                                        "1 ^ ($f0 > $f1)",
                                        "$f0 != $f1",
                                        "($f0 != $f0) | ($f1 != $f1)",
                                        "1"};
    mf_c_compute(e, op, 0, tests[mf_int_of(op, "predicate")]);
}

/* A constant that is a scalar is written wherever it is used. */
static void emit_nothing(mf_emitter *e, const mf_op *op) {}

#define LIBM(name)                                                                                 \
    {                                                                                              \
        "math." #name, .values = { #name "($f0)" }                                                 \
    }

/* clang-format off */
const mf_c_row mf_c_scalar_rows[] = {
    {"arith.addi",       "index.add",       {"$0 + $1"}},
    {"arith.subi",       "index.sub",       {"$0 - $1"}},
    {"arith.muli",       "index.mul",       {"$0 * $1"}},
    {"arith.divsi",      "index.divs",      {"quotient($s0, $s1, 0)"}},
    {"arith.divui",      "index.divu",      {"$0 / ($1 + !$1)"}},
    {"arith.ceildivsi",  "index.ceildivs",  {"quotient($s0, $s1, 1)"}},
    {"arith.ceildivui",  "index.ceildivu",  {"$0 ? ($0 - 1) / ($1 + !$1) + 1 : 0"}},
    {"arith.floordivsi", "index.floordivs", {"quotient($s0, $s1, -1)"}},
    {"arith.remsi",      "index.rems",      {"$0 - quotient($s0, $s1, 0) * $1"}},
    {"arith.remui",      "index.remu",      {"$0 % ($1 + !$1)"}},
    {"arith.maxsi",      "index.maxs",      {"$s0 > $s1 ? $0 : $1"}},
    {"arith.maxui",      "index.maxu",      {"$0 > $1 ? $0 : $1"}},
    {"arith.minsi",      "index.mins",      {"$s0 < $s1 ? $0 : $1"}},
    {"arith.minui",      "index.minu",      {"$0 < $1 ? $0 : $1"}},
    {"arith.shli",       "index.shl",       {"$0 << ($1 & 63)"}},
    {"arith.shrsi",      "index.shrs",      {"$s0 >> ($1 & 63)"}},
    {"arith.shrui",      "index.shru",      {"$0 >> ($1 & 63)"}},
    {"arith.andi",       "index.and",       {"$0 & $1"}},
    {"arith.ori",        "index.or",        {"$0 | $1"}},
    {"arith.xori",       "index.xor",       {"$0 ^ $1"}},
    {"arith.cmpi",       "index.cmp",       .emit = emit_cmpi},
    {"arith.select",         .values = {"=$0 ? $1 : $2"}},
    {"arith.addui_extended", .values = {"$0 + $1", "(($0 + $1) & $m) < $0"}},
    {"arith.mulsi_extended", .values = {"$0 * $1", "product_above($s0, $s1, $w, 1)"}},
    {"arith.mului_extended", .values = {"$0 * $1", "product_above($0, $1, $w, 0)"}},

    {"arith.index_cast",   "index.casts", {"$s0"}},
    {"arith.index_castui", "index.castu", {"$0"}},
    {"arith.extsi",    .values = {"$s0"}},
    {"arith.extui",    .values = {"$0"}},
    {"arith.trunci",   .values = {"$0"}},
    {"arith.bitcast",  .values = {"=$0"}},
    {"arith.sitofp",   .values = {"to_float($s0, $s0 < 0, $r)"}},
    {"arith.uitofp",   .values = {"to_float($0, 0, $r)"}},
    {"arith.fptosi",   "arith.fptoui", {"to_integer($f0)"}},
    {"arith.extf",     "arith.truncf", {"$f0"}},

    {"arith.addf",     .values = {"$f0 + $f1"}},
    {"arith.subf",     .values = {"$f0 - $f1"}},
    {"arith.mulf",     .values = {"$f0 * $f1"}},
    {"arith.divf",     .values = {"$f0 / $f1"}},
    {"arith.remf",     .values = {"fmod($f0, $f1)"}},
    {"arith.negf",     .values = {"=$0 ^ $h"}},
    {"arith.maximumf", "arith.maxf", {"extremum($f0, $f1, 1)"}},
    {"arith.minimumf", "arith.minf", {"extremum($f0, $f1, 0)"}},
    {"arith.maxnumf",  .values = {"=($f0 != $f0) | ($f1 > $f0) ? $1 : $0"}},
    {"arith.minnumf",  .values = {"=($f0 != $f0) | ($f1 < $f0) ? $1 : $0"}},
    {"arith.cmpf",     .emit = emit_cmpf},

    LIBM(cbrt), LIBM(ceil), LIBM(cos), LIBM(exp), LIBM(exp2), LIBM(expm1), LIBM(floor), LIBM(log),
    LIBM(log10), LIBM(log1p), LIBM(log2), LIBM(round), LIBM(sin), LIBM(sqrt), LIBM(tan), LIBM(tanh),
    LIBM(trunc),
    {"math.absf",      .values = {"=$0 & ~$h"}},
    {"math.copysign",  .values = {"=($0 & ~$h) | ($1 & $h)"}},
    {"math.roundeven", .values = {"rint($f0)"}},
    {"math.rsqrt",     .values = {"1 / sqrt($f0)"}},
    {"math.atan2",     .values = {"atan2($f0, $f1)"}},
    {"math.powf",      .values = {"pow($f0, $f1)"}},
    {"math.fpowi",     .values = {"pow($f0, $s1)"}},
    {"math.fma",       .values = {"fused($f0, $f1, $f2, $w)"}},
    {"math.sincos",    .values = {"sin($f0)", "cos($f0)"}},
    {"math.isfinite",  .values = {"($0 & ~$h) < $e"}},
    {"math.isinf",     .values = {"($0 & ~$h) == $e"}},
    {"math.isnan",     .values = {"($0 & ~$h) > $e"}},
    {"math.isnormal",  .values = {"($0 & $e) && ($0 & $e) != $e"}},
    {"math.absi",      .values = {"$0 & $h ? -$0 : $0"}},
    {"math.ctlz",      .values = {"$w - length($0)"}},
    {"math.cttz",      .values = {"ones(~$0 & ($0 - 1) & $m)"}},
    {"math.ctpop",     .values = {"ones($0)"}},
    {"math.ipowi",     .values = {"whole_power($s0, $s1)"}},

    {"index.sizeof",   .values = {"64"}},
    {"index.constant", "index.bool.constant", .emit = emit_nothing},
    {0},
};
/* clang-format on */
