// target: mlir-opt:arith-int-narrowing{int-bitwidths-supported=8,16,32}
// versions: reproduces on LLVM 19.1.7; unsupported on LLVM 16.0.6, LLVM 22.1.8
// verdict: crash
// input: false
// why: An i1 operand is "narrowed" to i8 with a trunci.
// report: none found
module {
  func.func @main(%arg0: i1) -> f32 {
    %0 = arith.sitofp %arg0 : i1 to f32
    return %0 : f32
  }
}
