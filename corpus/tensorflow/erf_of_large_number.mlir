// target: tf-passes:canonicalize
// versions: reproduces on tensorflow 2.21.0
// verdict: miscompile
// expect: dense<1.0> : tensor<f64>
// observed: dense<0xFFF8000000000000> : tensor<f64>
// why: The kernel's erf of an f64 near the largest is NaN.
module {
  func.func @main() -> tensor<f64> {
    %0 = "tf.Const"() <{value = dense<8.988465674311579e+307> : tensor<f64>}> : () -> tensor<f64>
    %1 = "tf.Erf"(%0) : (tensor<f64>) -> tensor<f64>
    return %1 : tensor<f64>
  }
}
