// target: mlir-opt:test-linalg-data-layout-propagation
// versions: reproduces on LLVM 22.1.8; unsupported on LLVM 16.0.6, LLVM 19.1.7
// verdict: crash
// input: dense<0> : tensor<1x1x2x1x1xi32>
// input: dense<0> : tensor<2x1x1x1xi32>
// input: 0 : i32
// input: dense<0> : tensor<1x2x1x1xi32>
// why: A pack is moved before a generic op whose map multiplies an index, and the sizes no longer fit.
module {
  func.func @main(%arg0: tensor<1x1x2x1x1xi32>, %arg1: tensor<2x1x1x1xi32>, %arg2: i32, %arg3: tensor<1x2x1x1xi32>) -> tensor<1x1x2x1x1xi32> {
    %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d1, d0, d2 * 3, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%arg3 : tensor<1x2x1x1xi32>) outs(%arg1 : tensor<2x1x1x1xi32>) {
    ^bb0(%arg4: i32, %arg5: i32):
      linalg.yield %arg2 : i32
    } -> tensor<2x1x1x1xi32>
    %1 = linalg.pack %0 outer_dims_perm = [3, 1, 0, 2] inner_dims_pos = [0] inner_tiles = [1] into %arg0 : tensor<2x1x1x1xi32> -> tensor<1x1x2x1x1xi32>
    return %1 : tensor<1x1x2x1x1xi32>
  }
}
