// target: mlir-opt:arith-int-narrowing{int-bitwidths-supported=8,16,32}
// versions: reproduces on LLVM 19.1.7; unsupported on LLVM 16.0.6, LLVM 22.1.8
// verdict: miscompile
// input: -1 : i32
// expect: 15.0 : f32
// why: The operand is widened with its sign before it is read as unsigned.
// report: none found
module {
  func.func @main(%arg0: i32) -> f32 {
    %0 = arith.trunci %arg0 : i32 to i4
    %1 = arith.uitofp %0 : i4 to f32
    return %1 : f32
  }
}
