// target: mlir-opt:func.func(test-linalg-elementwise-fusion-patterns{fuse-multiuse-producer})
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; unsupported on LLVM 16.0.6
// verdict: miscompile
// input: dense<0> : tensor<1x2xi32>
// input: dense<[1, 2]> : tensor<2xi32>
// input: dense<1> : tensor<2xi32>
// expect: dense<2> : tensor<1x2xi32>
// observed: dense<[[2, 4]]> : tensor<1x2xi32>
// why: A producer that reads its output is fused into a consumer that broadcasts it, and then updates that output once for each copy.
module {
  func.func @main(%arg0: tensor<1x2xi32>, %arg1: tensor<2xi32>, %arg2: tensor<2xi32>) -> tensor<1x2xi32> {
    %0 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%arg1 : tensor<2xi32>) outs(%arg2 : tensor<2xi32>) {
    ^bb0(%arg3: i32, %arg4: i32):
      %1 = arith.muli %arg3, %arg4 : i32
      linalg.yield %1 : i32
    } -> tensor<2xi32>
    %2 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d1)>, affine_map<(d0, d1, d2) -> (d0, d2)>], iterator_types = ["parallel", "reduction", "parallel"]} ins(%0 : tensor<2xi32>) outs(%arg0 : tensor<1x2xi32>) {
    ^bb0(%arg5: i32, %arg6: i32):
      linalg.yield %arg5 : i32
    } -> tensor<1x2xi32>
    return %2 : tensor<1x2xi32>
  }
}
