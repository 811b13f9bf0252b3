// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: crash
// input: dense<0.0> : tensor<1x1x1xf32>
// input: dense<0.0> : tensor<1x1x1xf32>
// why: The converter crashes on a product of a convolution in one dimension and a variable.
module {
  func.func @main(%arg0: tensor<1x1x1xf32>, %arg1: tensor<1x1x1xf32>) -> tensor<1x1x1xf32> {
    %0 = stablehlo.constant dense<0.000000e+00> : tensor<1x1x1xf32>
    %1 = stablehlo.convolution(%arg0, %0) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x1x1xf32>, tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
    %2 = stablehlo.multiply %1, %arg1 : tensor<1x1x1xf32>
    return %2 : tensor<1x1x1xf32>
  }
}
