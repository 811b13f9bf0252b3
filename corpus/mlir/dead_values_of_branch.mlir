// target: mlir-opt:remove-dead-values
// versions: reproduces on LLVM 22.1.8; not on LLVM 19.1.7; unsupported on LLVM 16.0.6
// verdict: crash
// input: 0 : i32
// why: A block loses an argument, but a branch to it keeps the operand.
module {
  func.func @main(%arg0: i32) -> i32 {
    %0 = arith.constant true
    %1 = call @graph(%arg0, %0) : (i32, i1) -> i32
    return %1 : i32
  }
  func.func private @graph(%arg0: i32, %arg1: i1) -> i32 {
    %0 = arith.constant 0 : i32
    cf.cond_br %arg1, ^bb1(%arg0 : i32), ^bb3(%0 : i32)
  ^bb1(%1: i32):
    %2 = arith.constant 0 : i32
    cf.br ^bb2(%2 : i32)
  ^bb2(%3: i32):
    return %3 : i32
  ^bb3(%4: i32):
    %5 = arith.constant 0 : i32
    cf.br ^bb2(%5 : i32)
  }
}
