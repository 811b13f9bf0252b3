// target: mlir-opt:math-expand-ops
// versions: reproduces on LLVM 22.1.8; unsupported on LLVM 16.0.6, LLVM 19.1.7
// verdict: miscompile
// input: 0.0957 : bf16
// expect: 0.096 : bf16
// observed: 0.0923 : bf16
// why: The expansion takes the logarithm of (1 + x) / (1 - x), which loses the digits of a small x.
module {
  func.func @main(%arg0: bf16) -> bf16 {
    %0 = math.atanh %arg0 : bf16
    return %0 : bf16
  }
}
