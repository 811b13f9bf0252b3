// target: mlir-opt:func.func(test-linalg-elementwise-fusion-patterns{fuse-multiuse-producer})
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; unsupported on LLVM 16.0.6
// verdict: crash
// input: dense<0> : tensor<1x1xi32>
// input: dense<0> : tensor<1x1xi32>
// input: dense<0> : tensor<1x1xi32>
// input: 0 : index
// input: 0 : index
// why: A producer is fused into a consumer whose body extracts from it, and is then used before it is defined.
module {
  func.func @main(%arg0: tensor<1x1xi32>, %arg1: tensor<1x1xi32>, %arg2: tensor<1x1xi32>, %arg3: index, %arg4: index) -> tensor<1x1xi32> {
    %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<1x1xi32>) outs(%arg1 : tensor<1x1xi32>) {
    ^bb0(%arg5: i32, %arg6: i32):
      linalg.yield %arg5 : i32
    } -> tensor<1x1xi32>
    %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%0 : tensor<1x1xi32>) outs(%arg2 : tensor<1x1xi32>) {
    ^bb0(%arg7: i32, %arg8: i32):
      %2 = tensor.extract %0[%arg3, %arg4] : tensor<1x1xi32>
      linalg.yield %2 : i32
    } -> tensor<1x1xi32>
    return %1 : tensor<1x1xi32>
  }
}
