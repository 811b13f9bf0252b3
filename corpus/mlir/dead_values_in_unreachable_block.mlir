// target: mlir-opt:remove-dead-values
// versions: reproduces on LLVM 22.1.8; not on LLVM 19.1.7; unsupported on LLVM 16.0.6
// verdict: crash
// input: false
// why: A value in a block that is never taken is removed while it has a use.
// report: https://github.com/llvm/llvm-project/pull/186455
module {
  func.func @main(%arg0: i1) -> i1 {
    %0 = call @graph(%arg0, %arg0) : (i1, i1) -> i1
    return %0 : i1
  }
  func.func private @graph(%arg0: i1, %arg1: i1) -> i1 {
    %0 = arith.constant false
    cf.cond_br %0, ^bb1, ^bb3
  ^bb1:
    %1 = arith.constant false
    cf.br ^bb2(%1 : i1)
  ^bb2(%2: i1):
    return %2 : i1
  ^bb3:
    %3 = arith.constant false
    cf.br ^bb2(%3 : i1)
  }
}
