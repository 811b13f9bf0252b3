// target: iree
// versions: reproduces on IREE 3.13.0
// verdict: miscompile
// input: dense<1> : tensor<1xi32>
// input: dense<0> : tensor<i32>
// expect: dense<1> : tensor<1xi32>
// expect: dense<0> : tensor<1xi32>
// observed: dense<0> : tensor<1xi32>
// observed: dense<0> : tensor<1xi32>
// why: An insert_slice is done in place on an argument that is also returned.
module {
  func.func @main(%arg0: tensor<1xi32>, %arg1: tensor<i32>) -> (tensor<1xi32>, tensor<1xi32>) {
    %0 = tensor.insert_slice %arg1 into %arg0[0] [1] [1] : tensor<i32> into tensor<1xi32>
    return %arg0, %0 : tensor<1xi32>, tensor<1xi32>
  }
}
