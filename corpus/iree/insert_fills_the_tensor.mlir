// target: iree:default
// versions: reproduces on IREE 3.13.0
// verdict: miscompile
// input: dense<0> : tensor<2x1xi32>
// input: 1 : i32
// expect: dense<[[1], [0]]> : tensor<2x1xi32>
// observed: dense<1> : tensor<2x1xi32>
// why: An insert of one element at the origin becomes a fill of the whole tensor.
module {
  func.func @main(%arg0: tensor<2x1xi32>, %arg1: i32) -> tensor<2x1xi32> {
    %0 = arith.constant 0 : index
    %1 = tensor.insert %arg1 into %arg0[%0, %0] : tensor<2x1xi32>
    return %1 : tensor<2x1xi32>
  }
}
