// target: tf-passes:canonicalize
// versions: reproduces on tensorflow 2.21.0
// verdict: miscompile
// expect: dense<0.0> : tensor<1x1x9x2xf64>
// observed: dense<[[[[4.65135276754874e-310, 4.65014157632169e-310], [6.92588979688561e-310, 6.92576986255404e-310], [6.92576986255246e-310, 4.65033771306894e-310], [1.48539705387332e-313, 6.92576986255285e-310], [6.92589548573098e-310, 4.65014157632135e-310], [6.92576986258921e-310, 2.33419537090171e-313], [3.18299368728782e-313, 4.6501415763213e-310], [4.65033771307527e-310, 1.48539705387332e-313], [4.65135276754241e-310, 6.92576986255325e-310]]]]> : tensor<1x1x9x2xf64>
// flaky: yes
// why: With an empty input, the gradient of a convolution's filter is left as it was allocated.
module {
  func.func @main() -> tensor<*xf64> {
    %0 = "tf.Const"() <{value = dense<> : tensor<1x0x1x9xf64>}> : () -> tensor<1x0x1x9xf64>
    %1 = "tf.Const"() <{value = dense<[1, 1, 9, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>
    %2 = "tf.Const"() <{value = dense<0.000000e+00> : tensor<1x0x1x2xf64>}> : () -> tensor<1x0x1x2xf64>
    %3 = "tf.Conv2DBackpropFilter"(%0, %1, %2) <{padding = "SAME", strides = [1, 1, 1, 1]}> : (tensor<1x0x1x9xf64>, tensor<4xi32>, tensor<1x0x1x2xf64>) -> tensor<*xf64>
    return %3 : tensor<*xf64>
  }
}
