// target: mlir-opt:canonicalize
// versions: reproduces on LLVM 16.0.6; not on LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// input: true
// input: false
// input: false
// expect: false
// observed: false
// why: A select on i1 becomes and and or, which pass on the poison that it did not pick.
// report: https://github.com/llvm/llvm-project/pull/84685
module {
  func.func @main(%arg0: i1, %arg1: i1, %arg2: i1) -> i1 {
    %0 = arith.shli %arg2, %arg0 : i1
    %1 = arith.select %arg1, %0, %arg2 : i1
    return %1 : i1
  }
}
