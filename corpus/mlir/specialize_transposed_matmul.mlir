// target: mlir-opt:func.func(linalg-specialize-generic-ops)
// versions: reproduces on LLVM 22.1.8; not on LLVM 19.1.7; unsupported on LLVM 16.0.6
// verdict: miscompile
// input: dense<1> : tensor<1x2xi32>
// input: dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
// input: dense<0> : tensor<1x2xi32>
// expect: dense<[[3, 7]]> : tensor<1x2xi32>
// observed: dense<[[4, 6]]> : tensor<1x2xi32>
// why: A contraction whose second factor is transposed becomes a plain linalg.matmul.
module {
  func.func @main(%arg0: tensor<1x2xi32>, %arg1: tensor<2x2xi32>, %arg2: tensor<1x2xi32>) -> tensor<1x2xi32> {
    %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1)>], iterator_types = ["parallel", "parallel", "reduction"]} ins(%arg0, %arg1 : tensor<1x2xi32>, tensor<2x2xi32>) outs(%arg2 : tensor<1x2xi32>) {
    ^bb0(%arg3: i32, %arg4: i32, %arg5: i32):
      %1 = arith.muli %arg3, %arg4 : i32
      %2 = arith.addi %arg5, %1 : i32
      linalg.yield %2 : i32
    } -> tensor<1x2xi32>
    return %0 : tensor<1x2xi32>
  }
}
