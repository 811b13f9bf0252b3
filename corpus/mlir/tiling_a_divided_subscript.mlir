// target: mlir-opt:transform-interpreter{entry-point=misfold.tile.2.3.2}
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; unsupported on LLVM 16.0.6
// verdict: miscompile
// input: dense<[[[1, 2, 3, 4, 5], [6, 7, 8, 9, 10], [11, 12, 13, 14, 15]], [[16, 17, 18, 19, 20], [21, 22, 23, 24, 25], [26, 27, 28, 29, 30]]]> : tensor<2x3x5xi32>
// input: dense<0> : tensor<5x2x5xi32>
// expect: dense<[[[1, 1, 6, 6, 11], [16, 16, 21, 21, 26]], [[2, 2, 7, 7, 12], [17, 17, 22, 22, 27]], [[3, 3, 8, 8, 13], [18, 18, 23, 23, 28]], [[4, 4, 9, 9, 14], [19, 19, 24, 24, 29]], [[5, 5, 10, 10, 15], [20, 20, 25, 25, 30]]]> : tensor<5x2x5xi32>
// observed: dense<[[[1, 1, 6, 6, 6], [16, 16, 21, 21, 21]], [[2, 2, 7, 7, 7], [17, 17, 22, 22, 22]], [[3, 3, 8, 8, 8], [18, 18, 23, 23, 23]], [[4, 4, 9, 9, 9], [19, 19, 24, 24, 24]], [[5, 5, 10, 10, 10], [20, 20, 25, 25, 25]]]> : tensor<5x2x5xi32>
// why: An operand that is indexed by a floordiv is sliced as if each tile began at a multiple of the divisor.
module {
  func.func @main(%arg0: tensor<2x3x5xi32>, %arg1: tensor<5x2x5xi32>) -> tensor<5x2x5xi32> {
    %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1 floordiv 2, d2)>, affine_map<(d0, d1, d2) -> (d2, d0, d1)>], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg0 : tensor<2x3x5xi32>) outs(%arg1 : tensor<5x2x5xi32>) {
    ^bb0(%arg2: i32, %arg3: i32):
      linalg.yield %arg2 : i32
    } -> tensor<5x2x5xi32>
    return %0 : tensor<5x2x5xi32>
  }
}
