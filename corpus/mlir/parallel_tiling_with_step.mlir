// target: mlir-opt:scf-parallel-loop-tiling{parallel-loop-tile-sizes=4,2 no-min-max-bounds}
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// input: dense<0> : tensor<1x5xindex>
// input: 1 : index
// input: 0 : index
// input: 1 : index
// input: 4 : index
// input: 7 : index
// why: A loop with a step of 4 loses an iteration when its tiles are guarded by a condition.
module {
  func.func @main(%arg0: memref<1x5xindex>, %arg1: index, %arg2: index, %arg3: index, %arg4: index, %arg5: index) {
    scf.parallel (%arg6, %arg7) = (%arg2, %arg2) to (%arg3, %arg5) step (%arg3, %arg4) {
      memref.store %arg1, %arg0[%arg6, %arg7] : memref<1x5xindex>
    }
    return
  }
}
