// target: mlir-opt:canonicalize
// versions: reproduces on LLVM 22.1.8; unsupported on LLVM 16.0.6, LLVM 19.1.7
// verdict: miscompile
// input: 6 : i32
// input: dense<[[1, -1], [6, 0]]> : tensor<2x2xi32>
// input: dense<[[[[15, 1], [14, 9]], [[4, 23], [17, 6]]], [[[16, 5], [10, 21]], [[19, 11], [7, 20]]], [[[13, 3], [18, 22]], [[8, 2], [12, 0]]]]> : tensor<3x2x2x2xi32>
// expect: dense<[[2, 2], [2, 6]]> : tensor<2x2xi32>
// observed: dense<2> : tensor<2x2xi32>
// why: A pack of a splat is folded to a splat, although its padding is not a constant.
module {
  func.func @main(%arg0: i32, %arg1: tensor<2x2xi32>, %arg2: tensor<3x2x2x2xi32>) -> tensor<2x2xi32> {
    %0 = arith.constant dense<2> : tensor<3xi32>
    %1 = linalg.pack %0 padding_value(%arg0 : i32) inner_dims_pos = [0] inner_tiles = [2] into %arg1 : tensor<3xi32> -> tensor<2x2xi32>
    return %1 : tensor<2x2xi32>
  }
}
