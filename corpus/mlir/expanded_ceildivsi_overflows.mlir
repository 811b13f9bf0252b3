// target: mlir-opt:arith-expand
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7; not on LLVM 22.1.8
// verdict: miscompile
// input: 1 : i2
// input: -1 : i2
// expect: -1 : i2
// why: The expansion divides the least integer by -1 where the op does not.
// report: https://github.com/llvm/llvm-project/pull/133774
module {
  func.func @main(%arg0: i2, %arg1: i2) -> i2 {
    %0 = arith.ceildivsi %arg0, %arg1 : i2
    return %0 : i2
  }
}
