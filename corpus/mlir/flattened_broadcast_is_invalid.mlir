// target: mlir-opt:transform-interpreter{entry-point=misfold.flatten_elementwise}
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; unsupported on LLVM 16.0.6
// verdict: crash
// input: dense<0> : tensor<1x1x1x1xi32>
// input: dense<0> : tensor<1x1x1x1xi32>
// input: 0 : i32
// why: A generic op with a constant in a map is flattened to one that does not verify.
module {
  func.func @main(%arg0: tensor<1x1x1x1xi32>, %arg1: tensor<1x1x1x1xi32>, %arg2: i32) -> tensor<1x1x1x1xi32> {
    %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, 0)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%arg0 : tensor<1x1x1x1xi32>) outs(%arg1 : tensor<1x1x1x1xi32>) {
    ^bb0(%arg3: i32, %arg4: i32):
      linalg.yield %arg2 : i32
    } -> tensor<1x1x1x1xi32>
    return %0 : tensor<1x1x1x1xi32>
  }
}
