// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<1> : tensor<2x1xi32>
// input: dense<0> : tensor<i32>
// expect: dense<0> : tensor<3x1xi32>
// observed: dense<[[1], [0], [0]]> : tensor<3x1xi32>
// why: The folded result of an interior padding of a padded constant is wrong.
module {
  func.func @main(%arg0: tensor<2x1xi32>, %arg1: tensor<i32>) -> tensor<3x1xi32> {
    %0 = stablehlo.pad %arg0, %arg1, low = [-2, 0], high = [2, 0], interior = [0, 0] : (tensor<2x1xi32>, tensor<i32>) -> tensor<2x1xi32>
    %1 = stablehlo.pad %0, %arg1, low = [0, 0], high = [0, 0], interior = [1, 0] : (tensor<2x1xi32>, tensor<i32>) -> tensor<3x1xi32>
    return %1 : tensor<3x1xi32>
  }
}
