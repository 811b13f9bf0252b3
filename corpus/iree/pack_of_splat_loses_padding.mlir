// target: iree:default
// versions: reproduces on IREE 3.13.0
// verdict: miscompile
// input: 0 : i32
// input: dense<0> : tensor<1x1x1x2xi32>
// expect: dense<[[[[1, 0]]]]> : tensor<1x1x1x2xi32>
// observed: dense<1> : tensor<1x1x1x2xi32>
// why: A pack of a splat is folded to a splat, although its padding is not a constant.
module {
  func.func @main(%arg0: i32, %arg1: tensor<1x1x1x2xi32>) -> tensor<1x1x1x2xi32> {
    %0 = arith.constant dense<1> : tensor<1x1xi32>
    %1 = linalg.pack %0 padding_value(%arg0 : i32) inner_dims_pos = [1, 0] inner_tiles = [1, 2] into %arg1 : tensor<1x1xi32> -> tensor<1x1x1x2xi32>
    return %1 : tensor<1x1x1x2xi32>
  }
}
