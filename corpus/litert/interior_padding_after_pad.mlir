// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// expect: dense<[0, 0, 1]> : tensor<3xi32>
// observed: dense<[0, 1, 0]> : tensor<3xi32>
// why: The folded result of an interior padding of a padded constant is wrong.
module {
  func.func @main() -> tensor<3xi32> {
    %0 = stablehlo.constant dense<1> : tensor<1xi32>
    %1 = stablehlo.constant dense<0> : tensor<i32>
    %2 = stablehlo.pad %0, %1, low = [1], high = [0], interior = [0] : (tensor<1xi32>, tensor<i32>) -> tensor<2xi32>
    %3 = stablehlo.pad %2, %1, low = [0], high = [0], interior = [1] : (tensor<2xi32>, tensor<i32>) -> tensor<3xi32>
    return %3 : tensor<3xi32>
  }
}
