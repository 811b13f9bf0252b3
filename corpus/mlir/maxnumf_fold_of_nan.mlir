// target: mlir-opt:canonicalize
// versions: reproduces on LLVM 19.1.7; not on LLVM 22.1.8; unsupported on LLVM 16.0.6
// verdict: miscompile
// expect: 0.0 : f32
// why: The fold passes on a NaN, where the op gives the other operand.
// report: https://github.com/llvm/llvm-project/issues/114594
module {
  func.func @main() -> f32 {
    %0 = arith.constant 0.000000e+00 : f32
    %1 = arith.constant 0x7FC00000 : f32
    %2 = arith.maxnumf %0, %1 : f32
    return %2 : f32
  }
}
