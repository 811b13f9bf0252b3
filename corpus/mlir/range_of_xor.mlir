// target: mlir-opt:int-range-optimizations
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7; not on LLVM 22.1.8
// verdict: miscompile
// input: 1711858140 : i32
// expect: true
// why: The range that is inferred for an xor leaves out values that it can take.
// report: https://github.com/llvm/llvm-project/pull/116968
module {
  func.func @main(%arg0: i32) -> i1 {
    %0 = arith.constant -2147483647 : i32
    %1 = arith.xori %0, %arg0 : i32
    %2 = arith.constant -435625507 : i32
    %3 = arith.cmpi uge, %1, %2 : i32
    return %3 : i1
  }
}
