// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<0> : tensor<i32>
// expect: dense<[0, 2]> : tensor<2xi32>
// observed: dense<1> : tensor<2xi32>
// why: The converter gives a wrong sum along one dimension of an iota along the other.
module {
  func.func @main(%arg0: tensor<i32>) -> tensor<2xi32> {
    %0 = stablehlo.iota dim = 1 : tensor<2x2xi32>
    %1 = stablehlo.reduce(%0 init: %arg0) applies stablehlo.add across dimensions = [0] : (tensor<2x2xi32>, tensor<i32>) -> tensor<2xi32>
    return %1 : tensor<2xi32>
  }
}
