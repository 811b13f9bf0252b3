// target: litert
// options: reference
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<1.0> : tensor<1x1x1x2xf32>
// expect: dense<0.96691257> : tensor<1x1x1x2xf32>
// observed: dense<[[[[0.98193306, 0.96691257]]]]> : tensor<1x1x1x2xf32>
// why: The reference kernel leaves out the last channel of the window.
module {
  func.func @main(%arg0: tensor<1x1x1x2xf32>) -> tensor<1x1x1x2xf32> {
    %0 = "tfl.local_response_normalization"(%arg0) <{alpha = 2.000000e-01 : f32, beta = 1.000000e-01 : f32, bias = 1.000000e+00 : f32, radius = 1 : i32}> : (tensor<1x1x1x2xf32>) -> tensor<1x1x1x2xf32>
    return %0 : tensor<1x1x1x2xf32>
  }
}
