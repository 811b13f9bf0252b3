// target: litert
// options: builtin,threads
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// flaky: yes
// input: dense<1.0> : tensor<1x2x1x1xf32>
// input: dense<0.0> : tensor<1xf32>
// expect: dense<[[[[2.0]], [[1.0]]]]> : tensor<1x2x1x1xf32>
// observed: dense<[[[[2.0]], [[2.2132838e-38]]]]> : tensor<1x2x1x1xf32>
// why: With several threads, the builtin kernel leaves an element of the result unwritten.
module {
  func.func @main(%arg0: tensor<1x2x1x1xf32>, %arg1: tensor<1xf32>) -> tensor<1x2x1x1xf32> {
    %0 = "tfl.pseudo_const"() <{value = dense<1.000000e+00> : tensor<1x2x1x1xf32>}> : () -> tensor<1x2x1x1xf32>
    %1 = "tfl.conv_2d"(%arg0, %0, %arg1) <{fused_activation_function = "RELU", padding = "SAME", stride_h = 1 : i32, stride_w = 2 : i32}> : (tensor<1x2x1x1xf32>, tensor<1x2x1x1xf32>, tensor<1xf32>) -> tensor<1x2x1x1xf32>
    return %1 : tensor<1x2x1x1xf32>
  }
}
