// target: mlir-opt:canonicalize
// versions: reproduces on LLVM 16.0.6; not on LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// input: true
// expect: false
// observed: true
// why: true is taken for 1, although as a signed i1 it is -1.
// report: https://github.com/llvm/llvm-project/issues/88732
module {
  func.func @main(%arg0: i1) -> i1 {
    %0 = arith.constant true
    %1:2 = arith.mulsi_extended %arg0, %0 : i1
    return %1#1 : i1
  }
}
