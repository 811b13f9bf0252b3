// target: mlir-opt:scf-parallel-loop-specialization
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; unsupported on LLVM 16.0.6
// verdict: crash
// input: 0 : index
// input: 0 : index
// input: 0 : i32
// input: 0 : i32
// input: 0 : i32
// input: 1 : index
// why: An scf.parallel is put in a branch and erased while its result is still used.
module {
  func.func @main(%arg0: index, %arg1: index, %arg2: i32, %arg3: i32, %arg4: i32, %arg5: index) -> i32 {
    %0 = affine.min affine_map<()[s0] -> (0, s0)>()[%arg0]
    %1 = scf.parallel (%arg6) = (%arg1) to (%0) step (%arg5) init (%arg2) -> (i32) {
      scf.reduce(%arg4 : i32) {
      ^bb0(%arg7: i32, %arg8: i32):
        scf.reduce.return %arg3 : i32
      }
    }
    return %1 : i32
  }
}
