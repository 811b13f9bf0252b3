// target: mlir-opt:canonicalize
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// expect: -4611686018427387904 : index
// why: The fold negates the least index, which wraps.
// report: https://github.com/llvm/llvm-project/pull/223127
module {
  func.func @main() -> index {
    %0 = arith.constant -9223372036854775808 : index
    %1 = arith.constant 2 : index
    %2 = index.ceildivs %0, %1
    return %2 : index
  }
}
