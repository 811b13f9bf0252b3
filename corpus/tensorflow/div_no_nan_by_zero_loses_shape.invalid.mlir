// target: tf-passes:canonicalize
// versions: reproduces on tensorflow 2.21.0
// verdict: crash
// input: dense<0.0> : tensor<1xf64>
// input: dense<0.0> : tensor<1xf64>
// why: DivNoNan and MulNoNan by a constant are folded although the constant is what broadcasts the result.
module {
  func.func @main(%arg0: tensor<1xf64>, %arg1: tensor<1xf64>) -> tensor<*xf64> {
    %0 = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f64>}> : () -> tensor<f64>
    %1 = "tf.DivNoNan"(%arg0, %0) : (tensor<1xf64>, tensor<f64>) -> tensor<1xf64>
    %2 = "tf.EluGrad"(%arg1, %1) : (tensor<1xf64>, tensor<1xf64>) -> tensor<*xf64>
    return %2 : tensor<*xf64>
  }
}
