// target: mlir-opt:canonicalize
// versions: reproduces on LLVM 16.0.6; not on LLVM 19.1.7, LLVM 22.1.8
// verdict: crash
// why: The fold divides by the low 32 bits of the divisor, which are zero.
// report: none found
module {
  func.func @main() -> index {
    %0 = arith.constant -36028797018963968 : index
    %1 = index.remu %0, %0
    return %1 : index
  }
}
