// target: mlir-opt:transform-interpreter{entry-point=misfold.tile_forall.1}
// versions: reproduces on LLVM 22.1.8; unsupported on LLVM 16.0.6, LLVM 19.1.7
// verdict: crash
// input: dense<> : tensor<1x0xi32>
// input: dense<> : tensor<1x0xi32>
// input: 0 : i32
// input: dense<> : tensor<1x0xi32>
// why: Tiling an empty linalg.map into an scf.forall crashes as the tile sizes are computed.
module {
  func.func @main(%arg0: tensor<1x0xi32>, %arg1: tensor<1x0xi32>, %arg2: i32, %arg3: tensor<1x0xi32>) -> tensor<1x0xi32> {
    %0 = linalg.map ins(%arg1, %arg3 : tensor<1x0xi32>, tensor<1x0xi32>) outs(%arg0 : tensor<1x0xi32>) (%arg4: i32, %arg5: i32, %arg6: i32) {
      linalg.yield %arg2 : i32
    }
    return %0 : tensor<1x0xi32>
  }
}
