// target: mlir-opt:test-parallel-loop-unrolling{unroll-factors=2,2}
// versions: reproduces on LLVM 22.1.8; unsupported on LLVM 16.0.6, LLVM 19.1.7
// verdict: miscompile
// input: 0 : i32
// expect: 16 : i32
// observed: 4 : i32
// why: Of the unrolled iterations of an scf.parallel, only one in each group is reduced.
module {
  func.func @main(%arg0: i32) -> i32 {
    %0 = arith.constant 0 : index
    %1 = arith.constant 4 : index
    %2 = arith.constant 1 : index
    %3 = scf.parallel (%arg1, %arg2) = (%0, %0) to (%1, %1) step (%2, %2) init (%arg0) -> (i32) {
      %4 = arith.constant 1 : i32
      scf.reduce(%4 : i32) {
      ^bb0(%arg3: i32, %arg4: i32):
        %5 = arith.addi %arg3, %arg4 : i32
        scf.reduce.return %5 : i32
      }
    }
    return %3 : i32
  }
}
