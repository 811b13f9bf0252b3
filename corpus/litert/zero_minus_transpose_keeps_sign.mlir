// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<1> : tensor<2x2xi32>
// expect: dense<-1> : tensor<2x2xi32>
// observed: dense<1> : tensor<2x2xi32>
// why: The converter drops the subtraction from zero of a transposed value.
module {
  func.func @main(%arg0: tensor<2x2xi32>) -> tensor<2x2xi32> {
    %0 = stablehlo.transpose %arg0, dims = [1, 0] : (tensor<2x2xi32>) -> tensor<2x2xi32>
    %1 = stablehlo.constant dense<0> : tensor<2x2xi32>
    %2 = stablehlo.subtract %1, %0 : tensor<2x2xi32>
    return %2 : tensor<2x2xi32>
  }
}
