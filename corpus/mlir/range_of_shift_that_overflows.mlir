// target: mlir-opt:int-range-optimizations
// versions: reproduces on LLVM 16.0.6; not on LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// input: 1 : i32
// expect: false
// why: The range of a left shift ignores the bits that are shifted out.
// report: https://github.com/llvm/llvm-project/issues/82158
module {
  func.func @main(%arg0: i32) -> i1 {
    %0 = arith.constant 1 : i32
    %1 = arith.shli %arg0, %0 : i32
    %2 = arith.cmpi sge, %0, %1 : i32
    return %2 : i1
  }
}
