// target: iree:opt-const-eval=false
// versions: reproduces on IREE 3.13.0
// verdict: miscompile
// expect: dense<1.0> : tensor<1x1x1x1xf16>
// observed: dense<0.3333> : tensor<1x1x1x1xf16>
// why: Without constant evaluation, the average of three ones is a third.
module {
  func.func @main() -> tensor<1x1x1x1xf16> {
    %0 = "tosa.const"() {values = dense<1.000000e+00> : tensor<1x1x3x1xf16>} : () -> tensor<1x1x3x1xf16>
    %1 = "tosa.const"() {values = dense<0.000000e+00> : tensor<1xf16>} : () -> tensor<1xf16>
    %2 = "tosa.avg_pool2d"(%0, %1, %1) {acc_type = f16, kernel = array<i64: 1, 3>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x1x3x1xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x1x1x1xf16>
    return %2 : tensor<1x1x1x1xf16>
  }
}
