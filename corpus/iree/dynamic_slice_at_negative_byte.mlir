// target: iree:default
// versions: reproduces on IREE 3.13.0
// verdict: miscompile
// input: dense<-1> : tensor<i8>
// input: dense<0> : tensor<i8>
// input: dense<0> : tensor<i8>
// input: dense<[[[1]], [[2]]]> : tensor<2x1x1xi32>
// expect: dense<1> : tensor<1x1x1xi32>
// observed: dense<2> : tensor<1x1x1xi32>
// why: A start of -1 in i8 is clamped to the far end, not to 0.
module {
  func.func @main(%arg0: tensor<i8>, %arg1: tensor<i8>, %arg2: tensor<i8>, %arg3: tensor<2x1x1xi32>) -> tensor<1x1x1xi32> {
    %0 = stablehlo.dynamic_slice %arg3, %arg0, %arg1, %arg2, sizes = [1, 1, 1] : (tensor<2x1x1xi32>, tensor<i8>, tensor<i8>, tensor<i8>) -> tensor<1x1x1xi32>
    return %0 : tensor<1x1x1xi32>
  }
}
