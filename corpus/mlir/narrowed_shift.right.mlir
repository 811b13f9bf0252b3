// target: mlir-opt:arith-int-range-narrowing{int-bitwidths-supported=8,16,32}
// versions: reproduces on LLVM 22.1.8; unsupported on LLVM 16.0.6, LLVM 19.1.7
// verdict: miscompile
// expect: 0 : i64
// observed: 0 : i64
// why: A shift is narrowed to a type that is smaller than its amount.
// report: https://github.com/llvm/llvm-project/issues/218191
module {
  func.func @main() -> i64 {
    %0 = arith.constant 0 : index
    %1 = arith.index_cast %0 : index to i64
    %2 = arith.constant 63 : i64
    %3 = arith.shrui %1, %2 : i64
    return %3 : i64
  }
}
