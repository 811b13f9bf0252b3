// target: iree:default
// versions: reproduces on IREE 3.13.0
// verdict: miscompile
// input: dense<1> : tensor<1x1xi32>
// expect: dense<[[0], [0], [1]]> : tensor<3x1xi32>
// observed: dense<[[0], [1], [0]]> : tensor<3x1xi32>
// why: Two pads are merged as if the outer one had no interior padding.
module {
  func.func @main(%arg0: tensor<1x1xi32>) -> tensor<3x1xi32> {
    %0 = stablehlo.constant dense<0> : tensor<i32>
    %1 = stablehlo.pad %arg0, %0, low = [1, 0], high = [0, 0], interior = [0, 0] : (tensor<1x1xi32>, tensor<i32>) -> tensor<2x1xi32>
    %2 = stablehlo.pad %1, %0, low = [0, 0], high = [0, 0], interior = [1, 0] : (tensor<2x1xi32>, tensor<i32>) -> tensor<3x1xi32>
    return %2 : tensor<3x1xi32>
  }
}
